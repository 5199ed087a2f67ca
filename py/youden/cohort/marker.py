"""One of a study's markers, sorted, and what a number means as its cut-off."""

import math
from dataclasses import dataclass
from itertools import count

from youden.cohort.binormal import Binormal, binormal
from youden.cohort.curve import SIGNS, Curve, Limit
from youden.errors import InputError
from youden.language import tn


@dataclass(frozen=True, eq=False)
class StudyMarker:
    """One marker's values, sorted.

    `curve` holds the rows that may choose a cut-off. `held_out` may lack a group, or be empty.
    `dropped` counts the patients with no value or no diagnosis.
    """

    name: str
    curve: Curve
    held_out: Curve | None = None
    dropped: int = 0
    flipped: bool = False
    limits: tuple[Limit, ...] = ()
    graded: bool = False

    def position(self, cutoff: float) -> int:
        """Find a cut-off's position, and refuse one that cannot put every patient on one side."""
        if patients := self.unclassifiable(cutoff):
            raise InputError(
                tn(
                    "This cut-off is beyond a detection limit, so {n} patient could be on either "
                    "side of it. Choose one inside the measured range.",
                    "This cut-off is beyond a detection limit, so {n} patients could be on either "
                    "side of it. Choose one inside the measured range.",
                    patients,
                )
            )
        return self.curve.position(cutoff)

    def unclassifiable(self, cutoff: float) -> int:
        """Count the patients at a limit such as ">30", whom a cut-off of 50 cannot sort."""
        patients = 0
        for value, figure, side in self.limits:
            outward = 1 if side == "above" else -1
            # "≤0.1" may or may not be at or above 0.1, but is surely at or below it.
            on_edge = cutoff == value == figure and outward != SIGNS[self.curve.direction]
            if outward * cutoff > outward * value or on_edge:
                patients += sum(_patients_at(curve, value) for curve in self._curves())
        return patients

    def shortest(self, cutoff: float) -> float:
        """Round a cut-off to the fewest decimals that still sort every patient as it does.

        A grade or a detection limit stays as it is.
        """
        if self.graded or any(cutoff == limit.value for limit in self.limits):
            return cutoff
        sign, under = SIGNS[self.curve.direction], -math.inf
        for curve in self._curves():
            if at := curve.position(cutoff):
                under = max(under, float(curve.scores[at - 1]))
        score = sign * cutoff
        for decimals in count():
            short = round(score, decimals)
            if short > score:
                short = round(short - 10.0**-decimals, decimals)
            if under < short <= score:
                break
        return sign * short + 0.0

    def binormal(self, box_cox: bool = True) -> Binormal | None:
        """Fit the binormal model, but not to grades or detection limits, which have no size."""
        return None if self.limits or self.graded else binormal(self.curve, box_cox)

    def _curves(self) -> list[Curve]:
        return [self.curve] if self.held_out is None else [self.curve, self.held_out]


def _patients_at(curve: Curve, value: float) -> int:
    at = curve.position(value)
    found = at < len(curve.scores) and curve.value(at) == value
    return int(curve.diseased[at] + curve.healthy[at]) if found else 0
