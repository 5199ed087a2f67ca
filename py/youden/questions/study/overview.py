"""A study at a glance: its patients, the one table of its markers and tests, and their pairs."""

from youden.bridge.open_files import OpenFiles
from youden.bridge.problems import Problem, problems
from youden.bridge.registry import Reply, question
from youden.cohort.criteria import CRITERIA
from youden.cohort.marker_results import marker_areas, marker_results
from youden.cohort.pairs import compare_areas
from youden.cohort.plan import MarkerPlan, Plan
from youden.cohort.study import j_differences, yes_no_results
from youden.errors import InputError, naming
from youden.estimate import Estimate
from youden.questions.study.example import STUDY
from youden.questions.study.opening import open_study
from youden.questions.study.planning import read_cutoffs, read_marker_plan, read_plan, read_settings
from youden.questions.study.points import CutoffPoint, cutoff_point
from youden.questions.study.requests import AnalysisRequest, CutoffPick, CutoffSettings
from youden.steps import Steps, portion
from youden.wording.criteria import CRITERION_WORDS
from youden.wording.notice import Notice
from youden.wording.spreadsheet import CsvCell
from youden.wording.study import exports, yes_no
from youden.wording.study import markers as wording
from youden.wording.study.exports import SettingName
from youden.wording.study.summary import MarkerLine, marker_lines, summary_table
from youden.wording.table import WordedTable

_EXAMPLE = AnalysisRequest(STUDY, CutoffSettings(bootstrap="20"))


class MarkerSummary(Reply):
    """A marker's verdict, and the notes on its area.

    `place` is the marker's among those asked for. `flip` says why its direction may be wrong.
    """

    place: int
    notes: list[str]
    flip: str
    verdict: Notice


class CriterionInfo(Reply):
    criterion: str
    label: str
    uses: list[SettingName]


class StudyOverview(Reply):
    """What a study gives before any cut-off is chosen.

    `read` says which patients went where. A subgroup omits the markers that lack a group.
    """

    read: list[str]
    markers: list[MarkerSummary]
    criteria: list[CriterionInfo]


class MarkerRow(Reply):
    """A marker's area and cut-off. That is no `finding` if noise could give as good a one."""

    place: int
    held_out: bool
    auc: Estimate
    auc_se: float | None
    at: CutoffPoint | None
    finding: bool


class YesNoRow(Reply):
    """A yes/no test's point in the ROC plane, of `n` patients, unless it lacks a group."""

    name: str
    n: int
    rates: tuple[float, float] | None


class AccuracyTable(Reply):
    """The one `table`, with a row for each of `markers` and then for each of `tests`."""

    table: WordedTable
    markers: list[MarkerRow]
    tests: list[YesNoRow]
    problems: list[Problem]
    export: list[list[CsvCell]]


class Comparisons(Reply):
    tables: list[WordedTable]
    export: list[list[CsvCell]]


@question(AnalysisRequest(STUDY))
def summary(request: AnalysisRequest, open_files: OpenFiles) -> Steps[StudyOverview]:
    level = read_settings(request.settings).level
    opened = yield from portion(open_study(open_files, request.study), 0, 0.8)
    markers = yield from portion(marker_areas(opened.rows, level), 0.8, 1)
    return StudyOverview(
        opened.notes(request.study),
        [
            MarkerSummary(
                place,
                wording.marker_notes(marker),
                wording.direction_doubt(marker.roc),
                wording.marker_notice(marker.roc, marker.p_adjusted, len(markers)),
            )
            for place, marker in markers.items()
        ],
        [
            CriterionInfo(
                name,
                CRITERION_WORDS[name].label(),
                [key for key in exports.SETTING_NAMES if key in criterion.needs],
            )
            for name, criterion in CRITERIA.items()
        ],
    )


@question(_EXAMPLE)
def table(request: AnalysisRequest, open_files: OpenFiles) -> Steps[AccuracyTable]:
    """Tabulate all markers and tests.

    A faulty setting or cut-off is among the `problems`, and blanks only what rests on it.
    """
    opened, faults = (yield from open_study(open_files, request.study)), list[Problem]()
    rows, picks, faulty = opened.rows, list[MarkerPlan](), set[int]()
    for place, pick in enumerate(request.picks):
        picks.append(MarkerPlan())
        try:
            with naming(rows.markers[place].name):
                picks[place] = read_marker_plan(
                    opened, place, CutoffPick(pick.typed, pick.position)
                )
        except InputError as error:
            faults += problems(error)
            faulty.add(place)
    try:
        plan = read_plan(request.settings, [request.settings.criterion], request.resample)
    except InputError as error:
        faults += problems(error)
        plan, faulty = Plan(resample=False), set(range(len(rows.markers)))
    plan = plan._replace(markers=tuple(picks))
    areas = yield from portion(marker_areas(rows, plan.level), 0, 0)
    found = yield from marker_results(rows, plan)
    lines = marker_lines([areas[x.place] if x.place in faulty else x for x in found], plan)
    tests = yield from portion(yes_no_results(rows, plan), 1, 1)
    counted = [(test, test.accuracy.table) for test in tests]
    return AccuracyTable(
        summary_table(lines, tests, plan.level),
        [_marker_row(line) for line in lines],
        [
            YesNoRow(x.name, int(sum(k)), (k.sensitivity, k.specificity) if x.estimates else None)
            for x, k in counted
        ],
        faults,
        exports.accuracy(lines, tests),
    )


@question(_EXAMPLE)
def comparisons(request: AnalysisRequest, open_files: OpenFiles) -> Steps[Comparisons]:
    opened = yield from open_study(open_files, request.study)
    rows, plan = opened.rows, read_cutoffs(opened, request)
    areas = yield from portion(compare_areas(rows, plan.level), 0, 0.5)
    markers = (yield from portion(marker_results(rows, plan), 0.5, 0.9)) if rows.tests else []
    rates = yield from portion(j_differences(rows, markers, plan.level), 0.9, 1)
    tables = [wording.comparisons_table(areas, plan.level)] if areas else []
    tables += [yes_no.comparisons_table(rates, plan.level)] if rates else []
    return Comparisons(tables, exports.comparisons(areas, rates, plan.level))


def _marker_row(line: MarkerLine) -> MarkerRow:
    marker, held_out, _, auc, at = line
    point = cutoff_point(at, marker.scale) if at else None
    se = None if held_out else marker.roc.auc_se
    return MarkerRow(marker.place, held_out, auc, se, point, bool(at and at.finding))
