"""`youden table`."""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

from youden.cli.posttest import after_result
from youden.cli.shared import PRIOR_HELP, Commands, add_question, columns, prose
from youden.errors import InputError
from youden.questions.bedside import calculator, description
from youden.questions.bedside.calculator import CalculatorReply, CalculatorRequest
from youden.questions.bedside.chosen import ChosenTest
from youden.questions.bedside.description import DescribedTest, DescribeRequest
from youden.questions.entry import TypedTest
from youden.tables.evaluation import reported
from youden.tables.proportions import INTERVALS
from youden.tables.published import METHODS
from youden.tables.table import CELL_NAMES


class _Replies(NamedTuple):
    test: DescribedTest
    answers: CalculatorReply | None


def register(commands: Commands) -> None:
    summary = "Evaluate a test from its 2×2 counts."
    parser = add_question(commands, "table", summary, _ask, _report, _numbers)
    for key, name in CELL_NAMES.items():
        parser.add_argument(key, metavar=key.upper(), help=name().lower())
    add = parser.add_argument
    add("--prior", default="", metavar="P", help=PRIOR_HELP)
    add("--method", choices=METHODS, default="score", help="for J's interval and p (default score)")
    add("--proportions", choices=list(INTERVALS), default="wilson", help="default wilson")
    add("--weight", default="", metavar="P", help="sensitivity's share in a weighted J")


def _ask(given: argparse.Namespace) -> _Replies:
    test = ChosenTest(typed=TypedTest(given.a, given.b, given.c, given.d))
    options = given.proportions, given.weight, given.method, given.level
    described = description.describe(DescribeRequest(test, *options, notation="proportion"))
    answers = None
    if given.prior.strip():
        request = CalculatorRequest(given.prior, test, level=given.level, notation="proportion")
        answers = calculator.answer(request)
    # The page answers what it can; a command answers all or nothing.
    if problems := described.problems + (answers.problems if answers else []):
        raise InputError(" ".join(dict.fromkeys(problem.message for problem in problems)))
    assert described.test is not None
    return _Replies(described.test, answers)


def _report(replies: _Replies) -> Iterator[str]:
    measures, answers = replies.test.measures, replies.answers
    if answers and answers.prior and answers.test:
        yield f"Pre-test probability {answers.prior.percent} ({answers.prior.frequency})"
        for result in answers.test.results:
            if words := result.words:
                yield after_result(result.label, words, result.frequencies, words.note)
    rows = [*measures.headline, *measures.further]
    limits = f"{measures.level} CI" if any(row.interval for row in rows) else ""
    yield columns([("", "Value", limits, ""), *rows])
    yield prose(measures.verdict)
    if measures.methods:
        yield columns([("Method", "J", limits, "One-sided"), *measures.methods])
        yield prose(measures.why_methods_differ)
    if measures.sample:
        yield "At the study's own prevalence, which need not be your patient's:"
        yield columns(measures.sample)


def _numbers(replies: _Replies) -> dict[str, object]:
    test, answers = replies
    assert test.study is not None
    numbers = reported(test.study)
    if answers and answers.prior and answers.test:
        numbers["prior"] = answers.prior.value
        numbers |= {f"after_{result.key}": result.estimate for result in answers.test.results}
    return numbers
