"""From a request to the library's `Cohort`, read and sorted once for all the questions."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from youden.bridge.open_files import OpenFiles, Source, cached_per_file
from youden.cohort.curve import SIGNS, Mask
from youden.cohort.options import check_names
from youden.cohort.rows import (
    MISSING,
    Cohort,
    Diagnosis,
    Grouping,
    MarkerValues,
    Variable,
    YesNoResults,
)
from youden.cohort.scale import Scale
from youden.cohort.study import Flow, with_risks
from youden.cohort.subgroups import subgroups_of
from youden.errors import InputError
from youden.language import t, tn
from youden.questions.source import patients_of, sheet_of
from youden.questions.study.requests import DisplayName, MarkerDirection, StudyRequest, YesNoLabels
from youden.reading import cells, vocabulary
from youden.reading.choices import ReadingChoices
from youden.reading.numbers import signed
from youden.reading.patients.kinds import column_kind
from youden.reading.patients.label_column import results_of
from youden.reading.patients.markers.column import MarkerColumn
from youden.reading.patients.table import Patients
from youden.steps import Steps
from youden.wording.sentences import quoted_list


class OpenStudy(NamedTuple):
    """A study's rows, with the table that they were read from.

    `patients` is the whole table as it was read, even where `rows` are one subgroup's.
    """

    rows: Cohort
    patients: Patients

    def scale(self, place: int) -> Scale:
        return self.rows.scale(place)

    def column(self, place: int) -> MarkerColumn:
        """Give the reader of a marker's typed values. A model's risk may be a percentage."""
        own = self.rows.markers[place]
        if own.modelled:
            return MarkerColumn(own.name, own.values, {}, fractions=True)
        return self.patients.markers[place]._replace(unit=own.unit)

    def typed(self, place: int, text: str) -> float:
        """Read a typed cut-off, which must sort every patient."""
        column, direction = self.column(place), self.rows.markers[place].direction
        text = _as_labelled(text, column.labels.values())
        value, (sign, figure) = column.value_of(text, t("The cut-off"), direction), signed(text)
        if sign == ("<", ">")[direction == "higher"] and column.kind == "measured":
            # "> 14" stays so for new patients, though no one here lies between 14 and 15.
            beyond = SIGNS[direction] * math.inf
            value = math.nextafter(column.value_of(figure, t("The cut-off")), beyond)
        self.rows.sorted(place).position(value)
        return value

    def notes(self, request: StudyRequest) -> list[str]:
        """Say which patients went where."""
        rows, flow = self.rows, Flow.of(self.rows)
        lines = [
            t(
                "With the disease: {diseased} ({n1}). Without it: {healthy} ({n0}).",
                diseased=quoted_list(self.patients.diseased),
                healthy=quoted_list(self.patients.healthy),
                n1=flow.diseased,
                n0=flow.healthy,
            )
        ]
        if rows.diagnosis and (column := rows.diagnosis.column):
            lines.insert(0, t("The diagnosis is in “{column}”.", column=column))
        if request.subgroup is not None:
            only = t(
                "Only the patients with “{label}” in “{column}” are analysed.",
                label=request.subgroup,
                column=request.by,
            )
            lines.insert(0, only)
        if flow.no_diagnosis:
            lines.append(t("Left out, with no diagnosis: {n}.", n=flow.no_diagnosis))
        if flow.other_diagnosis:
            lines.append(t("Left out, with another diagnosis: {n}.", n=flow.other_diagnosis))
        if rows.held_out is not None:
            lines.append(
                tn(
                    "{n} patient, with {labels} in “{column}”, is held out for validation.",
                    "{n} patients, with {labels} in “{column}”, are held out for validation.",
                    flow.held_out,
                    labels=quoted_list(request.held_out),
                    column=request.validate,
                )
            )
            unmarked = self.patients.labelled[request.validate].codes < 0
            if blank := int((unmarked & (self.patients.status >= 0)).sum()):
                lines.append(
                    tn(
                        "{n} row of the table has no entry in “{column}”, and is not held out.",
                        "{n} rows of the table have no entry in “{column}”, and are not held out.",
                        blank,
                        column=request.validate,
                    )
                )
        for place in range(len(rows.markers)):
            if lack := rows.lack(place):
                lines.append(str(rows.refusal(place, lack)))
        return lines


def open_study(open_files: OpenFiles, request: StudyRequest) -> Steps[OpenStudy]:
    whole = replace(request, subgroup=None)
    study = yield from _whole(open_files, request.source, whole)
    if request.subgroup is None:
        return study
    parts = {part.label: part.cohort for part in (yield from subgroups_of(study.rows))}
    return study._replace(rows=parts[request.subgroup])


def scale_of(open_files: OpenFiles, request: StudyRequest, place: int) -> Steps[Scale]:
    return (yield from open_study(open_files, request)).scale(place)


def measured_columns(
    open_files: OpenFiles,
    source: Source,
    choices: ReadingChoices,
    names: Sequence[str],
    wanted: tuple[str, ...],
) -> Steps[list[str]]:
    """Pick those of these columns that hold numbers or grades, as the page's preview does."""
    if not names:
        return []
    sheet = yield from sheet_of(open_files, source, choices, wanted)
    rows, places = [sheet.padded(row) for _, row in sheet.head], map(sheet.column, names)
    kinds = (column_kind(sheet.headings[n], [row[n] for row in rows]) for n in places)
    return [name for name, kind in zip(names, kinds, strict=True) if kind in ("numbers", "grades")]


