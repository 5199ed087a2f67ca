"""Do planned studies have the power that was promised? Each is analysed as a user's would be."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product

import numpy as np

import youden
from bench.calibration.frame import Rate, seeded
from youden.simulation.planning import StudyPlan
from youden.tables.chance import against_chance
from youden.tables.comparison import Difference, decide
from youden.tables.pairing import Cross, Pairing
from youden.tables.table import Table

Expected = tuple[float, float]

PREVALENCES = (0.01, 0.1, 0.5, 0.9)
TESTS = ((0.8, 0.9), (0.99, 0.99), (0.6, 0.6), (0.95, 0.3), (0.3, 0.98))
PAIRS = (((0.8, 0.9), (0.9, 0.92)), ((0.99, 0.99), (0.6, 0.6)), ((0.5, 0.95), (0.95, 0.8)))


def checks(quick: bool) -> Iterator[Rate]:
    for goal, prevalence in [(0.8, 0.1)] if quick else product((0.8, 0.95), PREVALENCES):
        rate = partial(_rate, goal=goal, prevalence=prevalence)
        for test in TESTS:
            yield rate("J > 0", test, None, False, 3000 if quick else 4000)
            yield rate("a margin", test, None, False, 20_000, margin=0.07)
        for (first, second), paired in product(PAIRS[1:] if quick else PAIRS, (False, True)):
            subject = "two paired tests" if paired else "two independent tests"
            yield rate(subject, first, second, paired, 500 if quick else 1500)


def _rate(
    subject: str,
    first: Expected,
    second: Expected | None,
    paired: bool,
    runs: int,
    *,
    goal: float,
    prevalence: float,
    margin: float | None = None,
) -> Rate:
    plan = youden.plan(*first, prevalence, goal, margin=margin, second=second, paired=paired)
    tests = " against ".join(f"{se:.0%}/{sp:.0%}" for se, sp in filter(None, (first, second)))
    promised = goal if plan.runs else plan.power  # A simulated figure has an error of its own.
    design = f"{tests}, prevalence {prevalence:.0%}: {plan.patients:,} promise {promised:.1%}"
    rng = seeded(subject, first, second, prevalence, goal)
    successes = sum(_succeeds(plan, first, second, prevalence, rng) for _ in range(runs))
    return Rate("power", f"Plan for {subject}", design, successes / runs, runs, promised)


def _succeeds(
    plan: StudyPlan,
    first: Expected,
    second: Expected | None,
    prevalence: float,
    rng: np.random.Generator,
) -> bool:
    def recruit() -> tuple[int, int]:
        diseased = int(rng.binomial(plan.patients, prevalence))
        return diseased, plan.patients - diseased

    def table(test: Expected) -> Table:
        n1, n0 = recruit()
        a, d = int(rng.binomial(n1, test[0])), int(rng.binomial(n0, test[1]))
        return Table(a, n0 - d, n1 - a, d)

    def cross(n: int, x: float, y: float) -> Cross:
        positive = int(rng.binomial(n, x))
        both, only = int(rng.binomial(positive, y)), int(rng.binomial(n - positive, y))
        return Cross(both, positive - both, only, n - positive - only)

    if plan.needs:
        return all(n >= x.patients for n, x in zip(recruit(), plan.needs.values(), strict=True))
    if second is None:
        found = table(first)
        return bool(found.n1 and found.n0) and _beats_chance(found)
    if plan.design == "paired":
        n1, n0 = recruit()
        pairing = Pairing(cross(n1, first[0], second[0]), cross(n0, 1 - first[1], 1 - second[1]))
        (one, two), case = pairing.tables(), Difference.paired(pairing)
    else:
        one, two = table(first), table(second)
        case = Difference.independent(one, two)
    if not (one.n1 and one.n0 and two.n1 and two.n0):
        return False
    p = case.p()
    verdict = decide(two.j - one.j, (p, p), (_beats_chance(one), _beats_chance(two)), 0.95)
    return verdict == ("better" if sum(second) > sum(first) else "worse")


@cache
def _beats_chance(table: Table) -> bool:
    return against_chance(table).beats_chance
