"""Paired comparisons: of markers' areas, and of positive and negative results."""

from collections.abc import Sequence

from youden.cohort.accuracy import YesNoComparison
from youden.cohort.pairs import AreaDifference
from youden.cohort.study import Study
from youden.language import t, tc
from youden.report.document import Draft
from youden.report.study.phrases import NOTHING, in_cell, p_cells, with_ps
from youden.wording.comparison import points
from youden.wording.figures import count, in_prose, index, p_value
from youden.wording.sentences import listed, minus, sentences
from youden.wording.table import with_interval

_MOST_NAMED = 4


def add_comparisons(draft: Draft, study: Study) -> None:
    if study.auc_differences or study.j_differences:
        draft.heading(t("Comparisons"), 2)
    if study.auc_differences:
        draft.paragraph(_areas(draft, study.auc_differences, study.level))
    if study.j_differences:
        draft.paragraph(_results(draft, study.j_differences, study.level))


def _areas(draft: Draft, pairs: Sequence[AreaDifference], level: float) -> str:
    if len(pairs) == 1 and (pair := pairs[0]).p is not None:
        return t(
            "In the {n} patients who had both, the AUC of {second} minus that of {first} was "
            "{difference}, {p}.",
            n=pair.n,
            first=pair.first,
            second=pair.second,
            difference=in_prose(pair.difference, index, level),
            p=p_value(pair.p),
        )
    rows = [
        [
            minus(x.first, x.second),
            count(x.n),
            in_cell(x.difference, index),
            *p_cells(x.p, x.p_adjusted),
        ]
        for x in pairs
    ]
    table = draft.table(
        t("Paired differences in AUC"),
        *with_ps([t("Comparison"), "n", with_interval(t("Difference"), level)], rows),
        sentences(*dict.fromkeys(x.note or "" for x in pairs)),
    )
    ahead = [
        (x.second, x.first) if (x.difference.value or 0) > 0 else (x.first, x.second)
        for x in pairs
        if x.p_adjusted is not None and x.p_adjusted < 1 - level
    ]
    return _summary(t("the AUC"), ahead, sum(x.p is not None for x in pairs), table)


def _results(draft: Draft, pairs: Sequence[YesNoComparison], level: float) -> str:
    def cells(pair: YesNoComparison) -> list[str]:
        if not (found := pair.comparison):
            return [NOTHING] * 5
        rates = found.sensitivity_difference, found.specificity_difference
        gaps = [*(in_cell(gap, points) for gap in rates), in_cell(found.difference, index)]
        return gaps + p_cells(found.p, pair.p_adjusted)

    rows = [[minus(x.first, x.second), count(x.n), *cells(x)] for x in pairs]
    bases = {pair.basis for pair in pairs}
    headings = t("Sensitivity, points"), t("Specificity, points"), t("Youden's J")
    table = draft.table(
        with_interval(t("Paired differences in sensitivity, specificity and J"), level),
        *with_ps([t("Comparison"), "n", *headings], rows),
        sentences(
            t("The p-values are for J."),
            t("A test was taken as the better only if it also beat chance.")
            * any(pair.verdict == "not_comparable" for pair in pairs),
            t("Comparisons with a marker are in the held-out patients.") * ("held_out" in bases),
            t("A marker's figures are corrected for the choice of its cut-off.")
            * ("corrected" in bases),
        ),
    )
    ahead = [
        (x.second, x.first) if x.verdict == "better" else (x.first, x.second)
        for x in pairs
        if x.verdict in ("better", "worse")
    ]
    return _summary(
        tc("in a sentence", "Youden's J"), ahead, sum(bool(x.comparison) for x in pairs), table
    )


def _summary(measure: str, ahead: Sequence[tuple[str, str]], pairs: int, table: str) -> str:
    """Say which of each pair was higher, where that held after adjustment."""
    if not pairs:
        return t(
            "No difference in {measure} could be tested ({table}).", measure=measure, table=table
        )
    if not ahead:
        return t(
            "No difference in {measure} was shown ({table}), which does not establish equivalence.",
            measure=measure,
            table=table,
        )
    if len(ahead) > _MOST_NAMED:
        return t(
            "After adjustment, {measure} differed in {n} of {pairs} pairs ({table}).",
            measure=measure,
            n=len(ahead),
            pairs=pairs,
            table=table,
        )
    beaten = {best: listed(other for x, other in ahead if x == best) for best, _ in ahead}
    differences = (
        t(
            "higher for {best} than for {others}",
            best=listed(best for best in beaten if beaten[best] == others),
            others=others,
        )
        for others in dict.fromkeys(beaten.values())
    )
    return sentences(
        t(
            "In paired comparison, {measure} was {differences} ({table}).",
            measure=measure,
            differences="; ".join(differences),
            table=table,
        ),
        t("No other difference was shown.") if len(ahead) < pairs else "",
    )
