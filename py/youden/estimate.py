"""A value with its confidence limits."""

from collections.abc import Callable
from dataclasses import dataclass

DEFAULT_LEVEL = 0.95


@dataclass(frozen=True)
class Estimate:
    """`value` is None where it is undefined; the limits are None where there is no interval."""

    value: float | None
    low: float | None = None
    high: float | None = None

    def through(self, rising: Callable[[float], float]) -> "Estimate":
        """Carry the value and its limits through a function that never falls."""
        return Estimate(
            *(None if x is None else rising(x) for x in (self.value, self.low, self.high))
        )


UNDEFINED = Estimate(None)
