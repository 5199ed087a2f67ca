"""One yes/no test: its counts, its measures and its verdict."""

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, Request, question
from youden.cohort.study import yes_no_results
from youden.questions.study.bedside import SentTest, sent_yes_no
from youden.questions.study.example import STUDY
from youden.questions.study.opening import open_study
from youden.questions.study.planning import read_plan
from youden.questions.study.requests import CutoffSettings, StudyRequest
from youden.steps import Steps
from youden.wording.notice import Notice
from youden.wording.study import yes_no as wording
from youden.wording.table import WordedTable


class YesNoRequest(Request):
    """One yes/no test, by its place."""

    study: StudyRequest
    test: int
    settings: CutoffSettings = CutoffSettings()
    title: str = ""


class YesNoFigures(Reply):
    """One yes/no test. With no one in a group it has only `counts`, and a `verdict` on why."""

    verdict: Notice
    counts: WordedTable
    measures: WordedTable | None
    bedside: SentTest | None


@question(YesNoRequest(STUDY, 0))
def figures(request: YesNoRequest, open_files: OpenFiles) -> Steps[YesNoFigures]:
    plan = read_plan(request.settings, [])
    rows = (yield from open_study(open_files, request.study)).rows
    test = (yield from yes_no_results(rows, plan))[request.test]
    return YesNoFigures(
        wording.notice(test.accuracy),
        wording.counts_table(test.accuracy),
        wording.yes_no_measures(test),
        sent_yes_no(test, request.title),
    )
