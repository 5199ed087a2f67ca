"""Numbers as text, with the marks in use. Rounding never turns a probability into a certainty."""

import math
from collections.abc import Callable
from typing import NamedTuple

from youden.estimate import Estimate
from youden.language import local, t

Format = Callable[[float], str]
_LEAST_SHARE = 1e-8
_LEAST_P = 0.0001


class MeasureRow(NamedTuple):
    """One line of a table of measures."""

    label: str
    value: str
    interval: str = ""
    note: str = ""


def fixed(x: float, places: int) -> str:
    """Write a number to so many places. All that are shown go through here, or `typed`."""
    return local(f"{x + 0.0:,.{places}f}").replace("-", "−")


def typed(x: float, digits: int = 15) -> str:
    """Write a number as one would type it, for a field or a cut-off: no grouping or padding."""
    return local(f"{x + 0.0:.{digits}g}")


def rounded(x: float, digits: int = 3) -> float:
    """Round to `digits` significant digits."""
    return float(f"{x:.{digits - 1}e}")


def significant(x: float, digits: int = 3) -> str:
    """Write `digits` significant digits, with no exponent: 0.000733, 4.35, 75.0, 1,230."""
    return fixed(rounded(x, digits), _places(x, digits) if x else 0)


def trimmed(x: float, digits: int = 3) -> str:
    """Write as `significant` does, without zeros at the end of the decimals: 4.35, 75."""
    short = rounded(x, digits)
    return fixed(short, next(n for n in range(400) if round(short, n) == short))


def percent(p: float, digits: int = 3) -> str:
    """Write three significant digits; 0% and 100% only where that is exact.

    >>> [percent(p) for p in (0.0435, 0.75, 0.99996, 1e-12, 1)]
    ['4.35%', '75.0%', '>99.9%', '<0.000001%', '100%']
    """
    if 0 < p < _LEAST_SHARE:
        return f"<{fixed(100 * _LEAST_SHARE, 6)}%"
    if p < 1 and rounded(100 * p, digits) == 100:
        return percent(p) if digits < 3 else f">{fixed(99.9, 1)}%"
    return f"{significant(100 * p, digits)}%"


def outward(p: float, *, up: bool) -> tuple[int, int] | None:
    """Give a one-sided limit as a percentage of two digits, rounded so that the claim stays true.

    It is given as its digits and their decimal places; or not at all, if too near 0 or 1 to write.

    >>> outward(0.01234, up=True)
    (13, 1)
    """
    if not _LEAST_SHARE <= p < 1:
        return None
    places = 1 if p > 0.99 else min(6, 1 - math.floor(math.log10(100 * p)))
    scaled = round(100 * p * 10**places, 9)
    whole = math.ceil(scaled) if up else min(math.floor(scaled), 100 * 10**places - 1)
    while 0 < places < 4 and whole % 10 == 0:
        whole, places = whole // 10, places - 1
    return whole, places


def percent_bound(p: float, *, up: bool) -> str:
    limit = outward(p, up=up)
    return f"{fixed(limit[0] / 10 ** limit[1], limit[1])}%" if limit else percent(p)


def given_percent(p: float) -> str:
    """Write a probability that the user chose, such as a prior, without padding: 0.24%."""
    if p < 1e-12:
        return percent(p)
    digits = next((n for n in range(4, 17) if rounded(100 * p, n) != 100), 4)
    return f"{trimmed(100 * p, digits)}%"


def index(x: float) -> str:
    """Write J, a difference of two, or a like index: three decimals, and never a false 0."""
    if abs(x) < 0.0005:
        return significant(x, 1) if abs(x) > 1e-12 else fixed(0, 3)
    return f">{fixed(0.999, 3)}" if 0.9995 <= x < 1 else fixed(x, 3)


def ratio(x: float) -> str:
    return "∞" if math.isinf(x) else significant(x)


def count(n: float) -> str:
    return fixed(n, 0)


def p_figure(p: float | None) -> str:
    """Write p for a column: "0.032" or "< 0.0001". Digits are added until it is clear of 0.05."""
    if p is None:
        return t("no p-value")
    if p < _LEAST_P:
        return f"< {fixed(_LEAST_P, 4)}"
    return significant(p, next((n for n in range(2, 9) if rounded(p, n) != 0.05), 2))


def p_value(p: float | None) -> str:
    """Write p with its sign: "p = 0.032" or "p < 0.0001"."""
    if p is None:
        return p_figure(p)
    return f"p {p_figure(p)}" if p < _LEAST_P else f"p = {p_figure(p)}"


def frequency(p: float) -> str:
    """Word a probability as people: "about 1 in 417", "9 in 1,000"."""
    if p in (0, 1):
        return t("everyone") if p else t("no one")
    if p < 1e-12:
        return t("under 1 in a trillion")
    for whole in (round(1 / p), 10, 100, 1000):
        if math.isclose(p * whole, round(p * whole), rel_tol=1e-9) and round(p * whole) < whole:
            return t("{part} in {whole}", part=round(p * whole), whole=whole)
    part, whole = 1, round(1 / p)
    if p >= 0.1:
        whole = next((10**k for k in range(2, 13) if round(p * 10**k) < 10**k), 10**16)
        part = min(round(p * whole), whole - 1)
    return t("about {part} in {whole}", part=part, whole=whole)


def value(estimate: Estimate, form: Format) -> str:
    return t("undefined") if estimate.value is None else form(estimate.value)


def span(low: str, high: str) -> str:
    """Word two limits. Where both lie past the last figure that is written, say that once.

    >>> span("71%", "84%"), span(">99.9%", ">99.9%")
    ('71% to 84%', '>99.9%')
    """
    if low == high and low.startswith(("<", ">")):
        return low
    return t("{low} to {high}", low=low, high=high)


def interval(estimate: Estimate, form: Format) -> str:
    """Write "low to high", or nothing where there is no interval."""
    if estimate.low is None or estimate.high is None:
        return ""
    return span(form(estimate.low), form(estimate.high))


def row(label: str, estimate: Estimate, form: Format, note: str = "") -> MeasureRow:
    return MeasureRow(label, value(estimate, form), interval(estimate, form), note)


def cited(estimate: Estimate, form: Format) -> str:
    """Write "value (low to high)"."""
    limits = interval(estimate, form)
    return value(estimate, form) + (f" ({limits})" if limits else "")


def in_prose(estimate: Estimate, form: Format, level: float) -> str:
    """Write "0.86 (95% CI 0.81 to 0.90)"."""
    shown, limits = value(estimate, form), interval(estimate, form)
    if not limits:
        return shown
    return t(
        "{value} ({level} CI {limits})", value=shown, level=given_percent(level), limits=limits
    )


def with_limits(*names: str) -> list[str]:
    """Give the names of an estimate's three figures, for each name: j, j_low, j_high."""
    return [name + end for name in names for end in ("", "_low", "_high")]


def _places(x: float, digits: int) -> int:
    return max(0, digits - 1 - int(f"{x:.{digits - 1}e}".partition("e")[2]))
