"""Subgroups: each index test within them, and the differences between them."""

from collections.abc import Iterator
from dataclasses import replace

from youden.cohort.study import Study
from youden.cohort.subgroups import Contrast, SubgroupDifference, subgroups_of
from youden.language import t
from youden.reading.numbers import quoted
from youden.report.document import Draft
from youden.report.study.figures import add_subgroup_curves
from youden.report.study.phrases import in_cell, measure_heading, p_cells, with_ps
from youden.steps import finish
from youden.wording.figures import count, index, p_value
from youden.wording.measures import RATES
from youden.wording.sentences import listed, minus, sentences
from youden.wording.study.subgroups import SUBGROUP_MEASURES, row_name, too_small_to_name
from youden.wording.table import with_interval

# A smaller subgroup may be one patient, and its label that patient's identifier.
LEAST_NAMED = 5


def add_subgroups(draft: Draft, study: Study) -> None:
    if not study.subgroups or not study.cohort.grouping:
        return
    draft.heading(t("Subgroups"), 2)
    by = study.cohort.grouping.name
    groups = finish(subgroups_of(study.cohort))
    sizes = {x.label: x.n_diseased + x.n_healthy for x in groups}
    named = [label for label, size in sizes.items() if size >= LEAST_NAMED]
    tests = list(_contrasts(study))
    unnamed = too_small_to_name(len(sizes) - len(named)) if len(named) < len(sizes) else ""
    if not named:
        draft.paragraph(unnamed)
        return
    shown = [
        _add_estimates(draft, study, tests, named),
        add_subgroup_curves(draft, study, [x for x in groups if x.label in named]),
    ]
    outside = study.flow.diseased + study.flow.healthy - sum(sizes.values())
    draft.paragraph(
        t(
            "The results were also analysed by {column} ({shown}).",
            column=quoted(by),
            shown=", ".join(filter(None, shown)),
        ),
        t("Patients in no subgroup numbered {n}.", n=outside) if outside else "",
        unnamed,
        _differences(draft, tests, named, study.level),
    )


def _contrasts(study: Study) -> Iterator[tuple[str, Contrast]]:
    """Name each index test's contrast. A marker with no cut-off to report keeps only its AUC."""
    for marker, contrast in zip(study.markers, study.subgroups, strict=False):
        if marker.cutoff:
            yield marker.positive, contrast
        else:
            rows = (replace(x, sensitivity=None, specificity=None, j=None) for x in contrast.rows)
            gaps = tuple(x for x in contrast.differences if x.measure == "auc")
            yield marker.name, Contrast(marker.name, None, tuple(rows), gaps)
    for contrast in study.subgroups[len(study.markers) :]:
        yield contrast.name, contrast


def _add_estimates(
    draft: Draft, study: Study, tests: list[tuple[str, Contrast]], named: list[str]
) -> str:
    level, rows = study.level, []
    headings = {"auc": with_interval(t("AUC"), level)} if study.markers else {}
    headings |= {key: measure_heading(key, level) for key in RATES}
    for name, contrast in tests:
        rows.append([name])
        rows += [
            [row_name(row), count(row.n_diseased), count(row.n_healthy)]
            + [in_cell(getattr(row, key), SUBGROUP_MEASURES[key][1]) for key in headings]
            for row in contrast.rows
            if row.label in named
        ]
    return draft.table(
        t("Accuracy in subgroups"),
        [t("Subgroup"), t("Disease"), t("No disease"), *headings.values()],
        rows,
        sentences(
            t(
                "A marker's sensitivity and specificity are corrected by the optimism of its "
                "cut-off in the whole study."
            )
            * any(contrast.corrected for _, contrast in tests),
            t("Unless marked as held out, a marker's rows are of the derivation set.")
            * bool(study.markers and study.flow.held_out),
        ),
    )


def _differences(
    draft: Draft, tests: list[tuple[str, Contrast]], named: list[str], level: float
) -> str:
    rows, differing = [], []
    for name, contrast in tests:
        gaps = [x for x in contrast.differences if {x.first, x.second} <= {None, *named}]
        rows += [[name], *map(_row, gaps)] if gaps else []
        differing += [
            t(
                "{measure} for {name} ({p})",
                measure=SUBGROUP_MEASURES[measure][0](),
                name=contrast.name,
                p=p_value(min(x.p_adjusted for x in gaps if x.measure == measure)),
            )
            for measure in dict.fromkeys(x.measure for x in gaps if x.differs)
        ]
    if not rows:
        return t("No two subgroups had patients both with and without the disease to compare.")
    columns = [t("Comparison"), t("Measure"), with_interval(t("Difference"), level)]
    table = draft.table(t("Differences between subgroups"), *with_ps(columns, rows))
    if differing:
        return t(
            "The subgroups differed in {differences}. These p-values are not adjusted across index "
            "tests or measures, and are exploratory ({table}).",
            differences=listed(differing),
            table=table,
        )
    return t(
        "No difference between subgroups was shown ({table}), which does not establish "
        "equivalence.",
        table=table,
    )


def _row(gap: SubgroupDifference) -> list[str]:
    pair, measure = minus(gap.first, gap.second), SUBGROUP_MEASURES[gap.measure][0]()
    return [pair, measure, in_cell(gap.difference, index), *p_cells(gap.p, gap.p_adjusted)]
