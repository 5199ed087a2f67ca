"""What the posterior says: of the average study, of a new setting, and of how settings differ."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from youden.estimate import Estimate
from youden.numerics.distributions import critical_z
from youden.pooling.halton import Halton
from youden.pooling.likelihood import Floats, Populations, expit
from youden.pooling.posterior import Posterior
from youden.results import Result
from youden.tables.evaluation import evaluate_table
from youden.tables.posttest import Bound
from youden.tables.table import Table

Agreement = Literal["close", "unclear", "differ"]
# For each field of `PooledRates` that is known only by a limit, which limit that is.
Bounds = dict[str, Bound]
# Settings agree where 95% of them lie within this much of each other.
CLOSE_RANGE = 0.10

_SETTINGS = 2**14
_QUANTILES = 400
_CORNERS = 120
# The scales on which a limit is moved, each with its inverse.
_Scale = tuple[Callable[[float], float], Callable[[float], float]]
_LOGIT: _Scale = (lambda p: float(_logits([p])[0]), lambda x: 1 / (1 + math.exp(-x)))
_SCALES: dict[str, _Scale] = {
    "j": (lambda j: _LOGIT[0]((1 + j) / 2), lambda x: math.tanh(x / 2)),
    **dict.fromkeys(("lr_positive", "lr_negative"), (math.log, math.exp)),
}
# What is known only by a limit when this cell is empty in every study.
_BOUNDS: dict[str, Bounds] = {
    "a": {"sensitivity": "upper", "lr_positive": "upper"},
    "d": {"specificity": "upper", "lr_negative": "lower"},
    "b": {"specificity": "lower", "lr_positive": "lower"},
    "c": {"sensitivity": "lower", "lr_negative": "upper"},
}


class PooledRates(Result):
    """Posterior medians, with equal-tailed credible limits."""

    sensitivity: Estimate
    specificity: Estimate
    j: Estimate
    lr_positive: Estimate
    lr_negative: Estimate

    _shown = ("sensitivity", "specificity", "j", "lr_positive", "lr_negative")


class RateSpread(Result):
    """How one rate differs between settings, beyond the chance in each study's sample.

    `tau` is the standard deviation of its logit, and `range` the width that holds 95% of settings.
    `agreement` is "close" or "differ" if that is credibly under or over 10 points.
    """

    tau: Estimate
    range: Estimate
    agreement: Agreement

    _shown = ("tau", "range", "agreement")


class Heterogeneity(Result):
    """How settings differ. The logits' `correlation` is negative where rates are traded off."""

    sensitivity: RateSpread
    specificity: RateSpread
    correlation: Estimate

    _shown = ("sensitivity", "specificity", "correlation")


class RocOutline(NamedTuple):
    """The points of a line in ROC space. A region's line ends where it began."""

    sensitivity: list[float]
    specificity: list[float]


class Per1000(Result):
    """The true positives, false positives, false negatives and true negatives of 1,000 people."""

    prevalence: float
    a: Estimate
    b: Estimate
    c: Estimate
    d: Estimate

    _shown = ("prevalence", "a", "b", "c", "d")


class Logits(NamedTuple):
    """Draws of logit sensitivity and logit specificity, in two rows. No weights are equal ones."""

    values: Floats
    weights: Floats | None = None

    @classmethod
    def of_average(cls, posterior: Posterior) -> "Logits":
        return cls(posterior.draws.mean, posterior.weights())

    @classmethod
    def of_new_setting(cls, posterior: Posterior) -> "Logits":
        """Draw new settings: from each draw, a number in proportion to its weight."""
        times = np.diff(np.rint(posterior.weights().cumsum() * _SETTINGS), prepend=0).astype(int)
        draws = Populations(*(each.repeat(times, axis=-1) for each in posterior.draws))
        (p, q, r), (u, v) = draws.loadings(), _normal_pairs()
        return cls(draws.mean + np.array([p * u, q * u + r * v]))

    def rates(self, level: float) -> PooledRates:
        (se, sp), (missed, false) = expit(self.values), expit(-self.values)
        measures = se, sp, se - false, se / false, missed / sp
        return PooledRates(*(credible(each, self.weights, level) for each in measures))

    def region(self, level: float) -> RocOutline:
        """Give the ellipse, shaped by the logits' covariance, that holds `level` of the draws."""
        weights = np.full(_SETTINGS, 1 / _SETTINGS) if self.weights is None else self.weights
        centre = (self.values @ weights)[:, None]
        first, second = self.values - centre
        p = math.sqrt(first**2 @ weights)
        q = first * second @ weights / p
        rest = second - q * first / p
        r = math.sqrt(rest**2 @ weights)
        (radius,) = _quantiles(np.hypot(first / p, rest / r), self.weights, np.array([level]))
        angle = np.arange(_CORNERS + 1) * (2 * math.pi / _CORNERS)
        u, v = radius * np.cos(angle), radius * np.sin(angle)
        return RocOutline(*expit(centre + np.array([p * u, q * u + r * v])).tolist())

    def grid(self) -> Floats:
        """Give evenly spaced quantiles of sensitivity, specificity and J, for `differences`."""
        se, sp = expit(self.values)
        shares = (np.arange(_QUANTILES) + 0.5) / _QUANTILES
        return np.array([_quantiles(each, self.weights, shares) for each in (se, sp, se + sp - 1)])


