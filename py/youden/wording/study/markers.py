"""Markers' areas, and whether they beat chance, in words."""

from collections.abc import Sequence

from youden.cohort.binormal import Binormal
from youden.cohort.marker import StudyMarker
from youden.cohort.marker_results import MarkerResult
from youden.cohort.pairs import AreaDifference
from youden.cohort.plan import Plan
from youden.cohort.roc import Roc
from youden.language import later, t, tn
from youden.tables.chance import passes
from youden.wording import figures
from youden.wording.figures import cited, given_percent, index, p_value
from youden.wording.notice import Notice
from youden.wording.sentences import minus, sentences
from youden.wording.table import WordedTable, with_interval

NONE_USEFUL = later("No cut-off is useful: none has J above 0.")
DIRECTIONS = {
    "higher": later("Higher values mean disease."),
    "lower": later("Lower values mean disease."),
}
_WRONG_WAY = {
    "higher": later(
        "The AUC is below 0.5: in these data lower values go with the disease. "
        "If that is what you expected, set the direction to lower."
    ),
    "lower": later(
        "The AUC is below 0.5: in these data higher values go with the disease. "
        "If that is what you expected, set the direction to higher."
    ),
}
_MODELLED = later(
    "Its values are risks by the model, where 0.3 is 30%. Each patient's is from a fit without "
    "them (cross-validation), so this AUC differs a little from the model's corrected one."
)
FLIPPED = later(
    "The direction was changed after seeing the data, so the best J's p is at least doubled."
)


def sizes_sentence(diseased: float, healthy: float) -> str:
    return tn(
        "{n} patient: {diseased} with the disease and {healthy} without.",
        "{n} patients: {diseased} with the disease and {healthy} without.",
        round(diseased + healthy),
        diseased=round(diseased),
        healthy=round(healthy),
    )


def dropped_sentence(patients: int) -> str:
    if not patients:
        return ""
    return tn(
        "{n} more lacks a result or a diagnosis.",
        "{n} more lack a result or a diagnosis.",
        patients,
    )


def marker_notes(marker: MarkerResult) -> list[str]:
    result = marker.roc
    usual = figures.interval(result.auc_delong, index) if result.auc_se else ""
    notes = [
        _MODELLED()
        if marker.column.modelled
        else usual and t("DeLong's usual interval for the AUC is {limits}.", limits=usual),
        t("Against an AUC of 0.5, {p}.", p=p_value(result.auc_p))
        if result.auc_p is not None
        else "",
        result.auc_note or "",
        DIRECTIONS[result.direction](),
        sizes_sentence(result.n_diseased, result.n_healthy),
        tn("{n} more is held out.", "{n} more are held out.", int(sum(apart.counts[2:])))
        if (apart := result.marker.held_out) is not None
        else "",
        dropped_sentence(result.dropped),
    ]
    if result.held_out_auc:
        notes.append(
            t("In the held-out patients the AUC is {auc}.", auc=cited(result.held_out_auc, index))
        )
    return [note for note in notes if note]


def direction_doubt(result: Roc) -> str:
    return _WRONG_WAY[result.direction]() if (result.auc.value or 0) < 0.5 else ""


def marker_notice(result: Roc, p_adjusted: float, markers: int) -> Notice:
    allowing = tn(
        "That allows for the search over cut-offs.",
        "That allows for the search over cut-offs, and for {n} markers.",
        markers,
    )
    p, flipped = p_value(p_adjusted), FLIPPED() if result.flipped else ""
    if passes(p_adjusted):
        finding = t("Its best J is more than noise would give ({p}).", p=p)
        return Notice(t("Beats chance"), sentences(finding, allowing, flipped), "good")
    finding = t("Do not rely on it: noise could give as good a cut-off ({p}).", p=p)
    detail = sentences(finding, allowing, flipped) if result.cutoffs else NONE_USEFUL()
    return Notice(t("Not shown to beat chance"), detail, "caution")


def comparisons_table(pairs: Sequence[AreaDifference], level: float) -> WordedTable:
    rows = [
        [
            minus(pair.first, pair.second),
            figures.count(pair.n),
            cited(pair.difference, index),
            figures.p_figure(pair.p),
            "" if pair.p is None else figures.p_figure(pair.p_adjusted),
        ]
        for pair in pairs
    ]
    return WordedTable(
        t("Paired comparisons of AUC (DeLong)"),
        [t("Comparison"), t("Patients"), with_interval(t("Difference"), level), "p", t("Holm p")],
        rows,
        sentences(*dict.fromkeys(pair.note or "" for pair in pairs)),
    )


def areas_table(markers: Sequence[MarkerResult], plan: Plan) -> WordedTable:
    """Tabulate the further areas that the plan asks for."""
    columns, rows, note = [t("Marker")], [[marker.name] for marker in markers], ""
    if plan.binormal:
        columns.append(t("Binormal AUC"))
        for row, marker in zip(rows, markers, strict=True):
            row.append(binormal_text(marker.binormal, marker.roc.marker))
    if plan.partial:
        columns += [t("Partial AUC"), t("Standardised")]
        for row, marker in zip(rows, markers, strict=True):
            row += map(index, marker.partial_auc or ())
        note = t(
            "The partial AUC is for specificities from {low} to {high}. Standardised (McClish), "
            "chance is 0.5 and a perfect marker 1.",
            low=given_percent(plan.partial[0]),
            high=given_percent(plan.partial[1]),
        )
    return WordedTable(t("Further areas"), columns, rows, note)


def binormal_text(fit: Binormal | None, marker: StudyMarker) -> str:
    if fit is None:
        if marker.graded or marker.limits:
            return t("none: grades and detection limits have no size")
        return t("none: a group has no spread")
    power = "" if fit.power is None else f" (λ = {figures.significant(fit.power, 2)})"
    return index(fit.auc) + power
