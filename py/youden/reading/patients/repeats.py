"""Finds several rows for one patient, which would count as so many independent patients."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from youden.cohort.curve import Floats, Mask, Positions
from youden.language import t
from youden.reading import cells, vocabulary
from youden.reading.cells import Cell
from youden.reading.doubts import DoubtLog
from youden.reading.numbers import quoted
from youden.reading.patients.grid import BETWEEN, Grid, Piece
from youden.reading.patients.label_column import LabelColumn
from youden.reading.patients.markers.column import MarkerColumn
from youden.steps import Steps


class Repeats(NamedTuple):
    """For each row, the position of the row that stands for its patient."""

    owner: Positions

    @property
    def further(self) -> Mask:
        return np.not_equal(self.owner, np.arange(len(self.owner)))

    def first_results(
        self, markers: list[MarkerColumn], labelled: list[LabelColumn]
    ) -> tuple[list[MarkerColumn], list[LabelColumn]]:
        """Give the columns, with each patient's first result in the row that stands for them."""
        return (
            [m._replace(values=m.values[self._first(~np.isnan(m.values))]) for m in markers],
            [c.with_codes(c.codes[self._first(c.codes >= 0)]) for c in labelled],
        )

    def _first(self, present: Mask) -> Positions:
        """Find each patient's first row with a value, or else the row that stands for them."""
        source, rows = np.full(len(self.owner), len(self.owner)), np.flatnonzero(present)
        np.minimum.at(source, self.owner[rows], rows)
        return np.where(source < len(source), source, np.arange(len(source)))


def identifier_column(grid: Grid, used: set[int]) -> int | None:
    """Find the column that is likeliest to name the patient."""
    words = {n: cells.words(text) for n, text in enumerate(grid.sheet.headings) if n not in used}
    named = [n for n in words if vocabulary.IDENTIFIER.fullmatch(words[n])]
    sure = [n for n in named if not vocabulary.LOOSE_IDENTIFIER.fullmatch(words[n])]
    return next(iter(sure + named), None)


def find_repeats(
    grid: Grid, column: int, status: Floats, without_status: Mask, doubt_log: DoubtLog
) -> Steps[Repeats | None]:
    """Find the rows that share a patient, and ask what to do.

    None where each row is a patient. Rows `without_status` have results, but a blank for it. One
    identifier with both statuses is two patients: pairs and groups are often numbered so.
    """
    shared = yield from _same_hash(grid, column, ~np.isnan(status) | without_status)
    owner = np.arange(len(grid))
    firsts: dict[tuple[str, float], int] = {}
    names = [cells.text(cell).lower() for cell in grid.pick(column, shared)]
    absent = {
        name for name in set(names) if len(name) < 9 and (cells.is_missing(name) or name == "-")
    }
    rows = [
        row
        for row in zip(shared.tolist(), names, status[shared].tolist(), strict=True)
        if row[1] not in absent
    ]
    for done, (at, name, group) in enumerate(rows):
        if not without_status[at]:
            owner[at] = firsts.setdefault((name, group), at)
        if done % 10_000 == 0:
            yield done / len(rows)
    repeated = owner != np.arange(len(grid))
    for at, name, _ in rows:
        if without_status[at] and ((name, 0) in firsts) != ((name, 1) in firsts):
            owner[at] = firsts.get((name, 0), firsts.get((name, 1), at))
    spread = (owner != np.arange(len(grid))) & without_status
    if not (repeated | spread).any():
        return None
    at = int((repeated if repeated.any() else spread).argmax())
    first, second = sorted(grid.row_numbers[[at, owner[at]]].tolist())
    name = quoted(grid.sheet.columns[column])
    if repeated.any():
        question = t(
            "Rows {first} and {second} have the same {name} (repeated rows in all: {n}). "
            "A patient who counts more than once makes the results look surer than they are.",
            first=first,
            second=second,
            name=name,
            n=int((repeated | spread).sum()),
        )
    else:
        question = t(
            "Rows {first} and {second} have the same {name}, with the status in one and a result "
            "in the other, as in an export with a row for each visit or form.",
            first=first,
            second=second,
            name=name,
        )
    answers = {
        "first": t("Use each patient's first result"),
        "keep": t("Each row is a different patient"),
    }
    return Repeats(owner) if doubt_log.ask("repeats", question, answers) == "first" else None


def _same_hash(grid: Grid, column: int, counted: Mask) -> Steps[Positions]:
    """Find the counted rows whose identifier may be another's too: they have the same hash."""
    parts = []
    for done, piece in enumerate(grid.columns[column]):
        parts.append(np.fromiter(map(hash, _folded(piece)), np.intp))
        yield done / len(grid.columns[column])
    at = np.flatnonzero(counted)
    hashes = np.concatenate(parts)[at]
    order = np.argsort(hashes)
    same = np.flatnonzero(hashes[order][1:] == hashes[order][:-1])
    twice = np.zeros(len(at), bool)
    twice[order[same]] = twice[order[same + 1]] = True
    return at[twice]


def _folded(piece: Piece) -> Iterable[Cell]:
    """Give the cells, without regard to letter case or the spaces around them."""
    if isinstance(piece, str):
        return map(str.strip, piece.lower().split(BETWEEN))
    return (cell.strip().lower() if isinstance(cell, str) else cell for cell in piece)
