"""A study's ROC curves and box plots. Neither has a mark for a patient."""

from collections.abc import Iterator, Sequence

from youden.cohort import outline
from youden.cohort.curve import Curve, Floats, quantiles
from youden.cohort.marker_results import MarkerResult
from youden.cohort.study import Study
from youden.cohort.subgroups import Subgroup, subgroup_curve
from youden.language import t
from youden.report.axes import Axis, linear_axis, log_axis
from youden.report.document import Draft
from youden.report.drawing import INK, PENS, WHITE, Drawing, Pen, Point
from youden.report.plots import Key, Plot, panels, roc_plane
from youden.report.study.phrases import with_size
from youden.wording.sentences import sentences
from youden.wording.study.measures import marked_held_out

_FEWEST_FOR_A_BOX = 10
_CUTOFF = Pen(INK, 1, "4 3")


def add_roc_curves(draft: Draft, study: Study) -> str:
    """Add the markers' curves, a plot for each six, with the yes/no tests as points on each."""
    drawings, tests = [], [x for x in study.tests if x.estimates]
    numbers = [str(n + 1) for n in range(len(tests))] if len(tests) != 1 else [""]
    for start in range(0, len(study.markers), len(PENS)):
        plot, keys = roc_plane(Drawing(), (80, 0), 175), []
        for marker, pen in zip(study.markers[start:], PENS, strict=False):
            plot.line(_roc_points(marker.roc.curve), pen)
            if marker.cutoff:
                at = marker.cutoff.cutoff
                plot.dot((1 - at.specificity, at.sensitivity), pen.colour, 4.5)
            dot = pen.colour if marker.cutoff else None
            keys.append(Key(with_size(marker.positive, marker.roc.n), pen, dot))
        for number, test in zip(numbers, tests, strict=True):
            table = test.accuracy.table
            point = 1 - table.specificity, table.sensitivity
            plot.dot(point, INK, 4, hollow=True)
            x, y = plot.place(point)
            plot.drawing.text((x + 6, y + 6), number, bold=True)
            label = with_size(test.name, sum(table))
            keys.append(Key(f"{number}: {label}" if number else label, dot=INK, hollow=True))
        plot.legend(keys)
        drawings.append(plot.drawing)
    note = sentences(
        t("Filled dots mark the cut-offs.") if any(x.cutoff for x in study.markers) else "",
        t("Missing values give the curves different patients.")
        if len({x.roc.dropped for x in study.markers}) > 1
        else "",
        _without_held_out(study),
    )
    return draft.figure(t("ROC curves"), drawings, note)


def add_subgroup_curves(draft: Draft, study: Study, groups: Sequence[Subgroup]) -> str:
    """Add a plot for each marker, if the subgroups are few enough to tell apart."""

    def curves(marker: MarkerResult) -> Iterator[tuple[str, Curve, Pen]]:
        for group, pen in zip(groups, PENS, strict=False):
            curve, held_out = subgroup_curve(group, marker.place)
            if all(curve.counts[2:]):
                yield marked_held_out(group.label, held_out), curve, pen

    def draw(drawing: Drawing, corner: Point, room: float, marker: MarkerResult) -> None:
        plot, keys = roc_plane(drawing, corner, min(room - 63, 180), marker.name), []
        for label, curve, pen in curves(marker):
            plot.line(_roc_points(curve), pen)
            keys.append(Key(with_size(label, sum(curve.counts[2:])), pen))
        plot.legend(keys, below=True)

    markers = [marker for marker in study.markers if any(curves(marker))]
    if not markers or len(groups) > len(PENS):
        return ""
    return draft.figure(t("ROC curves in subgroups"), panels(markers, draw))


def add_distributions(draft: Draft, study: Study) -> str:
    """Add box plots of the markers that are measured, in groups too large to give a value away."""
    markers = [
        x
        for x in study.markers
        if not x.column.graded and min(x.roc.n_diseased, x.roc.n_healthy) >= _FEWEST_FOR_A_BOX
    ]
    if not markers:
        return ""
    note = sentences(
        t("Boxes show the median and quartiles, and whiskers the 10th and 90th percentiles."),
        t("A dashed line marks the cut-off.") if any(x.cutoff for x in markers) else "",
        t("Values beyond a detection limit are drawn at it.")
        * any(x.column.limits for x in markers),
        _without_held_out(study),
    )
    return draft.figure(t("Values by final diagnosis"), panels(markers, _box_plot), note)


def _box_plot(drawing: Drawing, corner: Point, room: float, marker: MarkerResult) -> None:
    curve = marker.roc.curve
    boxes = [_five_numbers(curve, group) for group in (curve.diseased, curve.healthy)]
    cutoffs = [marker.cutoff.cutoff.shortest] if marker.cutoff else []
    shown = [*boxes[0], *boxes[1], *cutoffs]
    log, unit = outline.skewed(curve) and min(shown) > 0, marker.column.unit
    title = ", ".join(filter(None, [unit, t("log scale") * log]))
    x = (log_axis if log else linear_axis)(title, min(shown), max(shown), 4)
    y = Axis("", 2, 0, [(0.5, t("Disease")), (1.5, t("No disease"))])
    plot = Plot(drawing, x, y, corner, room - 93, 42, marker.name)
    for (low, q1, median, q3, high), (level, _), pen in zip(
        boxes, y.ticks, PENS[1::-1], strict=True
    ):
        top, bottom, edge = level - 0.28, level + 0.28, Pen(pen.colour, 1.2)
        plot.line([(low, level), (high, level)], edge)
        corners = (q1, top), (q3, top), (q3, bottom), (q1, bottom)
        drawing.polygon(map(plot.place, corners), WHITE, edge)
        plot.line([(median, top), (median, bottom)], Pen(pen.colour, 2.4))
    for cutoff in cutoffs:
        plot.line([(cutoff, 0), (cutoff, 2)], _CUTOFF)


def _five_numbers(curve: Curve, group: Floats) -> list[float]:
    fifths = sorted(quantiles(curve.values, group, 5).tolist())  # The 10th percentile, the 30th …
    return [fifths[0], *outline.quartiles(curve, group), fifths[-1]]


def _roc_points(curve: Curve) -> list[Point]:
    counts = curve.counts_at(outline.drawn_positions(curve))
    return [*zip((1 - counts.sp).tolist(), counts.se.tolist(), strict=True), (0, 0)]


def _without_held_out(study: Study) -> str:
    return "" if study.cohort.held_out is None else t("Markers are shown in the derivation set.")
