"""A marker's cut-offs as text."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from youden.cohort.curve import SIGNS
from youden.cohort.marker import StudyMarker
from youden.language import local, t

# For each direction: the sign of those who are positive, and of those who are not.
_INCLUSIVE = {"higher": ("≥", "<"), "lower": ("≤", ">")}
_EXCLUSIVE = {"higher": (">", "≤"), "lower": ("<", "≥")}


class Scale(NamedTuple):
    """How a marker's values and cut-offs are written.

    `labels` holds the values that stand for a grade, a titre or a detection limit.
    """

    marker: StudyMarker
    labels: Mapping[float, str]
    unit: str = ""
    titre: bool = False

    @property
    def operator(self) -> str:
        return _INCLUSIVE[self.marker.curve.direction][0]

    def text(self, value: float) -> str:
        """Write a value as it would be typed."""
        return self.labels.get(value) or self._number(value)

    def shortest(self, position: int) -> float:
        return self.marker.shortest(self.marker.curve.value(position))

    def cell(self, value: float) -> float | str:
        """Give a value for JSON or a spreadsheet: a number, unless it stands for a label."""
        return self.labels.get(value, value)

    def figure(self, value: float) -> float:
        """Give a cut-off's written figure: 30 for "> 30", which is held as the float next to 30."""
        inward = math.nextafter(value, -SIGNS[self.marker.curve.direction] * math.inf)
        written = float(f"{inward:.15g}") == inward
        return inward + 0.0 if written and len(repr(inward)) <= len(repr(value)) else value

    def rule(self, value: float) -> str:
        """Say who is positive: "≥ 4.1"."""
        return t("Any value") if self._takes_all(value) else self._side(value, 0)

    def band(self, start: float | None, end: float | None) -> str:
        """Say who is positive at the cut-off `start` but not at `end`."""
        if start is not None and self.marker.graded:
            curve = self.marker.curve
            beyond = len(curve.scores) if end is None else curve.position(end)
            if beyond == curve.position(start) + 1 and curve.value(beyond - 1) == start:
                return self.text(start)
        if end is None:
            return t("Any value") if start is None else self.rule(start)
        if start is None or self._takes_all(start):
            if self.marker.graded and self.marker.curve.position(end) == 1:
                return self.text(self.marker.curve.value(0))
            return self._side(end, 1)
        return t("{first} and {second}", first=self.rule(start), second=self._side(end, 1))

    def _takes_all(self, value: float) -> bool:
        """Tell whether it is the limit at the healthy end, as "<0.1" is if higher is worse."""
        side = "below" if SIGNS[self.marker.curve.direction] > 0 else "above"
        return any(limit.value == value and limit.side == side for limit in self.marker.limits)

    def _side(self, value: float, side: int) -> str:
        figure = self.figure(value)
        signs = (_INCLUSIVE if figure == value else _EXCLUSIVE)[self.marker.curve.direction]
        at_limit = any(limit.value == figure for limit in self.marker.limits)
        text = self._number(figure) if at_limit else self.text(figure)
        return f"{signs[side]} {text} {self.unit}".rstrip()

    def _number(self, value: float) -> str:
        texts = (f"{value + 0.0:.{digits}g}" for digits in (15, 16, 17))
        return ("1:" if self.titre else "") + local(next(x for x in texts if float(x) == value))
