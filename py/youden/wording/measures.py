"""One test's measures as rows of text."""

from youden.estimate import Estimate
from youden.language import Phrase, later, t
from youden.tables.evaluation import Evaluation, published_j
from youden.tables.rates import Outcome
from youden.wording import figures
from youden.wording.figures import Format, MeasureRow, index, percent, ratio, row

METHOD_NAMES = {
    "score": later("Score (default)"),
    "youden1950": later("Youden 1950"),
    "chen2015": later("Chen 2015"),
}
WHY_PUBLISHED_DIFFER = later(
    "The published methods use Wald intervals, which are too narrow in small studies, and "
    "Chen 2015 also understates the variance; they reproduce a paper and never decide a verdict."
)
RATIO_NAMES = {"positive": later("LR+"), "negative": later("LR−")}
# Each measure's name, and how its figures are written.
MEASURE_WORDS: dict[str, tuple[Phrase, Format]] = {
    "sensitivity": (later("Sensitivity"), percent),
    "specificity": (later("Specificity"), percent),
    "j": (later("Youden's J"), index),
    "lr_positive": (RATIO_NAMES["positive"], ratio),
    "lr_negative": (RATIO_NAMES["negative"], ratio),
    "ppv": (later("PPV"), percent),
    "npv": (later("NPV"), percent),
}
MEASURE_LABELS = {key: label for key, (label, _) in MEASURE_WORDS.items()}
RATES = ("sensitivity", "specificity", "j")
FIGURE_NAMES = MEASURE_LABELS | {
    "prevalence": later("Prevalence"),
    "total": later("The number of patients"),
    "n1": later("The number with the disease"),
    "n0": later("The number without the disease"),
    "positives": later("The number who tested positive"),
    "negatives": later("The number who tested negative"),
}
_RATIO_NOTES = {
    "positive": later("a positive multiplies the odds by this"),
    "negative": later("a negative multiplies the odds by this"),
}


def rate_rows(sensitivity: Estimate, specificity: Estimate, j: Estimate) -> list[MeasureRow]:
    """Set sensitivity and specificity beside J, which hides how it splits between them."""
    return [
        row(t("Sensitivity"), sensitivity, percent, t("positives among the diseased")),
        row(t("Specificity"), specificity, percent, t("negatives among the others")),
        row(t("Youden's J"), j, index, t("0 is chance, 1 is perfect")),
    ]


def ratio_row(outcome: Outcome, estimate: Estimate) -> MeasureRow:
    return row(RATIO_NAMES[outcome](), estimate, ratio, _RATIO_NOTES[outcome]())


def headline_rows(test: Evaluation) -> list[MeasureRow]:
    return [
        *rate_rows(test.sensitivity, test.specificity, test.score_j),
        ratio_row("positive", test.lr_positive),
        ratio_row("negative", test.lr_negative),
    ]


def further_rows(test: Evaluation) -> list[MeasureRow]:
    rows = [
        row(t("Odds ratio"), test.odds_ratio, ratio, t("LR+ ÷ LR−")),
        row(t("Number needed to diagnose"), test.number_needed_to_diagnose, ratio, "1 ÷ J"),
    ]
    if test.weighted_j and test.weight is not None:
        note = t("{share} of the weight on sensitivity", share=figures.given_percent(test.weight))
        rows.append(row(t("Weighted J"), test.weighted_j, index, note))
    return rows


def sample_rows(test: Evaluation) -> list[MeasureRow]:
    needed = test.sample_number_needed_to_predict
    return [
        row(t("Sample's prevalence"), test.sample_prevalence, percent),
        row(t("Sample's PPV"), test.sample_ppv, percent, t("diseased among the positives")),
        row(t("Sample's NPV"), test.sample_npv, percent, t("not diseased among the negatives")),
        row(t("Sample's accuracy"), test.accuracy, percent, t("results that were right")),
        row(t("Sample's PSI"), test.sample_psi, index, t("PPV + NPV − 1")),
        row(t("Sample's number needed to predict"), needed, ratio, t("1 ÷ PSI")),
    ]


def method_rows(test: Evaluation, methods: list[str]) -> list[MeasureRow]:
    """List J by the published methods, under the default."""
    results = {"score": (test.score_j, test.score_p)} | {
        method: published_j(test.table, method, test.level) for method in methods
    }
    return [
        row(METHOD_NAMES[method](), j, index, figures.p_value(p))
        for method, (j, p) in results.items()
    ]
