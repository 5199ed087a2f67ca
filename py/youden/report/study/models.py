"""What each marker adds, the zones to rule out and rule in, and decision curves."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from youden.cohort.added_value import AddedValue, risk_name
from youden.cohort.decision_curves import DecisionCurve, DecisionCurves
from youden.cohort.study import Study
from youden.language import t
from youden.report.axes import Axis, linear_axis, percent_axis
from youden.report.document import Draft
from youden.report.drawing import GREY, INK, PENS, Drawing, Pen, Point
from youden.report.plots import REFERENCE, Key, Plot, panels
from youden.report.study.phrases import NOTHING, with_size
from youden.wording.figures import given_percent
from youden.wording.sentences import sentences
from youden.wording.study import added_value, decision_curves, zones
from youden.wording.study.decision_curves import BenefitPlot
from youden.wording.table import with_interval

_MODELS_A_TABLE, _PANEL_HEIGHT = 4, 85
_TREAT_ALL, _TREAT_NONE = Pen(GREY, 1.2), Pen(INK, 1.2)


def add_zones(draft: Draft, study: Study) -> None:
    found = [(x.zone_measures, x.scale) for x in study.markers if x.zone_measures]
    if not found:
        return
    draft.heading(t("Ruling out and ruling in"), 2)
    table = zones.table(found)
    draft.paragraph(
        t("{table} divides the patients into three zones.", table=draft.table(*table))
        if table
        else "",
        zones.results([each for each, _ in found]),
    )


def add_added_value(draft: Draft, study: Study) -> None:
    found = [x.added for x in study.markers if x.added]
    if not found:
        return
    draft.heading(t("Added value"), 2)
    main = draft.table(*added_value.table(found))
    starts = range(0, len(found), _MODELS_A_TABLE)
    others = [_add_odds_ratios(draft, study, found[n : n + _MODELS_A_TABLE]) for n in starts]
    figure = draft.figure(
        t("Calibration of the models"),
        panels(found, _calibration_plot),
        sentences(
            added_value.calibration_table(found[0]).note,
            t("Bars are {level} confidence intervals.", level=given_percent(study.level)),
        ),
    )
    draft.paragraph(
        t("{table} compares the models without and with each marker.", table=main),
        added_value.results(found),
        t(
            "The clinical variables' odds ratios are in {tables}, and calibration is shown in "
            "{figure}.",
            tables=", ".join(others),
            figure=figure,
        ),
    )


def add_decision_curves(draft: Draft, study: Study) -> None:
    found = study.decision_curves
    if not found or not found.curves:
        return
    draft.heading(t("Net benefit"), 2)
    # A model's risk as a marker only repeats that model's own curve.
    repeats = {("marker", x.place) for x in study.markers if x.column.modelled}
    found = replace(
        found, curves=tuple(x for x in found.curves if (x.kind, x.place) not in repeats)
    )
    whole = decision_curves.plot(found)
    if whole.complete and len(whole.curves) <= len(PENS):
        plot = Plot(Drawing(), *_benefit_axes(whole), (30, 0), 280, 160)
        plot.legend(_draw_benefit(plot, whole))
        drawings = [plot.drawing]
    else:
        drawings = panels(_comparable(found), _benefit_panel)
    note = t("The grey line is to treat all, and the black line at 0 to treat none.")
    shown = [draft.figure(t("Decision curves"), drawings, note)]
    if found.thresholds:
        shown.append(draft.table(*decision_curves.table(found)))
    draft.paragraph(
        t(
            "Net benefit was compared with that of treating all or none ({shown}).",
            shown=", ".join(shown),
        ),
        decision_curves.results(found),
    )


def models_methods(draft: Draft, study: Study) -> str:
    added = [x.added for x in study.markers if x.added]
    curves = study.decision_curves
    return sentences(
        zones.methods([x.zone_measures for x in study.markers if x.zone_measures]),
        added_value.methods(added, draft.cite) if added else "",
        decision_curves.methods(curves, draft.cite) if curves and curves.curves else "",
    )


def _add_odds_ratios(draft: Draft, study: Study, models: Sequence[AddedValue]) -> str:
    """Add a table with a row for each clinical variable, and a column for each marker's model.

    A model whose risk has a cut-off is written out beneath, as that is of no use without it.
    """
    risks = {x.name for x in study.markers if x.column.modelled}
    equations = (
        f"{risk_name(x.name)}. {added_value.equation(x)}"
        for x in models
        if risk_name(x.name) in risks
    )
    each = [{row[0]: row[1] for row in added_value.odds_ratios_table(x).rows[:-1]} for x in models]
    terms = dict.fromkeys(term for ratios in each for term in ratios)
    return draft.table(
        with_interval(t("Adjusted odds ratios of the clinical variables"), models[0].level),
        [t("Variable"), *(risk_name(x.name) for x in models)],
        [[term, *(ratios.get(term, NOTHING) for ratios in each)] for term in terms],
        sentences(*equations),
    )


def _calibration_plot(drawing: Drawing, corner: Point, room: float, model: AddedValue) -> None:
    top = max(max(x.predicted, x.observed.high or 0) for x in model.calibration)
    x, y = (percent_axis(title, 0, top) for title in (t("Predicted risk (%)"), t("Observed (%)")))
    plot = Plot(drawing, x, y, corner, room - 63, _PANEL_HEIGHT, risk_name(model.name))
    plot.line([(0, 0), (1, 1)], REFERENCE)
    for _, predicted, observed in model.calibration:
        ends = observed.low or 0, observed.high or 0
        plot.line([(predicted, end) for end in ends], Pen(PENS[0].colour))
        plot.dot((predicted, observed.value or 0), PENS[0].colour)


def _comparable(found: DecisionCurves) -> list[DecisionCurves]:
    """Part the curves by marker or test. Beside its models, a marker needs the same patients."""
    groups: dict[tuple[bool, int], list[DecisionCurve]] = defaultdict(list)
    for curve in found.curves:
        groups[curve.kind == "test", curve.place].append(curve)
    return [
        replace(found, curves=tuple(x for x in curves if x.n == curves[-1].n))
        for curves in groups.values()
    ]


def _benefit_panel(drawing: Drawing, corner: Point, room: float, found: DecisionCurves) -> None:
    lines, first = decision_curves.plot(found), found.curves[0]
    plot = Plot(
        drawing,
        *_benefit_axes(lines),
        corner,
        room - 63,
        _PANEL_HEIGHT,
        with_size(first.name, first.n),
    )
    plot.legend(_draw_benefit(plot, lines), below=True)


def _benefit_axes(lines: BenefitPlot) -> tuple[Axis, Axis]:
    x = percent_axis(t("Threshold probability (%)"), 0, lines.thresholds[-1])
    return x, linear_axis(t("Net benefit"), 0, lines.high)._replace(start=lines.low)


def _draw_benefit(plot: Plot, lines: BenefitPlot) -> list[Key]:
    """Draw curves that share their patients, and return the legend."""
    plot.line([(0, 0), (plot.x.end, 0)], _TREAT_NONE)
    drawn = [(lines.treat_all, _TREAT_ALL), *zip(lines.curves, PENS, strict=False)]
    for line, pen in drawn:
        plot.line(zip(lines.thresholds, line.values, strict=True), pen)
    return [Key(line.label, pen) for line, pen in drawn[1:]]
