"""Probabilities as whole people, in counts that add up."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from youden.bedside.performance import Performance
from youden.tables.posttest import Bound, update

DRAWN_SIZES = (100, 1_000, 10_000, 100_000)
_LARGER_SIZES = tuple(10**power for power in range(6, 13))

# Those with the disease and those without it.
Split = tuple[float, float]


class Crowd(NamedTuple):
    """People with each result, by its key, as `counts` and as exact `shares` of `size`.

    In a `whole` crowd the results share `size` such patients between them. Otherwise it is not
    known how often each result occurs, and each stands for `size` patients who have it.
    """

    size: int
    whole: bool
    shares: dict[str, Split]
    counts: dict[str, tuple[int, int]]

    def true_to(self, key: str) -> bool:
        """Tell whether rounding keeps each count within 5%, and their ratio within 2.5%."""
        (ill, well), (p, q) = self.counts[key], self.shares[key]
        if not (_near(ill, self.size * p, 20) and _near(well, self.size * q, 20)):
            return False
        return not ill + well or _near(ill * (p + q), (ill + well) * p, 40)


def crowd(probability: float, test: Performance) -> Crowd:
    """Find the smallest drawable crowd that is true to every result, or else the largest."""
    drawn = {level.key: level.drawn for level in test.levels if level.drawn and level.ratio}
    groups = zip(*drawn.values(), strict=True)
    if len(drawn) == len(test.levels) and all(math.isclose(sum(x), 1) for x in groups):
        shares = {key: (probability * x, (1 - probability) * y) for key, (x, y) in drawn.items()}
        return _smallest(DRAWN_SIZES, True, shares, shares)
    after = {x.key: update(probability, x.lead.figure) for x in test.levels if x.lead}
    return _smallest(DRAWN_SIZES, False, {key: (p, 1 - p) for key, p in after.items()}, after)


def crowd_for(key: str, common: Crowd) -> Crowd:
    """Give the common crowd or, for a result too rare to be counted in it, a larger one."""
    if common.true_to(key):
        return common
    return _smallest(_LARGER_SIZES, common.whole, common.shares, [key])


def size_for(*probabilities: float) -> int:
    """Give the smallest crowd in which each of these is a number of people, to within a tenth."""
    shares = [share for p in probabilities for share in (p, 1 - p)]
    fitting = (n for n in DRAWN_SIZES if all(_near(round(n * x), n * x, 10) for x in shares))
    return next(fitting, DRAWN_SIZES[-1])


def among(size: int, probability: float, bound: Bound | None) -> int:
    """Say how many of `size` people have the disease. A limit is rounded so that it stays true."""
    people = size * probability
    if bound is None:
        return round(people)
    return math.floor(people) if bound == "lower" else math.ceil(people)


def _smallest(
    sizes: Sequence[int], whole: bool, shares: dict[str, Split], keys: Iterable[str]
) -> Crowd:
    for size in sizes:
        people = Crowd(size, whole, shares, _counts(size, whole, shares))
        if all(map(people.true_to, keys)):
            break
    return people


def _counts(size: int, whole: bool, shares: dict[str, Split]) -> dict[str, tuple[int, int]]:
    if not whole:
        return {key: (round(size * p), size - round(size * p)) for key, (p, _) in shares.items()}
    # Running totals are rounded, of the diseased and of everyone. The rest follow by subtraction.
    splits, counts = list(shares.values()), {}
    healthy = size - round(size * sum(p for p, _ in splits))
    ill = well = 0
    for n, key in enumerate(shares, 1):
        ill_so_far = round(size * sum(p for p, _ in splits[:n]))
        well_so_far = round(size * sum(map(sum, splits[:n]))) - ill_so_far
        if not any(q for _, q in splits[n:]):
            well_so_far = healthy
        well_so_far = min(max(well_so_far, well), healthy) if shares[key][1] else well
        counts[key] = ill_so_far - ill, well_so_far - well
        ill, well = ill_so_far, well_so_far
    return counts


def _near(count: float, exact: float, parts: int) -> bool:
    return abs(count - exact) <= exact * (1 + 1e-9) / parts
