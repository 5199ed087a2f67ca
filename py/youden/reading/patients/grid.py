"""A sheet's data rows, read once and kept by column.

A column is kept in pieces. A piece of text cells is one string, which is compact and lets the
work on each cell be done by `str` and NumPy.
"""

from array import array
from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from youden.cohort.curve import Mask, Positions
from youden.errors import InputError
from youden.language import t
from youden.reading import cells
from youden.reading.cells import Cell
from youden.reading.files.book import HEAD_ROWS, Block, NumberedRow, holds_anything
from youden.reading.files.header import is_rule, is_units
from youden.reading.files.sheet import Sheet
from youden.steps import Cache, Steps

BETWEEN = "\0"
Piece = str | Sequence[Cell]


_LEAST_ROWS_A_PIECE = 4_000


class Grid:
    """A sheet's rows below the header, kept by column.

    A position counts the rows that hold anything; `row_numbers` has each one's number in the file.
    `not_data` marks units, the header again, notes at the foot. `lengths` has how many cells each
    row came with, and `quote_row` is as for a `Block`.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.row_numbers: Positions = np.zeros(0, np.intp)
        self.not_data: Mask = np.zeros(0, bool)
        self.lengths: Positions = np.zeros(0, np.intp)
        self.quote_row = 0
        # The columns lately read as labels: the page asks for them first, and the patients next.
        self.labelled: Cache = {}
        self.columns: list[list[Piece]] = [[] for _ in range(sheet.width)]

    def __len__(self) -> int:
        return len(self.row_numbers)

    def cells(self, column: int) -> Iterator[Sequence[Cell]]:
        return map(unpacked, self.columns[column])

    def pick(self, column: int, positions: Positions) -> list[Cell]:
        """Give a column's cells at ascending positions."""
        found: list[Cell] = []
        start = 0
        for piece in self.columns[column]:
            end = start + size(piece)
            low, high = np.searchsorted(positions, (start, end))
            if high > low:
                found += map(unpacked(piece).__getitem__, (positions[low:high] - start).tolist())
            start = end
        return found


def unpacked(piece: Piece) -> Sequence[Cell]:
    return piece.split(BETWEEN) if isinstance(piece, str) else piece


def size(piece: Piece) -> int:
    return piece.count(BETWEEN) + 1 if isinstance(piece, str) else len(piece)


def read_grid(sheet: Sheet) -> Steps[Grid]:
    grid, height = Grid(sheet), sheet.book.height(sheet.name)
    numbers, lengths, again = [grid.row_numbers], [grid.lengths], [grid.not_data]
    in_last_piece = 0
    # The rows down to the header must come one by one.
    width = sheet.width if sheet.header <= HEAD_ROWS else 0
    for block in sheet.book.blocks(sheet.name, sheet.line_by_line, width):
        grid.quote_row = grid.quote_row or block.quote_row
        numbered, widths, columns = _data(sheet, block)
        if len(numbered):
            numbers.append(numbered)
            lengths.append(widths)
            again.append(_header_again(sheet, columns))
            for pieces, column in zip(grid.columns, columns, strict=True):
                _keep(pieces, column, join=0 < in_last_piece < _LEAST_ROWS_A_PIECE)
            in_last_piece = len(numbered) + (
                in_last_piece if in_last_piece < _LEAST_ROWS_A_PIECE else 0
            )
        yield min(1, block.first / height)
    grid.row_numbers, grid.lengths = np.concatenate(numbers), np.concatenate(lengths)
    grid.not_data = np.concatenate(again)
    if not len(grid):
        raise InputError(t("The table has a header but no rows."))
    first, *below = (row for _, row in sheet.head)
    grid.not_data[0] |= bool(sheet.header) and is_units(first, below)
    foot = np.arange(len(grid))[-20:]
    last = zip(*(grid.pick(n, foot) for n in range(sheet.width)), strict=True)
    for at, row in reversed(list(zip(foot, last, strict=True))):
        if not _is_note(grid, row):
            break
        grid.not_data[at] = True
    return grid


def _data(sheet: Sheet, block: Block) -> tuple[Positions, Positions, Sequence[Sequence[Cell]]]:
    """Give the numbers, lengths and columns of a block's filled rows below the header."""
    if block.columns:
        count = len(block.columns[0])
        return block.first + np.arange(count), np.full(count, sheet.width), block.columns
    skipped = max(0, sheet.header + 1 - block.first)
    rows = block.rows[skipped:]
    numbered = block.first + skipped + np.arange(len(rows))
    if not all(map(any, rows)):
        filled = [n for n, row in enumerate(rows) if any(row) or holds_anything(row)]
        numbered, rows = numbered[filled], [rows[n] for n in filled]
    lengths = np.fromiter(map(len, rows), np.intp, len(rows))
    if (lengths != sheet.width).any():
        rows = [_fit(sheet, row) for row in zip(numbered.tolist(), rows, strict=True)]
    return numbered, lengths, list(zip(*rows, strict=True))


def _header_again(sheet: Sheet, columns: Sequence[Sequence[Cell]]) -> Mask:
    """Mark the rows that repeat the header, as tables pasted one under another do."""
    headings = sheet.header_cells
    if len(headings) != len(columns) or headings[-1] not in columns[-1]:
        return np.zeros(len(columns[0]), bool)
    return np.array(list(map(tuple(headings).__eq__, zip(*columns, strict=True))))


def _fit(sheet: Sheet, row: NumberedRow) -> list[Cell]:
    try:
        return row[1] if len(row[1]) == sheet.width else sheet.fit(row[1])
    except InputError as error:
        raise InputError(t("Row {row}: {fault}", row=row[0], fault=str(error))) from None


def _keep(pieces: list[Piece], column: Sequence[Cell], *, join: bool) -> None:
    piece: Piece = column
    try:
        joined = BETWEEN.join(cast("Sequence[str]", column))
        piece = joined if size(joined) == len(column) else column
    except TypeError:
        if set(map(type, column)) == {float}:
            piece = array("d", cast("Sequence[float]", column))
    if join and isinstance(piece, str) and isinstance(pieces[-1], str):
        pieces[-1] += BETWEEN + piece
    else:
        pieces.append(piece)


def _is_note(grid: Grid, row: Sequence[Cell]) -> bool:
    """Say whether a row is one cell of several words, or a line, which no other row has."""
    filled = [n for n, cell in enumerate(row) if cells.text(cell)]
    note = row[filled[0]] if len(filled) == 1 else ""
    text = cells.text(note)
    wordy = " " in text and not text[0].isdigit() and not cells.is_number(note)
    if not wordy and not (len(text) > 2 and is_rule([note])):
        return False
    return sum(column.count(note) for column in grid.cells(filled[0])) == 1
