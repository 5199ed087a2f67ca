"""One marker from values to cut-off: `youden.roc`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from youden import checks
from youden.cohort import columns, limits
from youden.cohort.area import Area, AreaCaveat, PartialArea, partial_area
from youden.cohort.binormal import Binormal
from youden.cohort.bootstrap import SEED, Resamples
from youden.cohort.criteria import Settings
from youden.cohort.curve import Curve, Direction
from youden.cohort.cutoffs import (
    Cutoff,
    CutoffChoice,
    RangeRatio,
    Validation,
    choose_cutoffs,
    range_ratios,
    typed_cutoff,
)
from youden.cohort.marker import StudyMarker
from youden.cohort.options import checked_criterion, checked_range, checked_resamples
from youden.cohort.outline import MAX_POINTS, drawn_positions
from youden.cohort.pairs import TOO_FEW
from youden.cohort.predictive import PredictiveValues, equivalent, predictive_values
from youden.cohort.ranks import area_p
from youden.cohort.rows import Cohort
from youden.cohort.scale import Scale
from youden.cohort.separation import best_j_p, flipped_p
from youden.cohort.subgroups import Contrast, SubgroupResult, marker_by_subgroup, split
from youden.estimate import DEFAULT_LEVEL, Estimate
from youden.language import later
from youden.numerics.distributions import critical_z
from youden.results import TabularResult
from youden.steps import Steps, finish
from youden.tables.chance import passes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NOTES = {
    "too_few": TOO_FEW,
    "no_variance": later(
        "DeLong's variance is zero here, so this is a score interval on Hanley and McNeil's."
    ),
}


class Roc(TabularResult):
    """One marker's curve, area and best cut-offs. As a table, it is those cut-offs.

    `p` and `beats_chance` test the best J, allowing for the search over cut-offs and for a
    `flipped` direction; `auc_p` tests the area. `auc_delong` has DeLong's usual limits, as pROC
    gives them, which cover less well than `auc`'s. `auc_note` words the `auc_caveat`. `cutoffs`
    holds every tied optimum, ascending, and `validation` is the first one's. Held-out rows count
    only in `dropped`, `held_out_auc` and each cut-off's `held_out`.
    """

    name: str | None
    direction: Direction
    flipped: bool
    level: float
    n: int
    dropped: int
    n_diseased: int
    n_healthy: int
    auc: Estimate
    auc_delong: Estimate
    auc_se: float | None
    auc_p: float | None
    auc_caveat: AreaCaveat | None
    auc_note: str | None
    p: float
    beats_chance: bool
    criterion: str
    cutoffs: tuple[Cutoff, ...]
    validation: Validation | None
    held_out_auc: Estimate | None
    marker: StudyMarker = field(compare=False)
    choice: CutoffChoice = field(compare=False)
    groups: "tuple[SubgroupResult[Roc], ...] | None" = None
    group_differences: Contrast | None = None

    _shown = (
        "name",
        "n",
        "auc",
        "beats_chance",
        "criterion",
        "cutoffs",
        "validation",
        "held_out_auc",
    )

    @property
    def curve(self) -> Curve:
        """Every cut-off: `curve.values`, with `curve.counts.se` and `curve.counts.sp`."""
        return self.marker.curve

    def choosing(self, choice: CutoffChoice) -> "Roc":
        """Give the same curve, with another choice of cut-offs."""
        first = choice.cutoffs[0].validation if choice.cutoffs else None
        name, cutoffs = choice.criterion, choice.cutoffs
        return replace(self, criterion=name, cutoffs=cutoffs, validation=first, choice=choice)

    def partial_auc(self, low: float = 0.8, high: float = 1.0) -> PartialArea:
        """Give the area between two specificities."""
        return partial_area(self.curve, checked_range(low, high))

    def binormal(self, box_cox: bool = True) -> Binormal | None:
        """Give the binormal fit, or None for grades and where a group has no spread."""
        return self.marker.binormal(box_cox)

    def at(self, cutoff: float) -> Cutoff:
        """Give the plain counts at a cut-off of your own."""
        return typed_cutoff(self.marker, checks.number(cutoff, "The cut-off"))

    def ranges(self, cutoffs: Iterable[float]) -> list[RangeRatio]:
        """Give the likelihood ratio of each range of values between these cut-offs."""
        edges = [checks.number(cutoff, "A cut-off") for cutoff in cutoffs]
        return range_ratios(self.marker, edges, self.level)

    def predictive_values(
        self, cutoff: Cutoff, prevalence: float | None = None
    ) -> PredictiveValues:
        """Give PPV and NPV at a cut-off: held out, else corrected, else as counted.

        Without a `prevalence`, they are at that of those rows.
        """
        if prevalence is not None:
            prevalence = checks.uncertain(prevalence, "The prevalence")
        apart = cutoff.held_out
        if apart and apart.n1 and apart.n0:
            return predictive_values(apart, prevalence, self.level)
        if cutoff.validation:
            return cutoff.validation.predictive_values(prevalence)
        return predictive_values(cutoff.table, prevalence, self.level)

    def equivalent(self, sensitivity: float, specificity: float) -> float:
        """Give the cut-off at which this marker is most like a yes/no test with these rates."""
        se, sp = (checks.probability(x, "A rate") for x in (sensitivity, specificity))
        at = equivalent(self.curve, se, sp, self.curve.prevalence).by_rates
        return self.marker.shortest(self.curve.value(at))

    def every_cutoff(self) -> dict[str, Any]:
        """Give counts, measures and limits, as arrays that `pandas.DataFrame` takes."""
        parts = list(limits.every_cutoff(self.curve, self.level))
        return {key: np.concatenate([part[key] for part in parts]) for key in limits.EVERY_CUTOFF}

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the ROC curve and its best cut-offs on Matplotlib axes, which are returned."""
        return self.draw(ax, self.cutoffs[:MAX_POINTS], Scale(self.marker, {}))

    def draw(self, ax: "Axes | None", marked: Iterable[Cutoff], scale: Scale) -> "Axes":
        """Draw the ROC curve with these cut-offs marked."""
        from youden.plotting import roc_curve

        drawn = self.curve.counts_at(drawn_positions(self.curve))
        marks = [(scale.rule(x.shortest), x.sensitivity, x.specificity) for x in marked]
        return roc_curve(self.name or "Marker", self.n, self.auc, drawn.se, drawn.sp, marks, ax)

    def _rows(self) -> Iterator[Mapping[str, object]]:
        for best in self.cutoffs:
            row = {key: getattr(best, key) for key in ("cutoff", *"abcd", *limits.MEASURES[:2])}
            if best.validation:
                row |= {f"corrected_{x}": getattr(best.validation, x) for x in limits.MEASURES}
            if best.held_out:
                row |= {f"held_out_{cell}": x for cell, x in best.held_out._asdict().items()}
            yield row


