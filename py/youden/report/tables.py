"""Fitting a table to the page. Word needs its columns' widths, and HTML then takes the same."""

import re
from itertools import accumulate
from typing import NamedTuple

from youden.report.drawing import WIDTH
from youden.report.text import text_width

_SIZE, _PADDING = 11.34, 8  # In pixels. Tables are set in type of 8.5 points.
_LONGEST_WORD = WIDTH / 5
# A figure with its interval or share: "0.86 (0.81 to 0.90)".
_WITH_BRACKETS = re.compile(r"([^\s(]*[\d∞]%?) (\([^()]*\))")
# A heading with its interval: "AUC (95% CI)".
_HEADING = re.compile(r"(.+) (\([^()]*%[^()]*\))")


class Fitted(NamedTuple):
    columns: list[str]
    rows: list[list[str]]
    widths: list[float]


def fitted(columns: list[str], rows: list[list[str]]) -> list[Fitted]:
    """Fit a table to the page, in as many parts as it takes to break no number.

    Names wrap first. Then every interval goes beneath its figure. Then the later columns go on in
    another part, which repeats the first.
    """
    if sum(_needs(columns, rows)[0]) > WIDTH:
        broken = [[row[0], *(_broken(_WITH_BRACKETS, cell) for cell in row[1:])] for row in rows]
        least = _needs(columns, broken)[0]
        cut = max(2, sum(total <= WIDTH for total in accumulate(least)))
        if cut >= len(columns):
            return [_shared_out(columns, broken)]
        first, rest = (
            [[x[0], *x[a:b]] for x in [columns, *rows]] for a, b in ((1, cut), (cut, None))
        )
        return fitted(first[0], first[1:]) + fitted(rest[0], rest[1:])
    return [_shared_out(columns, rows)]


def _shared_out(columns: list[str], rows: list[list[str]]) -> Fitted:
    least, wanted = _needs(columns, rows)
    for most in range(WIDTH, -1, -2):
        widths = [max(low, min(high, most)) for low, high in zip(least, wanted, strict=True)]
        if sum(widths) <= WIDTH:
            break
    spare, total = max(0, WIDTH - sum(widths)) / len(widths), max(WIDTH, sum(widths))
    headings = [
        _broken(_HEADING, x) if _width(x, bold=True) > width + spare else x
        for x, width in zip(columns, widths, strict=True)
    ]
    return Fitted(headings, rows, [round((x + spare) / total, 4) for x in widths])


def _needs(columns: list[str], rows: list[list[str]]) -> tuple[list[float], list[float]]:
    """Find each column's least width, and that at which none of its cells would wrap."""
    least, wanted = [], []
    for heading, *cells in zip(columns, *(row for row in rows if len(row) > 1), strict=True):
        words = [min(_LONGEST_WORD, _width(x, bold=True)) for x in heading.split()]
        longest = max([_width(_broken(_HEADING, heading), bold=True), *map(_width, cells)])
        for line in (line for cell in cells for line in cell.split("\n")):
            if _is_figures(line):
                words.append(_width(line))
            else:
                words += [min(_LONGEST_WORD, _width(x)) for x in line.split()]
                words.append(min(_width(line), _width(line) / 2 + 20, _LONGEST_WORD))
        least.append(max([_PADDING, *words]))
        wanted.append(max(least[-1], longest))
    return least, wanted


def _is_figures(line: str) -> bool:
    """Tell whether a line is numbers, with at most a short word. Those must not wrap."""
    return len(line) < 36 and not re.search(r"[^\W\d]{3}", line)


def _broken(pattern: re.Pattern[str], text: str) -> str:
    parts = pattern.fullmatch(text)
    return "\n".join(parts.groups()) if parts else text


def _width(text: str, bold: bool = False) -> float:
    return text_width(text, _SIZE, bold) + _PADDING
