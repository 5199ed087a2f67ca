"""Figures as a publication prints them: rounded, and perhaps with limits."""

from youden.estimate import Estimate


def rounding(value: float, text: str) -> float:
    """Give half of the last digit of `text`, which was read as `value` in whatever unit.

    >>> round(rounding(0.999, "99.9%"), 6), rounding(22, "22")
    (0.0005, 0.5)
    """
    digits = "".join(filter(str.isdecimal, text.lower().partition("e")[0]))
    return value / int(digits) / 2 if digits and int(digits) else 0.0


def with_limits(
    value: float, low: tuple[float, str], high: tuple[float, str], most: float
) -> Estimate:
    """Attach printed limits. One that equals the estimate moves out by its text's rounding."""
    return Estimate(
        value,
        low[0] - rounding(*low) * (low[0] == value),
        min(most, high[0] + rounding(*high) * (high[0] == value)),
    )