def roc(
    values: ArrayLike,
    diseased: ArrayLike,
    bootstrap: int | None = None,
    *,
    direction: str = "higher",
    flipped: bool = False,
    criterion: str = "youden",
    level: float = DEFAULT_LEVEL,
    seed: int = SEED,
    prevalence: float | None = None,
    target: float | None = None,
    weight: float | None = None,
    costs: Mapping[str, float] | None = None,
    counts: ArrayLike | None = None,
    held_out: ArrayLike | None = None,
    by: ArrayLike | None = None,
) -> Roc:
    """Analyse a marker: its ROC curve, the area under it, and its best cut-offs.

    Parameters
    ----------
    values : column
        Numbers, or grades as an ordered categorical. Rows with a missing value or diagnosis are
        dropped and counted. Columns are matched by position, and pandas indexes must agree.
    diseased : column
        True or 1 with the disease, false or 0 without it.
    bootstrap : int, optional
        The resamples that correct a cut-off's figures; 0 skips them. The default is 2,000, or
        fewer past 10,000 patients.
    direction : {"higher", "lower"}
        Which values mean disease. It is never guessed from the data.
    flipped : bool
        Whether you changed the direction after seeing the data. That doubles `p`, which must then
        be under 0.04 to pass: from there to 0.05 it is given as 0.05.
    criterion : str
        How the cut-off is chosen. The default is the greatest J.
    level : float
        The confidence level.
    seed : int
        For the resamples.
    prevalence, target, weight, costs : optional
        For the criteria that use them, and refused by the others. The defaults are the sample's
        prevalence, 0.95, 0.5 and ``{"fn": 1, "fp": 1, "tp": 0, "tn": 0}``.
    counts : column, optional
        How many patients each row stands for.
    held_out : column, optional
        True for rows that take no part in choosing the cut-off, and are counted at it.
    by : column, optional
        Each patient's subgroup. Adds `groups` and `group_differences`.

    Returns
    -------
    Roc

    References
    ----------
    DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Comparing the areas under two or more correlated
    receiver operating characteristic curves: a nonparametric approach. Biometrics 44, 837-845.

    Harrell FE, Lee KL, Mark DB (1996). Multivariable prognostic models: issues in developing
    models, evaluating assumptions and adequacy, and measuring and reducing errors.
    Statistics in Medicine 15, 361-387.

    Examples
    --------
    >>> grades, diseased = [1, 2, 3, 1, 2, 3], [1, 1, 1, 0, 0, 0]
    >>> result = roc(grades, diseased, counts=[5, 15, 80, 60, 30, 10])
    >>> best = result.cutoffs[0]
    >>> print(f"AUC {result.auc:.2f}; from {best.cutoff:g}, {best.validation.sensitivity:.0%}")
    AUC 0.89 (0.83 to 0.93); from 3, 80% (71% to 87%)
    """
    settings = checked_criterion(criterion, prevalence, target, weight, costs, level)
    resamples, seed = checked_resamples(bootstrap), checks.count(seed, "The seed")
    name = "" if (own := getattr(values, "name", None)) is None else str(own)
    rows = columns.cohort({name: values}, diseased, counts=counts, by=by, held_out=held_out)
    cohort = replace(rows, markers=(columns.marker(name, values, direction, bool(flipped)),))

    def analysed(rows: Cohort) -> Roc:
        marker = rows.marker(0)
        return finish(
            analyse_marker(marker, criterion, settings, Resamples(marker.curve, resamples, seed))
        )

    whole = analysed(cohort)
    if by is None:
        return whole
    groups = []
    for label, _, _, _, part in split(cohort):
        (_, _, n1, n0), lack = part.sorted(0).curve.counts, part.lack(0)
        groups.append(SubgroupResult(label, n1, n0, lack, None if lack else analysed(part)))
    best = whole.choice.leading
    contrast = finish(marker_by_subgroup(cohort, 0, best, settings.level))
    return replace(whole, groups=tuple(groups), group_differences=contrast)


