"""Turns a grid of cells into patients, in each of the layouts that a table may have."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from youden.cohort.curve import Floats, Mask, Positions
from youden.errors import InputError
from youden.language import t
from youden.reading import cells
from youden.reading.choices import PatientColumns
from youden.reading.doubts import Doubt, DoubtLog, ask_about_quotes
from youden.reading.patients import missing_codes
from youden.reading.patients.frequencies import count_column, patient_rows, read_counts
from youden.reading.patients.grid import Grid
from youden.reading.patients.label_column import LabelColumn, read_labels, without_codes
from youden.reading.patients.markers.cells import MarkerCells
from youden.reading.patients.markers.column import MarkerColumn
from youden.reading.patients.markers.decimal_mark import TableHints, usual_mark
from youden.reading.patients.markers.read import read_marker
from youden.reading.patients.markers.unit_column import unit_column
from youden.reading.patients.number_cells import STORED, NumberCells, number_cells
from youden.reading.patients.repeats import find_repeats, identifier_column
from youden.reading.patients.status import read_status, summary_labels
from youden.reading.patients.summary_rows import summary_rows, summary_words, total_rows
from youden.reading.patients.uneven_rows import uneven_rows
from youden.reading.record import MarkerRecord, ReadingRecord, RowLoss
from youden.steps import Steps, portion

MAX_MARKERS = 40


class Patients(NamedTuple):
    """The patients in a table.

    Each array has an element for each patient. `status` is 1, 0 or NaN. `diseased` and `healthy`
    are the labels that mean those, and `doubts` have all been answered.
    """

    status: Floats
    diseased: list[str]
    healthy: list[str]
    markers: list[MarkerColumn]
    labelled: dict[str, LabelColumn]
    record: ReadingRecord
    doubts: list[Doubt]
    # Those with no `status` because their diagnosis is neither group's.
    other_diagnosis: Mask | None = None


def read_patients(grid: Grid, columns: PatientColumns, doubt_log: DoubtLog) -> Steps[Patients]:
    """Read each patient's status and results.

    Raises `OpenDoubtsError` while a doubt is open.
    """
    with doubt_log.settled():
        if len(columns.markers) > MAX_MARKERS:
            raise InputError(
                t("At most {most} markers can be analysed together.", most=MAX_MARKERS)
            )
        if not columns.diseased:
            raise InputError(t("Say who has the disease."))
        ask_about_quotes(grid.quote_row, doubt_log)
        reader = _Reader(grid, columns, doubt_log)
        if columns.status:
            patients = yield from reader.with_status()
        elif columns.markers or columns.labelled:
            patients = yield from reader.counts_by_level()
        else:
            patients = yield from reader.one_column_per_group()
    return patients


class _Reader:
    def __init__(self, grid: Grid, columns: PatientColumns, doubt_log: DoubtLog) -> None:
        self.grid, self.columns, self.doubt_log = grid, columns, doubt_log
        self.markers = [grid.sheet.column(name) for name in columns.markers]
        self.labelled = [grid.sheet.column(name) for name in columns.labelled]
        self.in_use: Mask = np.ones(len(grid), bool)
        self.dropped: dict[RowLoss, int] = {}
        self.drop("not_data", grid.not_data)
        self.mark = usual_mark(grid.sheet.head)

    def with_status(self) -> Steps[Patients]:
        """Read one patient a row, unless a column counts them."""
        grid, doubt_log, columns = self.grid, self.doubt_log, self.columns
        column = grid.sheet.column(columns.status)
        if column in (*self.markers, *self.labelled):
            raise InputError(t("The status column cannot also be a result or a group."))
        used = {column, *self.markers, *self.labelled}
        self.drop("uneven", uneven_rows(grid, self.in_use, doubt_log))
        entries = yield from portion(read_labels(grid, column), 0, 0.1)
        words = yield from portion(summary_words(grid, (0, min(1, column), column)), 0.1, 0.15)
        named = set(map(cells.key, (*columns.diseased, *columns.healthy)))
        self.drop("not_data", summary_labels(entries, words, named))
        entries = entries.without(~self.in_use)
        status = read_status(grid, entries, columns, doubt_log)
        found = yield from self.number_cells(self.markers)
        self.drop("not_data", summary_rows(grid, words, status.values, found, doubt_log))
        # A patient whose status is unknown stays, to be counted.
        people = self.in_use.copy()
        other = np.isnan(status.values) & ~status.unknown
        self.drop("other_label", other)
        counter = count_column(grid, used, self.in_use & ~status.unknown, doubt_log)
        repeats = None
        if counter is None and (identifier := identifier_column(grid, used)) is not None:
            without_status = self.in_use & status.unknown & (yield from self.with_results(found))
            values = np.where(self.in_use, status.values, np.nan)
            steps = find_repeats(grid, identifier, values, without_status, doubt_log)
            repeats = yield from portion(steps, 0.6, 0.7)
        self.drop("no_status", status.unknown & ~repeats.further if repeats else status.unknown)
        markers, labelled = yield from self.results(found)
        if repeats:
            markers, labelled = repeats.first_results(markers, labelled)
            self.drop("repeated", repeats.further)
            people &= ~repeats.further
        rows = np.flatnonzero(people)
        if counter is not None:
            counts = read_counts(grid, counter, people & ~status.unknown, blank_is_none=False)
            # With no status and no result either, a count is a total.
            undiagnosed = people & status.unknown & (yield from self.with_results(found))
            rows = patient_rows(
                counts + read_counts(grid, counter, undiagnosed, blank_is_none=True)
            )
        groups = status.diseased, status.healthy
        read = self.patients(
            status.values[rows], groups, markers, labelled, rows, counter is not None
        )
        return read._replace(other_diagnosis=other[rows])

    def counts_by_level(self) -> Steps[Patients]:
        """Read a row for each result, and a column that counts each group's patients with it."""
        groups, values = self.group_columns()
        if set(groups) & {*self.markers, *self.labelled}:
            raise InputError(t("The column of counts cannot also be the status or a result."))
        self.drop("uneven", uneven_rows(self.grid, self.in_use, self.doubt_log))
        words = yield from summary_words(self.grid, (0, *self.markers, *self.labelled))
        counts = [read_counts(self.grid, n, self.in_use, blank_is_none=True) for n in groups]
        self.drop("not_data", total_rows(self.grid, counts, words, self.doubt_log))
        counts = [column * self.in_use for column in counts]
        markers, labelled = yield from self.results((yield from self.number_cells(self.markers)))
        group, rows = np.divmod(patient_rows(np.concatenate(counts)), len(self.grid))
        return self.patients(values[group], self.group_names(), markers, labelled, rows, True)

    def one_column_per_group(self) -> Steps[Patients]:
        """Read each group's values in a column of their own."""
        grid, (groups, values) = self.grid, self.group_columns()
        self.drop(
            "uneven",
            uneven_rows(grid, self.in_use & (grid.sheet.book.separator == " "), self.doubt_log),
        )
        words = yield from summary_words(grid, (0,))
        apart = yield from self.number_cells(groups[:3])
        alike = np.where(self.in_use, 0.0, np.nan)
        self.drop("not_data", summary_rows(grid, words, alike, apart, self.doubt_log))
        found = yield from number_cells([piece for n in groups for piece in grid.columns[n]])
        kept = np.tile(self.in_use, len(groups)) & ~found.among([not text for text in found.texts])
        column = MarkerCells(
            t("Value"), found, np.tile(grid.row_numbers, len(groups)), kept, self.doubt_log
        )
        marker = yield from read_marker(column, self.hints(groups[0], found))
        rows = np.flatnonzero(kept)
        return self.patients(
            values[rows // len(grid)], self.group_names(), [marker], [], rows, True
        )

    def drop(self, reason: RowLoss, rows: Mask) -> None:
        if lost := int((rows & self.in_use).sum()):
            self.dropped[reason] = self.dropped.get(reason, 0) + lost
            self.in_use &= ~rows

    def group_columns(self) -> tuple[list[int], Floats]:
        """Find the columns that are named as groups, and the status of each."""
        diseased, healthy = self.columns.diseased, self.columns.healthy
        try:
            groups = [self.grid.sheet.column(name) for name in (*diseased, *healthy)]
        except InputError as error:
            raise InputError(str(error), "status") from None
        if not healthy or len(set(groups)) < len(groups):
            raise InputError(t("Name a different column for each group."), "healthy")
        return groups, np.array([1.0] * len(diseased) + [0.0] * len(healthy))

    def group_names(self) -> tuple[list[str], list[str]]:
        return list(self.columns.diseased), list(self.columns.healthy)

    def number_cells(self, columns: Sequence[int]) -> Steps[list[NumberCells]]:
        found = []
        for done, column in enumerate(columns):
            start, end = (0.15 + 0.45 * n / len(columns) for n in (done, done + 1))
            found.append((yield from portion(number_cells(self.grid.columns[column]), start, end)))
        return found

    def with_results(self, found: list[NumberCells]) -> Steps[Mask]:
        """Mark the rows that hold something in a column of results."""
        filled = np.zeros(len(self.grid), bool)
        for column in found:
            filled |= ~column.among([not text for text in column.texts])
        for n in self.labelled:
            labels = yield from portion(read_labels(self.grid, n), 0.6, 0.6)
            filled |= labels.having([bool(text) for text, _ in labels.labels])
        return filled

    def results(
        self, found: list[NumberCells]
    ) -> Steps[tuple[list[MarkerColumn], list[LabelColumn]]]:
        grid, doubt_log = self.grid, self.doubt_log
        markers, labelled = [], []
        for done, (n, numbered) in enumerate(zip(self.markers, found, strict=True)):
            column = MarkerCells(
                grid.sheet.columns[n], numbered, grid.row_numbers, self.in_use, doubt_log
            )
            start, end = (0.7 + 0.3 * k / len(found) for k in (done, done + 1))
            hints = self.hints(n, numbered)
            if (beside := unit_column(grid.sheet, n)) is not None:
                units = yield from portion(read_labels(grid, beside), start, start)
                hints = hints._replace(units=units.without_missing(()))
            steps = read_marker(column, hints)
            markers.append((yield from portion(steps, start, end)))
        for n in self.labelled:
            entries = yield from portion(read_labels(grid, n), 1, 1)
            labelled.append(without_codes(entries, grid.row_numbers, self.in_use, doubt_log))
        return markers, labelled

    def hints(self, column: int, found: NumberCells) -> TableHints:
        sheet = self.grid.sheet
        mixed = any("%" in text for text in found.texts) and bool((found.forms == STORED).any())
        percent = mixed and sheet.book.shows_percent(sheet.name, column)
        return TableHints(sheet.book.separator, self.mark, percent)

    def patients(
        self,
        status: Floats,
        groups: tuple[list[str], list[str]],
        markers: list[MarkerColumn],
        labelled: list[LabelColumn],
        rows: Positions,
        counted: bool,
    ) -> Patients:
        """Put the patients together. `rows` has each one's place in the columns that were read."""
        markers = [marker._replace(values=marker.values[rows]) for marker in markers]
        labelled = [column.with_codes(column.codes[rows]) for column in labelled]
        sheet, known = self.grid.sheet, ~np.isnan(status)
        record = ReadingRecord(
            sheet.name,
            sheet.header,
            sheet.book.encoding,
            len(self.grid),
            int(self.in_use.sum()),
            self.dropped,
            int(known.sum()) if counted else None,
            [_record(marker, known, self.doubt_log) for marker in markers],
        )
        by_name = dict(zip(self.columns.labelled, labelled, strict=True))
        return Patients(status, *groups, markers, by_name, record, self.doubt_log.doubts)


def _record(marker: MarkerColumn, known: Mask, doubt_log: DoubtLog) -> MarkerRecord:
    values = marker.values[known & ~np.isnan(marker.values)]
    lowest = highest = None
    if len(values):
        lowest, highest = (
            marker.labels.get(x, x) for x in (float(values.min()), float(values.max()))
        )
    missing = int(known.sum()) - len(values)
    order = [list(grade) for grade in marker.grades]
    codes = sorted(missing_codes.declared(doubt_log, marker.name))
    return MarkerRecord(
        marker.name,
        len(values),
        missing,
        lowest,
        highest,
        marker.decimal,
        marker.unit,
        order,
        codes,
        marker.rounded,
    )
