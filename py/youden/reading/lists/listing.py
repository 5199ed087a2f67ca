"""A list of tests or studies, one a row, with its four counts."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from youden.errors import InputError
from youden.language import t
from youden.reading import cells
from youden.reading.cells import Cell, listed
from youden.reading.doubts import Doubt, DoubtLog, ask_about_quotes
from youden.reading.files.book import UNCALCULATED, Book, NumberedRow, holds_anything, uncalculated
from youden.reading.files.header import is_rule
from youden.reading.files.sheet import Sheet, find_sheet
from youden.reading.files.text_table import SEPARATORS, split_line
from youden.reading.lists.columns import (
    ListColumns,
    list_columns,
    names_the_counts,
    places_under,
    row_names,
    study_name,
)
from youden.reading.lists.doubts import shifted_rows, without_decimals
from youden.reading.lists.layout import fill_down_studies, subheadings, total_rows
from youden.reading.numbers import quoted
from youden.reading.record import ReadingRecord, RowLoss
from youden.tables.table import CELL_NAMES, Table

MAX_TESTS = 10_000
# What the column of subheadings is called: in any language, as saved choices name it.
GROUP, SUBHEADING = "Group", "Subheading"


class ListedTest(NamedTuple):
    """One row of a list. `details` has its text in each of the further columns.

    `study` is its study's name and year, which other rows may share. Some lists do not say.
    """

    row: int
    name: str
    counts: tuple[int, int, int, int]
    cohort: str
    details: dict[str, str]
    study: str = ""

    @property
    def table(self) -> Table:
        return Table(*self.counts)


class Listing(NamedTuple):
    """The good rows, whose names all differ, and a message for each bad one by its number.

    `columns` are all but those of the counts. `doubts` have all been answered. `subheadings` is
    the column that holds each row's subheading, where the list has those. `totals` are the names
    of the rows that were left out as such.
    """

    tests: list[ListedTest]
    faults: dict[int, str]
    columns: list[str]
    record: ReadingRecord
    doubts: list[Doubt]
    subheadings: str = ""
    totals: tuple[str, ...] = ()

    def column(self, name: str) -> str:
        for column in (*filter(name.__eq__, self.columns), *self.columns):
            if cells.key(column) == cells.key(name):
                return column
        message = t(
            "No column is called {name}. The columns are {columns}.",
            name=quoted(name),
            columns=listed(self.columns) or "–",
        )
        raise InputError(message)


NO_LISTING = Listing([], {}, [], ReadingRecord("", 0, "", 0, 0, {}, None, []), [])


def read_tests(
    book: Book, sheet_name: str, doubt_log: DoubtLog, *, empty_groups: bool = False
) -> Listing:
    """Read a list's rows. Columns are found by heading or, with no header, by position.

    With `empty_groups`, a row may lack the diseased or the others. Raises `OpenDoubtsError` while a
    doubt is open.
    """
    with doubt_log.settled():
        sheet = find_sheet(
            book,
            sheet_name,
            lambda row: names_the_counts(_resplit(row)),
            doubt_log.given("quotes") == "rows",
            _resplit,
        )
        layout = list_columns(sheet)
        header = sheet.header if layout.headed else 0
        rows = _rows(sheet, header, doubt_log)
        reader = _Reader(sheet, layout, doubt_log, empty_groups)
        tests = reader.tests(rows)
    dropped = reader.dropped + Counter[RowLoss]({"faulty": len(reader.faults)})
    record = ReadingRecord(
        sheet.name, header, book.encoding, len(rows), len(tests), dict(dropped), None, []
    )
    faults = dict(sorted(reader.faults.items()))
    columns = list(reader.layout.details)
    return Listing(
        tests, faults, columns, record, doubt_log.doubts, reader.subheadings, tuple(reader.totals)
    )


def row_called(tests: Sequence[ListedTest], name: str) -> ListedTest | None:
    """Find the row with this name, or the only one with these parts of it in any case."""
    wanted = _parts(name)
    alike = (
        [test for test in tests if test.name == name]
        or [test for test in tests if _parts(test.name) == wanted]
        or [test for test in tests if _is_made_of(test, wanted)]
    )
    return alike[0] if wanted and len(alike) == 1 else None


def _parts(name: str) -> str:
    return cells.key(name.replace(", ", " "))


def _is_made_of(test: ListedTest, wanted: str) -> bool:
    """Tell whether the words are whole cells of the row's name, in any order."""
    own = [part for part in map(_parts, test.details.values()) if part in _parts(test.name)]
    for part in sorted(own, key=len, reverse=True):
        wanted = f" {wanted} ".replace(f" {part} ", " ", 1).strip()
    return not wanted


def row_fault(number: int, name: str, error: InputError | str) -> str:
    if not name:
        return t("Row {row}: {fault}", row=number, fault=str(error))
    return t("Row {row} ({name}): {fault}", row=number, name=name[:80], fault=str(error))


def _rows(sheet: Sheet, header: int, doubt_log: DoubtLog) -> list[NumberedRow]:
    """Give all but the header and the titles above it. A row of counts is no title."""
    rows: list[NumberedRow] = []
    quote_row = 0
    for block in sheet.book.blocks(sheet.name, sheet.line_by_line):
        quote_row = quote_row or block.quote_row
        for number, row in enumerate(block.rows, block.first):
            if holds_anything(row) and (number > header or _has_counts(row)):
                rows.append((number, row))
        if len(rows) > MAX_TESTS:
            raise InputError(t("The list is over the limit of {most} tests.", most=MAX_TESTS))
    ask_about_quotes(quote_row, doubt_log)
    return rows


def _has_counts(row: list[Cell]) -> bool:
    return sum(map(cells.is_number, _resplit(row))) >= 4


