"""Yes/no tests, and their paired comparisons, in words."""

from collections.abc import Sequence

from youden.cohort.accuracy import YesNoAccuracy, YesNoComparison
from youden.cohort.study import YesNoResult
from youden.estimate import Estimate
from youden.language import later, t, tn
from youden.wording import figures
from youden.wording.chance import chance_notice
from youden.wording.comparison import VERDICT_LABELS, points
from youden.wording.figures import cited, index
from youden.wording.notice import Notice
from youden.wording.sentences import minus, sentences
from youden.wording.study.markers import dropped_sentence
from youden.wording.study.measures import (
    RESULT_NAMES,
    MeasureColumn,
    cross_table,
    measures_table,
    own_prevalence,
    predictive_note,
)
from youden.wording.table import WordedTable, with_interval

LACKS = {
    "no_diseased": later("No patients with the disease"),
    "no_healthy": later("No patients without the disease"),
}
_BASES = {
    "counts": later("Each comparison is of the patients with a clear result on both tests."),
    "held_out": later("Those with a marker use only the held-out patients."),
    "corrected": later("A marker's figures are corrected for the choice of its cut-off."),
}
NOT_THE_SAME = later("“No difference shown” does not mean that they are the same.")


def result_counts(test: YesNoAccuracy) -> list[tuple[str, int, int]]:
    counts = {
        "positive": (test.a, test.b),
        "indeterminate": (test.indeterminate_diseased, test.indeterminate_healthy),
        "negative": (test.c, test.d),
    }
    if not test.indeterminate:
        del counts["indeterminate"]
    return [(RESULT_NAMES[key](), *cells) for key, cells in counts.items()]


def counts_table(test: YesNoAccuracy) -> WordedTable:
    table = cross_table(t("Counts: {name}", name=test.name), result_counts(test))
    return table._replace(note=dropped_sentence(test.dropped))


def yes_no_measures(test: YesNoResult) -> WordedTable | None:
    found, level = test.accuracy, test.level
    if not test.estimates:
        return None
    columns, tables = [MeasureColumn(t("Estimate"), test.estimates, level)], [found.table]
    if found.worst_case:
        columns = [
            MeasureColumn(t("Clear results"), test.estimates, level),
            MeasureColumn(t("Worst case"), test.worst_estimates, level),
        ]
        tables.append(found.worst_case.table)
    prevalence = predictive_note(test.prevalence, *map(own_prevalence, tables))
    return measures_table(test.name, columns, sentences(indeterminate_sentences(found), prevalence))


def notice(test: YesNoAccuracy) -> Notice:
    if test.evaluation:
        return chance_notice(test.evaluation)
    detail = t("Its measures need a clear result in each group.")
    return Notice(LACKS["no_healthy" if test.a + test.c else "no_diseased"](), detail, "caution")


def indeterminate_sentences(test: YesNoAccuracy) -> str:
    if not test.levels:
        return ""
    ratios = {key: cited(lr, figures.ratio) for key, lr in test.levels.items()}
    return sentences(
        tn(
            "{n} result ({share}) is indeterminate; the worst case counts it as an error.",
            "{n} results ({share}) are indeterminate; the worst case counts each as an error.",
            test.indeterminate,
            share=figures.percent(test.indeterminate / test.n),
        ),
        t(
            "As a test with three results, the likelihood ratios are {positive} if positive, "
            "{indeterminate} if indeterminate and {negative} if negative.",
            **ratios,
        ),
    )


def comparisons_table(pairs: Sequence[YesNoComparison], level: float) -> WordedTable:
    def gaps(pair: YesNoComparison) -> list[str]:
        found = pair.comparison
        if found is None:
            return ["–"] * 5
        rates: list[Estimate] = [found.sensitivity_difference, found.specificity_difference]
        return [
            *(cited(gap, points) for gap in rates),
            cited(found.difference, index),
            *map(figures.p_figure, (found.p, pair.p_adjusted)),
        ]

    rows = [
        [minus(x.first, x.second), figures.count(x.n), *gaps(x), VERDICT_LABELS[x.verdict]()]
        for x in pairs
    ]
    rates = t("Sensitivity, points"), t("Specificity, points"), t("Youden's J")
    bases = {"counts", *(pair.basis for pair in pairs)}
    return WordedTable(
        with_interval(t("Paired comparisons of results"), level),
        [t("Comparison"), t("Patients"), *rates, "p", t("Holm p"), t("Verdict")],
        rows,
        sentences(
            *(note() for basis, note in _BASES.items() if basis in bases),
            t("The p-values are for J, and the verdict follows Holm's."),
            NOT_THE_SAME() if any(x.verdict == "no_difference_shown" for x in pairs) else "",
        ),
    )
