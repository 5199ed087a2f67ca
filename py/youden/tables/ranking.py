"""Many comparisons at once, with Holm's adjustment over all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from youden.estimate import Estimate
from youden.steps import Steps
from youden.tables.chance import against_chance
from youden.tables.comparison import Case, Verdict, cases, decide, p_extremes, widest
from youden.tables.pairing import extremes
from youden.tables.table import Table


@dataclass(frozen=True)
class Entry:
    """A named test. Entries with the same `cohort` label were tried on the same patients."""

    name: str
    table: Table
    cohort: str = ""

    @cached_property
    def beats_chance(self) -> bool:
        return against_chance(self.table).beats_chance

    def shares_patients(self, other: "Entry") -> bool:
        return bool(self.cohort) and self.cohort.casefold() == other.cohort.casefold()


class Pair(NamedTuple):
    """Two entries. `Pair.of` refuses tables of one cohort that cannot be the same patients."""

    first: Entry
    second: Entry
    cases: list[Case]

    @classmethod
    def of(cls, first: Entry, second: Entry) -> "Pair":
        pairings = extremes(first.table, second.table) if first.shares_patients(second) else []
        return cls(first, second, cases(first.table, second.table, pairings))

    def difference(self, level: float) -> Estimate:
        return widest((case.j for case in self.cases), level)


class Judged(NamedTuple):
    """A pair's p-values, each the larger end of its range where the overlap is unknown."""

    p: float
    p_range: tuple[float, float] | None
    p_adjusted: float
    verdict: Verdict


def holm(ps: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down adjustment, in the order given."""
    adjusted, running = [0.0] * len(ps), 0.0
    for rank, position in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        running = max(running, min(1.0, (len(ps) - rank) * ps[position]))
        adjusted[position] = running
    return adjusted


def judge(pairs: Sequence[Pair], level: float) -> Steps[list[Judged]]:
    """Holm's p never falls when any p rises, so adjusting each end of the ranges bounds it."""
    ranges, passed = [], []
    for n, pair in enumerate(pairs):
        ranges.append(p_extremes(pair.cases))
        passed.append((pair.first.beats_chance, pair.second.beats_chance))
        yield n / len(pairs)
    least, most = (holm([ends[end] for ends in ranges]) for end in (0, 1))
    return [
        Judged(
            ranges[n][1],
            ranges[n] if first.shares_patients(second) else None,
            most[n],
            decide(second.table.j - first.table.j, (least[n], most[n]), passed[n], level),
        )
        for n, (first, second, _) in enumerate(pairs)
    ]
