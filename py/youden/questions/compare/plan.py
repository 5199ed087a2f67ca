"""Planning a study."""

from youden.bridge.registry import Reply, Request, question
from youden.language import t
from youden.questions.fields import Fields, Notation
from youden.reading import numbers
from youden.simulation import planning
from youden.simulation.planning import StudyPlan
from youden.steps import Steps
from youden.wording.planning import PlanWords, plan_words


class ExpectedRates(Request):
    sensitivity: str
    specificity: str


class PlanRequest(Request):
    """A study to plan: to show J > 0, unless there is a `margin` or a `second` test."""

    first: ExpectedRates
    prevalence: str
    power: str
    margin: str | None = None
    second: ExpectedRates | None = None
    paired: bool = False
    patients: str | None = None
    notation: Notation = "percent"


class PlanReply(Reply):
    plan: StudyPlan
    words: PlanWords


_FAIR, _GOOD = ExpectedRates("60", "60"), ExpectedRates("95", "95")


@question(
    PlanRequest(_GOOD, "10", "80", margin="7"),
    PlanRequest(_GOOD, "50", "80"),
    PlanRequest(_FAIR, "50", "80", patients="900"),
    PlanRequest(_FAIR, "50", "80", second=_GOOD, patients="30"),
    PlanRequest(_FAIR, "50", "80", second=_GOOD, paired=True, patients="30"),
)
def study(request: PlanRequest) -> Steps[PlanReply]:
    fields, second = Fields(request.notation), None
    first = fields.rates(request.first.sensitivity, request.first.specificity, "first.")
    if request.second:
        second = fields.rates(request.second.sensitivity, request.second.specificity, "second.")
    prevalence = fields.read(
        "prevalence", request.prevalence, fields.uncertain, t("The prevalence")
    )
    power = margin = patients = None
    with fields.noting("power"):
        power = planning.checked_power(fields.probability(request.power, t("The power")))
    with fields.noting("margin"):
        if request.margin is not None:
            margin = planning.checked_margin(fields.probability(request.margin, t("The margin")))
    with fields.noting("patients"):
        if request.patients is not None:
            patients = planning.checked_patients(numbers.count(request.patients, "--patients"))
    fields.check()
    assert first and prevalence and power
    plan = yield from planning.plan_steps(
        first,
        prevalence,
        power,
        margin=margin,
        second=second,
        paired=request.paired,
        patients=patients,
    )
    return PlanReply(plan, plan_words(plan, margin))
