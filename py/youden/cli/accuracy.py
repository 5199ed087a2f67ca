"""`youden accuracy`."""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

from youden.bridge.open_files import OpenFiles
from youden.cli import study
from youden.cli.reading import add_patient_options, naming_options
from youden.cli.shared import Commands, add_question, prose
from youden.cli.study import Numbers, StudyAndGroups, table_text
from youden.cohort.rows import INDETERMINATE, GroupSizes, lacking
from youden.cohort.study import Study, YesNoResult
from youden.errors import InputError
from youden.plain import attributes
from youden.questions.source import patients_of
from youden.questions.study.requests import CutoffPick, CutoffSettings, YesNoLabels
from youden.reading.patients.label_column import check_labels
from youden.steps import finish
from youden.wording.sentences import quoted_list
from youden.wording.study import yes_no


class _Replies(NamedTuple):
    """The study, and each test's labels that were taken as indeterminate, as a slip would be."""

    whole: StudyAndGroups
    unclear: dict[str, list[str]]


def register(commands: Commands) -> None:
    summary = "Yes/no tests from a table of patients, and their paired comparisons."
    parser = add_question(commands, "accuracy", summary, _ask, _report, _numbers)
    add_patient_options(parser)
    add = parser.add_argument
    add("--test", metavar="COLUMN", required=True, action="append", help="repeat for several")
    add("--positive", metavar="LABEL", required=True, action="append", help="a positive result")
    add(
        "--negative",
        metavar="LABEL",
        action="append",
        help="a negative; any other is indeterminate",
    )
    add("--marker", metavar="COLUMN", action="append", help="also compare each test with this")
    summary = "for one marker, for all, or once for each (default its greatest J)"
    add("--cutoff", metavar="[MARKER=]X", action="append", default=[], help=summary)
    add("--prevalence", metavar="P", default="", help="for PPV and NPV (default the sample's)")
    study.add_study_options(parser)


def _ask(given: argparse.Namespace) -> _Replies:
    for option in ("cutoff", "direction", "validate"):
        if getattr(given, option) and not given.marker:
            raise InputError(f"--{option} is for a marker's cut-off, and there is no --marker.")
    picks = list(map(CutoffPick, _cutoffs(given.cutoff, given.marker or [])))
    positive, negative = tuple(given.positive), tuple(given.negative or ())
    tests = [YesNoLabels(name, positive, negative) for name in dict.fromkeys(given.test)]
    settings = CutoffSettings(prevalence=given.prevalence, level=given.level, notation="proportion")
    with naming_options([*(given.marker or ()), *given.describe]):
        asked = study.study_of(given, open_files := OpenFiles(), tests)
        patients = finish(patients_of(open_files, asked.source, asked.choices, asked.columns))
        check_labels([patients.labelled[test.name] for test in tests], positive + negative)
        if lack := GroupSizes(*(int((patients.status == x).sum()) for x in (1, 0))).lack:
            raise lacking(lack, "")
        whole = study.analyse(given, open_files, asked, settings, picks)
    unclear = {}
    for test, results in zip(tests, whole.opened.rows.tests, strict=True):
        column = patients.labelled[test.name]
        left = column.with_codes(column.codes[results.codes == INDETERMINATE])
        unclear[results.name] = [label.text for label in left.labels]
    return _Replies(whole, unclear)


def _cutoffs(texts: list[str], markers: list[str]) -> list[str]:
    """Give each marker the cut-off that names it, or else a bare one, or none."""
    given = study.by_marker(texts, markers)
    bare = [text for place, text in given if place is None] or [""]
    named = {place: text for place, text in given if place is not None}
    if len(bare) not in (1, len(markers)) or len(named) < sum(x is not None for x, _ in given):
        raise InputError("Give one --cutoff for all the markers, or at most one for each.")
    return [named.get(place, bare[place % len(bare)]) for place in range(len(markers))]


def _numbers(replies: _Replies) -> Numbers:
    def own(found: Study) -> Numbers:
        return {"tests": [*map(_test_numbers, found.tests)], "comparisons": found.j_differences}

    numbers = study.whole_numbers(replies.whole, own, ("tests", "comparisons"))
    return numbers | {"indeterminate_labels": replies.unclear}


def _test_numbers(test: YesNoResult) -> Numbers:
    values = {key: test.estimates[key] for key in ("ppv", "npv")} if test.estimates else {}
    benefit = {"net_benefit": test.net_benefit} if test.net_benefit else {}
    return (attributes(test.accuracy) or {}) | values | benefit


def _report(replies: _Replies) -> Iterator[str]:
    def own(found: Study) -> Iterator[str]:
        for test in found.tests:
            yield table_text(yes_no.counts_table(test.accuracy))
            yield table_text(yes_no.yes_no_measures(test))
            yield prose(yes_no.notice(test.accuracy))
        if found.j_differences:
            yield table_text(yes_no.comparisons_table(found.j_differences, found.level))

    yield from study.whole_lines(replies.whole, own)
    for name, labels in replies.unclear.items():
        if labels:
            yield prose(f"Taken as indeterminate in {name}: {quoted_list(labels)}.")
