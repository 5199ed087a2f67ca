"""A marker's AUC and its tests against chance, and the comparison of two markers."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from bench.calibration.frame import Rate, Trial, covers, simulated
from bench.calibration.populations import SHAPES, SIZES, Marker
from youden.cohort.area import Area
from youden.cohort.criteria import Settings
from youden.cohort.curve import Curve
from youden.cohort.marker import StudyMarker
from youden.cohort.pairs import compare_areas
from youden.cohort.roc import analyse_marker
from youden.cohort.rows import Cohort, MarkerValues
from youden.steps import finish

STRENGTHS = (0.7, 0.85, 0.95)
# The first five pairs have the same AUC.
PAIRS = [
    *((Marker(shape, 0.8), Marker(shape, 0.8)) for shape in SHAPES),
    (Marker("normal", 0.9), Marker("skewed", 0.9)),
    (Marker("normal", 0.7), Marker("skewed", 0.9)),
    (Marker("graded", 0.85), Marker("90% tied", 0.7)),
    (Marker("skewed", 0.95), Marker("normal", 0.85)),
    (Marker("normal", 0.99), Marker("skewed", 0.85)),
]
CORRELATION = 0.5


def checks(quick: bool) -> Iterator[Rate]:
    runs = 120 if quick else 400
    for n1, n0 in SIZES[:2] if quick else SIZES:
        for marker in (Marker(*each) for each in product(SHAPES, STRENGTHS)):
            yield from simulated(f"{n1}/{n0}, {marker}", runs, partial(_interval, marker, n1, n0))
        for shape in ("normal", "graded", "90% tied", "98% tied"):
            trial = partial(_noise, Marker(shape, 0.5), n1, n0)
            yield from simulated(f"{n1}/{n0}, {shape}", runs, trial)
        for first, second in PAIRS:
            trial = partial(_pair, first, second, n1, n0)
            yield from simulated(f"{n1}/{n0}, {first} and {second}", runs, trial)


def _interval(marker: Marker, n1: int, n0: int, rng: np.random.Generator) -> Trial:
    values, status = marker.sample(rng, n1, n0)
    area = Area.of(Curve.of(values, status == 1, "higher"))
    return {("coverage", "AUC"): covers(area.estimate(0.95), marker.auc)}


def _noise(marker: Marker, n1: int, n0: int, rng: np.random.Generator) -> Trial:
    values, status = marker.sample(rng, n1, n0)
    found = seen = finish(
        analyse_marker(
            StudyMarker("", Curve.of(values, status == 1, "higher")), "youden", Settings(), None
        )
    )
    if (found.auc.value or 0) < 0.5:  # The page then offers to flip it.
        flipped = StudyMarker("", Curve.of(values, status == 1, "lower"), flipped=True)
        seen = finish(analyse_marker(flipped, "youden", Settings(), None))
    return {
        ("null", "the AUC is not one half"): found.auc_p is not None and found.auc_p < 0.05,
        ("null", "a marker beats chance"): found.beats_chance,
        ("null", "a marker beats chance, flipped if under 0.5"): seen.beats_chance,
    }


def _pair(first: Marker, second: Marker, n1: int, n0: int, rng: np.random.Generator) -> Trial:
    status, (shared, own) = np.repeat([1.0, 0.0], [n1, n0]), rng.standard_normal((2, n1 + n0))
    other = CORRELATION * shared + (1 - CORRELATION**2) ** 0.5 * own
    columns = first.values(shared, status), second.values(other, status)
    study = Cohort(status, tuple(MarkerValues("", values) for values in columns))
    (found,), truth = finish(compare_areas(study, 0.95)), second.auc - first.auc
    if found.p is None:
        return {}
    covered: Trial = {("coverage", "difference of two AUCs"): covers(found.difference, truth)}
    return (
        covered if abs(truth) > 1e-4 else {**covered, ("null", "two AUCs differ"): found.p < 0.05}
    )
