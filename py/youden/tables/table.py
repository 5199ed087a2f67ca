"""A test's 2×2 table."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple

from youden import checks
from youden.errors import InputError
from youden.estimate import Estimate
from youden.language import later, t
from youden.numerics.score import Group, interval
from youden.tables.headings import count_columns

CELL_NAMES = {
    "a": later("True positives"),
    "b": later("False positives"),
    "c": later("False negatives"),
    "d": later("True negatives"),
}


class Table(NamedTuple):
    """True positives, false positives, false negatives and true negatives.

    Cells are whole, except in a table rebuilt from rounded percentages by `from_rates`.
    """

    a: float
    b: float
    c: float
    d: float

    @classmethod
    def of(cls, a: object, b: object, c: object, d: object) -> "Table":
        """Make a checked table: whole counts, and someone in each group."""
        cells = zip((a, b, c, d), CELL_NAMES.values(), strict=True)
        table = cls(*(checks.count(cell, name()) for cell, name in cells))
        if table.n1 == 0:
            raise InputError(
                t(
                    "There are no patients with the disease: "
                    "true positives and false negatives are both 0."
                )
            )
        if table.n0 == 0:
            raise InputError(
                t(
                    "There are no patients without the disease: "
                    "false positives and true negatives are both 0."
                )
            )
        return table

    @classmethod
    def from_rates(cls, sensitivity: float, specificity: float, n1: float, n0: float) -> "Table":
        """Make the table with exactly these rates. Rounding would change what was entered."""
        a, d = sensitivity * n1, specificity * n0
        return cls(a, n0 - d, n1 - a, d)

    @property
    def n1(self) -> float:
        """Patients with the disease."""
        return self.a + self.c

    @property
    def n0(self) -> float:
        """Patients without it."""
        return self.b + self.d

    @property
    def sensitivity(self) -> float:
        return self.a / self.n1

    @property
    def specificity(self) -> float:
        return self.d / self.n0

    @property
    def j(self) -> float:
        return self.a / self.n1 - self.b / self.n0

    def j_estimate(self, level: float) -> Estimate:
        """Give J with its score interval (Mee 1984)."""
        return interval(self.j_groups(), level)

    def less(self, optimism: tuple[float, float], least: float = 0) -> "Table":
        """Take so much off the sensitivity and the specificity, but keep `least` in each cell."""
        each = zip((self.a, self.d), optimism, (self.n1, self.n0), strict=True)
        a, d = (min(max(right - gain * n, least), n - least) for right, gain, n in each)
        return Table(a, self.n0 - d, self.n1 - a, d)

    def j_groups(self, sign: int = 1) -> list[Group]:
        """Give J, or −J, as the score engine takes it."""
        return [Group((self.a, self.c), (sign, 0)), Group((self.b, self.d), (-sign, 0))]


def four_counts(counts: object, name: str) -> tuple[object, ...]:
    """Take a program's a, b, c and d: by their own labels if those name them, else in order.

    >>> four_counts({"study": "Lee", "TP": 9, "FN": 1, "FP": 2, "TN": 8}, "The test")
    (9, 2, 1, 8)
    """
    if labels := labelled(counts):
        words = [" ".join(re.findall(r"[^\W_]+", label.casefold())) for label in labels]
        found, values = count_columns(words), list(labels.values())
        if all(len(places) == 1 for places in found):
            return tuple(values[n] for (n,) in found)
        if any(found):
            raise InputError(f"{name} needs one each of TP, FP, FN and TN: {', '.join(labels)}.")
    if not isinstance(counts, Iterable) or isinstance(counts, str | Mapping | Set):
        raise InputError(f"{name} needs four counts, in the order a, b, c, d.")
    cells = tuple(counts)
    if len(cells) != 4:
        raise InputError(f"{name} needs four counts, not {len(cells)}.")
    return cells


def labelled(row: Any) -> dict[str, object]:
    """Give the values of a named tuple, a dictionary or a row of a data frame, by their labels."""
    if hasattr(row, "_asdict"):
        row = row._asdict()
    return {str(label): x for label, x in row.items()} if hasattr(row, "items") else {}
