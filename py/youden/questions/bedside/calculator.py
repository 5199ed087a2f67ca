"""Answers the Calculator: one test and one prior, with no patient and no thresholds.

It is asked at every keystroke. What does not depend on the prior is in `description`.
"""

from youden.bedside.patient import Patient
from youden.bridge.problems import Problem
from youden.bridge.registry import Reply, Request, question
from youden.questions.bedside.answers import TestAnswers, answers_for
from youden.questions.bedside.chosen import ChosenTest, read_chosen
from youden.questions.bedside.read_prior import GivenProbability, PriorUnit, given_prior, read_prior
from youden.questions.entry import TypedTest
from youden.questions.fields import Fields, Notation


class CalculatorRequest(Request):
    """One test and a prior. `value` is what was measured, for a test with bands."""

    prior: str
    test: ChosenTest
    prior_unit: PriorUnit = "percent"
    value: str = ""
    level: str = ""
    notation: Notation = "percent"


class CalculatorReply(Reply):
    """The Calculator's answers: each part that its own fields allow."""

    problems: list[Problem]
    prior: GivenProbability | None
    test: TestAnswers | None


@question(CalculatorRequest("10", ChosenTest(typed=TypedTest("9", "2", "1", "8"))))
def answer(request: CalculatorRequest) -> CalculatorReply:
    fields = Fields(request.notation)
    level = fields.level(request.level)
    test = read_chosen(fields, request.test, "test.", level)
    prior = read_prior(fields, request.prior, request.prior_unit)
    picked = None
    if test and test.takes_value and request.value.strip():
        from youden.library.results import read_value

        with fields.noting("value"):
            picked = read_value(test, request.value)
    answers = test and answers_for(test, prior and Patient(prior), picked, level)
    return CalculatorReply(fields.problems(), prior and given_prior(prior), answers)
