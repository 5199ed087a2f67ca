"""The one table of all of a study's markers and tests."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from youden.cohort.estimates import Estimates
from youden.cohort.marker_results import CutoffResult, MarkerResult, without_held_out
from youden.cohort.plan import Plan
from youden.cohort.study import YesNoResult
from youden.estimate import Estimate
from youden.language import later, t
from youden.wording import figures
from youden.wording.figures import Format, given_percent, index
from youden.wording.measures import MEASURE_LABELS, MEASURE_WORDS
from youden.wording.sentences import labelled, quoted_list, sentences
from youden.wording.study.measures import marked_held_out
from youden.wording.table import WordedTable

NOT_SHOWN = later("Not shown to beat chance")
_NOTHING = "–"
_REMARKS = {
    "corrected": later("Corrected for choosing the cut-off"),
    "uncorrected": later("Not corrected, so flattering"),
    "typed": later("Plain counts at a given cut-off"),
    "unclear": later("Without indeterminate results"),
    "doubtful": NOT_SHOWN,
}


_RATES = ("sensitivity", "specificity")


class MarkerLine(NamedTuple):
    """A marker in one set of `n` patients: those who are `held_out`, or the others."""

    marker: MarkerResult
    held_out: bool
    n: int
    auc: Estimate
    at: CutoffResult | None


def marker_lines(markers: Sequence[MarkerResult], plan: Plan) -> list[MarkerLine]:
    """Give each marker a line, and another for its held-out patients: none mixes the two."""
    lines = []
    for marker in markers:
        roc, at = marker.roc, marker.cutoff
        lines.append(MarkerLine(marker, False, roc.n, roc.auc, at and without_held_out(at, plan)))
        if roc.marker.held_out and roc.held_out_auc:
            n = sum(roc.marker.held_out.counts[2:])
            lines.append(MarkerLine(marker, True, n, roc.held_out_auc, at))
    return lines


def summary_table(
    lines: Sequence[MarkerLine], tests: Sequence[YesNoResult], level: float
) -> WordedTable:
    """Give a row to each line and each test. A cell's second line has its limits.

    A cut-off that the data chose for a marker which is not shown to beat chance is no finding, so
    its figures are left out.
    """
    rows, blank = [], [_NOTHING] * len(_RATES)
    for marker, held_out, n, auc, at in lines:
        rule, rates = _NOTHING if marker.beats_chance else NOT_SHOWN(), blank
        if at and at.finding:
            rule, rates = marker.rule, _cells(at.estimates) if at.estimates else ["…"] * len(_RATES)
        name = marked_held_out(marker.name, held_out)
        rows.append([name, figures.count(n), _cell(auc, index), rule, *rates])
    own = [t("AUC"), t("Cut-off")] if lines else []
    for test in tests:
        rates = _cells(test.estimates) if test.estimates else blank
        patients = figures.count(sum(test.accuracy.table))
        rows.append([test.name, patients, *[_NOTHING] * len(own), *rates])
    columns = [t("Test"), t("Patients"), *own, *(MEASURE_LABELS[x]() for x in _RATES)]
    return WordedTable(t("Accuracy of each test"), columns, rows, _note(lines, tests, level))


def is_a_finding(marker: MarkerResult) -> bool:
    """Tell whether it has a cut-off whose figures cannot be the work of the search alone."""
    return marker.cutoff is not None and marker.cutoff.finding


def _cell(estimate: Estimate, form: Format) -> str:
    limits = figures.interval(estimate, form)
    return figures.value(estimate, form) + (f"\n({limits})" if limits else "")


def _cells(estimates: Estimates) -> list[str]:
    return [_cell(estimates[name], MEASURE_WORDS[name][1]) for name in _RATES]


def _note(lines: Sequence[MarkerLine], tests: Sequence[YesNoResult], level: float) -> str:
    names = defaultdict[str, list[str]](list)
    for marker, held_out, _, _, at in lines:
        if at and at.finding and not held_out:
            names[at.basis.replace("pending", "corrected")].append(marker.name)
            names["doubtful"] += [] if marker.beats_chance else [marker.name]
    for test in tests:
        found = test.accuracy.evaluation
        names["doubtful"] += [test.name] if found and not found.beats_chance else []
        names["unclear"] += [test.name] if test.accuracy.indeterminate else []
    remarks = (
        labelled(remark(), quoted_list(names[key])) + "."
        for key, remark in _REMARKS.items()
        if names[key]
    )
    apart = t("A held-out row has plain counts, and the row above it has the other patients.")
    return sentences(
        t("In brackets, {level} confidence intervals.", level=given_percent(level)),
        *remarks,
        apart if any(line.held_out for line in lines) else "",
    )
