"""A marker's values, sorted once. Every other marker statistic reads this curve."""

import math
import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from youden.tables.table import Table

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]
Direction = Literal["higher", "lower"]
SIGNS: dict[str, int] = {"higher": 1, "lower": -1}
_BLOCK = 16_384
_IN_THE_PAGE = sys.platform == "emscripten"
_SCALE, _SIGN = 2.0**512, np.uint64(1 << 63)


class Limit(NamedTuple):
    """A detection limit. Its rows hold `value`: the `figure` for "≥30", the next for ">30"."""

    value: float
    figure: float
    side: Literal["below", "above"]

    @classmethod
    def at(cls, value: float, side: Literal["below", "above"]) -> "Limit":
        """Find the limit whose rows hold `value`.

        Of two neighbouring floats, the one that somebody wrote down has the fewer digits.
        """
        inward = math.nextafter(value, math.inf if side == "below" else -math.inf)
        return cls(value, min(value, inward, key=lambda x: len(repr(x))) + 0.0, side)


class CutoffCounts(NamedTuple):
    """The positives at many cut-offs, from the most lenient to the strictest along the last axis.

    Counts are floats, which hold them exactly and cannot overflow as the page's 32-bit integers
    would; or they are fractions, where ties must be settled exactly.
    """

    a: Any
    b: Any
    n1: Any
    n0: Any

    @property
    def c(self) -> Any:
        return self.n1 - self.a

    @property
    def d(self) -> Any:
        return self.n0 - self.b

    @property
    def se(self) -> Any:
        return self.a / self.n1

    @property
    def sp(self) -> Any:
        return self.d / self.n0

    @property
    def whole_j(self) -> Any:
        """J × n1 × n0, which is a whole number."""
        return self.a * self.n0 - self.b * self.n1

    @property
    def j(self) -> Any:
        return self.whole_j / (self.n1 * self.n0)

    def positive_share(self, prevalence: Any) -> Any:
        return prevalence * self.se + (1 - prevalence) * self.b / self.n0

    def ppv(self, prevalence: Any) -> Any:
        return prevalence * self.se / self.positive_share(prevalence)

    def npv(self, prevalence: Any) -> Any:
        cleared = (1 - prevalence) * self.sp
        return cleared / (cleared + prevalence * self.c / self.n1)

    def psi(self, prevalence: Any) -> Any:
        return self.ppv(prevalence) + self.npv(prevalence) - 1


class Best(NamedTuple):
    """A curve's greatest J × n1 × n0, and the positions that have it."""

    whole_j: float
    positions: list[int]


@dataclass(frozen=True, eq=False)
class Curve:
    """The distinct values, from the least suggestive of disease to the most, and who has each.

    `scores` ascend: they are the values, negated for the direction "lower". A position in them is
    a cut-off, at which a patient is positive with that score or a greater one.
    """

    direction: Direction
    scores: Floats
    diseased: Floats
    healthy: Floats

    @classmethod
    def of(
        cls, values: Floats, diseased: Mask, direction: Direction, counts: Floats | None = None
    ) -> "Curve":
        """Sort and count the values. Each row is one patient or, with `counts`, at least one."""
        scores = values if direction == "higher" else -values
        if counts is None and (found := _sorted_with_labels(scores, diseased)):
            merged, sick, well = *found, 1 - found[1]
        else:
            order, each = scores.argsort(), np.ones(1) if counts is None else counts
            merged = scores.take(order)
            sick, well = ((each * group).take(order) for group in (diseased, ~diseased))
        new = merged[1:] != merged[:-1]
        if new.all():
            return cls(direction, merged, sick, well)
        starts = np.concatenate([[0], np.flatnonzero(new) + 1])
        return cls(direction, merged[starts], *(np.add.reduceat(x, starts) for x in (sick, well)))

    @cached_property
    def counts(self) -> CutoffCounts:
        a, b = map(_sums_from_the_end, (self.diseased, self.healthy))
        return CutoffCounts(a, b, int(a[:1].sum()), int(b[:1].sum()))

    @cached_property
    def best(self) -> Best:
        a, b, n1, n0 = self.counts
        top, positions = -math.inf, list[int]()
        for part in blocks(len(a)):
            whole_j = CutoffCounts(a[part], b[part], n1, n0).whole_j
            if (most := float(whole_j.max())) >= top:
                tied = (part.start + np.flatnonzero(whole_j == most)).tolist()
                top, positions = most, positions + tied if most == top else tied
        return Best(top, positions)

    @property
    def prevalence(self) -> float:
        """The share of the sample with the disease."""
        return float(self.counts.n1 / (self.counts.n1 + self.counts.n0))

    @cached_property
    def values(self) -> Floats:
        return SIGNS[self.direction] * self.scores + 0.0

    def value(self, position: int) -> float:
        return SIGNS[self.direction] * float(self.scores[position]) + 0.0

    def position(self, cutoff: float) -> int:
        """Find the position that sorts patients as `cutoff` does: past the end if it takes none."""
        return int(self.scores.searchsorted(SIGNS[self.direction] * cutoff))

    def counts_at(self, positions: Positions) -> CutoffCounts:
        a, b, n1, n0 = self.counts
        return CutoffCounts(a[positions], b[positions], n1, n0)

    def table(self, position: int) -> Table:
        a, b, n1, n0 = self.counts
        true, false = (int(a[position]), int(b[position])) if position < len(a) else (0, 0)
        return Table(true, false, n1 - true, n0 - false)


