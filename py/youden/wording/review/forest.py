"""The rows of a review's forest plots, which also place its studies in ROC space."""

from typing import NamedTuple

from youden.estimate import Estimate
from youden.language import t
from youden.pooling.comparison import PooledComparison
from youden.pooling.summaries import Bounds, PooledRates, RocOutline
from youden.reading.lists.listing import ListedTest
from youden.tables.proportions import rates_of
from youden.wording import figures
from youden.wording.review.estimates import PooledFigure, measures, observed, quotable
from youden.wording.review.result import Review


class RatePair(NamedTuple):
    """One line of a forest plot. `words` has the two rates, and may go on to J and the ratios.

    A study has its four `counts`, and its number of `patients`. A rate that is known only by a
    limit has no value.
    """

    name: str
    sensitivity: Estimate
    specificity: Estimate
    words: list[PooledFigure]
    counts: list[str]
    patients: int


class PlottedTest(NamedTuple):
    """One test's rows. The first of `summaries` is its average, which lies at `centre`."""

    label: str
    studies: list[RatePair]
    summaries: list[RatePair]
    centre: tuple[float, float]
    credible_region: RocOutline


def plotted_tests(review: Review) -> list[PlottedTest]:
    result, found = review.result, []
    partial = isinstance(result, PooledComparison) and result.all_studies
    name = t("Average, where both were done") if partial else t("Average study")
    for label, studies, pooled in review.tests:
        parts = {name: pooled.average, t("New setting"): pooled.new_setting}
        rows = [_study_row(study, review.level) for study in studies]
        summaries = [pooled_row(part, rates, pooled.bounds) for part, rates in parts.items()]
        centre = 1 - (pooled.average.specificity.value or 0), pooled.average.sensitivity.value or 0
        found.append(PlottedTest(label, rows, summaries, centre, pooled.regions()[0]))
    return found


def pooled_row(name: str, rates: PooledRates, bounds: Bounds) -> RatePair:
    se, sp, *_ = quotable(rates, bounds).values()
    return RatePair(name, se, sp, measures(rates, bounds), [], 0)


def note(level: float) -> str:
    return t(
        "Each study has its {level} Wilson confidence interval; the pooled rows have credible "
        "intervals.",
        level=figures.given_percent(level),
    )


def _study_row(study: ListedTest, level: float) -> RatePair:
    (se, sp), counts = rates_of(study.table, level), list(map(figures.count, study.counts))
    return RatePair(study.name, se, sp, [observed(se), observed(sp)], counts, sum(study.counts))
