"""A marker's cut-offs: chosen by a criterion or typed, and the ranges between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from youden import checks
from youden.cohort.bootstrap import Optimism, Resamples
from youden.cohort.criteria import CRITERIA, Settings, assured
from youden.cohort.curve import Curve
from youden.cohort.limits import MEASURES, measures
from youden.cohort.marker import StudyMarker
from youden.cohort.predictive import PredictiveValues, predictive_values
from youden.cohort.search import optima
from youden.estimate import Estimate
from youden.language import t
from youden.numerics.distributions import critical_t, two_sided_p
from youden.results import Result
from youden.steps import Steps
from youden.tables.proportions import wilson
from youden.tables.ratios import likelihood_ratio
from youden.tables.table import Table

NoCutoff = Literal["none_useful", "too_few_diseased", "too_few_healthy", "none_meets"]
_VERY_FEW_BELOW = 10


class Validation(Result):
    """What to expect of one chosen cut-off in new patients.

    Its sensitivity and specificity, each less the mean optimism of the `used` resamples, make
    `table`. The estimates are that table's, with wider limits where patients or errors are very
    few. `cutoff_low` and `cutoff_high` are the confidence limits of the best cut-off.
    `sample_ppv` and `sample_npv` are at the sample's prevalence.
    """

    resamples: int
    used: int
    seed: int
    cutoff_low: float
    cutoff_high: float
    table: Table
    sensitivity: Estimate
    specificity: Estimate
    j: Estimate
    lr_positive: Estimate
    lr_negative: Estimate
    sample_ppv: Estimate
    sample_npv: Estimate

    _shown = ("sensitivity", "specificity", "j", "lr_positive", "lr_negative")

    def predictive_values(self, prevalence: float | None = None) -> PredictiveValues:
        """Give PPV and NPV at a known prevalence, or else at the sample's."""
        if prevalence is None:
            return PredictiveValues(self.sample_ppv, self.sample_npv)
        prevalence = checks.uncertain(prevalence, t("The prevalence"))
        return PredictiveValues.of(self.lr_positive, self.lr_negative, prevalence)

    def estimates(self, prevalence: float | None = None) -> dict[str, Estimate]:
        """Give the five measures, with PPV and NPV."""
        rates = {name: getattr(self, name) for name in MEASURES}
        return rates | self.predictive_values(prevalence)._asdict()


class Cutoff(Result):
    """A cut-off with its counts. Positive is at or above it, or at or below it for "lower".

    `shortest` sorts every patient alike. The counts and rates are the sample's, which flatter a
    cut-off that it chose: `validation` corrects them, and `held_out` counts the rows kept apart.
    """

    cutoff: float
    a: int
    b: int
    c: int
    d: int
    sensitivity: float
    specificity: float
    shortest: float
    validation: Validation | None
    held_out: Table | None

    _shown = ("cutoff", "sensitivity", "specificity", "validation", "held_out")

    @property
    def table(self) -> Table:
        return Table(self.a, self.b, self.c, self.d)

    @property
    def optimism(self) -> tuple[float, float] | None:
        """What the correction takes off the sensitivity and the specificity, if there is one."""
        if self.validation is None:
            return None
        expected = self.validation.table
        return self.sensitivity - expected.sensitivity, self.specificity - expected.specificity


@dataclass(frozen=True)
class CutoffChoice:
    """A criterion's best cut-offs, ascending, or the reason that it has none.

    There are `ties` of them. Where not all are listed, those listed are the most sensitive.
    """

    criterion: str
    cutoffs: tuple[Cutoff, ...]
    ties: int
    lack: NoCutoff | None

    @property
    def leading(self) -> Cutoff | None:
        """The most sensitive, and of those the most specific."""
        return next(iter(self.most_sensitive_first), None)

    @property
    def most_sensitive_first(self) -> list[Cutoff]:
        return sorted(self.cutoffs, key=lambda best: (best.a, best.d), reverse=True)


class RangeRatio(NamedTuple):
    """The values that are positive at the cut-off `start` but not at `end`. None is no bound."""

    start: float | None
    end: float | None
    diseased: int
    healthy: int
    lr: Estimate


def typed_cutoff(marker: StudyMarker, value: float) -> Cutoff:
    """Count the patients at a cut-off that the data did not choose."""
    return _cutoff(marker, value, marker.curve.table(marker.position(value)), value, None)


def choose_cutoffs(
    marker: StudyMarker,
    criteria: Sequence[str],
    settings: Settings,
    resamples: Resamples | None = None,
    most: int | None = None,
    beats_chance: bool = True,
) -> Steps[dict[str, CutoffChoice]]:
    """Find each criterion's best cut-offs, at `most` so many, and correct their figures.

    Resampling finds too little of the optimism of noise. So unless the marker `beats_chance`, the
    corrected limits reach those of a test that tells nothing.
    """
    curve, found = marker.curve, {}
    for name in criteria:
        found[name] = optima(curve, CRITERIA[name], settings)
        yield 0.0
    useful, optimism = [name for name in criteria if found[name]], {}
    if resamples:
        each = yield from resamples.optimism([CRITERIA[name] for name in useful], settings)
        optimism = dict(zip(useful, each, strict=True))
    choices = {}
    for name, tied in found.items():
        positions = tied[:most]
        tables = [curve.table(at) for at in positions]
        corrections: Sequence[Validation | None] = [None] * len(tables)
        if resamples and (excess := optimism.get(name)):
            corrections = _validations(
                tables, (tied[0], tied[-1]), excess, resamples, settings.level
            )
            if not beats_chance:
                corrections = [x and _reaching_chance(x, settings.level) for x in corrections]
        cutoffs = [
            _cutoff(marker, value, table, marker.shortest(value), check)
            for value, table, check in zip(
                map(curve.value, positions), tables, corrections, strict=True
            )
        ]
        cutoffs.sort(key=lambda best: best.cutoff)
        lack = None if tied else _lack(curve, name, settings)
        choices[name] = CutoffChoice(name, tuple(cutoffs), len(tied), lack)
        yield 1.0
    return choices