def _own_separator(row: list[Cell]) -> str:
    """Find the separator of a row that is all in one cell, as the file's is another."""
    filled = [cell for cell in row if cell != ""]
    line = filled[0] if len(filled) == 1 and isinstance(filled[0], str) else ""
    return next((mark for mark in SEPARATORS if line.count(mark) >= 4), "")


def _resplit(row: list[Cell]) -> list[Cell]:
    mark = _own_separator(row)
    return split_line("".join(map(str, row)), mark) if mark else row


class _Reader:
    def __init__(
        self, sheet: Sheet, layout: ListColumns, doubt_log: DoubtLog, empty_groups: bool
    ) -> None:
        self.sheet, self.layout, self.doubt_log = sheet, layout, doubt_log
        self.empty_groups, self.subheadings = empty_groups, ""
        self.faults: dict[int, str] = {}
        self.totals: list[str] = []
        self.dropped = Counter[RowLoss]()

    def tests(self, rows: list[NumberedRow]) -> list[ListedTest]:
        fitted = self._arranged(rows)
        read = {}
        for (number, row), name in zip(fitted.items(), row_names(self.layout, fitted), strict=True):
            try:
                read[number] = self._test(number, name, row)
            except InputError as error:
                self.faults[number] = row_fault(number, name, error)
            if any(row[n] == UNCALCULATED for n in self.layout.counts):
                self.faults[number] = str(uncalculated(number))
        counted = [(x.row, x.name, x.counts, fitted[x.row]) for x in read.values()]
        for number in total_rows(self.layout, counted, self.doubt_log, whole=not self.faults):
            self.totals.append(read.pop(number).name or t("Row {row}", row=number))
            self.dropped["not_data"] += 1
        named: dict[str, ListedTest] = {}
        for number, test in read.items():
            if not test.name:
                self.faults[number] = row_fault(number, "", t("It has no name."))
            elif (earlier := named.setdefault(test.name, test)) is not test:
                cause = t("Row {row} has the same name.", row=earlier.row)
                self.faults[number] = row_fault(number, test.name, cause)
        return list(named.values())

    def _arranged(self, rows: list[NumberedRow]) -> dict[int, list[Cell]]:
        """Put the rows of data in the list's columns, the last of which may be subheadings."""
        parted = [(number, _resplit(row)) for number, row in rows]
        groups = subheadings(parted)
        self.dropped.update({"not_data": len(groups)} if groups else {})
        fitted = dict(self._fitted([row for row in parted if row[0] not in groups]))
        if "," in (self.sheet.book.separator, *(_own_separator(row) for _, row in rows)):
            for number in shifted_rows(self.sheet, self.layout, fitted, self.doubt_log):
                del fitted[number]
                self.dropped["uneven"] += 1
        fill_down_studies(self.layout, fitted)
        if groups:
            self.subheadings = SUBHEADING if GROUP.casefold() in self.sheet.keys else GROUP
            self.layout = self.layout.with_column(self.subheadings)
            starts = list(groups)
            for number, row in fitted.items():
                row.append(groups[starts[bisect(starts, number) - 1]])
        return fitted

    def _fitted(self, rows: list[NumberedRow]) -> Iterator[NumberedRow]:
        """Give the rows at the list's width, but for the header again and notes at the foot."""
        last = max(
            (number for number, row in rows if sum(map(bool, map(cells.text, row))) > 1), default=0
        )
        sheet, layout = self.sheet, self.layout
        places: list[int | None] = list(range(layout.width))
        width = layout.width
        for number, row in rows:
            if (is_header := names_the_counts(row)) and layout.headed:
                places, width = places_under(row, sheet, layout), len(row)
            if is_header or (0 < last < number and _is_note(row)) or is_rule(row):
                self.dropped["not_data"] += 1
                continue
            try:
                row = sheet.fit(row, width) if layout.headed else _by_position(row)
                yield number, ["" if n is None else row[n] for n in places]
            except InputError as error:
                self.faults[number] = row_fault(number, cells.text(row[0]), error)

    def _test(self, number: int, name: str, row: list[Cell]) -> ListedTest:
        if not any(cells.text(row[n]) for n in self.layout.counts):
            raise InputError(
                t(
                    "It has no counts. A subheading stands alone in its row, and the first one "
                    "comes right under the headings."
                )
            )
        written = without_decimals(number, [row[n] for n in self.layout.counts], self.doubt_log)
        a, b, c, d = (
            cells.count(cell, label())
            for cell, label in zip(written, CELL_NAMES.values(), strict=True)
        )
        if not self.empty_groups or a + b + c + d == 0:
            Table.of(a, b, c, d)
        cohort = "" if self.layout.cohort is None else cells.text(row[self.layout.cohort])
        if cells.is_missing(cohort) or cells.key(cohort) in ("-", "—", "none", "nr"):
            cohort = ""
        details = {column: cells.label(row[n]) for column, n in self.layout.details.items()}
        return ListedTest(number, name, (a, b, c, d), cohort, details, study_name(self.layout, row))


def _is_note(row: list[Cell]) -> bool:
    """Tell whether a row is a sentence. One that only lacks its separators has four numbers."""
    text = cells.text(row[0])
    return text.count(" ") > 1 and len(re.findall(r"\d+", text)) < 4 and not text[-1].isdigit()


def _by_position(row: list[Cell]) -> list[Cell]:
    filled = row[: max(n for n, cell in enumerate(row) if cells.text(cell)) + 1]
    if not 5 <= len(filled) <= 6 or (len(filled) == 6 and cells.is_number(filled[5])):
        raise InputError(
            t(
                "With no headings, a row needs a name, four counts and perhaps a cohort's name, "
                "with commas or tabs between."
            )
        )
    return [*filled, ""][:6]
