"""`youden posttest`."""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

from youden import checks
from youden.bedside.measured import AgeNeededError
from youden.bedside.patient import ACTIONS, Patient, Thresholds
from youden.bedside.performance import Performance
from youden.bedside.test import DiagnosticTest, Finding
from youden.bedside.verdict import Verdict, next_tests, tests_to_name, verdict
from youden.cli.shared import PRIOR_HELP, Commands, add_question, columns, prose
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL, Estimate
from youden.library.condition import load_condition, load_test
from youden.library.posttest import (
    bare_ratio,
    given_priors,
    patient_of,
    printed_rate,
    refuse_unused_age,
    summary,
)
from youden.library.results import read_result
from youden.reading import numbers
from youden.wording import figures
from youden.wording.bedside import probability, results
from youden.wording.bedside import verdict as verdict_words
from youden.wording.bedside.chart import chart_lines


class _Asked(NamedTuple):
    """The patient that the options describe, and any test that is still `coming`."""

    patient: Patient
    coming: DiagnosticTest | None
    level: float


def register(commands: Commands) -> None:
    about = "The probability of disease after a patient's results, or after a test's two results."
    add = add_question(commands, "posttest", about, _read, _report, _numbers).add_argument
    add("--prior", metavar="P", help=PRIOR_HELP)
    add("--prior-limits", nargs=2, metavar="P", help="the prior's own limits")
    add("--setting", type=_pair, metavar="CONDITION=NAME", help="a prior from `youden find`")
    add(
        "--score",
        action="append",
        default=[],
        type=_pair,
        metavar="ID=POINTS",
        help="a score from `youden find`, with its total or each item's points, as 0+1+0+2+1",
    )
    add(
        "--result",
        action="append",
        default=[],
        dest="findings",
        type=_pair,
        metavar="ID=RESULT",
        help="a test from `youden find`, with positive, negative, a level or a measured value",
    )
    add("--lr", action="append", dest="findings", metavar="X", help="a bare likelihood ratio")
    add("--age", metavar="YEARS", help="for a value whose cut-off depends on it")
    add("--stop-below", metavar="P", help="your threshold to stop testing")
    add("--treat-above", metavar="P", help="your threshold to act")
    add("--action", choices=ACTIONS, default="treat", help="what that threshold is for")
    add("--sensitivity", metavar="P", help="of a test still to do, as 98%% or 0.98")
    add("--specificity", metavar="P", help="as 80%% or 0.8")
    for rate in ("sensitivity", "specificity"):
        add(f"--{rate}-limits", nargs=2, metavar="P", help="as published")


def _pair(text: str) -> tuple[str, str]:
    id, _, result = (part.strip() for part in text.partition("="))
    if not id or not result:
        raise argparse.ArgumentTypeError("write an id and its value, as pe-d-dimer=negative")
    return id.lower(), result


def _read(given: argparse.Namespace) -> _Asked:
    age = None if given.age is None else numbers.decimal(given.age, "The age")
    try:
        findings = [
            bare_ratio(numbers.ratio(x, "A likelihood ratio"))
            if isinstance(x, str)
            else read_result(load_test(x[0]), x[1], age)
            for x in given.findings
        ]
    except AgeNeededError as error:
        raise InputError(f"{error} Give it with --age.") from None
    refuse_unused_age(age, findings)
    coming = _coming(given)
    if not (coming or findings or given.score or given.setting):
        raise InputError("Give --result, --score or --lr, or --sensitivity with --specificity.")
    limits = given.prior_limits and [numbers.probability(x, "A limit") for x in given.prior_limits]
    value = given.prior and numbers.probability(given.prior, "The pre-test probability")
    thresholds = Thresholds(
        _threshold(given.stop_below, "The threshold to stop"),
        _threshold(given.treat_above, "The threshold to treat"),
        given.action,
    )
    priors = given_priors(None if value == "" else value, limits, given.setting)
    patient, level = patient_of(priors, given.score, findings, thresholds), DEFAULT_LEVEL
    if given.level:
        level = checks.level(numbers.probability(given.level, "The confidence level"))
    if level != DEFAULT_LEVEL and _condition_id(patient):
        raise InputError("The library's limits are 95% limits, as they were printed.")
    return _Asked(patient, coming, level)


