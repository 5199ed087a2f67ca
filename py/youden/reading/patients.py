"""Patients' rows: a status column and marker columns, read in one pass."""

import math
from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from youden.errors import InputError
from youden.reading import cells, numbers
from youden.reading.book import Row
from youden.reading.cells import Cell
from youden.reading.marker_column import Choices, Marker, MarkerReader
from youden.reading.numbers import quoted
from youden.reading.sheet import Sheet
from youden.steps import Steps

MAX_LABELS = 50
_CELLS_A_STEP = 10_000


class Label(NamedTuple):
    text: str
    rows: int


class Patients(NamedTuple):
    """`codes` holds each row's place in `labels`, or −1 where its status is missing."""

    status: str
    labels: list[Label]
    codes: "array[int]"
    markers: list[Marker]


def read_patients(
    sheet: Sheet, status: int, markers: Sequence[int], choices: Choices
) -> Steps[Patients]:
    name = sheet.columns[status]
    readers = [MarkerReader(sheet.columns[column], choices) for column in markers]
    coder, codes = _Coder(name), array("b")
    rows, height = sheet.rows(), sheet.book.height(sheet.name)
    while chunk := list(islice(rows, max(1, _CELLS_A_STEP // sheet.width))):
        numbered = [number for number, _ in chunk]
        fitted = [row[1] if len(row[1]) == sheet.width else _fit(sheet, row) for row in chunk]
        coded = [coder[row[status]] for row in fitted]
        codes.extend(coded)
        for reader, column in zip(readers, markers, strict=True):
            # A row with no status is dropped whatever it holds, such as units or a footnote.
            kept = (
                row[column] if code >= 0 else "" for row, code in zip(fitted, coded, strict=True)
            )
            reader.extend(numbered, kept)
        yield numbered[-1] / height
    if not codes:
        raise InputError("The table has a header but no rows.")
    hint, tally = _decimal_hint(sheet), Counter(codes)
    labels = [Label(text, tally[code]) for code, text in enumerate(coder.texts)]
    return Patients(
        name, labels, codes, [reader.finish(sheet.book.separator, hint) for reader in readers]
    )


def roles(patients: Patients, diseased: Sequence[str], healthy: Sequence[str]) -> list[float]:
    """For each label 1, 0, or NaN to leave it out. Only one other label is taken as the healthy."""
    keys = [cells.key(label.text) for label in patients.labels]
    found = ", ".join(f"{quoted(text)} ({rows:,})" for text, rows in patients.labels) or "none"
    column = f"Column {quoted(patients.status)}"
    for label in (*diseased, *healthy):
        if cells.key(label) not in keys:
            raise InputError(f"{column} has no label {quoted(label)}. Its labels are {found}.")
    sick, well = ({cells.key(label) for label in group} for group in (diseased, healthy))
    if sick & well:
        raise InputError("A label cannot mean both diseased and not diseased.")
    if not well:
        well = set(keys) - sick
        if len(well) > 1:
            raise InputError(
                f"{column} has more than two labels: {found}. Say which mean not diseased; "
                "rows with any other are left out.",
                "healthy",
            )
    return [1.0 if key in sick else 0.0 if key in well else math.nan for key in keys]


class _Coder(dict[Cell, int]):
    """Each status cell's code, worked out once for each way that it is written."""

    def __init__(self, column: str) -> None:
        self.column, self.texts = column, list[str]()
        self._by_key: dict[str, int] = {}

    def __missing__(self, cell: Cell) -> int:
        key = cells.key(cell)
        if key not in self._by_key and not cells.is_missing(cell):
            if len(self.texts) == MAX_LABELS:
                raise InputError(
                    f"Column {quoted(self.column)} has over {MAX_LABELS} different entries, "
                    "so it is no status column."
                )
            self._by_key[key] = len(self.texts)
            self.texts.append(cells.text(cell))
        self[cell] = self._by_key.get(key, -1)
        return self[cell]


def _fit(sheet: Sheet, row: Row) -> list[Cell]:
    try:
        return sheet.fit(row[1])
    except InputError as error:
        raise InputError(f"Row {row[0]:,}: {error}") from None


def _decimal_hint(sheet: Sheet) -> str:
    """The decimal mark of the first rows' cells that can be read only one way, if they agree."""
    texts = (cell for _, row in sheet.head for cell in row[:50] if isinstance(cell, str))
    found = (numbers.readings(numbers.plain(text)) for text in texts if len(text) < 40)
    marks = {mark for readings in found if len(readings) == 1 for mark in readings}
    return marks.pop() if len(marks) == 1 else ""