def range_ratios(marker: StudyMarker, cutoffs: Iterable[float], level: float) -> list[RangeRatio]:
    """Give each range's likelihood ratio, from the least suggestive of disease to the most."""
    curve = marker.curve
    edges = sorted(set(map(float, cutoffs)), reverse=curve.direction == "lower")
    tables = [curve.table(at) for at in (0, *map(marker.position, edges), len(curve.scores))]
    ranges = []
    for ends, (outer, inner) in zip(pairwise([None, *edges, None]), pairwise(tables), strict=True):
        sick, well = int(outer.a - inner.a), int(outer.b - inner.b)
        ratio = likelihood_ratio(sick, outer.n1, well, outer.n0, level)
        ranges.append(RangeRatio(*ends, sick, well, ratio))
    return ranges


def _cutoff(
    marker: StudyMarker, value: float, table: Table, shortest: float, check: Validation | None
) -> Cutoff:
    apart, (a, b, c, d) = marker.held_out, map(int, table)
    held_out = None if apart is None else apart.table(apart.position(value))
    return Cutoff(
        value, a, b, c, d, table.sensitivity, table.specificity, shortest, check, held_out
    )


def _validations(
    tables: list[Table], tied: tuple[int, int], excess: Optimism, resamples: Resamples, level: float
) -> list[Validation]:
    ends = min(excess.low, tied[0]), max(excess.high, tied[1])
    low, high = sorted(map(resamples.curve.value, ends))
    # Every cell keeps half a patient: no resample can show an error that the sample lacks.
    corrected = [table.less((excess.sensitivity, excess.specificity), 0.5) for table in tables]
    _, _, n1, n0 = resamples.curve.counts
    wide, found = _widened(level, min(n1, n0)), []
    for seen, table, plain, estimates in zip(
        tables, corrected, measures(tables, level), measures(corrected, wide), strict=True
    ):
        estimates["sensitivity"] = wilson(table.a, n1, _widened(level, n1))
        estimates["specificity"] = wilson(table.d, n0, _widened(level, n0))
        estimates["sample_ppv"], estimates["sample_npv"] = predictive_values(table, None, wide)
        # Beside one error or none, the correction is large enough to shut out a truly good test.
        plain["sample_ppv"], plain["sample_npv"] = predictive_values(seen, None, level)
        if seen.b <= 1:
            for name in ("specificity", "lr_positive", "sample_ppv"):
                estimates[name] = reaching(estimates[name], plain[name].high)
        if seen.c <= 1:
            for name in ("sensitivity", "sample_npv"):
                estimates[name] = reaching(estimates[name], plain[name].high)
            estimates["lr_negative"] = reaching(estimates["lr_negative"], plain["lr_negative"].low)
        if min(seen.b, seen.c) <= 1:
            estimates["j"] = reaching(estimates["j"], plain["j"].high)
        found.append(
            Validation(resamples.count, excess.used, resamples.seed, low, high, table, **estimates)
        )
    return found


def _reaching_chance(check: Validation, level: float) -> Validation:
    n1, n0 = check.table.n1, check.table.n0
    return replace(
        check,
        j=reaching(check.j, 0.0),
        lr_positive=reaching(check.lr_positive, 1.0),
        lr_negative=reaching(check.lr_negative, 1.0),
        sample_ppv=reaching(check.sample_ppv, wilson(n1, n1 + n0, level).low),
        sample_npv=reaching(check.sample_npv, wilson(n0, n1 + n0, level).low),
    )


def reaching(estimate: Estimate, limit: float | None) -> Estimate:
    """Widen an estimate's limits to take in another."""
    ends = [x for x in (estimate.low, estimate.high, limit) if x is not None]
    return Estimate(estimate.value, min(ends), max(ends))


@lru_cache(maxsize=32)
def _widened(level: float, patients: int) -> float:
    """Raise the level for a very small group, so that its limits reach t and not z.

    Resampling very few patients finds only part of the optimism.
    """
    if patients >= _VERY_FEW_BELOW:
        return level
    return 1 - max(1e-12, two_sided_p(critical_t(level, patients)))


def _lack(curve: Curve, criterion: str, settings: Settings) -> NoCutoff:
    _, _, n1, n0 = curve.counts
    if curve.best.whole_j <= 0:
        return "none_useful"
    if criterion == "rule-out" and not assured(n1, n1, settings):
        return "too_few_diseased"
    if criterion == "rule-in" and not assured(n0, n0, settings):
        return "too_few_healthy"
    return "none_meets"
