"""How near does each criterion's cut-off come to its own true optimum?"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from youden import checks
from youden.cohort.criteria import CRITERIA, Settings
from youden.cohort.curve import CutoffCounts
from youden.cohort.search import choose
from youden.errors import InputError
from youden.language import t
from youden.numerics.distributions import upper_tail
from youden.results import Result
from youden.steps import Steps, finish

RUNS = 1_000
MAX_GROUP = 1_000
# The likelihood-ratio and odds-ratio criteria have no optimum here: they run off to an extreme.
COMPARED = ("youden", "closest", "product", "se-equals-sp", "union", "min-p")


class Shape(NamedTuple):
    """A marker: `scale` of N(0, 1) in the healthy, and of N(`mean`, `spread`²) in the rest."""

    mean: float
    spread: float
    scale: Callable[[Any], Any]


SHAPES = {
    "equal": Shape(1.5, 1.0, lambda x: x),
    "unequal": Shape(2.0, 2.0, lambda x: x),
    "skewed": Shape(1.5, 1.0, lambda x: np.exp(0.7 * x)),
}


class CriterionResult(Result):
    """A criterion's errors, in the marker's units. `low` and `high` hold the middle 95%."""

    shape: str
    criterion: str
    true_cutoff: float
    bias: float
    spread: float
    low: float
    high: float

    _shown = ("shape", "criterion", "bias", "spread")


def simulate_criteria(group_size: int = 50, seed: int = 1) -> list[CriterionResult]:
    """Choose cut-offs in 1,000 studies of each shape of marker, by each of six criteria.

    Parameters
    ----------
    group_size : int
        Patients with the disease, and as many without: from 5 to 1,000.
    seed : int
        The same seed gives the same studies.

    Returns
    -------
    list of CriterionResult
        How far each criterion's cut-offs fall from its own true optimum.

    References
    ----------
    Perkins NJ, Schisterman EF (2006). The inconsistency of "optimal" cutpoints obtained using two
    criteria based on the receiver operating characteristic curve.
    American Journal of Epidemiology 163, 670-675.

    Examples
    --------
    >>> first = simulate_criteria(10)[0]
    >>> first.shape, first.criterion, first.true_cutoff
    ('equal', 'youden', 0.75)
    """
    return finish(
        criteria_steps(checks.count(group_size, "The group size"), checks.count(seed, "The seed"))
    )


def criteria_steps(n: int, seed: int) -> Steps[list[CriterionResult]]:
    if not 5 <= n <= MAX_GROUP:
        raise InputError(t("The group size must be from 5 to {most}.", most=MAX_GROUP), "size")
    rng, results, rows = np.random.default_rng(seed), [], 20
    for index, (name, shape) in enumerate(SHAPES.items()):
        chosen: dict[str, list[float]] = {criterion: [] for criterion in COMPARED}
        for done in range(0, RUNS, rows):
            yield (index + done / RUNS) / len(SHAPES)
            draws = rng.standard_normal((rows, 2 * n))
            draws[:, :n] = shape.mean + shape.spread * draws[:, :n]
            order = draws.argsort(1)
            a = (order < n)[:, ::-1].cumsum(1, np.float64)[:, ::-1]
            counts = CutoffCounts(a, np.arange(2 * n, 0, -1) - a, n, n)
            for criterion, cutoffs in chosen.items():
                at = choose(counts, CRITERIA[criterion], Settings())
                row = np.flatnonzero(at >= 0)
                cutoffs += draws[row, order[row, at[row]]].tolist()
        for criterion, true in _true_cutoffs(shape).items():
            errors = np.sort(shape.scale(np.array(chosen[criterion])) - true)
            tail = len(errors) // 40
            figures = errors.mean(), errors.std(ddof=1), errors[tail], errors[-1 - tail]
            results.append(CriterionResult(name, criterion, true, *map(float, figures)))
    return results


def _true_cutoffs(shape: Shape) -> dict[str, float]:
    """Apply the same criteria to the populations themselves, to a thousandth."""
    grid = np.arange(-5_000, 8_001) / 1000
    se, false = (
        np.array([[upper_tail(z) for z in zs.tolist()]])
        for zs in ((grid - shape.mean) / shape.spread, grid)
    )
    counts = CutoffCounts(se, false, 1, 1)
    at = {name: choose(counts, CRITERIA[name], Settings())[0] for name in COMPARED}
    return {name: float(shape.scale(grid[position])) for name, position in at.items()}