def analyse_marker(
    marker: StudyMarker,
    criterion: str,
    settings: Settings,
    resamples: Resamples | None,
    most: int | None = None,
) -> Steps[Roc]:
    """Analyse a marker whose input is checked, and list at `most` so many tied cut-offs."""
    curve, apart, level = marker.curve, marker.held_out, settings.level
    area, p = Area.of(curve), best_j_p(curve)
    p = flipped_p(p) if marker.flipped else p
    found = yield from choose_cutoffs(marker, [criterion], settings, resamples, most, passes(p))
    choice = found[criterion]
    return Roc(
        name=marker.name or None,
        direction=curve.direction,
        flipped=marker.flipped,
        level=level,
        n=area.n1 + area.n0,
        dropped=marker.dropped,
        n_diseased=area.n1,
        n_healthy=area.n0,
        auc=area.estimate(level),
        auc_delong=_usual_interval(area, level),
        auc_se=area.se,
        auc_p=None if area.se is None else area_p(curve, area.auc),
        auc_caveat=area.caveat,
        auc_note=_NOTES[area.caveat]() if area.caveat else None,
        p=p,
        beats_chance=passes(p),
        criterion=criterion,
        cutoffs=choice.cutoffs,
        validation=choice.cutoffs[0].validation if choice.cutoffs else None,
        held_out_auc=Area.of(apart).estimate(level) if apart and all(apart.counts[2:]) else None,
        marker=marker,
        choice=choice,
    )


def _usual_interval(area: Area, level: float) -> Estimate:
    """Give the AUC ± z standard errors, kept from 0 to 1."""
    if area.se is None:
        return Estimate(area.auc)
    margin = critical_z(level) * area.se
    return Estimate(area.auc, max(0.0, area.auc - margin), min(1.0, area.auc + margin))
