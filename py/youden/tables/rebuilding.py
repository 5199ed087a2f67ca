"""A study's 2×2 table, from whichever of its rates and totals a paper printed.

Each figure is one linear equation in the four cells, so any four independent ones fix the table.
"""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from youden.tables.table import Table

# The cells that each figure counts and, for a rate, the cells that it is a share of.
# Counts come first: they are exact, and a printed rate is rounded.
FIGURES = {
    "total": ("abcd", ""),
    "n1": ("ac", ""),
    "n0": ("bd", ""),
    "positives": ("ab", ""),
    "negatives": ("cd", ""),
    "sensitivity": ("a", "ac"),
    "specificity": ("d", "bd"),
    "prevalence": ("ac", "abcd"),
    "ppv": ("a", "ab"),
    "npv": ("d", "cd"),
}
# Rates with no special relation between them, to learn what a missing figure would add.
_ANY_TABLE = Table(61, 93, 8, 126)
_TINY = 1e-9


class Printed(NamedTuple):
    """A figure, and half of its last digit."""

    value: float
    rounding: float = 0.0


class Shortfall(NamedTuple):
    """How many more figures the table needs, and those of which each would help."""

    lacking: int
    helpful: list[str]


class Conflict(NamedTuple):
    """A figure that the others contradict, and what they make it; or neither, if no table fits."""

    figure: str | None = None
    implied: float | None = None


def rebuild(given: Mapping[str, Printed]) -> Table | Shortfall | Conflict:
    """Find a table of whole patients that rounds to every figure, or else the exact solution.

    >>> rebuild({"ppv": Printed(0.4, 0.005), "npv": Printed(0.94, 0.005),
    ...          "positives": Printed(154), "negatives": Printed(134)})
    Table(a=62, b=92, c=8, d=126)
    """
    values = {name: given[name].value for name in FIGURES if name in given}
    used, rows = _eliminated(values)
    if len(used) < 4:
        more = {name: {**values, name: figure(_ANY_TABLE, name) or 0} for name in FIGURES}
        helpful = [
            name
            for name in FIGURES
            if name not in given and len(_eliminated(more[name])[0]) > len(used)
        ]
        return Shortfall(4 - len(used), helpful)
    exact = _solution(rows)
    if whole := _whole_near(exact, given):
        return whole
    if min(exact) < -0.5 or min(exact.n1, exact.n0) < 0.5:
        return Conflict()
    shifted = [
        _eliminated({x: values[x] - given[x].rounding * (x == name) for x in used}) for name in used
    ]
    others = [_solution(rows) for names, rows in shifted if len(names) == 4]
    for name in values:
        implied = figure(exact, name)
        if implied is None:
            return Conflict()
        slack = sum(abs((figure(other, name) or 0) - implied) for other in others)
        if abs(implied - values[name]) > slack + given[name].rounding + 1e-6:
            return Conflict(name, implied)
    return Table(*(cell if cell > 1e-6 else 0.0 for cell in exact))


def figure(table: Table, name: str) -> float | None:
    part, whole = (sum(getattr(table, cell) for cell in cells) for cells in FIGURES[name])
    if not FIGURES[name][1]:
        return float(part)
    return part / whole if whole > 0 else None


def _eliminated(values: Mapping[str, float]) -> tuple[list[str], dict[int, list[float]]]:
    """Eliminate by Gauss and Jordan: give the figures that added something, and rows by pivot."""
    used: list[str] = []
    rows: dict[int, list[float]] = {}
    for name, value in values.items():
        part, whole = FIGURES[name]
        # Three rates fix the table's shape. A fourth could only add that it is empty.
        if whole and sum(bool(FIGURES[other][1]) for other in used) == 3:
            continue
        row = [(cell in part) - value * (cell in whole) for cell in "abcd"]
        row.append(0.0 if whole else value)
        for column, known in rows.items():
            row = _less(row, known, column)
        sizes = [abs(x) for x in row[:4]]
        pivot = sizes.index(max(sizes))
        if sizes[pivot] > _TINY:
            row = [x / row[pivot] for x in row]
            rows = {column: _less(known, row, pivot) for column, known in rows.items()}
            rows[pivot] = row
            used.append(name)
    return used, rows


def _less(row: Sequence[float], other: Sequence[float], column: int) -> list[float]:
    return [x - row[column] * y for x, y in zip(row, other, strict=True)]


def _solution(rows: Mapping[int, Sequence[float]]) -> Table:
    return Table(*(rows[column][4] for column in range(4)))


def _whole_near(exact: Table, given: Mapping[str, Printed]) -> Table | None:
    def fits(table: Table) -> bool:
        return min(table.n1, table.n0) > 0 and all(
            (x := figure(table, name)) is not None and abs(x - value) <= rounding + _TINY
            for name, (value, rounding) in given.items()
        )

    nearby = [[(n - x, n) for n in range(max(0, round(x) - 1), round(x) + 2)] for x in exact]
    tables = sorted(itertools.product(*nearby), key=lambda cells: sum(x * x for x, _ in cells))
    return next(filter(fits, (Table(*(n for _, n in cells)) for cells in tables)), None)
