"""The optimism of a criterion's cut-off, by Harrell, Lee and Mark's (1996) bootstrap.

Each resample draws within each group and chooses its own cut-off. Its optimism is its own rate
there less the original sample's. A resample is counts by value, so nothing is sorted again, and
patients one to a row give the same resamples as counts by level.
"""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from youden.cohort.criteria import Criterion, Settings
from youden.cohort.curve import Curve, CutoffCounts, Floats, Mask, Positions
from youden.cohort.search import choose, nearly_best
from youden.steps import Steps

SEED = 1950
MAX_RESAMPLES = 100_000
EVERY_VALUE_UP_TO = 1_000
_CELLS_A_STEP = 60_000  # Small enough to stay in the processor's cache.
_MOST_CELLS_KEPT = 4_000_000
_DRAWS_PER_BINOMIAL = 12  # What they cost, roughly.


class Optimism(NamedTuple):
    """A cut-off's mean optimism, over the `used` resamples in which there was one.

    The positions `low` and `high` are the confidence limits of the cut-off itself.
    """

    used: int
    sensitivity: float
    specificity: float
    low: int
    high: int


class Resamples:
    """One curve's resamples, drawn when first needed. Every criterion sees the same ones.

    It remembers them, and each criterion's optimism under the settings that the criterion uses.
    """

    def __init__(self, curve: Curve, count: int | None = None, seed: int = SEED) -> None:
        _, _, n1, n0 = curve.counts
        self.curve, self.seed = curve, seed
        self.count = default_resamples(n1 + n0) if count is None else count
        self._drawn: dict[int, Any] = {}
        self._found: dict[Hashable, Optimism | None] = {}

    def optimism(
        self, criteria: Sequence[Criterion], settings: Settings
    ) -> Steps[list[Optimism | None]]:
        """Estimate the optimism of each criterion's cut-off.

        It is None without resamples, or with a lone patient in a group, whom every resample holds.
        """
        if not self.count or min(self.curve.counts[2:]) < 2:
            return [None] * len(criteria)
        keys = {x: (x, settings.level, *(getattr(settings, n) for n in x.needs)) for x in criteria}
        picks: dict[Criterion, list[Floats]] = {x: [] for x in keys if keys[x] not in self._found}
        for start in range(0, self.count if picks else 0, self.rows):
            batch = self.batch(start)
            for criterion, parts in picks.items():
                parts.append(batch.choices(criterion, settings))
            yield start / self.count
        for criterion, parts in picks.items():
            self._found[keys[criterion]] = self._summary(np.hstack(parts), criterion, settings)
            yield 1.0
        return [self._found[keys[criterion]] for criterion in criteria]

    @cached_property
    def candidates(self) -> Positions:
        """The cut-offs among which a resample chooses.

        Of many, they are those half a standard error apart in sensitivity or in specificity. The
        work then grows as √n, and the optimism moves by a few hundredths of a standard error.
        """
        size = len(self.curve.scores)
        if size <= EVERY_VALUE_UP_TO:
            return np.arange(size)
        a, b, n1, n0 = self.curve.counts
        wanted = np.zeros(size, bool)
        wanted[0] = True
        # The ROC curve's corners are at a patient with the disease, and just past one without.
        for positives, n, past in ((a, n1, 0), (b, n0, 1)):
            steps = round(2 * math.pi * math.sqrt(n))
            ranks = np.rint(1 + (n - 1) * np.sin(np.linspace(0, math.pi / 2, steps)) ** 2)
            if n <= EVERY_VALUE_UP_TO // 4:
                ranks = np.arange(1.0, n + 1)
            wanted.put(size - 1 - positives[::-1].searchsorted(ranks) + past, True, mode="clip")
        return np.flatnonzero(wanted)

    @cached_property
    def rows(self) -> int:
        """The number of resamples in a batch."""
        return max(1, _CELLS_A_STEP // len(self.candidates))

    def batch(self, start: int) -> "_Batch":
        """Draw or recall the batch that begins with resample `start`."""
        drawn = self._drawn.get(start)
        if drawn is None:
            rng = np.random.default_rng([self.seed, start])
            drawn = [group.draw(rng, min(self.rows, self.count - start)) for group in self._groups]
            if self.count * len(self.candidates) <= _MOST_CELLS_KEPT:
                self._drawn[start] = drawn
        return _Batch(self._groups, drawn, self._corners)

    @cached_property
    def _groups(self) -> list["_Group"]:
        return [_Group(x) for x in self.curve.counts_at(self.candidates)[:2]]

    @cached_property
    def _corners(self) -> Positions:
        """The first candidate, and those with a diseased patient just past a healthy one."""
        a, b, _, _ = self.curve.counts_at(self.candidates)
        return np.flatnonzero(np.append(True, (a > np.append(a[1:], 0))[1:] & (b[:-1] > b[1:])))

    def _summary(self, picks: Floats, criterion: Criterion, settings: Settings) -> Optimism | None:
        found, a, b = picks[:, picks[0] >= 0]
        if not len(found):
            return None
        original, at = self.curve.counts_at(self.candidates), found.astype(np.intp)
        gain = (a - original.a[at]).mean() / original.n1, (original.b[at] - b).mean() / original.n0
        low, high = self._limits(np.sort(at), criterion, settings)
        return Optimism(len(at), float(gain[0]), float(gain[1]), low, high)

    def _limits(
        self, chosen: Positions, criterion: Criterion, settings: Settings
    ) -> tuple[int, int]:
        """Take percentiles of the resamples' cut-offs, widened for patients whom the sample lacks.

        Resampling cannot put a patient with the disease where the sample has none, though such a
        stretch might usually hold a `few`: three, at 95%.
        """
        original, few = (
            self.curve.counts_at(self.candidates),
            max(1, round(-math.log(1 - settings.level))),
        )
        tail = int(len(chosen) * (1 - settings.level) / 2 + 1e-9)
        first, last = chosen[tail], chosen[-1 - tail]
        first = (
            (original.a == original.a[first]) & (original.b <= original.b[first] + few)
        ).argmax()
        ends = [first, last, *nearly_best(original, criterion, settings, few)]
        # Each end takes in the cut-offs that were skipped beside it.
        edges = np.concatenate([[-1], self.candidates, [len(self.curve.scores)]])
        return int(edges[min(ends)] + 1), int(edges[max(ends) + 2] - 1)


def default_resamples(patients: int) -> int:
    """Return 2,000; fewer past 10,000 patients, where resamples differ little, but at least 200."""
    return min(2_000, max(200, 20_000_000 // patients))


class _CachedCounts(CutoffCounts):
    """Counts that work each rate out once, for all the criteria that read it."""


for _name in ("c", "d", "se", "sp", "whole_j"):
    setattr(_CachedCounts, _name, _once := cached_property(getattr(CutoffCounts, _name).fget))
    _once.__set_name__(_CachedCounts, _name)


class _Group:
    """One group's patients, in a cell for each candidate that has any, the strictest first.

    The positives at a candidate are those in as many cells as its one of `columns`.
    """

    def __init__(self, positives: Floats) -> None:
        cells = np.diff(positives[::-1], prepend=0).astype(np.intp)
        self.n, self.sizes = int(positives[0]), cells[cells > 0]
        self.columns = (cells > 0).cumsum()[::-1].copy()

    def draw(self, rng: np.random.Generator, rows: int) -> Any:
        """Draw `rows` resamples, and count each one's patients in the first 0, 1, 2 … cells."""
        n, width, kind = self.n, len(self.sizes) + 1, np.min_scalar_type(self.n)
        if n > _DRAWS_PER_BINOMIAL * len(self.sizes):
            times = rng.multinomial(n, np.append(0, self.sizes / n), rows)
        else:
            draws = rng.integers(0, n, (rows, n), np.promote_types(kind, np.uint16))
            if n > len(self.sizes):
                draws = np.arange(len(self.sizes)).repeat(self.sizes).take(draws)
            places = draws + np.arange(1, rows * width, width)[:, None]
            times = np.bincount(places.ravel(), minlength=rows * width).reshape(rows, width)
        return times.cumsum(1, out=times).astype(kind)


class _Batch:
    """Some resamples, a row each, as their groups drew them."""

    def __init__(self, groups: list[_Group], drawn: list[Any], corners: Positions) -> None:
        self._pairs, self._corners = list(zip(groups, drawn, strict=True)), corners

    @cached_property
    def counts(self) -> CutoffCounts:
        """The positives at every candidate."""
        return self._counts(slice(None))

    def choices(self, criterion: Criterion, settings: Settings) -> Floats:
        """Find each resample's best candidate, or −1, and its true and false positives there."""
        if criterion.at_corners:
            corner = choose(self._at_corners, criterion, settings)
            at = np.where(corner < 0, -1, self._first_observed(self._corners[corner]))
        else:
            at = choose(self.counts, criterion, settings, self._observed)
        rows = np.arange(len(at))
        return np.array([at, *(x[rows, group.columns[at]] for group, x in self._pairs)], np.float64)

    @cached_property
    def _at_corners(self) -> CutoffCounts:
        return self._counts(self._corners)

    @cached_property
    def _observed(self) -> Mask:
        """Whether a resample holds anyone at each candidate."""
        positives = self.counts.a + self.counts.b
        observed: Mask = positives > 0
        np.greater(positives[:, :-1], positives[:, 1:], out=observed[:, :-1])
        return observed

    def _first_observed(self, at: Positions) -> Positions:
        """Move each resample's candidate on to the first at which it holds anyone."""
        rows, ends = np.arange(len(at)), []
        for group, drawn in self._pairs:
            cells = (drawn >= drawn[rows, group.columns[at], None]).argmax(1)
            ends.append(len(group.columns) - 1 - group.columns[::-1].searchsorted(cells))
        found: Positions = np.minimum(*ends)
        return found

    def _counts(self, candidates: Positions | slice) -> CutoffCounts:
        a, b = (x.take(group.columns[candidates], 1).astype(np.float64) for group, x in self._pairs)
        return _CachedCounts(a, b, *(group.n for group, _ in self._pairs))
