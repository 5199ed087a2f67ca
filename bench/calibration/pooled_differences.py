"""Coverage and false verdicts in a review: of two tests compared, and of groups of studies."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from scipy import special

from bench.calibration.frame import Rate, Trial, covers, simulated
from bench.calibration.pooling import EVIDENCE, Evidence, drawn_tables
from youden.pooling.analysis import pool_groups
from youden.pooling.comparison import NOT_DONE, compare_tests
from youden.steps import finish

MEASURES = ("sensitivity", "specificity", "j")
# What the second test, or the last group, adds to the two logits.
EQUAL, UNEQUAL = (0.0, 0.0), (0.8, -0.4)
CASES = (
    ("moderate spread", EQUAL),
    ("wide spread", UNEQUAL),
    ("alike and very accurate", EQUAL),
    ("tiny studies", UNEQUAL),
)


def checks(quick: bool) -> Iterator[Rate]:
    runs = 10 if quick else 200
    paired = [(*each, 0, 1) for each in product((4, 10, 25), (0, 0.3, 0.5), CASES)]
    unpaired = list(product((0, 4), (0.5,), CASES[:2], (6,), (1,)))
    uneven = list(product((10,), (0.3,), CASES[:2], (0,), (2,)))
    designs = (paired + unpaired + uneven)[:: 13 if quick else 1]
    for both, deviation, (name, gap), alone, wider in designs:
        design = f"{both} studies of both tests, {alone} of each alone, {name}, ± {deviation}"
        design += f", the second {wider} times as spread" * (wider != 1)
        trial = partial(_two_tests, EVIDENCE[name], both, alone, deviation, wider, gap)
        yield from simulated(design, runs, trial)
    sizes = ((3, 3), (4, 12), (12, 12), (8, 8, 8, 8))
    for counts, (name, gap) in list(product(sizes, CASES))[:: 9 if quick else 1]:
        design = f"groups of {' and '.join(map(str, counts))} studies, {name}"
        yield from simulated(design, runs, partial(_groups, EVIDENCE[name], counts, gap))


def _two_tests(
    evidence: Evidence,
    both: int,
    alone: int,
    deviation: float,
    wider: float,
    gap: tuple[float, float],
    rng: np.random.Generator,
) -> Trial:
    """Each of a study's four logits has its own `deviation`, so a difference has √2 times it.

    Its shared effects move the second test `wider` times as far as the first.
    """
    count = both + 2 * alone
    shared, sizes = evidence.settings(rng, count), evidence.sizes(rng, count)
    mean = np.array(evidence.mean)[:, None]
    centres = shared, mean + np.array(gap)[:, None] + wider * (shared - mean)
    first, second = (drawn_tables(rng, sizes, rng.normal(x, deviation)) for x in centres)
    first[:alone], second[count - alone :] = [NOT_DONE] * alone, [NOT_DONE] * alone
    found = finish(compare_tests(("", ""), list(zip(first, second, strict=True)), 0.95, 1))
    found = found.all_studies or found
    subject = "two tests in all studies" if alone else "two tests in a review"
    estimates = found.sensitivity_difference, found.specificity_difference, found.difference
    outcomes = zip(MEASURES, estimates, _truths(evidence, gap), strict=True)
    trial: Trial = {("coverage", f"{subject}, {m}"): covers(x, truth) for m, x, truth in outcomes}
    different = found.verdict != "no_difference_shown"
    return {**trial, ("null", subject): different} if gap == EQUAL else trial


def _groups(
    evidence: Evidence, counts: tuple[int, ...], gap: tuple[float, float], rng: np.random.Generator
) -> Trial:
    labels = np.repeat(range(len(counts)), counts)
    logits = evidence.settings(rng, len(labels)) + np.outer(gap, labels == labels[-1])
    tables = drawn_tables(rng, evidence.sizes(rng, len(labels)), logits)
    _, gaps = finish(pool_groups(tables, list(map(str, labels)), 0.95, 1))
    trial: Trial = {
        ("coverage", f"pooled groups' difference, {m}"): covers(getattr(gaps[-1], m), truth)
        for m, truth in zip(MEASURES, _truths(evidence, gap), strict=True)
    }
    different = any(each.shown for each in gaps)
    return {**trial, ("null", "pooled groups"): different} if gap == EQUAL else trial


def _truths(evidence: Evidence, gap: tuple[float, float]) -> list[float]:
    se, sp = special.expit(np.add(evidence.mean, gap)) - special.expit(evidence.mean)
    return [se, sp, se + sp]
