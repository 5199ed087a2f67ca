"""A list of tests, one a row: name, a, b, c, d and perhaps a cohort."""

import re
from collections.abc import Mapping

from youden import checks
from youden.errors import InputError
from youden.reading import cells, numbers
from youden.reading.book import Book
from youden.reading.cells import Cell
from youden.reading.sheet import Sheet, find_sheet, listed
from youden.tables.ranking import Entry
from youden.tables.table import CELL_NAMES, Table

MAX_TESTS = 10_000
_THREE_ZEROS = re.compile(r"\d+[.,]000")
_TOTAL = re.compile(r"^(grand )?(totals?|totale|totaal|sum|summe|suma|soma|somme|gesamt)\W*$", re.I)
_HEADINGS = {
    "name": {"name", "test", "test name", "marker", "biomarker"},
    "a": {"a", "tp", "true positive", "true positives"},
    "b": {"b", "fp", "false positive", "false positives"},
    "c": {"c", "fn", "false negative", "false negatives"},
    "d": {"d", "tn", "true negative", "true negatives"},
    "cohort": {"cohort"},
}


class Listing:
    """Good rows by row number, and a message for each bad one."""

    def __init__(self) -> None:
        self.entries: dict[int, Entry] = {}
        self.faults: dict[int, str] = {}
        self._rows_by_name: dict[str, int] = {}

    def add(self, number: int, fields: Mapping[str, Cell]) -> None:
        try:
            entry = _entry(fields)
            if self._is_total(entry):
                return
            if self._rows_by_name.setdefault(entry.name, number) != number:
                raise InputError(f"Row {self._rows_by_name[entry.name]} has the same name.")
            self.entries[number] = entry
        except InputError as error:
            self.faults[number] = row_fault(number, cells.text(fields["name"]), error)

    def _is_total(self, entry: Entry) -> bool:
        """A spreadsheet's sum of the rows above is no test, yet would count in Holm's method."""
        if not _TOTAL.search(entry.name) or len(self.entries) < 2:
            return False
        columns = zip(*(other.table for other in self.entries.values()), strict=True)
        return entry.table == tuple(map(sum, columns))


def read_tests(book: Book, sheet_name: str | None = None) -> Listing:
    """Columns are found by heading, in any order; with no header, by position."""
    sheet = find_sheet(book, sheet_name, names_the_counts)
    headed = names_the_counts(set(sheet.keys))
    if not headed:
        if sum(map(bool, sheet.headings)) >= 5:
            found = listed(sheet.columns)
            raise InputError(f"The header must name the columns name, a, b, c and d, not {found}.")
        sheet = Sheet(book, sheet.name, 0)
    columns = _columns(sheet) if headed else None
    listing = Listing()
    for count, (number, row) in enumerate(sheet.rows()):
        if count == MAX_TESTS:
            raise InputError(f"The list is over the limit of {MAX_TESTS:,} tests.")
        try:
            if columns is None:
                listing.add(number, _by_position(row))
            else:
                fitted = sheet.fit(row)
                listing.add(number, {field: fitted[n] for field, n in columns.items()})
        except InputError as error:
            listing.faults[number] = row_fault(number, cells.text(row[0]), error)
    return listing


def row_fault(number: int, name: str, error: InputError) -> str:
    return f"Row {number}{f' ({name[:80]})' if name else ''}: {error}"


def names_the_counts(keys: set[str]) -> bool:
    return all(keys & _HEADINGS[field] for field in CELL_NAMES)


def _columns(sheet: Sheet) -> dict[str, int]:
    keys, columns = sheet.keys, {}
    for field, headings in _HEADINGS.items():
        matches = [n for n, key in enumerate(keys) if key in headings]
        if field == "name" and "name" in keys:
            matches = [n for n in matches if keys[n] == "name"]
        if len(matches) > 1:
            raise InputError(
                f"The columns {listed([sheet.columns[n] for n in matches])} all hold {field}."
            )
        if matches:
            columns[field] = matches[0]
    if "name" not in columns:
        raise InputError(f"No column is called “name”. The columns are {listed(sheet.columns)}.")
    return columns


def _by_position(row: list[Cell]) -> dict[str, Cell]:
    filled = row[: max(n for n, cell in enumerate(row) if cells.text(cell)) + 1]
    if not 5 <= len(filled) <= 6 or (len(filled) == 6 and cells.is_number(filled[5])):
        raise InputError(
            "It needs a name, four counts and perhaps a cohort's name, with commas or tabs between."
        )
    return dict(zip(_HEADINGS, filled, strict=False))


def _entry(fields: Mapping[str, Cell]) -> Entry:
    name, cohort = cells.text(fields["name"]), fields.get("cohort", "")
    if not name:
        raise InputError("It has no name.")
    if all(_THREE_ZEROS.fullmatch(cells.text(fields[key])) for key in CELL_NAMES):
        example = numbers.quoted(cells.text(fields["a"]))
        raise InputError(f"Counts such as {example} could be thousands or not: write only digits.")
    counts = [
        numbers.count(cell, label)
        if isinstance(cell := fields[key], str)
        else checks.count(cell, label)
        for key, label in CELL_NAMES.items()
    ]
    no_cohort = cells.is_missing(cohort) or cells.key(cohort) in ("-", "—", "none")
    return Entry(name, Table.of(*counts), "" if no_cohort else cells.text(cohort))
