"""Markers' ROC curves and distributions as points to draw, and their further areas."""

from youden.bridge.open_files import OpenFiles
from youden.bridge.problems import Problem
from youden.bridge.registry import Reply, Request, question
from youden.cohort import outline
from youden.cohort.binormal import Binormal
from youden.cohort.marker_results import further_areas, marker_areas
from youden.cohort.plan import Plan
from youden.cohort.rows import Cohort, cached
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL
from youden.language import t
from youden.questions.fields import Fields
from youden.questions.study.example import STUDY
from youden.questions.study.opening import open_study, scale_of
from youden.questions.study.planning import read_partial
from youden.questions.study.points import FittedCurve, field_text
from youden.questions.study.requests import StudyRequest
from youden.steps import Steps, portion
from youden.wording import figures
from youden.wording.study.markers import areas_table
from youden.wording.table import WordedTable


class DrawnCurve(Reply):
    """Some hundreds of a marker's cut-offs in `n` patients, from the most lenient to the strictest.

    `named` values stand for grades or titres, so an axis shows their `texts`. `typed` has what to
    put in a field for each. A `skewed` marker starts on a log axis.
    """

    place: int
    name: str
    unit: str
    n: int
    named: bool
    skewed: bool
    positions: list[int]
    texts: list[str]
    typed: list[str]
    values: list[float]
    sensitivity: list[float]
    specificity: list[float]


class DrawnCurves(Reply):
    curves: list[DrawnCurve]


class AreasRequest(Request):
    """Further areas. The partial one needs its two specificities."""

    study: StudyRequest
    partial_low: str = ""
    partial_high: str = ""
    box_cox: bool = True


class FurtherAreas(Reply):
    """The binormal and partial areas. `fits` has each marker's binormal curve, if it has one."""

    table: WordedTable
    fits: list[FittedCurve | None]
    problems: list[Problem]


class SpreadRequest(Request):
    study: StudyRequest
    marker: int
    log: bool = False


class GroupSpread(Reply):
    n: int
    dots: list[float]
    density: list[float]
    quartiles: list[str]


class MarkerSpread(Reply):
    grid: list[float]
    log: bool
    diseased: GroupSpread
    healthy: GroupSpread


@question(STUDY)
def roc(request: StudyRequest, open_files: OpenFiles) -> Steps[DrawnCurves]:
    return DrawnCurves((yield from _drawn((yield from open_study(open_files, request)).rows)))


@question(AreasRequest(STUDY, "80", "100"))
def areas(request: AreasRequest, open_files: OpenFiles) -> Steps[FurtherAreas]:
    """Work out the binormal and partial areas.

    A faulty range is among the `problems`, and does not stop the binormal areas.
    """
    rows, fields, markers = (yield from open_study(open_files, request.study)).rows, Fields(), []
    partial = read_partial(fields, request.partial_low, request.partial_high)
    plan = Plan(partial=partial, binormal=True, box_cox=request.box_cox)
    for marker in (yield from marker_areas(rows, plan.level)).values():
        markers.append((yield from further_areas(rows, marker, plan)))
    fits = [_fitted(marker.binormal) if marker.binormal else None for marker in markers]
    return FurtherAreas(areas_table(markers, plan), fits, fields.problems())


@question(SpreadRequest(STUDY, 0, log=True))
def spread(request: SpreadRequest, open_files: OpenFiles) -> Steps[MarkerSpread]:
    scale = yield from scale_of(open_files, request.study, request.marker)
    curve = scale.marker.curve
    if request.log and curve.values.min() <= 0:
        raise InputError(t("A log axis needs every value to be above zero."), "log")
    grid, densities = outline.densities(curve, request.log)
    diseased, healthy = (
        GroupSpread(
            int(group.sum()),
            outline.dots(curve, group).tolist(),
            density.tolist(),
            [scale.labels.get(x) or figures.typed(x, 6) for x in outline.quartiles(curve, group)],
        )
        for group, density in zip((curve.diseased, curve.healthy), densities, strict=True)
    )
    return MarkerSpread(grid.tolist(), request.log, diseased, healthy)


def _fitted(fit: Binormal) -> FittedCurve:
    false_positives, sensitivity = fit.points()
    return FittedCurve(sensitivity[::-1], [1 - x for x in false_positives[::-1]])


@cached()
def _drawn(cohort: Cohort) -> Steps[list[DrawnCurve]]:
    markers, curves = (yield from portion(marker_areas(cohort, DEFAULT_LEVEL), 0, 0.5)), []
    for place, marker in markers.items():
        scale, curve = marker.scale, marker.roc.curve
        at = outline.drawn_positions(curve)
        counts, values = curve.counts_at(at), curve.values[at].tolist()
        shortest = list(map(scale.marker.shortest, values))
        curves.append(
            DrawnCurve(
                *(place, marker.name, scale.unit, marker.roc.n),
                named=scale.marker.graded,
                skewed=outline.skewed(curve),
                positions=at.tolist(),
                texts=list(map(scale.text, shortest)),
                typed=[field_text(scale, value) for value in shortest],
                values=values,
                sensitivity=counts.se.tolist(),
                specificity=counts.sp.tolist(),
            )
        )
        yield 0.5 + 0.5 * len(curves) / len(markers)
    return curves
