"""Describes one test, whoever the patient: its measures and curves, and whether it can be kept."""

import contextlib
from typing import Literal

from msgspec.structs import replace

from youden.bedside.performance import Performance
from youden.bridge.problems import Problem
from youden.bridge.registry import Reply, Request, question
from youden.errors import InputError
from youden.language import t
from youden.questions import entry
from youden.questions.bedside.chosen import ChosenTest, read_chosen
from youden.questions.bedside.read_test import evaluated, read_test
from youden.questions.curves import Curves, curves
from youden.questions.entry import TypedLevel, TypedTest
from youden.questions.fields import Fields, Notation
from youden.reading import numbers
from youden.steps import Steps
from youden.tables import published
from youden.tables.evaluation import Evaluation
from youden.tables.rates import Rates
from youden.wording import figures, measures
from youden.wording.bedside import performance
from youden.wording.figures import MeasureRow
from youden.wording.notice import Notice

_TOTALS = {"positive": "ab", "negative": "cd", "diseased": "ac", "healthy": "bd", "all": "abcd"}


class TestMeasures(Reply):
    """A test's measures. `further`, `sample` and `methods` need counts or group sizes."""

    level: str
    headline: list[MeasureRow]
    verdict: Notice
    further: list[MeasureRow]
    sample: list[MeasureRow]
    methods: list[MeasureRow]
    why_methods_differ: str


class DescribeRequest(Request):
    """A test to describe. Without a `method` for J, each published one is shown."""

    test: ChosenTest
    proportions: Literal["wilson", "clopper-pearson"] = "wilson"
    weight: str = ""
    method: Literal["score", "youden1950", "chen2015"] | None = None
    level: str = ""
    notation: Notation = "percent"


class RebuiltTable(Reply):
    """The cells a to d as text. `counts` is there if they are whole."""

    cells: list[str]
    note: str
    counts: TypedTest | None


class DescribedTest(Reply):
    """A test's measures and curves. `portable` is what to save or link, or to edit as a copy.

    `echo` reads typed rates back as people, since 0.9 may have been meant as 90%.
    `sample_prevalence` is text for the prior's field. `note` says what was not used.
    `limits_name` heads the limits of the measures and the curves.
    """

    limits_name: str
    measures: TestMeasures
    curves: Curves
    portable: TypedTest
    echo: dict[str, str]
    note: str
    rebuilt: RebuiltTable | None
    sample_prevalence: str | None
    study: Evaluation | None


class Description(Reply):
    """A test and its `totals` so far. A problem at "test.rebuild" names what a table needs."""

    problems: list[Problem]
    totals: dict[str, str]
    test: DescribedTest | None


class CheckRequest(Request):
    tests: tuple[TypedTest, ...]


class CheckReply(Reply):
    """Each test's first fault, or nothing."""

    faults: list[str]


_LEVELS = TypedLevel(upto="1", diseased="1", healthy="9"), TypedLevel(diseased="9", healthy="1")
_REBUILT = TypedTest(mode="rebuild", ppv="80", npv="90", positives="10", negatives="10")


