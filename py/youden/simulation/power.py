"""A planned study, tried out: how often does the test that we will run succeed?"""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from youden.steps import Steps
from youden.tables.chance import ALPHA, against_chance
from youden.tables.comparison import Case
from youden.tables.pairing import Cross, Pairing
from youden.tables.planning import Study, for_power
from youden.tables.table import Table

RUNS = 2000
SEED = 1950


class PowerPlan(NamedTuple):
    """`total` patients, which is more than the `formula` gave where that fell short in trials."""

    total: int
    diseased: int
    healthy: int
    simulated_power: float
    formula: int


def plan(study: Study, power: float) -> Steps[PowerPlan]:
    """Start from the formula and grow until the trials are within two errors of `power`."""
    total = formula = for_power(study, power)
    enough = power - 2 * math.sqrt(power * (1 - power) / RUNS)
    while (reached := (yield from simulated_power(study, total))) < enough:
        total += max(1, total // 20)
    return PowerPlan(total, *study.groups(total), reached, formula)


def simulated_power(study: Study, total: int) -> Steps[float]:
    """The share of `RUNS` studies that reach significance in the true direction."""
    rng, sizes = np.random.default_rng(SEED), study.groups(total)
    if study.design == "paired":
        shares = zip(sizes, study.expected_pairing(1, 1), strict=True)
        draws = np.hstack([rng.multinomial(n, cross, RUNS) for n, cross in shares])
    else:
        cells = []
        for table in study.expected_tables(1, 1):
            a, b = rng.binomial(sizes[0], table.a, RUNS), rng.binomial(sizes[1], table.b, RUNS)
            cells += [a, b, sizes[0] - a, sizes[1] - b]
        draws = np.column_stack(cells)
    successes = done = 0
    for counts, times in Counter(map(tuple, draws.tolist())).items():
        successes += times * _succeeds(study, counts)
        done += times
        yield done / RUNS
    return successes / RUNS


def _succeeds(study: Study, counts: tuple[int, ...]) -> bool:
    if study.second is None:
        return against_chance(Table(*counts)).beats_chance
    if study.design == "paired":
        pairing = Pairing(Cross(*counts[:4]), Cross(*counts[4:]))
        (first, second), case = pairing.tables(), Case.paired(pairing)
    else:
        first, second = Table(*counts[:4]), Table(*counts[4:])
        case = Case.independent(first, second)
    return (second.j > first.j) == (study.second.j > study.first.j) and case.p() < ALPHA
