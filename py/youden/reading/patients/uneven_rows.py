"""Rows whose cells may have slipped into the wrong columns."""

import re
from itertools import pairwise

import numpy as np

from youden.cohort.curve import Mask
from youden.language import t, tn
from youden.reading.doubts import DoubtLog
from youden.reading.numbers import quoted
from youden.reading.patients.grid import Grid


def uneven_rows(grid: Grid, counted: Mask, doubt_log: DoubtLog) -> Mask:
    """Mark the rows to leave out, because their cells may have slipped into the wrong columns."""
    lengths, none = grid.lengths, np.zeros(len(grid), bool)
    short = counted & (lengths < grid.sheet.width)
    if not short.any():
        return none
    if grid.sheet.book.separator == " ":
        odd = short
        question = tn(
            "Row {row} has fewer cells than the header. "
            "With spaces between cells, a gap shifts the rest.",
            "{n} rows, from row {row} on, have fewer cells than the header. "
            "With spaces between cells, a gap shifts the rest.",
            int(odd.sum()),
            row=int(grid.row_numbers[odd.argmax()]),
        )
    else:
        odd = counted & (lengths > lengths[short].min()) & (grid.sheet.book.separator == ",")
        halves = _split_numbers(grid, odd)
        if not halves:
            return none
        question = t(
            "Row {row} has more cells than others. If {text} is one number, its comma has split "
            "it: save the file with semicolons, or with quotes around such cells.",
            row=int(grid.row_numbers[odd.argmax()]),
            text=quoted(halves),
        )
    answers = {"keep": t("Every cell is in its right column"), "drop": t("Leave out such rows")}
    return odd if doubt_log.ask("uneven-rows", question, answers) == "drop" else none


def _split_numbers(grid: Grid, longer: Mask) -> str:
    """Find two neighbouring cells that could be one number in each of the first longer rows."""
    at = np.flatnonzero(longer)[:50]
    columns = [grid.pick(n, at) for n in range(grid.sheet.width)]
    joined = [[f"{a},{b}" for a, b in zip(*pair, strict=True)] for pair in pairwise(columns)]
    for number in (r"-?\d{1,3},\d{3}(\.\d+)?", r"-?\d+,\d+"):
        for texts in reversed(joined):
            if texts and all(re.fullmatch(number, text) for text in texts):
                return texts[0]
    return ""
