"""Discrimination: each marker's area under its ROC curve, and whether it beats chance."""

from collections.abc import Callable

from youden.cohort.marker_results import MarkerResult
from youden.cohort.study import Study
from youden.language import t
from youden.report.document import Draft
from youden.report.study.figures import add_distributions, add_roc_curves
from youden.report.study.phrases import NOTHING, in_cell
from youden.wording.figures import (
    count,
    given_percent,
    in_prose,
    index,
    interval,
    p_figure,
    p_value,
)
from youden.wording.sentences import listed, sentences
from youden.wording.study.markers import binormal_text
from youden.wording.table import with_interval


def add_areas(draft: Draft, study: Study) -> None:
    if not study.markers:
        return
    draft.heading(t("Discrimination"), 2)
    spread = add_distributions(draft, study)
    shown = f"{_add_table(draft, study)}, {add_roc_curves(draft, study)}"
    draft.paragraph(
        spread and t("{figure} shows the values by final diagnosis.", figure=spread),
        _highest(study, shown),
        _against_chance(study),
        _unconfirmed(study),
        _wrong_way(study),
        _further_areas(draft, study),
    )


def _highest(study: Study, shown: str) -> str:
    best = max(study.markers, key=lambda x: x.auc.value or 0)
    given = {"name": best.name, "auc": in_prose(best.auc, index, study.level), "shown": shown}
    said = (
        t("The AUC of {name} was {auc} ({shown}).", **given)
        if len(study.markers) == 1
        else t("The highest AUC was that of {name}, {auc} ({shown}).", **given)
    )
    if not (apart := best.roc.held_out_auc):
        return said
    auc = in_prose(apart, index, study.level)
    return sentences(said, t("In the held-out patients it was {auc}.", auc=auc))


def _against_chance(study: Study) -> str:
    passed = [x.name for x in study.markers if x.beats_chance]
    failed = [x.name for x in study.markers if not x.beats_chance]
    if len(study.markers) == 1:
        p = p_value(study.markers[0].p_adjusted)
        if passed:
            return t("The greatest J was more than chance would give ({p}).", p=p)
        return t("The greatest J was not shown to be more than chance would give ({p}).", p=p)
    if not failed:
        return t("For every marker, the greatest J was more than chance would give.")
    if not passed:
        return t("For no marker was the greatest J shown to be more than chance would give.")
    if len(passed) < len(failed):
        return t(
            "The greatest J was shown to be more than chance would give only for {names}.",
            names=listed(passed),
        )
    return t(
        "The greatest J was shown to be more than chance would give for every marker but {names}.",
        names=listed(failed),
    )


def _unconfirmed(study: Study) -> str:
    apart = ((x.name, x.roc.held_out_auc) for x in study.markers if x.beats_chance)
    names = listed(name for name, auc in apart if auc and (auc.low or 0) <= 0.5)
    return names and t(
        "The held-out patients did not confirm this for {names}, whose AUC there was not shown to "
        "be above 0.5.",
        names=names,
    )


def _wrong_way(study: Study) -> str:
    names = [x.name for x in study.markers if (x.auc.value or 0) < 0.5]
    if not names:
        return ""
    return t(
        "For {names} the AUC was below 0.5: the values ran against the assumed direction.",
        names=listed(names),
    )


def _add_table(draft: Draft, study: Study) -> str:
    level, several = study.level, len(study.markers) > 1
    columns: dict[str, Callable[[MarkerResult], str]] = {
        t("Marker"): lambda x: x.name,
        "n": lambda x: count(x.roc.n),
        with_interval(t("AUC"), level): lambda x: in_cell(x.auc, index),
        t("DeLong's {level} CI", level=given_percent(level)): lambda x: (
            interval(x.roc.auc_delong, index) or NOTHING
        ),
        t("p, AUC"): lambda x: NOTHING if x.roc.auc_p is None else p_figure(x.roc.auc_p),
        t("p, greatest J"): lambda x: p_figure(x.p_adjusted),
    }
    if any(x.roc.held_out_auc for x in study.markers):
        heading = with_interval(t("AUC, held out"), level)
        columns[heading] = lambda x: in_cell(x.roc.held_out_auc, index)
    notes = (f"{x.name}: {x.roc.auc_note}" for x in study.markers if x.roc.auc_note)
    return draft.table(
        t("Areas under the ROC curves"),
        list(columns),
        [[cell(marker) for cell in columns.values()] for marker in study.markers],
        sentences(
            t(
                "Both p-values are against chance; conclusions rest on the first interval and the "
                "second p-value."
            ),
            t("That of the greatest J is adjusted for {n} markers.", n=len(study.markers))
            if several
            else "",
            t("A model's AUC here is that of its cross-validated risk.")
            * any(x.column.modelled for x in study.markers),
            *notes,
        ),
    )


def _further_areas(draft: Draft, study: Study) -> str:
    """Add a table of those that were asked for, if any were."""
    rows = [{t("Marker"): marker.name, **_further(marker, study)} for marker in study.markers]
    if len(rows[0]) == 1:
        return ""
    note = ""
    if study.plan.index_areas:
        note = t(
            "J is taken against 1 − specificity, and the predictive summary index (PSI, PPV + NPV "
            "− 1) against 1 − NPV, over the range in brackets."
        )
    table = draft.table(t("Further areas"), list(rows[0]), [list(x.values()) for x in rows], note)
    return t("Further areas are in {table}.", table=table)


def _further(marker: MarkerResult, study: Study) -> dict[str, str]:
    cells = {}
    if marker.partial_auc:
        cells[t("Partial AUC")], cells[t("Standardised")] = map(index, marker.partial_auc)
    if study.plan.binormal:
        cells[t("Binormal AUC")] = binormal_text(marker.binormal, marker.roc.marker)
    if areas := marker.index_areas:
        cells[t("Area under J")] = index(areas["j"].area)
        cells[t("Area under PSI")] = "{} ({})".format(*map(index, areas["psi"]))
    return cells
