"""Works out where each result of one test would lead, for the Calculator and an unfolded row."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from youden.bedside import frequencies
from youden.bedside.patient import Patient
from youden.bedside.test import DiagnosticTest, Finding
from youden.bedside.verdict import raw_estimate, verdict
from youden.bridge.registry import Reply
from youden.estimate import DEFAULT_LEVEL, Estimate
from youden.language import t
from youden.tables.posttest import Bound, update
from youden.wording.bedside import performance, probability, results
from youden.wording.bedside.frequencies import as_people
from youden.wording.bedside.probability import ProbabilityWords
from youden.wording.bedside.results import Side
from youden.wording.measures import RATIO_NAMES
from youden.wording.notice import Notice


class Start(Reply):
    """The probability before the test. With a `bound`, it is a confidence limit."""

    value: float
    bound: Bound | None
    words: ProbabilityWords


class PossibleResult(Reply):
    """One result. `estimate` and `words` are what recording it would give, if there is a start.

    `probability` is the figure shown. `restriction` says why the result may not decide, or where
    its ratio is not that of the patient's own value.
    """

    key: str
    label: str
    side: Side
    recordable: bool
    ratio: Estimate | None
    ratio_text: str
    words: ProbabilityWords | None = None
    estimate: Estimate | None = None
    probability: float | None = None
    frequencies: str = ""
    restriction: str = ""


class TestAnswers(Reply):
    """Where each result would lead. `picked` is the key of that which a value stands for.

    The answers are `on_curves` unless a like finding makes one count for less than its ratio.
    `warning` is a doubt about the test itself.
    """

    results: list[PossibleResult]
    start: Start | None
    on_curves: bool
    takes_value: bool
    unit: str
    picked: str | None
    warning: Notice | None


def answers_for(
    test: DiagnosticTest,
    patient: Patient | None,
    picked: Finding | None = None,
    level: float = DEFAULT_LEVEL,
) -> TestAnswers:
    """Give each result's answer. A value between two cut-offs has one result, its own."""
    findings: Sequence[Finding] = [Finding(test, each) for each in test.performance.levels]
    if picked:
        others = [] if picked.between_cutoffs else findings
        findings = [picked if x.level is picked.level else x for x in others] or [picked]
    start = None
    if patient and (before := verdict(patient)).probability:
        start = Start(*before.probability, probability.words(patient, before, level))
    crowd = frequencies.crowd(start.value, test.performance) if start else None
    possible = [_possible(x, patient if start else None, crowd, level) for x in findings]
    on_curves = start is None or all(
        x.probability is None or math.isclose(x.probability, update(start.value, finding.ratio))
        for x, finding in zip(possible, findings, strict=True)
    )
    if not on_curves:
        possible = [replace(x, frequencies="") for x in possible]
    doubt = performance.notice(test.performance)
    return TestAnswers(
        possible,
        start,
        on_curves,
        test.takes_value,
        test.unit,
        picked and picked.level.key,
        doubt if doubt.tone == "caution" else None,
    )


def _possible(
    finding: Finding, patient: Patient | None, crowd: frequencies.Crowd | None, confidence: float
) -> PossibleResult:
    level = finding.level
    named = PossibleResult(
        level.key,
        results.label(finding.test.performance._replace(unit=finding.test.unit), level),
        results.side(level),
        level.lead is not None,
        level.ratio,
        results.ratio(level),
        restriction=results.about_ratio(finding),
    )
    if level.lead is None:
        return replace(named, words=_unanswered(finding))
    if patient is None:
        return named
    patient = patient.after(finding)
    after = verdict(patient)
    people = ""
    if after.probability and crowd and level.key in crowd.counts:
        people = as_people(level.key, after.probability, crowd)
    restriction = ""
    if objection := after.restriction(finding):
        from youden.wording.bedside.verdict import restriction as reason_for

        restriction = reason_for(objection, patient)
    return replace(
        named,
        words=probability.words(patient, after, confidence),
        estimate=raw_estimate(patient),
        probability=after.probability and after.probability.figure,
        frequencies=people,
        restriction=f"{restriction} {named.restriction}".strip(),
    )


def _unanswered(finding: Finding) -> ProbabilityWords:
    """Word a result that has no ratio."""
    test, level = finding.test, finding.level
    if level.ratio is not None and (test.performance.study or not test.performance.binary):
        return ProbabilityWords("", t("Not known"), note=t("No one in the study had this result."))
    if level.ratio is not None:
        note = t("A test with these figures never gives this result.")
        return ProbabilityWords("", t("Impossible"), note=note)
    if not test.built_in:
        name = RATIO_NAMES[level.key]() if test.performance.binary else t("LR")
        return ProbabilityWords(
            "", t("Not known"), note=t("Enter {name} for this answer.", name=name)
        )
    note = t("The source gives no figure for this result.")
    if test.performance.rates:
        note = t("This cut-off only rules in: below it, borderline and normal values are mixed.")
    return ProbabilityWords("", t("Not known"), note=note)
