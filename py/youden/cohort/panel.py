"""Several markers of the same patients: `youden.compare_markers`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from numpy.typing import ArrayLike

from youden import checks
from youden.cohort import columns
from youden.cohort.area import Area
from youden.cohort.pairs import AreaDifference, compare_areas
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL, Estimate
from youden.results import TabularResult
from youden.steps import finish


class MarkerPanel(TabularResult):
    """Each marker's AUC in its own rows, and every pair. As a table, it is the pairs."""

    level: float
    auc: dict[str, Estimate]
    comparisons: tuple[AreaDifference, ...]

    _shown = ("auc", "comparisons")

    def _rows(self) -> Iterator[Mapping[str, object]]:
        keys = ("first", "second", "n", "difference", "p", "p_normal", "p_adjusted")
        for pair in self.comparisons:
            yield {key: getattr(pair, key) for key in keys}


def compare_markers(
    markers: Mapping[str, ArrayLike] | ArrayLike,
    diseased: ArrayLike,
    *,
    direction: str | Mapping[str, str] = "higher",
    counts: ArrayLike | None = None,
    level: float = DEFAULT_LEVEL,
) -> MarkerPanel:
    """Compare the AUCs of every pair of markers, each in the patients who have both.

    Parameters
    ----------
    markers : mapping or DataFrame of columns
        Two or more, as `roc` takes them.
    diseased : column
        True or 1 with the disease, false or 0 without it.
    direction : {"higher", "lower"}, or a mapping from names to those
        Which values mean disease. A marker that the mapping leaves out is "higher".
    counts : column, optional
        How many patients each row stands for.
    level : float
        The confidence level.

    Returns
    -------
    MarkerPanel
        Differences are second minus first.

    References
    ----------
    DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Comparing the areas under two or more correlated
    receiver operating characteristic curves: a nonparametric approach. Biometrics 44, 837-845.

    Examples
    --------
    >>> markers = {"old": [1, 2, 2, 1, 2, 1], "new": [2, 2, 1, 1, 1, 2]}
    >>> panel = compare_markers(markers, [1, 1, 1, 0, 0, 0], counts=[20, 25, 5, 40, 5, 5])
    >>> f"{panel.comparisons[0].difference:.2f}"
    '0.15 (0.04 to 0.26)'
    """
    level, named = checks.level(level), columns.named(markers, "markers")
    rows = columns.cohort(named, diseased, counts=counts)
    if len(named) < 2:
        raise InputError("`markers` needs at least two columns.")
    directions = dict.fromkeys(named, direction) if isinstance(direction, str) else direction
    for name in directions:
        checks.choice(name, named, "A name in `direction`")
    each = (columns.marker(name, x, directions.get(name, "higher")) for name, x in named.items())
    cohort = replace(rows, markers=tuple(each))
    areas = {name: Area.of(cohort.marker(n).curve).estimate(level) for n, name in enumerate(named)}
    return MarkerPanel(level, areas, tuple(finish(compare_areas(cohort, level))))
