"""Axes, with round ticks written in the language in use."""

import math
from typing import NamedTuple

from youden.wording import figures


class Axis(NamedTuple):
    """An axis from `start`, at the left or the bottom, to `end`, which may be the smaller."""

    title: str
    start: float
    end: float
    ticks: list[tuple[float, str]]
    log: bool = False

    def share(self, x: float) -> float:
        """Say how far along x lies: 0 at the start, 1 at the end."""
        if self.log:
            return math.log(x / self.start) / math.log(self.end / self.start)
        return (x - self.start) / (self.end - self.start)

    def flipped(self) -> "Axis":
        return self._replace(start=self.end, end=self.start)


def linear_axis(title: str, low: float, high: float, steps: int = 5, scale: float = 1) -> Axis:
    """Span `low` to `high` in about so many round steps. Labels are multiplied by `scale`."""
    rough = (high - low or abs(high) or 1) / steps
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(n * power for n in (1, 2, 5, 10) if n * power >= rough * 0.999)
    first = math.floor(low / step + 1e-9)
    last = max(first + 1, math.ceil(high / step - 1e-9))
    places = max(0, -math.floor(math.log10(step * scale) + 1e-9))
    ticks = [(n * step, figures.fixed(n * step * scale, places)) for n in range(first, last + 1)]
    return Axis(title, first * step, last * step, ticks)


def percent_axis(title: str, low: float = 0, high: float = 1, steps: int = 5) -> Axis:
    """Take shares from 0 to 1, and label them from 0 to 100. The title supplies the sign."""
    return linear_axis(title, low, high, steps, 100)


def log_axis(title: str, low: float, high: float, steps: int = 5) -> Axis:
    """Span `low` to `high`, both positive, with ticks at powers of ten and maybe 2 and 5."""
    decades = math.log10(high / low)
    multiples = (1, 2, 5) if decades <= steps / 2.5 else (1,)
    stride = max(1, math.ceil(decades / steps))
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + stride + 1, stride)
    values = [n * 10.0**power for power in powers for n in multiples]
    start = max(x for x in values if x <= low * (1 + 1e-9))
    end = min(x for x in values if x >= high * (1 - 1e-9) and x > start)
    ticks = [x for x in values if start <= x <= end]
    label = figures.trimmed if start >= 1e-4 and end <= 1e5 else _as_power
    return Axis(title, start, end, [(x, label(x)) for x in ticks], log=True)


def _as_power(x: float) -> str:
    """Write a tick as 10⁸ or 2×10⁸."""
    multiple, exponent = f"{x:.0e}".split("e")
    power = "10" + str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return power if multiple == "1" else f"{multiple}×{power}"
