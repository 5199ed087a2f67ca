"""Numbers as text. Rounding never turns a probability into a certainty."""

import math
from collections.abc import Callable
from typing import NamedTuple

from youden.estimate import Estimate

MINUS = "−"
UNDEFINED_TEXT = "undefined"
Format = Callable[[float], str]


class Row(NamedTuple):
    """One line of a table of measures."""

    label: str
    value: str
    interval: str = ""
    note: str = ""


def significant(x: float, digits: int = 3) -> str:
    """`digits` significant digits, with no exponent: 0.000733, 4.35, 75.0, 1,230."""
    if x == 0:
        return "0"
    rounded = f"{x:.{digits - 1}e}"
    places = max(0, digits - 1 - int(rounded.partition("e")[2]))
    return f"{float(rounded):,.{places}f}".replace("-", MINUS)


def percent(p: float) -> str:
    """Three significant digits; 0% and 100% only where that is exact.

    >>> [percent(p) for p in (0.0435, 0.75, 0.99996, 1e-12, 1)]
    ['4.35%', '75.0%', '>99.9%', '<0.000001%', '100%']
    """
    if 0 < p < 1e-8:
        return "<0.000001%"
    text = significant(100 * p)
    return ">99.9%" if text == "100" and p < 1 else f"{text}%"


def percent_bound(p: float, *, up: bool) -> str:
    """A one-sided limit, rounded outward to two digits so that the claim stays true."""
    if not 1e-8 <= p < 1:
        return percent(p)
    places = 1 if p > 0.99 else min(6, 1 - math.floor(math.log10(100 * p)))
    scaled = round(100 * p * 10**places, 9)
    whole = math.ceil(scaled) if up else min(math.floor(scaled), 100 * 10**places - 1)
    return f"{whole / 10**places:g}%" if places < 4 else f"{whole / 10**places:.{places}f}%"


def given_percent(p: float) -> str:
    """A probability that the user chose, such as a prior or a level, without padding: 0.24%."""
    if p < 1e-12:
        return percent(p)
    digits = next((n for n in range(4, 17) if float(f"{100 * p:.{n}g}") != 100), 4)
    text = significant(100 * p, digits)
    return (text.rstrip("0").rstrip(".") if "." in text else text) + "%"


def index(x: float) -> str:
    """J, a difference of two, or another index from −1 to 1: three decimals, never a false 0."""
    if 0 < abs(x) < 0.0005:
        return significant(x, 1) if abs(x) > 1e-12 else "0.000"
    if 0.9995 <= x < 1:
        return ">0.999"
    return f"{x + 0.0:.3f}".replace("-", MINUS)


def ratio(x: float) -> str:
    return "∞" if math.isinf(x) else significant(x)


def count(n: float) -> str:
    return f"{n:,.0f}"


def p_value(p: float | None) -> str:
    """With its sign: "p = 0.032" or "p < 0.0001". Digits are added until it is clear of 0.05."""
    if p is None:
        return "no p-value"
    if p < 0.0001:
        return "p < 0.0001"
    digits = next((n for n in range(2, 9) if float(f"{p:.{n}g}") != 0.05), 2)
    return f"p = {significant(p, digits)}"


def frequency(p: float) -> str:
    """A probability as people: "about 1 in 417", "9 in 1,000"."""
    if p in (0, 1):
        return "everyone" if p else "no one"
    if p < 1e-12:
        return "under 1 in a trillion"
    for whole in (round(1 / p), 10, 100, 1000):
        if math.isclose(p * whole, round(p * whole), rel_tol=1e-9) and round(p * whole) < whole:
            return f"{round(p * whole):,} in {whole:,}"
    if p < 0.1:
        return f"about 1 in {round(1 / p):,}"
    whole = next((10**k for k in range(2, 13) if round(p * 10**k) < 10**k), 10**16)
    return f"about {min(round(p * whole), whole - 1):,} in {whole:,}"


def value(estimate: Estimate, form: Format) -> str:
    return UNDEFINED_TEXT if estimate.value is None else form(estimate.value)


def interval(estimate: Estimate, form: Format) -> str:
    """ "low to high", or nothing where there is no interval."""
    if estimate.low is None or estimate.high is None:
        return ""
    return f"{form(estimate.low)} to {form(estimate.high)}"


def row(label: str, estimate: Estimate, form: Format, note: str = "") -> Row:
    return Row(label, value(estimate, form), interval(estimate, form), note)


def cited(estimate: Estimate, form: Format) -> str:
    """ "value (low to high)"."""
    limits = interval(estimate, form)
    return value(estimate, form) + (f" ({limits})" if limits else "")


def p_figure(p: float | None) -> str:
    """For a column of p-values: "0.032" or "< 0.0001"."""
    return p_value(p).removeprefix("p ").removeprefix("= ")


def with_limits(*names: str) -> list[str]:
    """The names of an estimate's three figures, for each name: j, j_low, j_high."""
    return [name + end for name in names for end in ("", "_low", "_high")]