@question(
    DescribeRequest(ChosenTest(typed=TypedTest("9", "2", "1", "8")), "clopper-pearson"),
    DescribeRequest(
        ChosenTest(typed=TypedTest(mode="levels", level_form="counts", levels=_LEVELS))
    ),
    DescribeRequest(ChosenTest(typed=_REBUILT)),
)
def describe(request: DescribeRequest) -> Description:
    fields, typed = Fields(request.notation), request.test.typed or TypedTest()
    level = fields.level(request.level)
    known = read_chosen(fields, request.test, "test.", level)
    weight = fields.optional("weight", request.weight, fields.probability, t("The weight"))
    if known is None:
        return Description(fields.problems(), _totals(typed), None)
    test, options = known.performance, (request.method or "score", request.proportions, weight)
    if test.study and options != ("score", "wilson", None):
        test = Performance.of_study(evaluated(test.study.table, level, *options))
    methods = [method for method in published.VARIANCES if request.method in (method, None)]
    own, prevalence = not known.built_in, test.study and test.study.sample_prevalence.value
    described = DescribedTest(
        t("Range in a new setting") if known.new_setting else t("95% CI"),
        measured(test, level, methods),
        curves(test),
        entry.portable(typed) if own else replace(_copy(test), based_on=request.test.id),
        _echo(test) if own and typed.mode == "rates" else {},
        _unused(test, typed) if own and typed.mode == "rates" else "",
        _rebuilt(test.study) if own and test.study and typed.mode == "rebuild" else None,
        entry.written(100 * prevalence, 10) if prevalence else None,
        test.study,
    )
    return Description(fields.problems(), _totals(typed), described)


@question(CheckRequest((TypedTest(mode="rates", sensitivity="900", specificity="80"),)))
def check(request: CheckRequest) -> Steps[CheckReply]:
    faults = []
    for n, typed in enumerate(request.tests):
        fields = Fields()
        read_test(fields, typed)
        faults.append(str(fields.errors[0]) if fields.errors else "")
        yield n / len(request.tests)
    return CheckReply(faults)


def measured(test: Performance, level: float, methods: list[str]) -> TestMeasures:
    """Word a test's measures, with J by the published `methods` beside the default."""
    study = test.study
    return TestMeasures(
        figures.given_percent(level),
        performance.rows(test),
        performance.notice(test),
        measures.further_rows(study) if study else [],
        measures.sample_rows(study) if study else [],
        measures.method_rows(study, methods) if study and methods else [],
        measures.WHY_PUBLISHED_DIFFER(),
    )


def _totals(typed: TypedTest) -> dict[str, str]:
    cells = {}
    for key in "abcd":
        with contextlib.suppress(InputError):
            cells[key] = numbers.count(getattr(typed, key), key)
    return {
        name: figures.count(sum(cells[key] for key in keys))
        for name, keys in _TOTALS.items()
        if cells.keys() >= set(keys)
    }


def _echo(test: Performance) -> dict[str, str]:
    return {
        name: t("{part} in {whole}", part=round(100 * rate), whole=100)
        if rate in (0, 1)
        else figures.frequency(rate)
        for name, rate in zip(Rates._fields, test.rates or (), strict=True)
    }


def _unused(test: Performance, typed: TypedTest) -> str:
    limits = [bool(text.strip()) for text in (typed.sensitivity_low, typed.specificity_low)]
    if all(limits) and (typed.n1 + typed.n0).strip():
        return t("The intervals come from the limits, not from the group sizes.")
    if any(limits) and test.study:
        return t("The intervals come from the group sizes, since only one rate has limits.")
    return t("An interval needs the limits of both rates.") if sum(limits) == 1 else ""


def _rebuilt(study: Evaluation) -> RebuiltTable:
    counts = entry.of_table(study.table)
    if counts.mode == "counts":
        note = t("This table rounds to your figures. In a large study, others near it do too.")
        return RebuiltTable([figures.count(cell) for cell in study.table], note, counts)
    note = t(
        "No table of whole patients was found for these figures, so they are used as entered. "
        "Check them against the paper."
    )
    return RebuiltTable([figures.fixed(cell, 1) for cell in study.table], note, None)


def _copy(test: Performance) -> TypedTest:
    """Write a built-in test's numbers in the form that gives the same answers."""
    if not test.binary:
        cuts = [level.band.high for level in test.levels[:-1] if level.band]
        return entry.of_levels([(x.label, x.ratio) for x in test.levels], cuts, unit=test.unit)
    if test.printed and Performance.of_printed(test.printed) == test:
        return entry.of_rates(*test.printed)
    return entry.of_ratios(test.ratio("positive"), test.ratio("negative"))
