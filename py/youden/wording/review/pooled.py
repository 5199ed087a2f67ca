"""Studies of one test pooled, in words."""

from collections.abc import Sequence

from youden.language import later, t
from youden.pooling.analysis import Pooled
from youden.pooling.summaries import Bounds, PooledRates, bounds_of
from youden.tables.table import Table
from youden.wording import figures
from youden.wording.figures import MeasureRow, given_percent
from youden.wording.notice import Notice
from youden.wording.review.estimates import PooledFigure, figure, index, measures
from youden.wording.review.result import Review, ReviewedTest
from youden.wording.sentences import labelled

SHARED_THRESHOLD = later(
    "Pool only studies of one test at one threshold, each with its own patients. "
    "Studies that use other thresholds belong in separate groups."
)
METHOD = later(
    "The model is the bivariate binomial, with no correction for zero cells. Estimates are "
    "posterior medians with equal-tailed credible intervals. The priors are normal with mean 0 and "
    "standard deviation 5 for each mean logit, half-t with 3 degrees of freedom and scale 1 for "
    "each standard deviation, and uniform for the correlation."
)
# Each study's name, with the average and the bounds of the others.
Omissions = dict[str, tuple[PooledRates, Bounds]]


def heterogeneity(pooled: Pooled) -> Notice:
    found = pooled.heterogeneity
    agreements = found.sensitivity.agreement, found.specificity.agreement
    match agreements:
        case "differ", "differ":
            headline = t("The studies differ in both sensitivity and specificity")
        case "differ", _:
            headline = t("The studies differ in sensitivity")
        case _, "differ":
            headline = t("The studies differ in specificity")
        case "close", "close":
            headline = t("The studies agree closely")
        case _:
            headline = t("These studies cannot show whether settings differ much")
    se, sp, *_ = map(_reach, measures(pooled.new_setting, pooled.bounds))
    said = [t("In a new setting, sensitivity could be {se}, and specificity {sp}.", se=se, sp=sp)]
    if (found.correlation.high or 0) < 0:
        said.append(
            t("More sensitive studies tend to be less specific, as when thresholds differ.")
        )
    return Notice(headline, " ".join(said), "caution" if "differ" in agreements else "neutral")


def sizes(review: Review) -> str:
    """Say how many studies and patients each test has."""
    return " ".join(labelled(test.label, _size(test.tables)) for test in review.tests)


def _size(tables: Sequence[Table]) -> str:
    return t(
        "{studies} studies, of {diseased} patients with the disease and {healthy} without it.",
        studies=len(tables),
        diseased=int(sum(table.n1 for table in tables)),
        healthy=int(sum(table.n0 for table in tables)),
    )


def results(pooled: Pooled) -> str:
    """Give the result as a paper would state it."""
    se, sp, j, positive, negative = map(str, measures(pooled.average, pooled.bounds))
    *_, new_positive, new_negative = map(_reach, measures(pooled.new_setting, pooled.bounds))
    average = t(
        "We pooled {studies} studies, of {diseased} patients with the disease and {healthy} "
        "without it. With {level} credible intervals, the average study had sensitivity "
        "{sensitivity}, specificity {specificity}, Youden's J {j}, LR+ {positive} "
        "and LR− {negative}.",
        studies=pooled.studies,
        diseased=pooled.n_diseased,
        healthy=pooled.n_healthy,
        level=given_percent(pooled.level),
        sensitivity=se,
        specificity=sp,
        j=j,
        positive=positive,
        negative=negative,
    )
    ratios = t(
        "In a new setting, LR+ could be {positive}, and LR− {negative}.",
        positive=new_positive,
        negative=new_negative,
    )
    return f"{average} {heterogeneity(pooled)} {ratios}"


def model_rows(pooled: Pooled) -> list[MeasureRow]:
    found = pooled.heterogeneity
    taus = (
        (t("Standard deviation of logit sensitivity (τ)"), found.sensitivity.tau),
        (t("Standard deviation of logit specificity (τ)"), found.specificity.tau),
    )
    return [
        *(MeasureRow(label, *figure(tau, figures.significant, 1)) for label, tau in taus),
        MeasureRow(t("Correlation of the two logits"), *index(found.correlation)),
    ]


def bedside_caution(studies: int, average: PooledRates, bounds: Bounds) -> str:
    se, sp, *_ = measures(average, bounds)
    return t(
        "The limits are for a new setting, such as yours. The ratios are the average of {studies} "
        "studies, with sensitivity {sensitivity} and specificity {specificity}.",
        studies=studies,
        sensitivity=se.value,
        specificity=sp.value,
    )


def omissions(test: ReviewedTest, averages: Sequence[PooledRates | None]) -> Omissions:
    """Name the averages without each study, where there are any."""
    tables = test.tables
    return {
        study.name: (rest, bounds_of(tables[:n] + tables[n + 1 :]))
        for n, (study, rest) in enumerate(zip(test.studies, averages, strict=True))
        if rest
    }


def influence(test: ReviewedTest, without: Omissions) -> str:
    if not without:
        return t("Without any one of these studies, too few would be left to pool.")

    def most_moving(rate: str) -> str:
        whole = getattr(test.pooled.average, rate).value
        return max(sorted(without), key=lambda x: abs(getattr(without[x][0], rate).value - whole))

    first, second = most_moving("sensitivity"), most_moving("specificity")
    se, sp, *_ = measures(test.pooled.average, test.pooled.bounds)
    return t(
        "Sensitivity moves most without {first}, from {se} to {se_without}. "
        "Specificity moves most without {second}, from {sp} to {sp_without}.",
        first=first,
        second=second,
        se=se.value,
        se_without=measures(*without[first])[0].value,
        sp=sp.value,
        sp_without=measures(*without[second])[1].value,
    )


def _reach(shown: PooledFigure) -> str:
    """Write "from 53% to 91%", or the one limit that is known."""
    return t("from {limits}", limits=shown.interval) if shown.interval else shown.value