def bounds_of(tables: Sequence[Table]) -> Bounds:
    """Say which figures to give as a limit. With no false negative anywhere, say, the studies show
    only how low sensitivity may be, and its median is the prior's doing.

    >>> bounds_of([Table(20, 3, 0, 50), Table(30, 0, 0, 80)])
    {'sensitivity': 'lower', 'lr_negative': 'upper'}
    """
    empty = "".join(cell for cell in _BOUNDS if not any(getattr(table, cell) for table in tables))
    found = {name: bound for cell in empty for name, bound in _BOUNDS[cell].items()}
    if empty in ("bc", "ad"):
        found["j"] = found["sensitivity"]
    # A result that no study ever gave has no ratio to bound.
    never = {"ab": "lr_positive", "dc": "lr_negative"}.get(empty)
    return {name: bound for name, bound in found.items() if name != never}


def widened(
    rates: PooledRates, average: PooledRates, tables: Sequence[Table], level: float
) -> PooledRates:
    """Move each limit of `bounds_of` out by as much as the average's is surer than the tables' sum.

    With no error to go by, the prior alone would take 75 patients for twice as many.
    """
    if not (bounds := bounds_of(tables)):
        return rates
    summed = evaluate_table(Table(*map(sum, zip(*tables, strict=True))), level=level)
    for name, bound in bounds.items():
        end, outward = ("low", min) if bound == "lower" else ("high", max)
        straighten, restore = _SCALES.get(name, _LOGIT)
        own, mean, pooled = (
            straighten(getattr(getattr(x, name), end)) for x in (rates, average, summed)
        )
        limit = restore(own + outward(0, pooled - mean))
        rates = replace(rates, **{name: replace(getattr(rates, name), **{end: limit})})
    return rates


def per_1000(rates: PooledRates, prevalence: float) -> Per1000:
    """Give the rates and their limits as people, at a prevalence that is taken as known."""

    def split(rate: Estimate, people: float) -> tuple[Estimate, Estimate]:
        right = rate.through(lambda share: people * share)
        return right, right.subtracted_from(people)

    a, c = split(rates.sensitivity, 1000 * prevalence)
    d, b = split(rates.specificity, 1000 * (1 - prevalence))
    return Per1000(prevalence, a, b, c, d)


def summary_curve(
    average: PooledRates, spread: Heterogeneity, tables: Sequence[Table]
) -> RocOutline:
    """Derive Rutter and Gatsonis's curve, within the tables' range of rates.

    In logits it is the line through the average whose slope is the ratio of the two deviations
    (Harbord 2007). Each parameter is taken at its posterior median.
    """
    se, sp = _logits([average.sensitivity.value or 0, average.specificity.value or 0])
    slope = (spread.sensitivity.tau.value or 1) / (spread.specificity.tau.value or 1)
    # The specificities at which the line meets each observed sensitivity, and the observed ones.
    met = sp - (_logits([table.sensitivity for table in tables if table.n1]) - se) / slope
    seen = _logits([table.specificity for table in tables if table.n0])
    first, last = max(met.min(), seen.min()), min(met.max(), seen.max())
    across = np.linspace(first, last, _CORNERS * (first < last))
    return RocOutline(expit(se - slope * (across - sp)).tolist(), expit(across).tolist())


def _logits(rates: Sequence[float]) -> Floats:
    """Take logits, with a rate of 0 or 1 put just inside."""
    inside = np.clip(rates, 1e-12, 1 - 1e-12)
    found: Floats = np.log(inside / (1 - inside))
    return found


def side_of_zero(estimate: Estimate) -> int:
    """Give 1 or −1 where the limits exclude 0, and otherwise 0."""
    return ((estimate.low or 0) > 0) - ((estimate.high or 0) < 0)


def differences(first: Floats, second: Floats, *levels: float) -> list[list[Estimate]]:
    """Subtract first from second at each level, for each row of two independent grids."""
    shares = np.array([_median_and_tails(level) for level in levels])
    pairs = zip(first, second, strict=True)
    rows = [_quantiles((b - a[:, None]).ravel(), None, shares).tolist() for a, b in pairs]
    return [[Estimate(*each) for each in at_level] for at_level in zip(*rows, strict=True)]


def heterogeneity(posterior: Posterior, level: float) -> Heterogeneity:
    weights, draws = posterior.weights(), posterior.draws

    def spread(mean: Floats, deviation: Floats) -> RateSpread:
        reach = critical_z(0.95) * deviation
        width = credible(expit(mean + reach) - expit(mean - reach), weights, level)
        assert width.low is not None and width.high is not None
        agreement: Agreement = (
            "differ"
            if width.low > CLOSE_RANGE
            else "close"
            if width.high < CLOSE_RANGE
            else "unclear"
        )
        return RateSpread(credible(deviation, weights, level), width, agreement)

    sensitivity, specificity = map(spread, draws.mean, draws.deviation)
    return Heterogeneity(sensitivity, specificity, credible(draws.correlation, weights, level))


def credible(values: Floats, weights: Floats | None, level: float) -> Estimate:
    """Give the median and equal-tailed limits of draws."""
    return Estimate(*_quantiles(values, weights, np.array(_median_and_tails(level))).tolist())


def _median_and_tails(level: float) -> list[float]:
    return [0.5, (1 - level) / 2, (1 + level) / 2]


def _quantiles(values: Floats, weights: Floats | None, shares: Floats) -> Floats:
    found: Floats
    if weights is None:
        found = np.sort(values)[(shares * len(values)).astype(int)]
    else:
        order = values.argsort()
        found = np.interp(shares, weights[order].cumsum() - weights[order] / 2, values[order])
    return found


@cache
def _normal_pairs() -> Floats:
    """Make a fixed rule for integrating over two standard normals (Box and Muller)."""
    first, second = Halton(0, 2).take(_SETTINGS)
    angle = 2 * math.pi * second
    pairs: Floats = np.sqrt(-2 * np.log(first)) * np.array([np.cos(angle), np.sin(angle)])
    return pairs
