"""Reads workbooks: xlsx, xls and ods."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import cast
from xml.etree.ElementTree import ParseError

import python_calamine as calamine

from youden.errors import InputError
from youden.language import t
from youden.reading.cells import Cell
from youden.reading.files.book import CELLS_A_BLOCK, ZIP, Block, check_rows
from youden.reading.files.workbook_xml import Corrections, Ods, Span, open_package
from youden.reading.numbers import quoted

_PLAIN_TYPES = {str, float}
_DAMAGE = (
    calamine.CalamineError,
    ParseError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
)


class Workbook:
    separator = encoding = ""

    def __init__(self, data: bytes) -> None:
        self._loaded: dict[str, tuple[calamine.CalamineSheet, list[Span]]] = {}
        try:
            self._package = open_package(data) if data.startswith(ZIP) else None
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        except _DAMAGE:
            raise InputError(
                t(
                    "This workbook cannot be opened: it is damaged, "
                    "has a password, or is no workbook."
                )
            ) from None
        shown = {
            sheet.name: sheet.visible == calamine.SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        }
        self.sheets = [name for name in shown if shown[name]]
        self.hidden = [name for name in shown if not shown[name]]

    def blocks(self, sheet: str, line_by_line: bool = False, width: int = 0) -> Iterator[Block]:
        found, spans = self._sheet(sheet)
        if found.start is None:
            return
        # Errors such as #DIV/0! would otherwise read as blank cells.
        rows = cast("Iterator[list[Cell]]", found.iter_rows(preserve_errors=True))
        # calamine leaves out the last rows if they hold only formulas with no results.
        further = max((span.top for span in spans), default=0) - found.total_height
        rows = chain(rows, (list[Cell]([""] * found.width) for _ in range(further)))
        first, size = 1, 50
        filler = _SpanFiller(spans, found.start[1])
        while True:
            chunk: list[list[Cell]] = []
            try:
                chunk.extend(islice(rows, size))
            except (OverflowError, ValueError):
                raise InputError(
                    t(
                        "Row {row} has a number that is formatted as a date or a duration, "
                        "and is too large to be one.",
                        row=first + len(chunk),
                    )
                ) from None
            if not chunk:
                return
            if not set(map(type, chain.from_iterable(chunk))) <= _PLAIN_TYPES:
                chunk = [
                    [c if type(c) in _PLAIN_TYPES else _plain(c) for c in row] for row in chunk
                ]
            filler.fill(first - 1, chunk)
            yield Block(first, chunk)
            first, size = first + len(chunk), min(4 * size, CELLS_A_BLOCK // found.width + 1)

    def height(self, sheet: str) -> int:
        return self._sheet(sheet)[0].total_height + 1

    def first_column(self, sheet: str) -> int:
        return (self._sheet(sheet)[0].start or (0, 0))[1]

    def shows_percent(self, sheet: str, column: int) -> bool:
        column += self.first_column(sheet)
        try:
            return self._package is not None and self._package.shows_percent(sheet, column)
        except (*_DAMAGE, ValueError):
            return False

    def _sheet(self, name: str) -> tuple[calamine.CalamineSheet, list[Span]]:
        if name not in self._loaded:
            try:
                self._loaded = {name: self._load(name)}
            except InputError:
                raise
            except (*_DAMAGE, ValueError):
                message = t("The sheet {sheet} is damaged.", sheet=quoted(name))
                raise InputError(message) from None
        return self._loaded[name]

    def _load(self, name: str) -> tuple[calamine.CalamineSheet, list[Span]]:
        spans, far = self._package.corrections(name) if self._package else Corrections([])
        if far:
            raise InputError(
                t(
                    "The sheet {sheet} has a stray cell at {cell}, far from its data. "
                    "Delete it, or copy the data to a new sheet.",
                    sheet=quoted(name),
                    cell=far,
                )
            )
        knows_merges = not isinstance(self._package, Ods)
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=knows_merges)
        check_rows(sheet.total_height)
        merges = sheet.merged_cell_ranges if knows_merges else []
        return sheet, spans + [
            Span(top, low, left) for (top, left), (low, _) in merges if low > top
        ]


class _SpanFiller:
    """A writer of corrections into rows. A cell merged down several rows belongs to each."""

    def __init__(self, spans: list[Span], first_column: int) -> None:
        self._waiting, self._left = sorted(spans, reverse=True), first_column
        self._open: list[tuple[int, int, int, Cell]] = []

    def fill(self, start: int, rows: list[list[Cell]]) -> None:
        """Correct a block of rows, the first of which is `start`, counted from 0."""
        end = start + len(rows)
        while self._waiting and self._waiting[-1].top < end:
            top, low, column, text = self._waiting.pop()
            if 0 <= (column := column - self._left) < len(rows[top - start]):
                self._open.append((top, low, column, text or rows[top - start][column]))
        for top, low, column, cell in self._open:
            for row in rows[max(0, top - start) : low + 1 - start]:
                row[column] = cell
        self._open = [span for span in self._open if span[1] >= end]


def _plain(cell: object) -> Cell:
    """Turn a workbook's whole number, truth value, date or error into a cell."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return float(cell) if isinstance(cell, int) else str(getattr(cell, "value", cell))
