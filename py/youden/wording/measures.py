"""One test's measures as rows of text."""

from youden.estimate import Estimate
from youden.tables.evaluation import Evaluation, published_j
from youden.tables.performance import OUTCOMES, Performance
from youden.wording import figures
from youden.wording.chance import SWAPPED, Verdict, chance_verdict
from youden.wording.figures import Row, index, percent, ratio, row

METHOD_NAMES = {"score": "Score (default)", "youden1950": "Youden 1950", "chen2015": "Chen 2015"}
WHY_PUBLISHED_DIFFER = (
    "The published methods use Wald intervals, which are too narrow in small studies, and "
    "Chen 2015 also understates the variance; they reproduce a paper and never decide a verdict."
)
RATIO_NAMES = {"positive": "LR+", "negative": "LR−"}


def headline_rows(test: Performance) -> list[Row]:
    """Sensitivity and specificity always stand beside J, which hides how it splits between them."""
    rows = []
    if test.study:
        measures = test.study.sensitivity, test.study.specificity, test.study.score_j
    elif test.rates:
        measures = Estimate(test.rates[0]), Estimate(test.rates[1]), Estimate(test.rates.j)
    if test.rates:
        rows = [
            row("Sensitivity", measures[0], percent, "positives among the diseased"),
            row("Specificity", measures[1], percent, "negatives among the others"),
            row("Youden's J", measures[2], index, "0 is chance, 1 is perfect"),
        ]
    for outcome in OUTCOMES:
        if estimate := test.ratio(outcome):
            note = f"a {outcome} multiplies the odds by this"
            rows.append(row(RATIO_NAMES[outcome], estimate, ratio, note))
    return rows


def verdict(test: Performance) -> Verdict:
    if test.study:
        return chance_verdict(test.study)
    positive, negative = (test.leading(outcome) for outcome in OUTCOMES)
    backward = (positive and positive.figure < 1) or (negative and negative.figure > 1)
    if backward and not test.at_limit:
        return Verdict("Points the wrong way", SWAPPED, "caution")
    return Verdict(
        "Not tested against chance", "That takes the study's counts or its group sizes.", "neutral"
    )


def further_rows(test: Evaluation) -> list[Row]:
    rows = [
        row("Odds ratio", test.odds_ratio, ratio, "LR+ ÷ LR−"),
        row("Number needed to diagnose", test.number_needed_to_diagnose, ratio, "1 ÷ J"),
    ]
    if test.weighted_j and test.weight is not None:
        note = f"{figures.given_percent(test.weight)} of the weight on sensitivity"
        rows.append(row("Weighted J", test.weighted_j, index, note))
    return rows


def sample_rows(test: Evaluation) -> list[Row]:
    return [
        row("Sample's prevalence", test.sample_prevalence, percent),
        row("Sample's PPV", test.sample_ppv, percent, "diseased among the positives"),
        row("Sample's NPV", test.sample_npv, percent, "not diseased among the negatives"),
        row("Sample's accuracy", test.accuracy, percent, "results that were right"),
        row("Sample's PSI", test.sample_psi, index, "PPV + NPV − 1"),
        row(
            "Sample's number needed to predict",
            test.sample_number_needed_to_predict,
            ratio,
            "1 ÷ PSI",
        ),
    ]


def method_rows(test: Evaluation, methods: list[str]) -> list[Row]:
    """J by published methods, under the default."""
    results = {"score": (test.score_j, test.score_p)} | {
        method: published_j(test.table, method, test.level) for method in methods
    }
    return [
        row(METHOD_NAMES[method], j, index, figures.p_value(p))
        for method, (j, p) in results.items()
    ]
