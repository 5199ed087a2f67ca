"""What `roc` and `accuracy` share: their study's options, its subgroups, and the report."""

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from youden.bridge.open_files import OpenFiles
from youden.cli.reading import choices_of, columns_of, source_of
from youden.cli.shared import columns, prose
from youden.cohort.study import Study
from youden.cohort.subgroups import Subgroup, subgroups_of
from youden.errors import InputError
from youden.plain import attributes
from youden.questions.study.opening import OpenStudy, measured_columns, open_study
from youden.questions.study.requests import (
    AnalysisRequest,
    CutoffPick,
    CutoffSettings,
    DisplayName,
    MarkerDirection,
    StudyRequest,
    YesNoLabels,
)
from youden.questions.study.whole import whole_study
from youden.reading import cells
from youden.steps import finish
from youden.wording.reading import record_lines
from youden.wording.study import characteristics, decision_curves, subgroups
from youden.wording.table import WordedTable

Numbers = dict[str, object]


class StudyWithNotes(NamedTuple):
    """A study of everyone or of one subgroup, with the sentences that say who is in it."""

    study: Study
    notes: list[str]


class StudyAndGroups(NamedTuple):
    """Everyone, and then each subgroup. One that lacks a group has no analysis."""

    opened: OpenStudy
    everyone: StudyWithNotes
    groups: list[tuple[Subgroup, StudyWithNotes | None]]


def add_study_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--direction",
        choices=("higher", "lower"),
        action="append",
        help="which values mean disease (default higher); once, or once a marker",
    )
    for option, shown, summary in (
        ("flipped", "MARKER", "you changed its direction after seeing the data: doubles its p"),
        (
            "validate",
            "COLUMN=LABEL",
            "hold these rows out of choosing a cut-off, and test it there",
        ),
        ("describe", "COLUMN", "add this to the table of who the patients were"),
        ("categories", "COLUMN", "this column's numbers stand for categories"),
        ("net-benefit", "P", "add the net benefit at this threshold probability"),
        ("name", "COLUMN=TEXT", "what to call a column in the results"),
        ("unit", "COLUMN=TEXT", "a column's unit"),
    ):
        add(f"--{option}", metavar=shown, action="append", default=[], help=summary)
    add("--by", metavar="COLUMN", default="", help="also analyse each subgroup, and compare them")
    add("--report", metavar="FILE", help="also write a manuscript's draft, as one HTML file")


def study_of(
    given: argparse.Namespace,
    open_files: OpenFiles,
    tests: Sequence[YesNoLabels] = (),
    adjust: Sequence[str] = (),
) -> StudyRequest:
    markers = given.marker or []
    held_out = [text.partition("=") for text in given.validate]
    validate = held_out[0][0] if held_out else ""
    if not all(column and column == validate and label for column, _, label in held_out):
        raise InputError(
            "Write --validate COLUMN=LABEL, with one column however often it is given."
        )
    flipped = among(given.flipped, markers, "--flipped", "--marker")
    ways = given.direction or ["higher"]
    if len(ways) == 1:
        ways = ways * max(1, len(markers))
    elif len(ways) != len(markers):
        raise InputError("Give one direction for all the markers, or one for each.")
    source, choices = source_of(given), choices_of(given)
    labelled = [*(test.name for test in tests), given.by, validate]
    describe, adjust = (
        [_spelled(name, [*markers, *labelled]) for name in names]
        for names in (given.describe, adjust)
    )
    labelled += among(
        given.categories, [*describe, *adjust], "--categories", "--describe or --adjust"
    )
    further = [x for x in dict.fromkeys([*describe, *adjust]) if x not in (*markers, *labelled)]
    named = filter(None, [given.status, *markers, *labelled, *further])
    others = finish(measured_columns(open_files, source, choices, further, tuple(named)))
    labelled += [name for name in further if name not in others]
    return StudyRequest(
        source,
        choices,
        columns_of(given, [*markers, *others], list(dict.fromkeys(filter(None, labelled)))),
        tuple(
            MarkerDirection(way, name in flipped)
            for way, name in zip(ways, markers or [""], strict=True)
        ),
        tuple(tests),
        given.by,
        validate,
        tuple(label for _, _, label in held_out),
        names=_display_names(given, [given.status, *markers, *others, *labelled]),
        others=len(others),
        describe=tuple(dict.fromkeys(describe)),
        adjust=tuple(dict.fromkeys(adjust)),
    )


def among(names: Sequence[str], known: Sequence[str], option: str, other: str) -> list[str]:
    """Spell each of an option's columns as the `other` option does, which must name it."""
    found = [_spelled(name, known) for name in names]
    if stray := [name for name in found if name not in known]:
        raise InputError(f"{option} {stray[0]} names no {other}.")
    return found


