"""What the arrangement of a list's rows says: subheadings, a study's further rows, and totals."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise, takewhile

from youden.reading import cells, vocabulary
from youden.reading.cells import Cell
from youden.reading.doubts import DoubtLog
from youden.reading.files.book import NumberedRow
from youden.reading.lists.columns import ListColumns
from youden.reading.totals import is_total, sums_in

_YEAR = re.compile(r"(19|20)\d\d")


def subheadings(rows: Sequence[NumberedRow]) -> dict[int, str]:
    """Give the rows that head a group of others, by number, with their labels.

    A study whose counts are missing looks the same. So a list has subheadings only if it starts
    with one, and a label with a year in it is one only if the first has a year too.
    """
    labels = {number: label for number, row in rows if (label := _only_text(row))}
    if not rows or rows[0][0] not in labels:
        return {}
    dated = bool(_YEAR.search(labels[rows[0][0]]))
    found = {
        number: labels[number]
        for (number, _), (below, _) in pairwise(rows)
        if number in labels and below not in labels and (dated or not _YEAR.search(labels[number]))
    }
    return found if len(found) > 1 or not dated else {}


def fill_down_studies(layout: ListColumns, rows: dict[int, list[Cell]]) -> None:
    """Fill in a blank study and year from the row above, where another cell says what the row is.

    A review's table often names a study only on the first of its rows.
    """
    own = [n for n in (layout.study, layout.year) if n is not None]
    for above, row in pairwise(rows.values()):
        filled = {n for n in layout.details.values() if cells.text(row[n])}
        if filled and filled.isdisjoint(own) and not _called_total(layout, row):
            for n in own:
                row[n] = above[n]


def total_rows(
    layout: ListColumns,
    rows: Sequence[tuple[int, str, Sequence[int], list[Cell]]],
    doubt_log: DoubtLog,
    *,
    whole: bool,
) -> Iterator[int]:
    """Give the numbers of those to leave out, of rows given as number, name, counts and cells.

    Unless the list is `whole`, a bad row is missing from every sum, so a total's name is trusted.
    """
    counts = [row[2] for row in rows]
    sums = set(sums_in(counts))
    if layout.test is not None:  # Each test may have its own total, with their rows in turns.
        tests = defaultdict(list)
        for n, (*_, row) in enumerate(rows):
            tests[cells.key(row[layout.test])].append(n)
        sums |= {own[n] for own in tests.values() for n in sums_in([counts[n] for n in own])}
    called = [_called_total(layout, row) for *_, row in rows]
    for n, (number, name, _, row) in enumerate(rows):
        named, adds_up = called[n], n in sums
        if named and layout.studies and layout.study is not None and _is_total(row[layout.study]):
            adds_up = adds_up or (n > 0 and counts[n] == counts[n - 1])
        elif named and not adds_up:
            # Total beside Free is a test: it is no larger than the rows that it would sum.
            others = range(n - 1, -1, -1) if n else range(1, len(rows))
            section = takewhile(lambda k: not called[k], dropwhile(called.__getitem__, others))
            sizes = [sum(counts[k]) for k in section]
            named = len(sizes) > 1 and sum(counts[n]) > max(sizes)
        named, adds_up = named or (adds_up and not name), adds_up or (named and not whole)
        if is_total(number, name, doubt_log, named=named, adds_up=adds_up):
            yield number


def _only_text(row: list[Cell]) -> str:
    """Give a row's one text, which a workbook repeats across merged cells."""
    texts = {cells.text(cell) for cell in row} - {""}
    text = texts.pop() if len(texts) == 1 else ""
    plain = any(map(str.isalpha, text)) and len(re.findall(r"\d+", text)) < 4
    return text.rstrip(":") if plain else ""


def _is_total(cell: Cell) -> bool:
    return vocabulary.statistic(cell) == "total"


def _called_total(layout: ListColumns, row: list[Cell]) -> bool:
    return any(_is_total(row[n]) for n in layout.naming)
