"""A column of labels: diagnoses, yes/no results or groups."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from youden.cohort.curve import Mask, Positions
from youden.cohort.rows import INDETERMINATE, MISSING, NEGATIVE, POSITIVE
from youden.errors import InputError
from youden.language import t
from youden.reading import cells, vocabulary
from youden.reading.cells import Cell
from youden.reading.doubts import DoubtLog
from youden.reading.files.book import UNCALCULATED, uncalculated
from youden.reading.numbers import quoted
from youden.reading.patients import missing_codes
from youden.reading.patients.grid import Grid
from youden.steps import Steps, cached_steps

MAX_LABELS = 200
_COLUMNS_KEPT = 8
Codes = NDArray[np.int16]


class Label(NamedTuple):
    text: str
    rows: int


class LabelColumn(NamedTuple):
    """A column's labels, and which of them each row has.

    `codes` holds each row's place in `labels`, or −1 where it is missing.
    """

    name: str
    labels: list[Label]
    codes: Codes

    def code_of(self, label: str) -> int:
        keys = [cells.key(text) for text, _ in self.labels]
        if cells.key(label) not in keys:
            raise InputError(
                t(
                    "Column {name} has no label {label}. Its labels are {labels}.",
                    name=quoted(self.name),
                    label=quoted(label),
                    labels=self.described(),
                )
            )
        return keys.index(cells.key(label))

    def described(self) -> str:
        counted = (t("{label} ({n})", label=quoted(text), n=n) for text, n in self.labels[:20])
        return ", ".join(counted) + ", …" * (len(self.labels) > 20) or "–"

    def having(self, chosen: Sequence[bool]) -> Mask:
        """Mark the rows whose label is chosen."""
        return (
            np.array([*chosen, False])[self.codes]
            if any(chosen)
            else np.zeros(len(self.codes), bool)
        )

    def with_codes(self, codes: Codes) -> "LabelColumn":
        """Give the column with other rows, and without the labels that none of them has."""
        tally = np.bincount(codes + 1, minlength=len(self.labels) + 1)[1:]
        labels = [Label(text, n) for (text, _), n in zip(self.labels, tally.tolist(), strict=True)]
        if not tally.all():
            codes = np.append(np.cumsum(tally > 0) - 1, -1).astype(np.int16)[codes]
        return LabelColumn(self.name, [label for label in labels if label.rows], codes)

    def without(self, rows: Mask) -> "LabelColumn":
        """Make these rows missing."""
        return self.with_codes(np.where(rows, np.int16(-1), self.codes)) if rows.any() else self

    def without_missing(
        self, declared: Collection[str], named: Collection[str] = ()
    ) -> "LabelColumn":
        """Make the rows missing whose label means that.

        `declared` and `named` are keys. A label that the user has `named` is never missing. Nor is
        a declared code, if it is one of only two labels: 0 may be both a marker's code for missing
        and the label of the healthy. "?" is a result, which may be called indeterminate.
        """
        keys = [cells.key(text) for text, _ in self.labels]
        gone = [cells.is_missing(key) and "?" not in key and key not in named for key in keys]
        coded = [key in declared and key not in named for key in keys]
        if sum(not (a or b) for a, b in zip(gone, coded, strict=True)) >= 2:
            gone = [a or b for a, b in zip(gone, coded, strict=True)]
        return self.without(self.having(gone))


def read_labels(grid: Grid, column: int) -> Steps[LabelColumn]:
    """Read every entry as a label, the blank one too, in the rows that are data."""
    return cached_steps(grid.labelled, column, _COLUMNS_KEPT, lambda: _read_labels(grid, column))


def _read_labels(grid: Grid, column: int) -> Steps[LabelColumn]:
    coder, parts = _Coder(grid.sheet.columns[column]), []
    for done, piece in enumerate(grid.cells(column)):
        parts.append(np.fromiter(map(coder.__getitem__, piece), np.int16, len(piece)))
        yield done / len(grid.columns[column])
    codes = np.concatenate(parts)
    if UNCALCULATED in coder:
        raise uncalculated(int(grid.row_numbers[(codes == coder[UNCALCULATED]).argmax()]))
    codes[grid.not_data] = -1
    return LabelColumn(coder.name, [Label(text, 0) for text in coder.texts], codes).with_codes(
        codes
    )


def without_codes(
    column: LabelColumn, rows: Positions, kept: Mask, doubt_log: DoubtLog
) -> LabelColumn:
    """Take out the missing labels, and ask about one such as 999 in the rows that are `kept`."""
    found = column.without(~kept).without_missing(())
    places = {
        code: n
        for n, (text, _) in enumerate(found.labels)
        for code in missing_codes.as_numbers({cells.key(text)})
    }
    levels = sorted(places) if len(found.labels) > 2 else []
    codes = missing_codes.confirmed_codes(
        column.name,
        np.array(levels),
        np.array([found.labels[places[level]].rows for level in levels], np.intp),
        lambda code: cells.in_row(code, int(rows[(found.codes == places[code]).argmax()])),
        doubt_log,
    )
    keys = {cells.key(found.labels[places[code]].text) for code in codes}
    return column.without_missing(missing_codes.declared(doubt_log, column.name) | keys)


def results_of(
    column: LabelColumn, positive: Sequence[str], negative: Sequence[str]
) -> NDArray[np.int8]:
    """Code a yes/no test's results.

    A label that is neither `positive` nor `negative` is indeterminate.

    With no `negative`, the one other label is taken, unless it reads as something else.
    """
    keys = [cells.key(text) for text, _ in column.labels]
    yes, no = set(map(cells.key, positive)), set(map(cells.key, negative))
    if yes & no:
        raise InputError(t("A label cannot mean both positive and negative."))
    if not negative:
        no = {key for key in keys if key not in yes and vocabulary.proposal(key) != "indeterminate"}
        alone = {"negative"} if yes.isdisjoint(keys) else {"negative", "positive", None}
        if len(no) > 1 or not set(map(vocabulary.proposal, no)) <= alone:
            raise InputError(
                t(
                    "Column {name} has the labels {labels}. Say which are positive and which "
                    "negative; any other is indeterminate.",
                    name=quoted(column.name),
                    labels=column.described(),
                ),
                "negative",
            )
    meanings = [
        POSITIVE if key in yes else NEGATIVE if key in no else INDETERMINATE for key in keys
    ]
    return np.array([*meanings, MISSING], np.int8)[column.codes]


def check_labels(columns: Sequence[LabelColumn], labels: Sequence[str]) -> None:
    """Refuse a label that none of the columns has."""
    keys = {cells.key(text) for column in columns for text, _ in column.labels}
    for label in labels:
        if columns and cells.key(label) not in keys:
            columns[0].code_of(label)


class _Coder(dict[Cell, int]):
    """Each cell's code, worked out once for each way that it is written."""

    def __init__(self, name: str) -> None:
        self.name, self.texts = name, list[str]()
        self._by_key: dict[str, int] = {}

    def __missing__(self, cell: Cell) -> int:
        key = cells.key(cell)
        if key not in self._by_key:
            if len(self.texts) == MAX_LABELS:
                raise InputError(
                    t(
                        "Column {name} has over {most} different entries, too many for labels.",
                        name=quoted(self.name),
                        most=MAX_LABELS,
                    )
                )
            self._by_key[key] = len(self.texts)
            self.texts.append(cells.text(cell))
        self[cell] = self._by_key[key]
        return self[cell]
