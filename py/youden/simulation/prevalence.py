"""Which measures depend on prevalence? Random 2×2 tables, binned."""

import numpy as np
from numpy.typing import NDArray

from youden import checks
from youden.results import Result
from youden.steps import Steps, finish

PATIENTS = 500
TABLES = 500_000
BANDS, PREVALENCE_BINS, VALUE_BINS = 10, 33, 25
MEASURES = ("sensitivity", "specificity", "ppv", "one_minus_npv")
_FEWEST, _MOST = PATIENTS // 100, PATIENTS - PATIENTS // 100
_CHUNK = 25_000


class PrevalenceSimulation(Result):
    """Each measure against prevalence, in bands of J that are 0.1 wide.

    `counts[measure]` is indexed by band, prevalence bin and value bin; `means[measure]` by band and
    prevalence bin. Prevalence runs from 1% to 99% in even bins, and values from 0 to 1.
    """

    seed: int
    tables: int
    patients: int
    prevalence_edges: NDArray[np.float64]
    counts: dict[str, NDArray[np.int64]]
    means: dict[str, NDArray[np.float64]]

    _shown = ("tables", "patients", "seed")


def simulate_prevalence(seed: int = 1, tables: int = TABLES) -> PrevalenceSimulation:
    """Draw 2×2 tables of 500 patients, each count uniform over what is possible.

    Parameters
    ----------
    seed : int
        The same seed gives the same tables.
    tables : int
        How many to draw.

    Returns
    -------
    PrevalenceSimulation

    References
    ----------
    Altman DG, Bland JM (1994). Diagnostic tests 2: predictive values. BMJ 309, 102.

    Examples
    --------
    >>> ppv = simulate_prevalence(tables=50_000).means["ppv"][5]
    >>> bool(ppv[0] < 0.2 and ppv[-1] > 0.9)
    True
    """
    return finish(prevalence_steps(checks.count(seed, "The seed"), checks.count(tables, "Tables")))


def prevalence_steps(seed: int, tables: int) -> Steps[PrevalenceSimulation]:
    rng, cells = np.random.default_rng(seed), BANDS * PREVALENCE_BINS
    counts = {name: np.zeros(cells * VALUE_BINS, np.int64) for name in MEASURES}
    sums = {name: np.zeros(cells) for name in MEASURES}
    for done in range(0, tables, _CHUNK):
        yield done / tables
        n1 = rng.integers(_FEWEST, _MOST + 1, min(_CHUNK, tables - done), np.int32)
        n0 = PATIENTS - n1
        a, b = rng.integers(0, n1 + 1, dtype=np.int32), rng.integers(0, n0 + 1, dtype=np.int32)
        backward = a * n0 < b * n1  # Such a test is as good as its mirror, read the other way.
        a, b = np.where(backward, n1 - a, a), np.where(backward, n0 - b, b)
        c, d = n1 - a, n0 - b
        band = np.minimum(BANDS * (a * n0 - b * n1) // (n1 * n0), BANDS - 1)
        column = np.minimum(
            PREVALENCE_BINS * (n1 - _FEWEST) // (_MOST - _FEWEST), PREVALENCE_BINS - 1
        )
        cell = band * PREVALENCE_BINS + column
        shares = (a, n1), (d, n0), (a, a + b), (c, c + d)
        for name, (part, whole) in zip(MEASURES, shares, strict=True):
            x, n, where = part[whole > 0], whole[whole > 0], cell[whole > 0]
            height = np.minimum(VALUE_BINS * x // n, VALUE_BINS - 1)
            counts[name] += np.bincount(where * VALUE_BINS + height, minlength=cells * VALUE_BINS)
            sums[name] += np.bincount(where, x / n, cells)
    binned = {name: flat.reshape(BANDS, PREVALENCE_BINS, -1) for name, flat in counts.items()}
    with np.errstate(invalid="ignore"):
        means = {name: sums[name].reshape(BANDS, -1) / binned[name].sum(2) for name in MEASURES}
    edges = np.linspace(_FEWEST, _MOST, PREVALENCE_BINS + 1) / PATIENTS
    return PrevalenceSimulation(seed, tables, PATIENTS, edges, binned, means)
