"""Finds the rows of counts that only add up other rows, in lists and in tables of patients."""

from collections.abc import Sequence
from operator import add, sub

from youden.language import t
from youden.reading.doubts import DoubtLog
from youden.reading.numbers import quoted

Counts = Sequence[int]


def sums_in(rows: Sequence[Counts]) -> dict[int, range]:
    """Find each row that is the sum of two or more rows next to it, and the span of those rows.

    A total may stand under its rows or over them, and passes over the subtotals in its span.

    >>> sums_in([(1, 2), (3, 4), (4, 6), (5, 1), (2, 2), (7, 3), (11, 9)])
    {2: range(0, 2), 5: range(3, 5), 6: range(0, 5)}
    >>> sums_in([(4, 6), (1, 2), (3, 4)])
    {0: range(1, 3)}
    """
    found: dict[int, range] = {}
    for step in (1, -1, 1):  # A total at the foot may cover subtotals that head their rows.
        order = [n for n in range(len(rows))[::step] if n not in found and any(rows[n])]
        found |= _sums_of_earlier(rows, order)
    return dict(sorted(found.items()))


def is_total(row: int, name: str, doubt_log: DoubtLog, *, named: bool, adds_up: bool) -> bool:
    """Say whether to leave out a row. Where its name and its counts disagree, the user is asked."""
    if named == adds_up:
        return named
    where: dict[str, str | int] = {"row": row, "name": quoted(name)}
    question = (
        t("Row {row} is called {name}, but is not the sum of other rows. What is it?", **where)
        if named
        else t("Row {row}, {name}, is the sum of the rows next to it. What is it?", **where)
    )
    answers = {"drop": t("A total: leave it out"), "keep": t("A row like the others")}
    return doubt_log.ask("summary-rows", question, answers, subject=name) == "drop"


def _sums_of_earlier(rows: Sequence[Counts], order: list[int]) -> dict[int, range]:
    """Find rows that sum a run above them, which is the difference of two running sums."""
    found, parts = {}, list[int]()
    running = (0,) * len(rows[0]) if rows else ()
    starts = {running: 0}
    for n in order:
        run = parts[starts.get(tuple(map(sub, running, rows[n])), len(parts)) :]
        if len(run) > 1:
            found[n] = range(min(run), max(run) + 1)
        else:
            parts.append(n)
            running = tuple(map(add, running, rows[n]))
            starts[running] = len(parts)
    return found
