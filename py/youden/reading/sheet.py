"""One sheet of a book: where its header is, what its columns are called, and its data rows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from youden.errors import InputError
from youden.reading import cells
from youden.reading.book import HEAD_ROWS, Book, Row
from youden.reading.cells import Cell
from youden.reading.numbers import quoted

MAX_COLUMNS = 2_000


class Sheet:
    """`header` is the header's row number, or 0 where the data have none."""

    def __init__(self, book: Book, name: str, header: int | None = None) -> None:
        self.book, self.name = book, name
        top = list(islice(book.rows(name), HEAD_ROWS))
        self.header = _likeliest_header(top) if header is None else header
        self.head = [row for row in top if row[0] > self.header]
        headings = next((row for number, row in top if number == self.header), [])
        if self.header and not headings:
            raise InputError(f"Row {self.header} is empty, or too far down to be the header.")
        self.width = len(headings) or max((len(row) for _, row in self.head), default=0)
        if self.width > MAX_COLUMNS:
            raise InputError(f"The table is over the limit of {MAX_COLUMNS:,} columns.")
        self.headings = [cells.text(cell) for cell in headings] or [""] * self.width
        self.keys = [cells.key(heading) for heading in self.headings]
        self._named = max(
            (n + 1 for n, heading in enumerate(self.headings) if heading), default=self.width
        )
        self.columns = [
            heading if heading and self.keys.count(key) == 1 else self._lettered(heading, n)
            for n, (heading, key) in enumerate(zip(self.headings, self.keys, strict=True))
        ]

    def rows(self) -> Iterator[Row]:
        return (row for row in self.book.rows(self.name) if row[0] > self.header)

    def fit(self, row: list[Cell]) -> list[Cell]:
        """A row at the header's width. More cells than that mean that its cells have shifted."""
        if len(row) > self.width and any(cells.text(cell) for cell in row[self._named :]):
            hint = " A decimal comma or a comma in a name needs quotes around its cell."
            raise InputError(
                f"It has {len(row)} cells, but the header has {self.width}."
                + (hint if self.book.separator == "," else "")
            )
        return self.padded(row)

    def padded(self, row: list[Cell]) -> list[Cell]:
        return (row + [""] * self.width)[: self.width]

    def column(self, name: str) -> int:
        if name in self.columns:
            return self.columns.index(name)
        for n, column in enumerate(self.columns):
            if cells.key(column) == cells.key(name):
                return n
        twice = self.keys.count(cells.key(name)) > 1
        fault = "Several columns are" if twice else "No column is"
        raise InputError(f"{fault} called {quoted(name)}. The columns are {listed(self.columns)}.")

    def _lettered(self, heading: str, position: int) -> str:
        letters, n = "", self.book.first_column(self.name) + position + 1
        while n:
            n, remainder = divmod(n - 1, 26)
            letters = chr(ord("A") + remainder) + letters
        return f"{heading} (column {letters})" if heading else f"Column {letters}"


def find_sheet(
    book: Book, name: str | None, is_header: Callable[[set[str]], bool] | None = None
) -> Sheet:
    """The named sheet; or the one with a row that `is_header`; or the first that holds anything."""
    names = [sheet for sheet in book.sheets if not name or cells.key(sheet) == cells.key(name)]
    if name and not names:
        raise InputError(
            f"No sheet is called {quoted(name)}. The sheets are {listed(book.sheets)}."
        )
    found = [(s, row) for s in names if is_header and (row := header_row(book, s, is_header))]
    if len(found) > 1:
        choices = listed([sheet for sheet, _ in found])
        raise InputError(f"The sheets {choices} all have these columns: choose one.", "sheet")
    if found:
        return Sheet(book, *found[0])
    for sheet in names:
        if name or next(book.rows(sheet), None):
            return Sheet(book, sheet)
    raise InputError("The table is empty.")


def header_row(book: Book, sheet: str, is_header: Callable[[set[str]], bool]) -> int:
    """The number of the first row whose cells' keys pass `is_header`, or 0."""
    top = islice(book.rows(sheet), HEAD_ROWS)
    return next((number for number, row in top if is_header(set(map(cells.key, row)))), 0)


def listed(names: Sequence[str], most: int = 20) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def _likeliest_header(top: list[Row]) -> int:
    """The widest row of headings above the data, and the last of those: titles come first.

    Headings are no numbers, and unlike labels they do not come again in their column.
    """
    best, widest, numeric = 0, 2, 0
    for position, (number, row) in enumerate(top):
        filled = {n: cell for n, cell in enumerate(row) if cells.text(cell)}
        if any(map(cells.is_number, filled.values())):
            numeric += len(filled) >= widest
            if numeric >= (1 if best else 5):
                break
        elif len(filled) >= widest and not any(
            cells.is_missing(cell) or _comes_again(cell, n, top[position + 1 : position + 20])
            for n, cell in filled.items()
        ):
            best, widest, numeric = number, len(filled), 0
    return best


def _comes_again(cell: Cell, column: int, below: list[Row]) -> bool:
    key = cells.key(cell)
    return any(column < len(row) and cells.key(row[column]) == key for _, row in below)
