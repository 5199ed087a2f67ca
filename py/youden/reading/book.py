"""The one reader of tables: CSV, TSV, workbooks and pasted cells, as numbered rows."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from youden.errors import InputError
from youden.reading.cells import Cell, is_number

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_ROWS = 2_000_000
MAX_BYTES = 250_000_000
HEAD_ROWS = 200
Row = tuple[int, list[Cell]]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATORS = "\t;|,"  # The rarer that a mark is inside a cell, the earlier it comes.


class Book(Hashable, Protocol):
    """`separator` is empty for a workbook."""

    sheets: list[str]
    separator: str

    def rows(self, sheet: str) -> Iterator[Row]:
        """Each row that holds anything, under the number that the user's own program shows."""

    def height(self, sheet: str) -> int: ...

    def first_column(self, sheet: str) -> int: ...


def open_file(path: Path) -> Book:
    """What a file holds decides how it is read, whatever its name."""
    try:
        if path.is_file():
            _check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    _check_size(len(data))
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return Workbook(data)
    from charset_normalizer import from_bytes

    # Tables are not prose, so its ranking by language is no guide: Unicode, if it fits, is right.
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None or "\0" in str(text):
        raise InputError("This is not a table of text or a workbook: save it as CSV or xlsx.")
    return TextTable(str(text))


class TextTable:
    def __init__(self, text: str) -> None:
        self.sheets = [""]
        self._height = max(text.count("\n"), text.count("\r")) + 1
        _check_rows(self._height)
        self._utf8 = text.encode(errors="replace")  # A quarter of what StringIO would hold.
        _check_size(len(self._utf8))
        declared = re.match(r'"?sep=([\t;|,:])"?[\r\n]', text)  # Excel's own hint.
        self._skip = bool(declared)
        self.separator = declared[1] if declared else self._likeliest_separator()

    def rows(self, sheet: str) -> Iterator[Row]:
        reader = csv.reader(
            self._lines(), delimiter=self.separator, skipinitialspace=True, strict=True
        )
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                if "".join(cells).strip() and number > self._skip:
                    yield number, cells  # type: ignore[misc]
        except csv.Error:
            raise InputError(
                f"Row {number + 1:,} has a quotation mark that is not closed at the end of its "
                "cell, or a cell too long to be data."
            ) from None

    def height(self, sheet: str) -> int:
        return self._height

    def first_column(self, sheet: str) -> int:
        return 0

    def _lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self._utf8), "utf-8-sig", newline="")

    def _likeliest_separator(self) -> str:
        """The mark that cuts most rows to one width. A rarer mark wins if it also frees numbers."""
        lines = [line[:100_000] for line in islice(filter(str.strip, self._lines()), HEAD_ROWS)]
        regular, numeric = {}, {}
        for mark in _SEPARATORS:
            rows = [
                next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines
            ]
            rows = [row for row in rows if len(row) > 1]
            regular[mark] = max(Counter(map(len, rows)).values(), default=0)
            numeric[mark] = sum(any(map(is_number, row)) for row in rows)
        best = max(_SEPARATORS, key=regular.__getitem__)
        if not regular[best]:
            return " "
        return next((mark for mark in _SEPARATORS[:-1] if 2 * numeric[mark] >= regular[best]), best)


class Workbook:
    separator = ""

    def __init__(self, data: bytes) -> None:
        import python_calamine as calamine

        self._loaded: dict[str, CalamineSheet] = {}
        try:
            if data.startswith(_ZIP):
                _check_size(
                    sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
                )
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        except (calamine.CalamineError, zipfile.BadZipFile):
            raise InputError(
                "This workbook cannot be opened: it is damaged, has a password, or is no workbook."
            ) from None
        self.sheets = [
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
            and sheet.visible == calamine.SheetVisibleEnum.Visible
        ]

    def rows(self, sheet: str) -> Iterator[Row]:
        # Errors such as #DIV/0! would otherwise read as blank cells.
        for number, cells in enumerate(self._sheet(sheet).iter_rows(preserve_errors=True), 1):
            row = [
                c if isinstance(c, (float, str)) else _plain(c) for c in cast("list[object]", cells)
            ]
            if any(not isinstance(cell, str) or cell.strip() for cell in row):
                yield number, row

    def height(self, sheet: str) -> int:
        return self._sheet(sheet).total_height + 1

    def first_column(self, sheet: str) -> int:
        return (self._sheet(sheet).start or (0, 0))[1]

    def _sheet(self, name: str) -> "CalamineSheet":
        from python_calamine import CalamineError

        if name not in self._loaded:
            try:
                self._loaded = {name: self._book.get_sheet_by_name(name, load_merged_cells=False)}
            except CalamineError as error:
                raise InputError(f"The sheet “{name}” cannot be read: {error}.") from None
            _check_rows(self._loaded[name].total_height)
        return self._loaded[name]


def _plain(cell: object) -> Cell:
    """A workbook's whole number, truth value, date or error."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return float(cell) if isinstance(cell, int) else str(getattr(cell, "value", cell))


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The file is over the limit of {MAX_BYTES // 10**6} MB, unpacked.")


def _check_rows(rows: int) -> None:
    if rows > MAX_ROWS + HEAD_ROWS:
        raise InputError(f"The table is over the limit of {MAX_ROWS:,} rows.")
