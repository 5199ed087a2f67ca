"""A marker's predictive values and indices at the user's prevalence, and a yes/no test on them."""

import math

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, Request, question
from youden.cohort import outline, predictive
from youden.cohort.criteria import CRITERIA, Settings
from youden.cohort.predictive import Profile
from youden.cohort.rows import GroupSizes, lacking
from youden.cohort.search import optima
from youden.cohort.yes_no import cross_table
from youden.errors import InputError
from youden.language import t
from youden.questions.fields import Fields
from youden.questions.study.example import STUDY
from youden.questions.study.opening import open_study
from youden.questions.study.points import ProfilePoint, point_of
from youden.questions.study.requests import StudyRequest
from youden.steps import Steps
from youden.tables.rates import Rates
from youden.wording.study.measures import predictive_note
from youden.wording.study.predictive import areas_table, places_table
from youden.wording.table import WordedTable


class PredictiveRequest(Request):
    """A marker's predictive curves. Areas run from `area_low` to `area_high`, or over all."""

    study: StudyRequest
    marker: int
    prevalence: str = ""
    area_low: str = ""
    area_high: str = ""


class PlaceRequest(Request):
    """A yes/no test beside a marker: the study's at the place `test`, or one with these rates."""

    study: StudyRequest
    marker: int
    prevalence: str = ""
    sensitivity: str = ""
    specificity: str = ""
    test: int | None = None


class UnifiedCutoff(Reply):
    value: float
    rule: str
    j: float


class PredictiveCurves(Reply):
    """A marker's predictive curves, and their areas.

    `profile` has a list for each key of `ProfilePoint`, at the points of `DrawnCurve`.
    """

    profile: dict[str, list[float | None]]
    unified: list[UnifiedCutoff]
    notes: list[str]
    index_areas: WordedTable
    cutoff_areas: WordedTable


class PlacedTest(Reply):
    """A yes/no test on a marker's curves.

    `equivalent` is the marker's value that the test stands for, and `sentence` says so.
    """

    point: ProfilePoint
    equivalent: float | None
    sentence: str
    table: WordedTable


@question(PredictiveRequest(STUDY, 0))
def views(request: PredictiveRequest, open_files: OpenFiles) -> Steps[PredictiveCurves]:
    study, fields = (yield from open_study(open_files, request.study)), Fields()
    scale, parse = study.scale(request.marker), study.column(request.marker).value_of
    low = fields.optional("area_low", request.area_low, parse, t("The cut-off"))
    high = fields.optional("area_high", request.area_high, parse, t("The cut-off"))
    given = fields.optional("prevalence", request.prevalence, fields.uncertain, t("The prevalence"))
    fields.check()
    span = -math.inf if low is None else low, math.inf if high is None else high
    if span[0] >= span[1]:
        raise InputError(t("The range must run from a lower cut-off to a higher."), "area_low")
    curve = scale.marker.curve
    profile = Profile.of(curve.counts, given or curve.prevalence)
    yield 0.3
    against_cutoff = predictive.cutoff_areas(curve, profile, *span)
    yield 0.6
    unified = optima(curve, CRITERIA["unified"], Settings(prevalence=given))[:1]
    yield 0.9
    drawn, notes = outline.drawn_positions(curve), [predictive_note(given, curve.prevalence)]
    notes.append(t("PSI is PPV + NPV − 1. The unified cut-off is where J and PSI cross."))
    if not unified:
        notes.append(t("Here they do not cross."))
    return PredictiveCurves(
        {key: getattr(profile, key)[drawn].tolist() for key in ProfilePoint.__struct_fields__},
        [
            UnifiedCutoff(curve.value(at), scale.rule(scale.shortest(at)), float(profile.j[at]))
            for at in unified
        ],
        notes,
        areas_table(t("Areas under the index curves"), predictive.index_areas(profile)),
        areas_table(t("Areas against the cut-off"), against_cutoff),
    )


@question(
    PlaceRequest(STUDY, 0, sensitivity="80", specificity="70"), PlaceRequest(STUDY, 0, test=0)
)
def place(request: PlaceRequest, open_files: OpenFiles) -> Steps[PlacedTest]:
    """Place a yes/no test on the marker's curves, and find the value that it stands for."""
    study, fields = (yield from open_study(open_files, request.study)), Fields()
    given = fields.optional("prevalence", request.prevalence, fields.uncertain, t("The prevalence"))
    if request.test is None:
        name, rates = t("The yes/no test"), fields.rates(request.sensitivity, request.specificity)
    else:
        rows = study.rows.derivation()
        name, table = rows.tests[request.test].name, cross_table(rows, rows.tests[request.test])[0]
        if lack := GroupSizes(int(table.n1), int(table.n0)).lack:
            raise lacking(lack, name)
        rates = Rates(table.sensitivity, table.specificity)
    fields.check()
    assert rates
    scale = study.scale(request.marker)
    curve = scale.marker.curve
    prevalence = given or curve.prevalence
    nearest, point = (
        predictive.equivalent(curve, *rates, prevalence),
        Profile.of_rates(*rates, prevalence),
    )

    def profile(at: int) -> Profile:
        return Profile.of_rates(
            curve.table(at).sensitivity, curve.table(at).specificity, prevalence
        )

    value = scale.shortest(nearest.by_rates)
    points = [
        (name, point),
        (
            t("Nearest in sensitivity and specificity: {rule}", rule=scale.rule(value)),
            profile(nearest.by_rates),
        ),
    ]
    if (at := nearest.by_predictive_values) is not None:
        points.append(
            (t("Nearest in PPV and NPV: {rule}", rule=scale.rule(scale.shortest(at))), profile(at))
        )
    sentence = t(
        "A positive result is most like {marker} {rule}.",
        marker=scale.marker.name,
        rule=scale.rule(value),
    )
    note = predictive_note(given, curve.prevalence)
    return PlacedTest(point_of(point), value, sentence, places_table(points, note))
