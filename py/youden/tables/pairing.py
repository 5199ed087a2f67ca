"""Two tests on the same patients: their overlap in one group, and how well they agree."""

from typing import NamedTuple

from youden import checks
from youden.errors import InputError
from youden.language import t
from youden.numerics.score import Group
from youden.tables.table import Table


class Agreement(NamedTuple):
    """Gwet's AC1, Holley and Guilford's G, and Cohen's kappa (undefined if no result varies)."""

    ac1: float
    g: float
    kappa: float | None


class Cross(NamedTuple):
    """One group's patients, by which of the two tests called them positive."""

    both: float
    first: float
    second: float
    neither: float

    @classmethod
    def of(cls, counts: tuple[object, ...], *, diseased: bool) -> "Cross":
        """Make a checked cross-table: whole counts, and someone in it."""
        group = f"{'with' if diseased else 'without'} the disease"
        if len(counts) != 4:
            raise InputError(f"The patients {group} need four counts, not {len(counts)}.")
        cells = zip(counts, cls._fields, strict=True)
        cross = cls(*(checks.count(x, f"The count “{name}” {group}") for x, name in cells))
        if not sum(cross):
            raise InputError(
                t("There are no patients with the disease: all four counts are 0.")
                if diseased
                else t("There are no patients without the disease: all four counts are 0.")
            )
        return cross

    @classmethod
    def independent(cls, n: float, x: float, y: float) -> "Cross":
        """Cross `n` patients by two independent tests that are positive in shares `x` and `y`."""
        return cls(n * x * y, n * x * (1 - y), n * (1 - x) * y, n * (1 - x) * (1 - y))

    def gain(self, sign: int) -> Group:
        """Give the second test's share positive less the first's, or with sign −1 the reverse."""
        return Group((self.second, self.first, self.both + self.neither), (sign, -sign, 0))

    def agreement(self) -> Agreement:
        n = sum(self)
        x, y = self.both + self.first, self.both + self.second
        observed = (self.both + self.neither) / n
        gwet = (x + y) * (2 * n - x - y) / (2 * n * n)
        cohen_misses = x * (n - y) + y * (n - x)
        kappa = 1 - n * (self.first + self.second) / cohen_misses if cohen_misses else None
        return Agreement((observed - gwet) / (1 - gwet), 2 * observed - 1, kappa)


class Margins(NamedTuple):
    """A group of n, in which the first test calls x positive and the second y."""

    n: int
    x: int
    y: int

    @property
    def overlaps(self) -> range:
        """Every feasible number positive on both."""
        return range(max(0, self.x + self.y - self.n), min(self.x, self.y) + 1)

    def cross(self, both: int) -> Cross:
        return Cross(both, self.x - both, self.y - both, self.n - self.x - self.y + both)


class Pairing(NamedTuple):
    diseased: Cross
    healthy: Cross

    def tables(self) -> tuple[Table, Table]:
        """Give each test's ordinary table."""
        d, h = self
        return (
            Table(d.both + d.first, h.both + h.first, d.second + d.neither, h.second + h.neither),
            Table(d.both + d.second, h.both + h.second, d.first + d.neither, h.first + h.neither),
        )


def margins(first: Table, second: Table) -> tuple[Margins, Margins]:
    """Give the margins of the diseased and of the others. Refuse tables of different groups."""
    if (first.n1, first.n0) != (second.n1, second.n0):
        raise InputError(
            t(
                "These cannot be the same patients: one table has {diseased} with the disease "
                "and {healthy} without, the other {other_diseased} and {other_healthy}.",
                diseased=int(first.n1),
                healthy=int(first.n0),
                other_diseased=int(second.n1),
                other_healthy=int(second.n0),
            )
        )
    return (
        Margins(int(first.n1), int(first.a), int(second.a)),
        Margins(int(first.n0), int(first.b), int(second.b)),
    )


def extremes(first: Table, second: Table) -> list[Pairing]:
    """Give the least overlap in both groups and the most, whose p-values bound all others'."""
    diseased, healthy = margins(first, second)
    return [
        Pairing(diseased.cross(diseased.overlaps[end]), healthy.cross(healthy.overlaps[end]))
        for end in (0, -1)
    ]
