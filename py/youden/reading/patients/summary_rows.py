"""Finds the rows that a spreadsheet's user adds to sum up others: Mean, Total, Min and the like."""

import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

import numpy as np

from youden.cohort.curve import Floats, Mask, Positions, sort_in_place
from youden.language import t, tn
from youden.reading import cells, vocabulary
from youden.reading.doubts import DoubtLog
from youden.reading.numbers import quoted
from youden.reading.patients.grid import BETWEEN, Grid, Piece, size, unpacked
from youden.reading.patients.number_cells import NumberCells, distinct
from youden.reading.totals import is_total, sums_in
from youden.reading.vocabulary import Statistic
from youden.steps import Steps

# How each word for a summary starts, to pass quickly over the cells that are none.
_SUMMARY = re.compile(
    r"\0( *+(?=[tgsmapncdo][^\0\d]|n)"
    r"(?:to[td]|g[rle]|s[odet]|sum|sub ?t|m|av|all|ov|p[ro]|n\b|co[um]|d[pe])"
    r"[^\0\d(]{0,24}+(?:\([^\0]*)?)(?=\0)",
    re.IGNORECASE,
)
_MOST_OF_A_WORD = 12
# These are also names, places and results, so they need more to go by.
_ORDINARY = re.compile("max|min|n|count|sd|sem|dp|media|average|soma|suma|ge(ne)?ral|global|comb.*")


def summary_words(grid: Grid, columns: Sequence[int]) -> Steps[dict[int, str]]:
    """Find the rows that are called "Mean", "Total" or the like in one of the columns.

    A word that many rows have is a label, such as a total gastrectomy.
    """
    found: dict[int, str] = {}
    is_summary = cache(vocabulary.statistic)
    for column in dict.fromkeys(columns):
        places: dict[str, list[int]] = defaultdict(list)
        start = 0
        for piece in grid.columns[column]:
            text = _texts(piece)
            for word in filter(is_summary, set(_SUMMARY.findall(BETWEEN + text + BETWEEN))):
                if len(places[word]) <= _MOST_OF_A_WORD:
                    places[word] += (start + n for n, c in enumerate(unpacked(piece)) if c == word)
            start += size(piece)
            yield start / len(grid)
        rare = (word for word, rows in places.items() if len(rows) <= _MOST_OF_A_WORD)
        found = {at: cells.text(word) for word in rare for at in places[word]} | found
    return dict(sorted(found.items()))


def sure_summaries(words: dict[int, str], rows: int) -> list[int]:
    """List the rows, of so many, whose words need no arithmetic to bear them out."""
    times = Counter(map(cells.words, words.values()))
    at_foot = {cells.words(words[at]) for at in takewhile(words.__contains__, range(rows)[::-1])}
    plain = (
        not all(map(_ORDINARY.fullmatch, times))
        or {"min", "max"} <= at_foot
        or any(times[word] == 1 for word in at_foot & {"media", "average", "soma", "suma"})
    )
    return [at for at, word in words.items() if plain and times[cells.words(word)] <= 3]


def _texts(piece: Piece) -> str:
    """Join a piece's texts; or none, where it has no letters."""
    if isinstance(piece, str):
        return piece if piece.isupper() or piece.upper() != piece else ""
    distinct = () if isinstance(piece, array) else set(piece)
    return BETWEEN.join(cell for cell in distinct if isinstance(cell, str))