def by_marker(texts: Sequence[str], markers: Sequence[str]) -> list[tuple[int | None, str]]:
    """Part each "MARKER=X" into that marker's place and X. A bare X has no place."""
    found = list[tuple[int | None, str]]()
    for text in texts:
        # The = of ">=5" and of "=<5" parts nothing.
        if named := re.fullmatch(r"(.*?[^=<>\s])\s*=([<>]?=?[^=]*)", text):
            (name,) = among([named[1]], markers, "--cutoff", "--marker")
            found.append((markers.index(name), named[2]))
        else:
            found.append((None, text))
    return found


def analyse(
    given: argparse.Namespace,
    open_files: OpenFiles,
    asked: StudyRequest,
    settings: CutoffSettings,
    picks: Sequence[CutoffPick],
    zones: bool = False,
) -> StudyAndGroups:
    settings = replace(settings, thresholds="".join(f"{p};" for p in given.net_benefit))
    title = Path(given.file).name
    request = AnalysisRequest(asked, settings, tuple(picks), title, every_tie=True, zones=zones)

    def analysed(subgroup: str | None) -> StudyWithNotes:
        part = replace(asked, subgroup=subgroup)
        study = finish(whole_study(open_files, replace(request, study=part)))
        return StudyWithNotes(study, finish(open_study(open_files, part)).notes(part))

    everyone, opened = analysed(None), finish(open_study(open_files, asked))
    if given.report is not None:
        everyone.study.report(given.report, title, record_lines(opened.patients.record))
    parts = finish(subgroups_of(opened.rows))
    groups = [(part, None if part.lack else analysed(part.label)) for part in parts]
    return StudyAndGroups(opened, everyone, groups)


def whole_numbers(
    whole: StudyAndGroups, own: Callable[[Study], Numbers], lists: Sequence[str]
) -> Numbers:
    """Give the JSON of everyone and of each subgroup.

    `own` gives the command's keys. Its `lists` are empty for a subgroup with no analysis.
    """

    def numbers_of(study: Study) -> Numbers:
        described = {"description": study.description} if study.description else {}
        return {"level": study.level, "flow": study.flow} | own(study) | described

    study = whole.everyone.study
    numbers = numbers_of(study) | {"reading": whole.opened.patients.record}
    if study.cohort.grouping:
        numbers["groups"] = [
            {key: getattr(part, key) for key in ("label", "n_diseased", "n_healthy", "lack")}
            | (numbers_of(analysed.study) if analysed else {key: [] for key in lists})
            for part, analysed in whole.groups
        ]
        numbers["group_differences"] = [
            (attributes(x) or {})
            | ({} if x.cutoff is None else {"cutoff": study.markers[n].scale.cell(x.cutoff)})
            for n, x in enumerate(study.subgroups)
        ]
    return numbers


def whole_lines(whole: StudyAndGroups, own: Callable[[Study], Iterator[str]]) -> Iterator[str]:
    def lines_of(study: Study) -> Iterator[str]:
        if study.description:
            yield table_text(characteristics.table(study.description))
        yield from own(study)
        if study.decision_curves:
            yield table_text(decision_curves.table(study.decision_curves))

    study, notes = whole.everyone
    yield "\n".join(map(prose, [*record_lines(whole.opened.patients.record), *notes]))
    yield from lines_of(study)
    for _, analysed in whole.groups:
        if analysed:
            yield prose(f"== {analysed.study.cohort.subgroup} ==")
            yield prose(*analysed.notes)
            yield from lines_of(analysed.study)
    if study.subgroups:
        yield "== The subgroups compared =="
    for n, contrast in enumerate(study.subgroups):
        marker = study.markers[n] if n < len(study.markers) else None
        yield table_text(subgroups.subgroups_table(contrast, marker, study.cohort, study.level))
        yield table_text(subgroups.differences_table(contrast, study.level))
        yield prose(subgroups.notice(contrast, study.subgroups))


def table_text(table: WordedTable | None) -> str:
    if table is None:
        return ""
    width = len(table.columns)
    rows = [[*(x.replace("\n", " ") for x in row), *[""] * width][:width] for row in table.rows]
    parts = prose(table.caption), columns([table.columns, *rows]), prose(table.note)
    return "\n".join(filter(None, parts))


def _spelled(name: str, known: Sequence[str]) -> str:
    """Spell a column as one of the `known` does: headings match whatever their case."""
    alike = (other for other in known if cells.key(other) == cells.key(name))
    return name if name in known else next(alike, name)


def _display_names(given: argparse.Namespace, used: Sequence[str]) -> tuple[DisplayName, ...]:
    found: dict[str, DisplayName] = {}
    for field in ("name", "unit"):
        for text in getattr(given, field):
            column, mark, value = text.partition("=")
            if not mark:
                raise InputError(f"Write --{field} COLUMN=TEXT.")
            (key,) = among([column], used, f"--{field}", "column that is analysed")
            found[key] = replace(found.get(key, DisplayName(key)), **{field: value})
    return tuple(found.values())
