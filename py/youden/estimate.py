"""A value with its confidence limits."""

from collections.abc import Callable
from dataclasses import dataclass

DEFAULT_LEVEL = 0.95


@dataclass(frozen=True)
class Estimate:
    """A value with its limits. Either is None where it is undefined.

    A format spec applies to all three:

    >>> f"{Estimate(0.9, 0.596, 0.982):.0%}"
    '90% (60% to 98%)'
    """

    value: float | None
    low: float | None = None
    high: float | None = None

    def __format__(self, spec: str) -> str:
        if self.value is None:
            return "undefined"
        limits = f" ({self.low:{spec}} to {self.high:{spec}})" if self.low is not None else ""
        return f"{self.value:{spec}}{limits}"

    def through(self, rising: Callable[[float], float]) -> "Estimate":
        """Carry the value and its limits through a function that never falls."""
        return Estimate(
            *(None if x is None else rising(x) for x in (self.value, self.low, self.high))
        )

    def subtracted_from(self, whole: float) -> "Estimate":
        """Give `whole` less this, so that each limit comes from the other: 1 − a rate."""
        return Estimate(self.value, self.high, self.low).through(lambda x: whole - x)


UNDEFINED = Estimate(None)