def _threshold(text: str | None, name: str) -> float | None:
    return checks.uncertain(numbers.probability(text, name), name) if text else None


def _coming(given: argparse.Namespace) -> DiagnosticTest | None:
    rates = (
        ("Sensitivity", given.sensitivity, given.sensitivity_limits),
        ("Specificity", given.specificity, given.specificity_limits),
    )
    if not any(text or limits for _, text, limits in rates):
        return None
    se, sp = (_rate(*rate) for rate in rates)
    return DiagnosticTest("this test", Performance.of_printed((se, sp)))


def _rate(name: str, text: str | None, limits: list[str] | None) -> Estimate:
    value = numbers.probability(text or "", name)
    if limits is None:
        return Estimate(value)
    ends = [(numbers.probability(x, f"A limit of {name.lower()}"), x) for x in limits]
    return printed_rate(value, ends, name)


def _condition_id(patient: Patient) -> str:
    ids = [patient.prior.condition, *(finding.test.condition for finding in patient.findings)]
    return next(filter(None, ids), "")


def _report(asked: _Asked) -> Iterator[str]:
    patient, coming, level = asked
    now, id = verdict(patient), _condition_id(patient)
    condition = load_condition(id) if id else None
    lines = chart_lines(patient, now, condition.name if condition else "", level).split("\n")
    yield prose(lines[0])
    if now.number_zone and not now.zone:
        yield prose(verdict_words.number_alone(now.number_zone, patient.thresholds))
    words = probability.words(patient, now, level)
    yield prose(*lines[1:], "" if words.note in lines[-1] else words.note)
    if like := verdict_words.like_findings(patient):
        yield prose(like[1])
    if condition and now.undecided:
        named = tests_to_name(patient, next_tests(patient, condition.tests.values()))
        rows = [
            (f"  {x.test.id}", "; ".join(_outcome(patient, *pair) for pair in x.outcomes))
            for x in named
        ]
        yield f"{prose(verdict_words.what_next(now, named))}\n{columns(rows)}".strip()
    if coming:
        yield from _still_to_do(patient, coming, level)


def _still_to_do(patient: Patient, test: DiagnosticTest, level: float) -> Iterator[str]:
    for finding, after in next_tests(patient, [test])[0].outcomes:
        then = patient.after(finding)
        words, notice = probability.words(then, after, level), verdict_words.notice(then, after)
        yield after_result(finding.level.key, words, words.note, notice)
    rows = [
        (name, figures.cited(result.ratio, figures.ratio))
        for name, result in zip(("LR+", "LR−"), test.performance.levels, strict=True)
        if result.ratio
    ]
    yield columns(rows)


def after_result(result: str, words: probability.ProbabilityWords, *notes: object) -> str:
    interval = f" ({words.interval})" if words.interval else ""
    line = f"Probability of disease after a {result}: {words.headline}{interval}"
    return f"{line}\n{prose(*notes)}".strip()


def _outcome(patient: Patient, finding: Finding, after: Verdict) -> str:
    label = results.label(finding.test.performance, finding.level)
    figure = (
        probability.stated(after.probability, patient) if after.probability else "cannot be said"
    )
    doubt = verdict_words.doubt(after).lower()
    return f"{label} {figure}" + (f" ({doubt})" if doubt else "")


def _numbers(asked: _Asked) -> dict[str, object]:
    found = summary(asked.patient, asked.coming)
    to_do = ("lr_positive", "lr_negative", "after_positive", "after_negative")
    return {key: x for key, x in vars(found).items() if asked.coming or key not in to_do}