def blocks(size: int) -> list[slice]:
    """Split a long array into parts whose arithmetic stays in the processor's cache."""
    return [slice(start, start + _BLOCK) for start in range(0, size, _BLOCK)]


def sort_in_place(values: Floats) -> Floats:
    """Sort floats with no NaN among them, the quickest way for this platform.

    NumPy's default sort needs vector instructions. In WebAssembly its stable sort of the same
    bits as integers is five times as fast, and leaves only the negative values backwards.
    """
    if _IN_THE_PAGE:
        bits = values.view(np.int64)
        bits.sort(kind="stable")
        negative = values[: bits.searchsorted(0)]
        negative[:] = negative[::-1]
    else:
        values.sort()
    return values


def dot(x: Floats, y: Floats) -> float:
    return float(np.einsum("i,i", x, y))  # Not BLAS, whose threads cost more than they save here.


def quantiles(values: Floats, weights: Floats, count: int) -> Floats:
    """Return `count` evenly spaced quantiles of values that are in order."""
    below = weights.cumsum()
    chosen: Floats = values[below.searchsorted((np.arange(count) + 0.5) * below[-1] / count)]
    return chosen


def _sorted_with_labels(scores: Floats, diseased: Mask) -> tuple[Floats, Floats] | None:
    """Sort the scores, with 1 beside each diseased patient's and 0 beside the others'.

    A plain sort is several times as fast as one that gives the order, so each label rides in a
    score's last bit. Scaling by a power of two frees the exponent's first bit to make room,
    exactly; it gives None for scores beyond 10^±150, where that could lose digits.
    """
    keys, sick = np.empty(len(scores)), np.empty(len(scores))
    bits = keys.view(np.uint64)
    for part in blocks(len(scores)):
        scaled = np.multiply(scores[part], 1 / _SCALE, out=keys[part])
        if abs(scaled).max() >= 1 or (scaled * _SCALE != scores[part]).any():
            return None
        bits[part] += (bits[part] & ~_SIGN) + diseased[part]
    sort_in_place(keys)
    for part in blocks(len(scores)):
        sick[part] = (bits[part] & 1).view(np.int64)
        bits[part] = (bits[part] & _SIGN) | ((bits[part] & ~_SIGN) >> 1)
        keys[part] *= _SCALE
    return keys, sick


def _sums_from_the_end(patients: Floats) -> Floats:
    """Add up from the last element, in integers, whose running sum is three times as fast."""
    sums, later = np.empty(len(patients)), 0
    for part in reversed(blocks(len(patients))):
        block = patients[part][::-1].astype(np.int64)
        block[0] += later
        sums[part] = block.cumsum(out=block)[::-1]
        later = block[-1]
    return sums
