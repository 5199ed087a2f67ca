"""Each marker and yes/no test across the subgroups, and whether it differs between them."""

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, question
from youden.cohort.marker_results import marker_results
from youden.cohort.study import subgroup_results
from youden.cohort.subgroups import subgroup_curve, subgroups_of
from youden.estimate import UNDEFINED, Estimate
from youden.questions.study.example import STUDY
from youden.questions.study.opening import open_study
from youden.questions.study.planning import read_cutoffs
from youden.questions.study.points import FittedCurve, outlined
from youden.questions.study.requests import AnalysisRequest, CutoffSettings
from youden.steps import Steps, portion
from youden.wording.notice import Notice
from youden.wording.spreadsheet import CsvCell
from youden.wording.study import exports
from youden.wording.study import subgroups as wording
from youden.wording.study.subgroups import SUBGROUP_MEASURES
from youden.wording.table import WordedTable

MOST_CURVES = 12


class ForestRow(Reply):
    """One subgroup of `n` patients. `estimates` and `texts` follow the split's `measures`."""

    label: str
    n: int
    estimates: list[Estimate]
    texts: list[str]
    curve: FittedCurve | None


class SplitTest(Reply):
    """One marker or yes/no test in each subgroup. `measures` names its estimates."""

    name: str
    measures: list[str]
    groups: list[ForestRow]
    table: WordedTable
    differences: WordedTable | None
    verdict: Notice


class SplitResults(Reply):
    tests: list[SplitTest]
    export: list[list[CsvCell]]


@question(AnalysisRequest(STUDY, CutoffSettings(bootstrap="20")))
def split(request: AnalysisRequest, open_files: OpenFiles) -> Steps[SplitResults]:
    opened = yield from open_study(open_files, request.study)
    cohort, plan, tests = opened.rows, read_cutoffs(opened, request), []
    markers = yield from portion(marker_results(cohort, plan), 0, 0.5)
    contrasts = yield from portion(subgroup_results(cohort, markers, plan.level), 0.5, 1)
    parts = yield from portion(subgroups_of(cohort), 1, 1)
    for n, contrast in enumerate(contrasts):
        marker = markers[n] if n < len(markers) else None
        measures, groups = wording.measures_of(contrast, marker is not None), []
        for part, row in zip(parts, contrast.rows, strict=True):
            curve = None
            if marker and not row.lack and len(parts) <= MOST_CURVES:
                curve = outlined(subgroup_curve(part, marker.place)[0])
            estimates = [getattr(row, measure) or UNDEFINED for measure in measures]
            label, size = wording.row_name(row), row.n_diseased + row.n_healthy
            groups.append(ForestRow(label, size, estimates, wording.texts(row, measures), curve))
            yield 1.0
        tests.append(
            SplitTest(
                contrast.name,
                [SUBGROUP_MEASURES[measure][0]() for measure in measures],
                groups,
                wording.subgroups_table(contrast, marker, cohort, plan.level),
                wording.differences_table(contrast, plan.level),
                wording.notice(contrast, contrasts),
            )
        )
    return SplitResults(tests, exports.subgroups(contrasts, markers, cohort, plan.level))
