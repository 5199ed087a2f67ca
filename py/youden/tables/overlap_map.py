"""Which of the feasible overlaps of two tests would show a difference in J?"""

from bisect import bisect_left
from typing import NamedTuple

from youden.steps import Steps
from youden.tables.chance import against_chance
from youden.tables.comparison import Difference, PairVerdict, decide
from youden.tables.pairing import Pairing, margins
from youden.tables.table import Table

MAX_STRIPS = 60


class Strip(NamedTuple):
    """The least significant overlap among the healthy, at this one among the diseased.

    `significant_from` is one past the most that is feasible where none is.
    """

    diseased: int
    significant_from: int


def overlap_map(first: Table, second: Table, level: float) -> Steps[list[Strip]]:
    """Map the significant overlaps by bisection, since p falls as either overlap grows."""
    diseased, healthy = margins(first, second)
    across, up = diseased.overlaps, healthy.overlaps
    count = min(len(across), MAX_STRIPS)
    strips: list[Strip] = []
    edge = len(up)
    for n in range(count):
        both = across[n * (len(across) - 1) // max(1, count - 1)]

        def significant(others: int, both: int = both) -> bool:
            return (
                Difference.paired(Pairing(diseased.cross(both), healthy.cross(others))).p()
                < 1 - level
            )

        if edge and significant(up[edge - 1]):
            edge = bisect_left(up, True, hi=edge - 1, key=significant)
        strips.append(Strip(both, up.start + edge))
        yield n / count
    return strips


def map_verdicts(first: Table, second: Table, level: float) -> tuple[PairVerdict, PairVerdict]:
    """Give the verdict at an overlap where the difference is significant, and where it is not."""
    passed = against_chance(first).beats_chance, against_chance(second).beats_chance
    significant, otherwise = (decide(second.j - first.j, (p, p), passed, level) for p in (0, 1))
    return significant, otherwise
