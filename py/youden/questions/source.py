"""Takes a request's file to a book, a sheet, a grid and then patients, each kept for reuse.

NumPy is loaded for patients alone.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from youden.bridge.open_files import OpenFiles, Source, cached_per_file
from youden.errors import InputError
from youden.language import t
from youden.reading import cells, numbers
from youden.reading.cells import Cell
from youden.reading.choices import PatientColumns, ReadingChoices
from youden.reading.doubts import DoubtLog
from youden.reading.files.book import Book, file_bytes
from youden.reading.files.opening import open_bytes
from youden.reading.files.sheet import Sheet, find_sheet
from youden.reading.files.text_table import TextTable
from youden.reading.lists.listing import NO_LISTING, Listing, read_tests
from youden.steps import Steps, portion

if TYPE_CHECKING:
    from youden.reading.patients.grid import Grid
    from youden.reading.patients.table import Patients


@cached_per_file()
def book_of(open_files: OpenFiles, source: Source, encoding: str) -> Steps[Book]:
    yield 0
    if source.file is None:
        return TextTable(source.text)
    return open_bytes(file_bytes(Path(source.file)), encoding.strip())


def sheet_of(
    open_files: OpenFiles, source: Source, choices: ReadingChoices, wanted: tuple[str, ...] = ()
) -> Steps[Sheet]:
    """Find the sheet and its header: for a command, those that have the `wanted` columns."""
    line_by_line = DoubtLog(choices.answers).given("quotes") == "rows"
    keys = frozenset(map(cells.key, wanted) if choices.from_command and len(wanted) > 1 else ())
    return _sheet(
        open_files,
        source,
        choices.encoding,
        choices.sheet,
        choices.header.strip(),
        line_by_line,
        keys,
    )


@cached_per_file()
def _sheet(
    open_files: OpenFiles,
    source: Source,
    encoding: str,
    name: str,
    header: str,
    line_by_line: bool,
    keys: frozenset[str],
) -> Steps[Sheet]:
    def has_the_columns(row: list[Cell]) -> bool:
        return len(row) >= len(keys) and keys <= {
            cells.key(cell) for cell in row if isinstance(cell, str) or numeric
        }

    numeric = any(map(cells.is_number, keys))
    book = yield from book_of(open_files, source, encoding)
    sheet = find_sheet(book, name, has_the_columns if keys else None, line_by_line)
    if not header:
        return sheet
    try:
        row = numbers.count(header, t("The row of the headings"))
    except InputError as error:
        raise InputError(str(error), "header") from None
    return Sheet(book, sheet.name, row, line_by_line)


def grid_of(
    open_files: OpenFiles, source: Source, choices: ReadingChoices, wanted: tuple[str, ...] = ()
) -> Steps["Grid"]:
    sheet = yield from sheet_of(open_files, source, choices, wanted)
    return (yield from _grid(open_files, source, sheet))


@cached_per_file()
def _grid(open_files: OpenFiles, source: Source, sheet: Sheet) -> Steps["Grid"]:
    from youden.reading.patients.grid import read_grid

    return (yield from read_grid(sheet))


@cached_per_file()
def patients_of(
    open_files: OpenFiles, source: Source, choices: ReadingChoices, columns: PatientColumns
) -> Steps["Patients"]:
    """Read the patients in a request's table.

    Raises `OpenDoubtsError` while a doubt is open.
    """
    from youden.reading.patients.table import read_patients

    groups = (columns.status,) if columns.status else (*columns.diseased, *columns.healthy)
    wanted = (*groups, *columns.markers, *columns.labelled)
    grid = yield from portion(grid_of(open_files, source, choices, wanted), 0, 0.6)
    if choices.from_command:  # A mistyped option must not pass unseen.
        for ruling in choices.answers:
            if ruling.column and (columns.status or columns.markers):
                grid.sheet.column(ruling.column)
    read = yield from portion(read_patients(grid, columns, DoubtLog(choices.answers)), 0.6, 1)
    ordered = any(ruling.topic == "order" for ruling in choices.answers)
    if choices.from_command and ordered and not any(marker.grades for marker in read.markers):
        raise InputError("No marker has the grades that --order names.")
    return read


@cached_per_file(most=2)
def listing_of(
    open_files: OpenFiles, source: Source, choices: ReadingChoices, empty_groups: bool = False
) -> Steps[Listing]:
    """Read the tests or studies in a request's list.

    Raises `OpenDoubtsError` while a doubt is open.
    """
    if source.file is None and not source.text.strip():
        return NO_LISTING
    book = yield from book_of(open_files, source, choices.encoding)
    return read_tests(book, choices.sheet, DoubtLog(choices.answers), empty_groups=empty_groups)
