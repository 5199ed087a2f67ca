"""Whether the cut-offs of a saved analysis still suit the sheet."""

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, question
from youden.cohort.marker_results import selected_cutoff
from youden.cohort.plan import MarkerPlan
from youden.errors import InputError, naming
from youden.language import t
from youden.questions.study.example import STUDY
from youden.questions.study.opening import OpenStudy, open_study
from youden.questions.study.planning import read_marker_plan, read_plan
from youden.questions.study.requests import AnalysisRequest, CutoffPick
from youden.steps import Steps


class UnfitCutoffs(Reply):
    sentences: list[str]


@question(AnalysisRequest(STUDY, picks=(CutoffPick("500"), CutoffPick(position=0))))
def cutoffs(request: AnalysisRequest, open_files: OpenFiles) -> Steps[UnfitCutoffs]:
    """Name each that cannot be read now, that parts nobody, or that no longer ties for the best."""
    opened, found = (yield from open_study(open_files, request.study)), []
    for place, pick in enumerate(request.picks):
        try:
            with naming(opened.rows.markers[place].name):
                yield from _check(opened, place, pick, request)
        except InputError as error:
            found.append(str(error))
    return UnfitCutoffs(found)


def _check(
    opened: OpenStudy, place: int, pick: CutoffPick, request: AnalysisRequest
) -> Steps[None]:
    own, scale = read_marker_plan(opened, place, pick), opened.scale(place)
    curve = scale.marker.curve
    for value in (own.cutoff, *own.edges, *(own.zones or ())):
        if value is not None and not 0 < curve.position(value) < len(curve.scores):
            rule = scale.rule(value)
            raise InputError(t("The cut-off {rule} has every patient on one side.", rule=rule))
    if own.cutoff is None and own.position is not None:
        plan = read_plan(request.settings, [request.settings.criterion], resample=False)
        plan = plan._replace(markers=(*[MarkerPlan()] * place, own))
        best = yield from selected_cutoff(opened.rows, place, plan)
        if not best or curve.position(best.cutoff.cutoff) != own.position:
            raise InputError(t("The cut-off that you picked is no longer one of the best."))
