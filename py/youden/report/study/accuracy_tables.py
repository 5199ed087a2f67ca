"""The tables of accuracy: counts with rates, and likelihood ratios with predictive values."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from youden.cohort.estimates import Estimates, estimates_of
from youden.cohort.marker_results import MarkerResult
from youden.cohort.study import Study, YesNoResult
from youden.language import t
from youden.report.document import Draft
from youden.report.study.phrases import marked, measure_cells, measure_heading, unproven_note
from youden.tables.table import Table
from youden.wording.figures import count, given_percent
from youden.wording.measures import RATES
from youden.wording.sentences import sentences
from youden.wording.study.cutoffs import cutoff_span

_RATIOS = ("lr_positive", "lr_negative", "ppv", "npv")


class _Analysis(NamedTuple):
    """A line of the tables. Corrected figures have no `counts`, and flattered ones no `limits`."""

    basis: str
    counts: Table | None
    estimates: Estimates | None
    limits: bool = True


class _IndexTest(NamedTuple):
    """A marker at a cut-off, or a yes/no test."""

    name: str
    analyses: list[_Analysis]
    beats_chance: bool
    cutoff_limits: str = ""


def add_accuracy_tables(draft: Draft, study: Study) -> list[str]:
    """Add the two tables and return their labels, unless no index test has figures."""
    tests = [test for marker in study.markers for test in _cutoffs_of(marker, study)]
    tests += map(_yes_no, study.tests)
    return [_add_rates(draft, tests, study), _add_ratios(draft, tests, study)] if tests else []


def _cutoffs_of(marker: MarkerResult, study: Study) -> Iterator[_IndexTest]:
    if at := marker.cutoff:
        cutoff, check, chosen = at.cutoff, at.cutoff.validation, at.criterion is not None
        if cutoff.held_out is not None:
            first = t("Derivation")
        else:
            first = t("Apparent") if chosen else t("Observed")
        lines = [_Analysis(first, cutoff.table, at.apparent, at.basis in ("typed", "uncorrected"))]
        if at.basis == "corrected":
            lines.append(_Analysis(t("Corrected"), None, at.estimates))
        if cutoff.held_out is not None:
            lines.append(_Analysis(t("Held out"), cutoff.held_out, at.held_out))
        limits = f"\N{EM SPACE}({cutoff_span(check, marker.scale)})" if check else ""
        yield _IndexTest(marker.positive, lines, marker.beats_chance, limits)
    if ranges := marker.ranges:
        basis = t("Held out") if ranges.held_out else t("Observed")
        for edge, (table, _) in zip(ranges.cutoffs, ranges.estimates, strict=True):
            if at is None or edge.table != at.cutoff.table:
                found = estimates_of(table, study.plan.settings.prevalence, study.level)
                name = f"{marker.name} {marker.scale.rule(edge.shortest)}"
                yield _IndexTest(name, [_Analysis(basis, table, found)], marker.beats_chance)


def _yes_no(test: YesNoResult) -> _IndexTest:
    found, worst = test.accuracy, test.accuracy.worst_case
    lines = [_Analysis(t("Observed"), found.table, test.estimates)]
    if worst:
        lines.append(_Analysis(t("Worst case"), worst.table, test.worst_estimates))
    passed = bool(found.evaluation and found.evaluation.beats_chance)
    return _IndexTest(test.name, lines, passed)


def _headed(
    first: list[str], measures: Sequence[str], rows: list[list[str]], level: float
) -> tuple[list[str], list[list[str]]]:
    """Head these rows. Their second cells name the analysis, and go if all are plain counts."""
    name, *others = *first, *(measure_heading(key, level) for key in measures)
    if all(row[1] == t("Observed") for row in rows):
        return [name, *others], [[row[0], *row[2:]] for row in rows]
    return [name, t("Analysis"), *others], rows


def _add_rates(draft: Draft, tests: Sequence[_IndexTest], study: Study) -> str:
    rows, level = [], study.level
    for test in tests:
        names = [marked(test.name, test.beats_chance), test.cutoff_limits, ""]
        for name, line in zip(names, test.analyses, strict=False):
            counts = [""] * 4 if line.counts is None else map(count, line.counts)
            rows.append(
                [name, line.basis, *counts, *measure_cells(line.estimates, RATES, line.limits)]
            )
    first = t("Index test")
    if any(test.cutoff_limits for test in tests):
        first = t("Index test ({level} CI of cut-off)", level=given_percent(level))
    bases = {row[1] for row in rows}
    meanings = {
        t("Apparent"): t(
            "Apparent figures are those of the patients who chose the cut-off, and support no "
            "interval."
        ),
        t("Corrected"): t("Corrected figures allow for the optimism of that choice."),
        t("Worst case"): t("The worst case counts each indeterminate result as an error."),
    }
    return draft.table(
        t("Results against the final diagnosis, sensitivity and specificity"),
        *_headed([first, t("TP"), t("FP"), t("FN"), t("TN")], RATES, rows, level),
        sentences(
            t("TP, true positives; FP, false positives; FN, false negatives; TN, true negatives."),
            *(meaning for basis, meaning in meanings.items() if basis in bases),
            t("A model's cut-off is a risk, from 0 to 1.")
            * any(x.column.modelled and bool(x.cutoff) for x in study.markers),
            unproven_note(x.beats_chance for x in tests),
        ),
    )


def _add_ratios(draft: Draft, tests: Sequence[_IndexTest], study: Study) -> str:
    rows = [
        [
            "" if n else marked(test.name, test.beats_chance),
            line.basis,
            *measure_cells(line.estimates, _RATIOS, line.limits),
        ]
        for test in tests
        for n, line in enumerate(x for x in test.analyses if x.limits)
    ]
    prevalence = study.plan.settings.prevalence
    return draft.table(
        t("Likelihood ratios and predictive values"),
        *_headed([t("Index test")], _RATIOS, rows, study.level),
        sentences(
            t(
                "LR+ and LR−, likelihood ratios of a positive and a negative result; PPV and NPV, "
                "positive and negative predictive values, at the prevalence among the patients "
                "analysed."
            )
            if prevalence is None
            else t(
                "LR+ and LR−, likelihood ratios of a positive and a negative result; PPV and NPV, "
                "positive and negative predictive values, at a prevalence of {p}.",
                p=given_percent(prevalence),
            ),
            unproven_note(x.beats_chance for x in tests),
        ),
    )