def summary_rows(
    grid: Grid,
    words: dict[int, str],
    groups: Floats,
    columns: Sequence[NumberCells],
    doubt_log: DoubtLog,
) -> Mask:
    """Mark the summaries to leave out, among the rows that would count in one of `groups`."""
    others = ~np.isnan(groups)
    words = {at: word for at, word in words.items() if others[at]}
    others[list(words)] = False
    times = Counter((cells.key(word), groups[at]) for at, word in words.items())
    means = _means(words, others, groups, columns[:3])
    # A group has one summary of each kind, or as many as it has means. Other words are labels.
    most = max((times[cells.key(words[at]), groups[at]] for at in means), default=1)
    labels = {key for (key, _), n in times.items() if n > most}
    if words and not means and not _in_blocks(groups[others]):
        # Among mixed groups, summaries stand at the foot: a Max further up is someone's name.
        last = np.flatnonzero(others)[-1]
        above = (word for at, word in words.items() if at < last)
        labels |= {cells.key(word) for word in above if _ORDINARY.fullmatch(cells.words(word))}
    rare = {at: word for at, word in words.items() if cells.key(word) not in labels}
    others[[at for at in words if at not in rare]] = True
    agreed = [
        at
        for at, word in rare.items()
        if any(
            _sums_up(column.values, at, others, groups, vocabulary.statistic(word))
            for column in columns[:3]
        )
    ]
    # "Total" is also a kind of operation.
    plain = [
        at
        for at in sure_summaries(words, len(grid))
        if at in rare
        and (vocabulary.statistic(rare[at]) != "total" or (not columns and at == len(grid) - 1))
    ]
    odd = np.zeros(len(grid), bool)
    if agreed or plain or means:
        odd[list(rare)] = True
        first = min(agreed or plain or means)
        question = tn(
            "Row {row} is called {word}. Is it a patient, or a summary of other rows?",
            "{n} rows have names like {word} in row {row}. "
            "Are they patients, or summaries of other rows?",
            len(rare),
            row=int(grid.row_numbers[first]),
            word=quoted(rare[first]),
        )
        answers = {"drop": t("Summaries: leave them out"), "keep": t("Patients")}
        odd &= doubt_log.ask("summary-rows", question, answers) == "drop"
    if (last_row := _unnamed_total(others, columns[:3])) is not None:
        name, number = cells.text(columns[0].values[last_row]), int(grid.row_numbers[last_row])
        odd[last_row] = is_total(number, name, doubt_log, named=False, adds_up=True)
    return odd


def total_rows(
    grid: Grid, counts: list[Positions], words: dict[int, str], doubt_log: DoubtLog
) -> Mask:
    """Find the rows to leave out of a table with a column of `counts` for each group.

    Small counts often add up by chance, so a row with no such name must be the sum of all others.
    """
    rows = list(zip(*(column.tolist() for column in counts), strict=True))
    filled = [at for at, row in enumerate(rows) if any(row)]
    sums, found = sums_in(rows), np.zeros(len(grid), bool)
    for at in filled:
        named = at in words and vocabulary.statistic(words[at]) == "total"
        whole = at in sums and all(n == at or n in sums[at] for n in filled[:2] + filled[-2:])
        if named or whole:
            name = words.get(at) or cells.text(grid.pick(0, np.array([at]))[0])
            number = int(grid.row_numbers[at])
            found[at] = is_total(number, name, doubt_log, named=named, adds_up=at in sums)
    return found


def _unnamed_total(others: Mask, columns: Sequence[NumberCells]) -> int | None:
    """Find a last row that has no name, but holds the sum of several values in every column."""
    at = len(others) - 1 - int(others[::-1].argmax())

    def is_sum(values: Floats) -> bool:
        above = values[:at][others[:at] & (values[:at] > 0)]
        return math.isclose(above.sum(), values[at]) and len(distinct(above)[0]) > 3

    return at if columns and all(is_sum(column.values) for column in columns) else None


def _means(
    words: dict[int, str], others: Mask, groups: Floats, columns: Sequence[NumberCells]
) -> list[int]:
    """List the rows called Mean.

    "Média" is also "medium", so each must be that of the run above it.
    """

    def of_its_run(at: int) -> bool:
        run = others.copy()
        run[at:] = run[: max((n for n in words if n < at), default=0)] = False
        return any(_sums_up(column.values, at, run, groups, "mean") for column in columns)

    named = [at for at, word in words.items() if vocabulary.statistic(word) == "mean"]
    sure = [at for at in named if not _ORDINARY.fullmatch(cells.words(words[at]))]
    return sure or (named if all(map(of_its_run, named)) else [])


def _in_blocks(groups: Floats) -> bool:
    """Say whether all of one group come before the other."""
    return bool(np.count_nonzero(np.diff(groups)) <= 1)


def _sums_up(values: Floats, at: int, others: Mask, groups: Floats, name: Statistic | None) -> bool:
    """Say whether a row's value is that statistic of the table, or of its group's block above."""
    own = others & (groups == groups[at])
    scopes = [] if others[at:].any() else [others, own]
    if (
        _in_blocks(groups[others])
        and not own[at:].any()
        and (own == others)[own.argmax() : at].all()
    ):
        scopes.append(own)
    for rows in scopes:
        x = sort_in_place(values[rows & ~np.isnan(values)])
        if len(x) > 1 and name:
            figures = {
                "total": x.sum(),
                "mean": x.mean(),
                "median": (x[len(x) // 2] + x[(len(x) - 1) // 2]) / 2,
                "min": x[0],
                "max": x[-1],
                "count": len(x),
                "spread": x.std(ddof=1),
            }
            places = len(cells.text(values[at]).partition(".")[2])
            if abs(figures[name] - values[at]) <= 0.5001 * 10**-places:
                return True
    return False
