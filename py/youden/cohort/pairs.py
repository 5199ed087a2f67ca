"""Every pair of a study's markers: DeLong's paired comparison of their areas."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, combinations_with_replacement
from typing import Any, Literal

import numpy as np

from youden.cohort.area import Area, placements
from youden.cohort.curve import SIGNS, Curve, Floats, Mask, Positions, dot
from youden.cohort.rows import Cohort, cached
from youden.estimate import UNDEFINED, Estimate
from youden.language import later
from youden.numerics.distributions import critical_t, critical_z, student_p, two_sided_p
from youden.results import Result
from youden.steps import Steps
from youden.tables.ranking import holm

PairCaveat = Literal["too_few", "no_variance", "no_shared_groups"]
TOO_FEW = later("An interval needs at least two patients in each group.")
_NOTES = {
    "too_few": TOO_FEW,
    "no_variance": later(
        "The difference has no variance, as when two markers rank the groups alike or both "
        "part them fully, so it has no interval or p."
    ),
    "no_shared_groups": later("The rows with both markers lack one group."),
}
_ROWS_A_STEP = 4_096


class AreaDifference(Result):
    """The second marker's AUC minus the first's, in the `n` patients who have both.

    The interval and the two-sided `p` refer to Student's t. `p_normal` is DeLong's own, as pROC
    gives it, and `p_adjusted` is Holm's over all pairs. `note` words the `caveat`.
    """

    first: str
    second: str
    n: int
    difference: Estimate
    p: float | None = None
    p_normal: float | None = None
    p_adjusted: float | None = None
    degrees_of_freedom: float | None = None
    caveat: PairCaveat | None = None
    note: str | None = None

    _shown = ("first", "second", "difference", "p", "p_adjusted", "note")


@cached()
def compare_areas(cohort: Cohort, level: float) -> Steps[list[AreaDifference]]:
    """Compare every pair's AUCs, in the order of `combinations`, in the rows not held out.

    Markers that are missing in the same rows share one covariance matrix. DeLong's test does not
    hold for a model's risk, which was fitted to the diagnosis. Those come last, and are left out.
    """
    places = range(sum(not marker.modelled for marker in cohort.markers))
    pairs = list(combinations(places, 2))
    if not pairs:
        return []
    alike: dict[bytes, list[int]] = defaultdict(list)
    masks, positions = [], []
    for n in places:
        rows = cohort.measured(n)
        rows = rows if cohort.held_out is None else rows & ~cohort.held_out
        alike[np.packbits(rows).tobytes()].append(n)
        masks.append(rows)
        positions.append(_positions(cohort, n, rows))
        yield 0.0
    found: dict[tuple[int, int], AreaDifference] = {}
    for some, others in combinations_with_replacement(alike.values(), 2):
        wanted = sorted({(min(i, j), max(i, j)) for i in some for j in others if i != j})
        if not wanted:
            continue
        markers, shared = sorted({*some, *others}), masks[some[0]] & masks[others[0]]
        moments = _Moments(cohort, shared, {n: positions[n] for n in markers})
        for _ in moments.add_up():
            yield len(found) / len(pairs)
        for first, second in wanted:
            found[first, second] = moments.difference(first, second, level)
            yield len(found) / len(pairs)
    tested = {pair: p for pair in pairs if (p := found[pair].p) is not None}
    adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
    return [replace(found[pair], p_adjusted=adjusted.get(pair)) for pair in pairs]


class _Moments:
    """The sums and cross-products of some markers' placements, in each group of the same rows."""

    def __init__(self, cohort: Cohort, rows: Mask, positions: dict[int, Any]) -> None:
        self.cohort, self.positions = cohort, positions
        self.places = {n: place for place, n in enumerate(positions)}
        self.groups = [np.flatnonzero(rows & (cohort.status == code)) for code in (1, 0)]
        self.counts = [None if cohort.counts is None else cohort.counts[x] for x in self.groups]
        self.sizes = [
            len(group) if counts is None else int(counts.sum())
            for group, counts in zip(self.groups, self.counts, strict=True)
        ]
        self.sums = np.zeros((2, len(positions)))
        self.centres = np.zeros((2, len(positions)))
        self.products = np.zeros((2, len(positions), len(positions)))

    def add_up(self) -> Iterator[None]:
        """Add up the placements and their products.

        Centred on a whole number, the sums are exact in all but huge studies.
        """
        if not all(self.sizes):
            return
        columns: list[list[tuple[Floats, Positions]]] = [[], []]
        for place, n in enumerate(self.positions):
            at = [self.positions[n].take(group) for group in self.groups]
            curve = self._shared_curve(n, at)
            for g, each in enumerate(
                zip(placements(curve), (curve.diseased, curve.healthy), strict=True)
            ):
                self.sums[g, place] = dot(*each)
                self.centres[g, place] = round(self.sums[g, place] / self.sizes[g])
                columns[g].append((each[0] - self.centres[g, place], at[g]))
            yield
        for g, counts in enumerate(self.counts):
            for start in range(0, len(self.groups[g]), _ROWS_A_STEP):
                part = slice(start, start + _ROWS_A_STEP)
                block = np.array([values.take(at[part]) for values, at in columns[g]])
                self.products[g] += (block if counts is None else block * counts[part]) @ block.T
                yield

    def difference(self, first: int, second: int, level: float) -> AreaDifference:
        names = self.cohort.markers[first].name, self.cohort.markers[second].name
        (n1, n0), i, j = self.sizes, self.places[first], self.places[second]

        def without_test(difference: Estimate, why: PairCaveat) -> AreaDifference:
            return AreaDifference(*names, n1 + n0, difference, caveat=why, note=_NOTES[why]())

        if not n1 or not n0:
            return without_test(UNDEFINED, "no_shared_groups")
        gap = float(self.sums[0, j] - self.sums[0, i]) / (n1 * n0)
        if min(n1, n0) < 2:
            return without_test(Estimate(gap), "too_few")
        terms = [
            self._squares(g, i, j) / ((n - 1) * n * m**2) for g, n, m in ((0, n1, n0), (1, n0, n1))
        ]
        if not any(terms):
            return without_test(Estimate(gap), "no_variance")
        error = math.sqrt(sum(terms))
        freedom = sum(terms) ** 2 / (terms[0] ** 2 / (n1 - 1) + terms[1] ** 2 / (n0 - 1))
        margin = critical_t(level, freedom) * error
        one, two = (float(self.sums[0, at]) / (n1 * n0) for at in (i, j))
        # Only outward, so that the interval and p still agree about zero.
        down = margin if gap > margin else max(margin, _unseen(two, one, n1, n0, level))
        up = margin if -gap > margin else max(margin, _unseen(one, two, n1, n0, level))
        return AreaDifference(
            *names,
            n1 + n0,
            Estimate(gap, max(-1.0, gap - down), min(1.0, gap + up)),
            p=student_p(gap / error, freedom),
            p_normal=two_sided_p(gap / error),
            degrees_of_freedom=freedom,
        )

    def _squares(self, g: int, i: int, j: int) -> float:
        """Sum the squares of two markers' differences in placement, about their mean."""
        products, offsets = self.products[g], self.sums[g] - self.sizes[g] * self.centres[g]
        both = float(products[i, i] + products[j, j])
        squares = both - float(2 * products[i, j] + (offsets[j] - offsets[i]) ** 2 / self.sizes[g])
        return squares if squares > 1e-14 * both else 0.0

    def _shared_curve(self, n: int, at: list[Positions]) -> Curve:
        """Recount a curve in the shared rows. Other rows' values stay in it, with no patients."""
        curve = self.cohort.sorted(n).curve
        if list(curve.counts[2:]) == self.sizes:
            return curve
        diseased, healthy = (
            np.bincount(group, counts, len(curve.scores)).astype(np.float64)
            for group, counts in zip(at, self.counts, strict=True)
        )
        return Curve(curve.direction, curve.scores, diseased, healthy)


def _unseen(falling: float, rising: float, n1: int, n0: int, level: float) -> float:
    """Say how far one area less another may fall through errors that the sample happens to lack.

    DeLong's variance cannot tell, where an area's errors add up to under two patients of the
    smaller group. However alike the markers, that area's own margin is offset by no more than the
    other's.
    """

    def margin(auc: float) -> float:
        return auc - Area(auc, 0.0, n1, n0).low(critical_z(level))

    sides = (falling, 1 - rising), (1 - rising, falling)
    sparse = [(own, other) for own, other in sides if min(n1, n0) * (1 - own) < 2]
    return max((margin(own) - margin(other) for own, other in sparse), default=0.0)


def _positions(cohort: Cohort, n: int, rows: Mask) -> Any:
    """Find each of these rows' position in the marker's curve. Sorting beats searching for each."""
    column, kept = cohort.markers[n], np.flatnonzero(rows)
    scores = SIGNS[column.direction] * column.values[kept]
    order, positions = scores.argsort(), np.zeros(len(rows), np.int32)
    ordered = scores[order]
    positions[kept[order[1:]]] = (ordered[1:] != ordered[:-1]).cumsum()
    return positions
