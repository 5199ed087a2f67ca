"""Decision curves (Vickers and Elkin 2006): the net benefit of acting on each marker and test."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from youden.cohort import risk_model
from youden.cohort.added_value import covariates_of, model_risks
from youden.cohort.bootstrap import SEED
from youden.cohort.curve import Curve, Floats
from youden.cohort.design import design_of
from youden.cohort.risk_model import Predictions
from youden.cohort.rows import Cohort, cached
from youden.cohort.yes_no import cross_table
from youden.errors import InputError
from youden.results import TabularResult
from youden.steps import Steps, portion

Kind = Literal["marker", "without", "with", "test"]
_POINTS = 100
_TOPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8)


class NetBenefit(NamedTuple):
    """True positives for each patient, less false ones at the odds of the `threshold`."""

    threshold: float
    value: float
    treat_all: float


@dataclass(frozen=True)
class DecisionCurve:
    """One way to decide: by a marker or a test, or by the model `without` or `with` a marker.

    `name` and `place` are that marker's or test's. `net_benefit` has the thresholds that were asked
    for, and `values` those of the plot. `prevalence` is its own patients', unless one was given.
    """

    kind: Kind
    place: int
    name: str
    n: int
    prevalence: float
    net_benefit: tuple[NetBenefit, ...]
    values: list[float] = field(repr=False)
    treat_all: list[float] = field(repr=False)


class DecisionCurves(TabularResult):
    """A study's decision curves, whose plot has the thresholds of `grid`.

    They count the `held_out` patients if those hold both groups, and else cross-validate the rest.
    """

    thresholds: tuple[float, ...]
    prevalence: float | None
    held_out: bool
    grid: list[float]
    curves: tuple[DecisionCurve, ...]

    _shown = ("thresholds", "prevalence")

    def of(self, kind: Kind, place: int) -> tuple[NetBenefit, ...] | None:
        """Return one curve's rows, or None where its patients lack a group."""
        found = (x.net_benefit for x in self.curves if (x.kind, x.place) == (kind, place))
        return next(found, None)

    def _rows(self) -> Iterator[Mapping[str, object]]:
        for curve in self.curves:
            for row in curve.net_benefit:
                yield {"name": curve.name, "kind": curve.kind, "n": curve.n, **row._asdict()}


def decision_curves(
    cohort: Cohort, thresholds: Sequence[float], prevalence: float | None = None, seed: int = SEED
) -> Steps[DecisionCurves]:
    """Work out each curve. A marker or model acts where its risk reaches the threshold.

    At a given `prevalence` the two groups are reweighted, and the risks moved to suit.
    """
    apart = cohort.validation()
    held_out = bool(apart and not apart.sizes().lack)
    rows = apart if apart and held_out else cohort.derivation()
    sick, well, _ = rows.sizes()
    grid = _grid(prevalence or sick / max(1, sick + well), thresholds)
    at = np.array([*thresholds, *grid])
    odds, curves = at / (1 - at), []

    def add(kind: Kind, place: int, name: str, a: Floats, b: Floats, n1: float, n0: float) -> None:
        p = prevalence or n1 / (n1 + n0)
        values = (p * a / n1 - (1 - p) * b / n0 * odds).tolist()
        everyone, asked = (p - (1 - p) * odds).tolist(), len(thresholds)
        found = tuple(map(NetBenefit, thresholds, values, everyone))
        plotted = values[asked:], everyone[asked:]
        curves.append(DecisionCurve(kind, place, name, int(n1 + n0), p, found, *plotted))

    for place, marker in enumerate(cohort.markers):
        shares = place / len(cohort.markers), (place + 1) / len(cohort.markers)
        risks = yield from portion(_risks(cohort, place, held_out, seed), *shares)
        for kind, (curve, own) in risks.items():
            a, b, n1, n0 = curve.counts
            shift = _logit(prevalence or own) - _logit(own)
            positive = curve.scores.searchsorted(np.log(odds) - shift - 1e-9)
            a, b = (np.append(x, 0)[positive] for x in (a, b))
            add(kind, place, marker.name, a, b, n1, n0)
    for place, test in enumerate(rows.tests):
        table = cross_table(rows, test).determinate
        if table.n1 and table.n0:
            add("test", place, test.name, 0 * at + table.a, 0 * at + table.b, table.n1, table.n0)
    return DecisionCurves(tuple(thresholds), prevalence, held_out, grid, tuple(curves))


@cached(most=40)
def _risks(
    cohort: Cohort, n: int, held_out: bool, seed: int
) -> Steps[dict[Kind, tuple[Curve, float]]]:
    """Sort the log odds by the nth marker and by its models, each with the prevalence it is for."""
    marker, found = cohort.markers[n], dict[Kind, Predictions]()
    if cohort.lack(n):
        return {}
    design = design_of(cohort, (), marker)
    if marker.modelled:
        counted = design.held_out if held_out and design.held_out else design
        risks = marker.values[counted.rows].clip(1e-300, 1 - 1e-16)
        own = float(design.diseased.mean())
        found["marker"] = Predictions(np.log(risks / (1 - risks)), counted.diseased, own)
    else:
        model = yield from portion(risk_model.fitted(design), 0, 0.1)
        steps = risk_model.predictions(model, held_out, seed)
        found["marker"] = yield from portion(steps, 0.1, 0.3)
    if covariates_of(cohort, n):
        with suppress(InputError):  # `added_value` says why there is no model.
            both = model_risks(cohort, n, held_out, seed)
            found["without"], found["with"] = yield from portion(both, 0.3, 1)
    return {
        kind: (Curve.of(log_odds, diseased, "higher"), prevalence)
        for kind, (log_odds, diseased, prevalence) in found.items()
        if diseased.any() and not diseased.all()
    }


def _grid(prevalence: float, thresholds: Sequence[float]) -> list[float]:
    """Space thresholds to a round figure past those given and five times the odds of disease."""
    wanted = max([min(_TOPS[-1], 5 * prevalence / (1 + 4 * prevalence)), *thresholds])
    top = next((x for x in _TOPS if x >= wanted), 1.0)
    return [x for n in range(1, _POINTS + 1) if (x := round(top * n / _POINTS, 10)) < 1]


def _logit(p: float) -> float:
    return math.log(p / (1 - p))
