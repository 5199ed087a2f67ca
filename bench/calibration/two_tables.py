"""Two yes/no tests compared, in different patients and in the same ones."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product

import numpy as np

import youden
from bench.calibration.frame import Rate, Trial, covers, simulated
from youden.tables.comparison import Difference
from youden.tables.pairing import Cross, Pairing

Rates = tuple[float, float]

SIZES = [(5, 50), (10, 100), (20, 20), (69, 219), (10, 1000)]
# The first three pairs have the same J.
TESTS = [
    ((0.8, 0.8), (0.8, 0.8)),
    ((0.9, 0.7), (0.7, 0.9)),
    ((0.95, 0.97), (0.95, 0.97)),
    ((0.6, 0.9), (0.95, 0.8)),
]
ALIKE = [(0.5, 0.8), (0.7, 0.7), (0.9, 0.95)]
# How far the two tests' overlap is from independence towards the most that it can be.
OVERLAPS = (0.0, 0.7)

_apart = lru_cache(maxsize=2_000)(youden.compare)
_paired = lru_cache(maxsize=2_000)(youden.compare_paired)


def checks(quick: bool) -> Iterator[Rate]:
    runs = 25 if quick else 80
    for (n1, n0), tests in product(SIZES[:2] if quick else SIZES, TESTS):
        design = "{}/{}, {:.0%} and {:.0%} against {:.0%} and {:.0%}".format(
            n1, n0, *tests[0], *tests[1]
        )
        yield from simulated(design, runs, partial(_independent, n1, n0, *tests))
        for overlap in OVERLAPS:
            trial = partial(_same_patients, n1, n0, *tests, overlap)
            yield from simulated(f"{design}, overlap {overlap:.0%}", runs, trial)
    for (n1, n0), rates in product(SIZES[:2] if quick else SIZES, ALIKE):
        design = f"{n1}/{n0}, both {rates[0]:.0%} and {rates[1]:.0%}"
        yield from simulated(design, 10 * runs, partial(_alike, n1, n0, rates))


def _alike(n1: int, n0: int, rates: Rates, rng: np.random.Generator) -> Trial:
    """The test alone is quick enough for the many runs that tell 5% from 7%."""
    crosses = [
        Cross(*rng.multinomial(n, np.outer([p, 1 - p], [p, 1 - p]).ravel()).tolist())
        for n, p in ((n1, rates[0]), (n0, 1 - rates[1]))
    ]
    pairing = Pairing(*crosses)
    return {
        ("null", "two tables differ, independent"): Difference.independent(*pairing.tables()).p()
        < 0.05,
        ("null", "two tables differ, paired"): Difference.paired(pairing).p() < 0.05,
    }


def _independent(n1: int, n0: int, first: Rates, second: Rates, rng: np.random.Generator) -> Trial:
    tables = []
    for rates in (first, second):
        a, d = rng.binomial((n1, n0), rates).tolist()
        tables.append((a, n0 - d, n1 - a, d))
    return _judged("independent", _apart(*tables), first, second)


def _same_patients(
    n1: int, n0: int, first: Rates, second: Rates, overlap: float, rng: np.random.Generator
) -> Trial:
    crosses = []
    for n, x, y in ((n1, first[0], second[0]), (n0, 1 - first[1], 1 - second[1])):
        both = x * y + overlap * (min(x, y) - x * y)
        crosses.append(
            tuple(rng.multinomial(n, (both, x - both, y - both, 1 - x - y + both)).tolist())
        )
    found = _paired(*crosses)
    unknown = _apart(found.first.table, found.second.table, paired=True)
    return {
        **_judged("paired", found, first, second),
        **_judged("overlap unknown", unknown, first, second),
    }


def _judged(name: str, found: youden.Comparison, first: Rates, second: Rates) -> Trial:
    se, sp = second[0] - first[0], second[1] - first[1]
    covered: Trial = {
        ("coverage", f"difference in J, {name}"): covers(found.difference, se + sp),
        ("coverage", f"difference in sensitivity, {name}"): covers(
            found.sensitivity_difference, se
        ),
        ("coverage", f"difference in specificity, {name}"): covers(
            found.specificity_difference, sp
        ),
    }
    if abs(se + sp) > 1e-9:
        return covered
    return {**covered, ("null", f"two tables differ, {name}"): found.score_p < 0.05}
