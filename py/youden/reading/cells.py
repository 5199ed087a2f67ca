"""What one cell of a table is: missing, a number or a label."""

import re
import unicodedata

from youden.reading.numbers import plain

Cell = str | float

# As people type them, and as R, pandas, SAS, SQL and Excel in several languages write them.
_MISSING = {"", "na", "n/a", "n.a.", ".", "nan", "null", "<na>", "#n/a", "#n/d", "#nv", "#n/b"}
_NUMBER = re.compile(r"[<>≤≥]?=? ?[+-]?[\d.,' ]*\d[.,]?([eE][+-]?\d+)? ?%?")
_WHOLE = re.compile(r"(-?\d+)[.,]0+")


def text(cell: Cell) -> str:
    """As the user would recognise it."""
    return " ".join(cell.split()) if isinstance(cell, str) else f"{cell:.15g}"


def key(cell: Cell) -> str:
    """Equal for cells that mean the same: "Yes", "yes " and "YES"; 1, "1" and "1.0"."""
    folded = unicodedata.normalize("NFKC", plain(text(cell))).casefold()
    whole = _WHOLE.fullmatch(folded)
    return whole[1] if whole else folded


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and plain(cell).casefold() in _MISSING


def is_number(cell: Cell) -> bool:
    """Loosely: enough to tell data from headings."""
    return not isinstance(cell, str) or (len(cell) < 60 and bool(_NUMBER.fullmatch(plain(cell))))