@cached_per_file()
def _whole(open_files: OpenFiles, source: Source, request: StudyRequest) -> Steps[OpenStudy]:
    patients = yield from patients_of(open_files, source, request.choices, request.columns)
    columns = _Columns(patients, request)
    check_names({x.column: x.name for x in request.names}, (*columns.keys, *patients.labelled))
    count = len(patients.markers) - request.others
    directions = request.directions or (MarkerDirection(),)
    if len(directions) not in (1, count):
        raise InputError("Give one direction for all the markers, or one for each.")
    status = columns.shown(request.columns.status, request.columns.status).name
    held_out = _held_out(patients, request)
    rows = Cohort(
        patients.status,
        tuple(columns.marker(n, directions[n % len(directions)]) for n in range(count)),
        tuple(map(columns.test, request.tests)),
        grouping=columns.grouping(request.by) if request.by else None,
        held_out=held_out,
        described=tuple(map(columns.variable, request.describe)),
        covariates=tuple(map(columns.variable, request.adjust)),
        other_diagnosis=patients.other_diagnosis,
        diagnosis=Diagnosis(status, tuple(patients.diseased), tuple(patients.healthy)),
        held_out_by=(columns.grouping(request.validate).name, request.held_out)
        if held_out is not None
        else None,
    )
    rows = yield from with_risks(rows, [columns.keys.index(name) for name in request.risks])
    return OpenStudy(rows, patients)


class _Columns:
    """The columns that were read, as a cohort's, under their display names."""

    def __init__(self, patients: Patients, request: StudyRequest) -> None:
        self.patients, self.request = patients, request
        self.keys = request.columns.markers or ("",)  # With a column a group, it has no name.

    def shown(self, key: str, own: str) -> DisplayName:
        given = next((x for x in self.request.names if x.column == key), DisplayName(key))
        return DisplayName(key, given.name.strip() or own, given.unit.strip())

    def marker(self, place: int, way: MarkerDirection) -> MarkerValues:
        column, key = self.patients.markers[place], self.keys[place]
        shown = self.shown(key, column.name)
        return MarkerValues(
            shown.name,
            column.values,
            way.direction,
            way.flipped,
            column.limits,
            graded=column.kind != "measured",
            labels=column.labels,
            unit=shown.unit or column.unit,
            titre=column.kind == "titre",
            as_is=key in self.request.as_is,
        )

    def grouping(self, key: str) -> Grouping:
        column = self.patients.labelled[key]
        labels = tuple(label.text for label in column.labels)
        return Grouping(column.codes, labels, self.shown(key, column.name).name)

    def variable(self, key: str) -> Variable:
        if key in self.keys:
            return self.marker(self.keys.index(key), MarkerDirection())
        return self.grouping(key)

    def test(self, labels: YesNoLabels) -> YesNoResults:
        column = self.patients.labelled[labels.name]
        texts = [label.text for label in column.labels]
        absent = labels.not_done
        if absent is None:
            named = set(map(cells.key, labels.positive + labels.negative))
            usual = (x for x in texts if vocabulary.NOT_DONE.fullmatch(cells.bare(x)))
            absent = tuple(x for x in usual if cells.key(x) not in named)
        skipped = column.having([cells.key(x) in map(cells.key, absent) for x in texts])
        done = column.with_codes(np.where(skipped, np.int16(MISSING), column.codes))
        codes = results_of(done, labels.positive, labels.negative)
        return YesNoResults(self.shown(labels.name, column.name).name, codes)


def _as_labelled(text: str, labels: Iterable[str]) -> str:
    """Match a grade such as "0.5+" whichever its mark: a change of language rewrites typed text."""
    swapped = text.translate({ord("."): ",", ord(","): "."})
    keys = {
        cells.key(signed(label)[1]) for label in labels if not cells.is_number(signed(label)[1])
    }
    known = [cells.key(signed(each)[1]) in keys for each in (text, swapped)]
    return swapped if known == [False, True] else text


def _held_out(patients: Patients, request: StudyRequest) -> Mask | None:
    if not request.validate or not request.held_out:
        return None
    column = patients.labelled[request.validate]
    codes = set(map(column.code_of, request.held_out))
    return column.having([code in codes for code in range(len(column.labels))])
