"""One test across subgroups, in words."""

from collections.abc import Iterable, Sequence

from youden.cohort.marker_results import MarkerResult
from youden.cohort.rows import Cohort
from youden.cohort.subgroups import Contrast, SubgroupRow
from youden.language import later, t, tn
from youden.tables.chance import passes
from youden.tables.ranking import holm
from youden.wording import figures
from youden.wording.figures import cited, index
from youden.wording.measures import MEASURE_WORDS, RATES
from youden.wording.notice import Notice
from youden.wording.sentences import minus, sentences
from youden.wording.study.cutoffs import WITHOUT_HELD_OUT
from youden.wording.study.measures import marked_held_out
from youden.wording.study.yes_no import LACKS, NOT_THE_SAME
from youden.wording.table import WordedTable, with_interval

SUBGROUP_MEASURES = {"auc": (later("AUC"), index)} | {name: MEASURE_WORDS[name] for name in RATES}
_MOST_NAMED = 3


def measures_of(contrast: Contrast, marker: bool) -> list[str]:
    """List the measures, the leading one first. A marker with no cut-off has only its area."""
    rates = ["j", "sensitivity", "specificity"]
    return rates if not marker else ["auc"] if contrast.cutoff is None else ["auc", *rates]


def texts(row: SubgroupRow, measures: Iterable[str]) -> list[str]:
    return [
        cited(found, SUBGROUP_MEASURES[name][1]) if (found := getattr(row, name)) else "–"
        for name in measures
    ]


def subgroups_table(
    contrast: Contrast, marker: MarkerResult | None, cohort: Cohort, level: float
) -> WordedTable:
    """Tabulate one test by subgroup. One that lacks a group says so in place of a figure."""
    assert cohort.grouping
    by, measures, lines = cohort.grouping.name, measures_of(contrast, marker is not None), []
    for row in contrast.rows:
        cells = texts(row, measures)
        if row.lack:
            cells[cells.index("–")] = LACKS[row.lack]()
        lines.append([row_name(row), *map(figures.count, (row.n_diseased, row.n_healthy)), *cells])
    columns = [by, t("Disease"), t("No disease"), *(SUBGROUP_MEASURES[x][0]() for x in measures)]
    counted = t("Only clear results are counted.")
    if marker:
        counted = marker_note(contrast, marker.rule, cohort.held_out is not None)
    outside = cohort.patients((cohort.grouping.codes < 0) & (cohort.status >= 0))
    unplaced = tn("{n} patient is in no subgroup.", "{n} patients are in no subgroup.", outside)
    note = sentences(counted, unplaced if outside else "")
    caption = t("{name}, by {column}", name=contrast.name, column=by)
    return WordedTable(with_interval(caption, level), columns, lines, note)


def row_name(row: SubgroupRow) -> str:
    return marked_held_out(row.label, row.held_out)


def marker_note(contrast: Contrast, rule: str, held_out: bool) -> str:
    """Say what a marker's rows count. `held_out` is whether the study has such patients."""
    rates = rule and t("The rates are the plain counts at {rule}, in every subgroup.", rule=rule)
    if contrast.corrected:
        rates = t(
            "The rates are at {rule} in every subgroup, corrected as the whole study's are for "
            "choosing that cut-off.",
            rule=rule,
        )
    if any(row.held_out for row in contrast.rows):
        apart = t("Only the rows so marked count held-out patients, and those need no correction.")
        return sentences(rates, apart)
    return sentences(rates, WITHOUT_HELD_OUT() if held_out else "")


def too_small_to_name(subgroups: int) -> str:
    return tn(
        "{n} subgroup is so small that it could identify a patient, and is not listed.",
        "{n} subgroups are so small that they could identify a patient, and are not listed.",
        subgroups,
    )


def differences_table(contrast: Contrast, level: float) -> WordedTable | None:
    rows = [
        [
            minus(gap.first, gap.second),
            SUBGROUP_MEASURES[gap.measure][0](),
            cited(gap.difference, index),
            *map(figures.p_figure, (gap.p, gap.p_adjusted)),
        ]
        for gap in contrast.differences
    ]
    columns = [
        t("Comparison"),
        t("Measure"),
        with_interval(t("Difference"), level),
        "p",
        t("Holm p"),
    ]
    caption = t("Differences between subgroups: {name}", name=contrast.name)
    return WordedTable(caption, columns, rows) if rows else None


def notice(contrast: Contrast, every: Sequence[Contrast]) -> Notice:
    """Say whether one test differs between the subgroups, and if that holds among `every` test."""
    if not contrast.differences:
        detail = t("A comparison needs two subgroups that each have both kinds of patient.")
        return Notice(t("Not comparable"), detail, "neutral")
    found = sorted((gap for gap in contrast.differences if gap.differs), key=lambda gap: gap.p)
    if not found:
        least = figures.p_value(min(gap.p_adjusted for gap in contrast.differences))
        detail = t("The closest to significance has {p}.", p=least)
        return Notice(t("No difference shown"), sentences(detail, NOT_THE_SAME()), "neutral")
    named = (
        t(
            "{measure}, {pair}: {difference}, with Holm's {p}.",
            measure=SUBGROUP_MEASURES[gap.measure][0](),
            pair=minus(gap.first, gap.second),
            difference=cited(gap.difference, index),
            p=figures.p_value(gap.p_adjusted),
        )
        for gap in found[:_MOST_NAMED]
    )
    ps = [gap.p for each in every for gap in each.differences]
    overall = holm(ps)[ps.index(found[0].p)]
    if passes(overall):
        return Notice(t("The subgroups differ"), sentences(*named), "caution")
    doubt = t(
        "That may be chance: allowing for all {n} comparisons of subgroups in this study, {p}.",
        n=len(ps),
        p=figures.p_value(overall),
    )
    return Notice(t("The subgroups may differ"), sentences(*named, doubt), "neutral")
