"""Columns that say how many patients a row stands for."""

import math

import numpy as np

from youden.cohort.curve import Mask, Positions
from youden.errors import InputError
from youden.language import t
from youden.reading import cells, numbers, vocabulary
from youden.reading.doubts import DoubtLog
from youden.reading.files.book import MAX_ROWS, UNCALCULATED, uncalculated
from youden.reading.numbers import quoted
from youden.reading.patients.grid import Grid

# A table of counts has a row for each combination of a few levels.
_MOST_ROWS = 5_000
_NOBODY = ("", "-", "–", "—")


def count_column(grid: Grid, used: set[int], counted: Mask, doubt_log: DoubtLog) -> int | None:
    """Find the column that the user has named, or has confirmed."""
    sheet, given = grid.sheet, doubt_log.given("count")
    likely = _likely(grid, used, np.flatnonzero(counted))
    chosen = sheet.column(given) if given else None
    if chosen in used:
        raise InputError(t("The column of counts cannot also be the status or a result."))
    if likely is not None:
        name = sheet.columns[likely]
        question = t(
            "Does column {name} say how many patients each row stands for?", name=quoted(name)
        )
        answers = {name: t("Yes, it counts patients"), "": t("No, each row is one patient")}
        doubt_log.note(
            "count", question, answers, "", "", given if chosen is None else sheet.columns[chosen]
        )
    return chosen


def read_counts(grid: Grid, column: int, counted: Mask, *, blank_is_none: bool) -> Positions:
    """Read a column of counts, with 0 for the rows that are not `counted`."""
    at, name = np.flatnonzero(counted), grid.sheet.columns[column]
    found = grid.pick(column, at)
    known: dict[cells.Cell, int] = {}
    for cell in dict.fromkeys(found):
        try:
            none = blank_is_none and cells.text(cell) in _NOBODY
            known[cell] = 0 if none else cells.count(cell, quoted(name))
        except InputError as error:
            row = int(grid.row_numbers[at[found.index(cell)]])
            fault = InputError(t("Row {row}: {fault}", row=row, fault=str(error)))
            raise uncalculated(row) if cell == UNCALCULATED else fault from None
    counts = np.zeros(len(grid), np.intp)
    counts[at] = list(map(known.__getitem__, found))
    return counts


def patient_rows(counts: Positions) -> Positions:
    """Repeat each row's position as many times as it has patients."""
    if counts.sum(dtype=np.int64) > MAX_ROWS:
        raise InputError(t("The counts come to over the limit of {most} patients.", most=MAX_ROWS))
    return np.repeat(np.arange(len(counts)), counts)


def _likely(grid: Grid, used: set[int], at: Positions) -> int | None:
    """Find a column headed like a count, where the others hold each combination of levels once.

    A count of cells in a list of patients has neighbours that repeat, or that are too many.
    """
    if not 2 <= len(at) <= _MOST_ROWS:
        return None
    headings = enumerate(grid.sheet.headings)
    named = [
        n for n, text in headings if n not in used and vocabulary.COUNT.fullmatch(cells.words(text))
    ]
    if not named:
        return None
    columns = [grid.pick(n, at) for n in range(grid.sheet.width)]
    levels = [
        n
        for n, heading in enumerate(grid.sheet.headings)
        if n in used or not _is_derived(heading, columns[n], [columns[m] for m in used])
    ]
    for column in named:
        texts = [text for text in map(cells.text, columns[column]) if text not in _NOBODY]
        if 2 * len(texts) < len(at) or not all(
            len(text) < 12 and text.replace(",", "").replace(".", "").isdigit() for text in texts
        ):
            continue
        if any(max(numbers.readings(text).values(), default=0.5) % 1 for text in set(texts)):
            continue
        if set(texts) == {"1"} or texts == [str(n + 1) for n in range(len(texts))]:
            continue
        others = [columns[n] for n in levels if n != column]
        once = len(set(zip(*others, strict=True))) == len(at)
        share = len(at) / math.prod(len(set(other)) for other in others)
        # A body's weight is the commoner meaning.
        if once and share > (0.9 if grid.sheet.keys[column].startswith("w") else 0.55):
            return column
    return None


def _is_derived(heading: str, column: list[cells.Cell], used: list[list[cells.Cell]]) -> bool:
    """Say whether a column adds no level: a share, a running total, rows' numbers or names."""
    if vocabulary.SHARE.search(cells.bare(heading)):
        return True
    if len(set(column)) == len(column):
        return bool(vocabulary.ROW_NUMBER.fullmatch(cells.words(heading)))
    return any(len(set(zip(column, other, strict=True))) == len(set(other)) for other in used)
