"""A review's estimates, each as text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from youden.estimate import Estimate
from youden.language import t
from youden.pooling.summaries import Bounds, PooledRates
from youden.tables.posttest import Bound
from youden.wording import figures
from youden.wording.measures import MEASURE_LABELS, RATES

MEASURE_NAMES = [MEASURE_LABELS[name] for name in (*RATES, "lr_positive", "lr_negative")]
_MOST_NAMES = 10
Form = Callable[[float, int], str]


class PooledFigure(NamedTuple):
    """An estimate and its limits, each as text. A limit that stands alone is the `value`."""

    value: str
    interval: str

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


def measures(rates: PooledRates, bounds: Bounds) -> list[PooledFigure]:
    """Give the five figures, in the order of `MEASURE_NAMES`."""
    positive, negative = rates.lr_positive, rates.lr_negative
    return [
        rate(rates.sensitivity, bounds.get("sensitivity")),
        rate(rates.specificity, bounds.get("specificity")),
        index(rates.j, bounds.get("j")),
        figure(positive, _ratio, 5 * (positive.value or 1), bounds.get("lr_positive")),
        figure(negative, _ratio, 5 * (negative.value or 1), bounds.get("lr_negative")),
    ]


def quotable(rates: PooledRates, bounds: Bounds) -> dict[str, Estimate]:
    """Name the estimates, for plots and spreadsheets. One that is only a limit has no value."""
    return {
        name: Estimate(None, each.low, each.high) if name in bounds else each
        for name, each in vars(rates).items()
    }


def rate(estimate: Estimate, bound: Bound | None = None) -> PooledFigure:
    return figure(estimate, lambda p, n: figures.percent(p, 3 if p > 0.985 else n), 1, bound)


def index(estimate: Estimate, bound: Bound | None = None) -> PooledFigure:
    def form(x: float, places: int) -> str:
        return figures.fixed(x, places) if 0.01 <= abs(x) <= 0.99 else figures.index(x)

    return figure(estimate, form, 1, bound)


def figure(
    estimate: Estimate, form: Form, scale: float, bound: Bound | None = None
) -> PooledFigure:
    """Write an estimate. Limits get two digits unless close, as the draws place no third."""
    low, high = estimate.low or 0, estimate.high or 0
    if bound == "lower":
        return PooledFigure(t("at least {figure}", figure=form(low, 3)), "")
    if bound == "upper":
        return PooledFigure(t("at most {figure}", figure=form(high, 3)), "")
    limits = figures.interval(estimate, lambda x: form(x, 3 if high - low < 0.05 * scale else 2))
    return PooledFigure(form(estimate.value or 0, 3), limits)


def observed(estimate: Estimate) -> PooledFigure:
    """Give one study's rate, which it lacks if that group is empty."""
    value = "–" if estimate.value is None else figures.percent(estimate.value)
    return PooledFigure(value, figures.interval(estimate, figures.percent))


def differences(sensitivity: Estimate, specificity: Estimate, j: Estimate) -> list[PooledFigure]:
    """Give the rates' differences in percentage points, and J's."""

    def points(x: float) -> str:
        return figures.significant(100 * x, 1) if abs(x) < 0.0005 else figures.fixed(100 * x, 1)

    rates = sensitivity, specificity
    shown = (PooledFigure(figures.value(x, points), figures.interval(x, points)) for x in rates)
    return [*shown, index(j)]


def differences_note(level: float) -> str:
    return t(
        "Each figure is for the average study, with its {level} credible interval. The rates' "
        "differences are in percentage points.",
        level=figures.given_percent(level),
    )


def stated_difference(name: str, cells: Sequence[PooledFigure]) -> str:
    se, sp, j = map(str, cells)
    return t(
        "{name}: sensitivity {se} points, specificity {sp} points, J {j}.",
        name=name,
        se=se,
        sp=sp,
        j=j,
    )


def stated_rates(name: str, rates: PooledRates, bounds: Bounds) -> str:
    se, sp, j = map(str, measures(rates, bounds)[:3])
    return t("{name}: sensitivity {se}, specificity {sp}, J {j}.", name=name, se=se, sp=sp, j=j)


def shown_label(column: str, label: str) -> str:
    """Give a label, with its column's name where it is only a figure: "CT", "Cut-off 10"."""
    return label if any(map(str.isalpha, label)) else f"{column} {label}"


def some_names(names: Sequence[str]) -> str:
    return "; ".join([*names[:_MOST_NAMES], *["…"] * (len(names) > _MOST_NAMES)])


def _ratio(x: float, digits: int) -> str:
    """Write a ratio. Near 1 the third digit stays, as it says which way the result points."""
    return figures.significant(x, 3 if figures.rounded(x, digits) == 1 else digits)
