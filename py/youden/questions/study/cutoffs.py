"""One marker's cut-offs: those that criteria choose, and the one that it is read at."""

from dataclasses import replace

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, question
from youden.cohort.criteria import CRITERIA
from youden.cohort.marker_results import (
    CutoffResult,
    MarkerResult,
    cutoff_result,
    cutoffs_by,
    marker_areas,
    selected_cutoff,
)
from youden.cohort.plan import MarkerPlan, Plan
from youden.cohort.rows import Cohort
from youden.errors import InputError
from youden.language import t
from youden.questions.study.bedside import SentTest, sent_cutoff
from youden.questions.study.example import STUDY
from youden.questions.study.opening import open_study
from youden.questions.study.planning import MOST_TIES, read_marker_plan, read_plan
from youden.questions.study.points import CutoffPoint, cutoff_point, field_text
from youden.questions.study.requests import CutoffPick, CutoffSettings, MarkerRequest
from youden.steps import Steps, portion
from youden.wording.criteria import CRITERION_WORDS
from youden.wording.spreadsheet import CsvCell
from youden.wording.study import cutoffs as wording
from youden.wording.study import exports
from youden.wording.table import WordedTable

_TIES_IN_THE_TABLE = 3
_FEW_RESAMPLES = CutoffSettings(bootstrap="20")


class CutoffFigures(CutoffPoint):
    """One cut-off, whole. `text` is what to type for it.

    `bedside` is None while the figures to expect are still to be worked out.
    """

    text: str
    counts: WordedTable
    measures: WordedTable
    notes: list[str]
    bedside: SentTest | None
    export: list[list[CsvCell]]


class ChosenCutoffs(Reply):
    """A criterion's tied cut-offs, most sensitive first. Where there is none, `notes` says why."""

    criterion: str
    label: str
    notes: list[str]
    cutoffs: list[CutoffFigures]
    export: list[list[CsvCell]]


class CutoffPlace(Reply):
    criterion: str
    position: int | None


class CriteriaTable(Reply):
    """Every criterion's cut-off.

    `places` has one for each row of `table`, whose second cell is the cut-off.
    """

    table: WordedTable
    places: list[CutoffPlace]
    export: list[list[CsvCell]]


@question(MarkerRequest(STUDY, 0, _FEW_RESAMPLES))
def choose(request: MarkerRequest, open_files: OpenFiles) -> Steps[ChosenCutoffs]:
    name = request.settings.criterion
    plan = read_plan(request.settings, [name], request.resample)
    rows = (yield from open_study(open_files, request.study)).rows
    marker = yield from _marker(rows, request.marker, plan)
    choice = (yield from cutoffs_by(rows, marker.place, [name], plan))[name]
    notes, found, figures = wording.choice_notes(choice, plan.settings, marker.roc.curve), [], []
    if choice.ties > MOST_TIES:
        notes.append(wording.only_the_first(MOST_TIES))
    for best in choice.most_sensitive_first:
        found.append(cutoff_result(best, name, plan, marker.beats_chance))
        figures.append(_figures(marker, found[-1], plan, request.title))
        yield 1.0
    export = exports.cutoffs(marker, found, plan.settings)
    return ChosenCutoffs(name, CRITERION_WORDS[name].label(), notes, figures, export)


@question(MarkerRequest(STUDY, 0, pick=CutoffPick("≥ 5")))
def at(request: MarkerRequest, open_files: OpenFiles) -> Steps[CutoffFigures]:
    opened, place = (yield from open_study(open_files, request.study)), request.marker
    own = read_marker_plan(opened, place, request.pick)
    criteria = [request.settings.criterion] if own.cutoff is None else []
    plan = read_plan(request.settings, criteria, request.resample)
    plan = plan._replace(markers=(*[MarkerPlan()] * place, own))
    marker = yield from _marker(opened.rows, place, plan)
    if found := (yield from selected_cutoff(opened.rows, place, plan)):
        return _figures(marker, found, plan, request.title)
    raise InputError(t("No useful cut-off meets this criterion."), "cutoff")


@question(MarkerRequest(STUDY, 0, _FEW_RESAMPLES))
def criteria(request: MarkerRequest, open_files: OpenFiles) -> Steps[CriteriaTable]:
    """List the cut-off that each criterion chooses.

    The held-out patients' figures are left out: picking a criterion by them would spoil them.
    """
    plan = read_plan(request.settings, list(CRITERIA), request.resample)
    cohort = (yield from open_study(open_files, request.study)).rows
    marker = yield from _marker(cohort, request.marker, plan)
    every = yield from cutoffs_by(cohort, marker.place, list(CRITERIA), plan)
    curve, rows, places, found = marker.roc.curve, [], [], []
    for name, choice in every.items():
        if choice.lack:
            rows.append(wording.no_criterion_row(choice, plan.settings))
            places.append(CutoffPlace(name, None))
        for best in choice.most_sensitive_first[:_TIES_IN_THE_TABLE]:
            found.append(
                cutoff_result(replace(best, held_out=None), name, plan, marker.beats_chance)
            )
            rows.append(wording.criterion_row(name, found[-1], marker.scale))
            places.append(CutoffPlace(name, curve.position(best.cutoff)))
        yield 1.0
    notes = wording.criteria_notes(found, marker.scale)
    notes += wording.settings_sentences(exports.SETTING_NAMES, plan.settings, curve)
    if any(choice.ties > _TIES_IN_THE_TABLE for choice in every.values()):
        notes.append(wording.only_the_first(_TIES_IN_THE_TABLE))
    export = exports.cutoffs(marker, found, plan.settings)
    return CriteriaTable(wording.criteria_table(rows, plan.level, notes), places, export)


def _marker(rows: Cohort, place: int, plan: Plan) -> Steps[MarkerResult]:
    rows.marker(place)  # Refuses one that a subgroup leaves without a group.
    return (yield from portion(marker_areas(rows, plan.level), 0, 0))[place]


def _figures(marker: MarkerResult, found: CutoffResult, plan: Plan, title: str) -> CutoffFigures:
    scale, point = marker.scale, cutoff_point(found, marker.scale)
    name = f"{marker.name} {point.rule}"
    return CutoffFigures(
        *(point.position, point.value, point.rule, point.point),
        text=field_text(scale, point.value),
        counts=wording.counts_table(name, found.cutoff),
        measures=wording.cutoff_measures(name, found),
        notes=wording.cutoff_notes(found, scale),
        bedside=sent_cutoff(marker, found, title),
        export=exports.cutoffs(marker, [found], plan.settings),
    )
