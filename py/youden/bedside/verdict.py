"""Decides where a patient stands against the thresholds, and what the results may settle.

A number alone settles nothing: each result may rule out or in only as its test's role allows.
`verdict` is the one place that decides. Screen, chart line, handout and command only word it.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from youden.bedside.combining import combined, with_range
from youden.bedside.patient import ALMOST_ONE, Patient, Zone
from youden.bedside.test import KINDS, DiagnosticTest, Finding
from youden.estimate import Estimate
from youden.tables.posttest import Leading, after

# A positive of this ratio can confirm, and a negative of its reciprocal can answer a positive.
STRONG_RATIO = 5
# A ratio in this range says next to nothing, so it cannot make an average patient's prior decide.
_SLIGHT = 0.9, 1.1

Reason = Literal[
    "role",  # The test is not meant to decide in this direction.
    "level",  # It is a middle level, or between two cut-offs: only the outermost decide.
    "group",  # It was studied in other patients than the prior is for.
    "too likely",  # The probability before it was above its `max_prior`.
    "contradicted",  # An item of a score says that it cannot have been negative.
    "unanswered",  # A positive that no fit negative has followed.
    "confirmed",  # A positive that confirms, which nothing answers.
    "alarm",  # An alarm item of a score.
    "average",  # The prior is a setting's average, and no result may decide.
    "empty cell",  # The figure is a limit on the wrong side, or a certainty with no limits.
]


# The test is meant to rule out, but not in this patient.
_UNFIT_HERE = {"too likely", "contradicted"}


class Objection(NamedTuple):
    """A reason why a number settles nothing, and the result that it is about, if any."""

    reason: Reason
    finding: Finding | None = None


class Verdict(NamedTuple):
    """Where a patient stands. `probability` is None where the results contradict each other.

    `number_zone` is where that number lies. `zone` is the same, or None where `objections` say that
    it settles nothing. With no threshold on its side, a low or a high number can have objections
    too. `doubted` says which way: the disease is not ruled `out`, or not ruled `in`.
    """

    probability: Leading | None
    estimate: Estimate
    number_zone: Zone | None = None
    zone: Zone | None = None
    doubted: Literal["out", "in"] | None = None
    objections: tuple[Objection, ...] = ()
    # The results that move the probability but may not decide. Those that push it the way that it
    # has gone are `left_out`, which gives `without_left_out`. They are named if they mislead.
    restricted: tuple[Objection, ...] = ()
    left_out: tuple[Objection, ...] = ()
    without_left_out: Leading | None = None
    left_out_mislead: bool = False
    # The negatives that are meant for ruling out here, if no positive or alarm stands in the way.
    ruling_out: tuple[Finding, ...] = ()
    confirming: tuple[Finding, ...] = ()
    answered: tuple[Finding, ...] = ()
    # The thresholds within the range, and the strongest results for and against if both are strong.
    straddled: tuple[float, ...] = ()
    disagreeing: tuple[Finding, Finding] | None = None

    @property
    def undecided(self) -> bool:
        """Whether the patient is between the thresholds, or past one that settles nothing."""
        return self.number_zone is not None and self.zone in (None, "between")

    @property
    def calls_for_tests(self) -> bool:
        """Whether further tests may be urged. After a result that decides they are only listed."""
        return self.undecided and not (
            self.zone == "between" and (self.ruling_out or self.confirming)
        )

    def restriction(self, finding: Finding) -> Objection | None:
        return next((x for x in self.restricted if x.finding is finding), None)


class NextTest(NamedTuple):
    """A test that could still be done, and the verdict after each of its results."""

    test: DiagnosticTest
    outcomes: tuple[tuple[Finding, Verdict], ...]

    @property
    def can_settle(self) -> bool:
        """Whether a result would give a zone past a threshold."""
        return any(then.zone in ("stop", "treat") for _, then in self.outcomes)

    @property
    def is_meant_to_decide(self) -> bool:
        """Whether a result would be meant to rule out or to confirm, wherever the number lands."""
        return any(x in then.ruling_out + then.confirming for x, then in self.outcomes)


def verdict(patient: Patient) -> Verdict:
    """Decide the patient's zone. The order of the results changes nothing."""
    probability = combined(patient.prior.value, patient.findings)
    if probability is None:
        return Verdict(None, Estimate(None))
    found = _sort_findings(patient, probability)
    objections = _objections_to_zone(found, patient)
    found = found._replace(zone=None if objections else found.number_zone)
    objections = objections or _objections_without_threshold(found, patient)
    return found._replace(
        objections=objections,
        doubted=("in" if _points_up(found, patient) else "out") if objections else None,
        left_out_mislead=_left_out_mislead(found, patient),
        straddled=_straddled(found, patient),
    )


def next_tests(patient: Patient, tests: Iterable[DiagnosticTest]) -> list[NextTest]:
    """List those of the tests that can still be done, with the verdict after each result."""
    return [
        NextTest(test, tuple((x, verdict(patient.after(x))) for x in test.findings()))
        for test in filter(patient.can_have, tests)
    ]


def tests_to_name(patient: Patient, tests: Iterable[NextTest]) -> list[NextTest]:
    """Pick the tests that could settle the question, then those that are meant for it."""
    # A bedside rule is for sparing a test, and comes too late once one has been done.
    late = any(map(_stage, patient.findings))
    found = [
        x for x in tests if not (late and (x.test.kind, x.test.role) == ("bedside", "rule-out"))
    ]
    return [x for x in found if x.can_settle] + [
        x for x in found if x.is_meant_to_decide and not x.can_settle
    ]


def raw_estimate(patient: Patient) -> Estimate:
    """Give the verdict's estimate, but a lone result's empty cell keeps its own 0 or 1."""
    prior, findings, _ = patient
    if len(findings) == 1 and prior.low is None and (ratio := findings[0].level.ratio):
        return after(prior.value, ratio)
    return verdict(patient).estimate


def _sort_findings(patient: Patient, probability: Leading) -> Verdict:
    """Start a verdict: sort the results by what each may do, and place the bare number."""
    prior, findings, thresholds = patient
    reasons = [(x, _restriction(x, patient)) for x in findings]
    negatives = [x for x, reason in reasons if x.ratio < 1 and not reason]
    confirming = tuple(
        x for x, reason in reasons if x.ratio >= STRONG_RATIO * ALMOST_ONE and not reason
    )
    answerable = (x for x in filter(_is_positive, findings) if x not in confirming)
    found = Verdict(
        probability,
        with_range(prior, findings, probability),
        thresholds.zone(probability.figure),
        restricted=tuple(Objection(reason, x) for x, reason in reasons if reason),
        confirming=confirming,
        answered=tuple(x for x in answerable if any(_answers(each, x) for each in negatives)),
        disagreeing=_disagreeing(findings),
    )
    up = _points_up(found, patient)
    left_out = tuple(x for x in found.restricted if x.finding and (x.finding.ratio > 1) == up)
    kept = [x for x, reason in reasons if not reason or (x.ratio > 1) != up]
    return found._replace(
        left_out=left_out,
        without_left_out=combined(prior.value, kept) if left_out else None,
        ruling_out=() if _against_stop(found, patient) else tuple(filter(_is_telling, negatives)),
    )


def _points_up(found: Verdict, patient: Patient) -> bool:
    """Tell whether the number speaks for the disease: past the upper threshold, or else high."""
    assert found.probability
    figure, zone = found.probability.figure, found.number_zone
    high = patient.thresholds.treat is None and zone != "stop" and figure >= 0.5
    return zone == "treat" or (high and figure > patient.prior.value and not found.confirming)


def _objections_to_zone(found: Verdict, patient: Patient) -> tuple[Objection, ...]:
    """List why the number's zone does not stand. To refer or to image needs no confirmation."""
    zone, left_out = found.number_zone, found.left_out
    certain = patient.prior.value not in (0, 1) and any(x.is_certain for x in patient.findings)
    if zone and (certain or not _lies_in(zone, found.probability, patient)):
        return (Objection("empty cell"),)
    unfit = () if zone and _lies_in(zone, found.without_left_out, patient) else left_out
    if zone == "stop":
        objections, decided = unfit + _against_stop(found, patient), bool(found.ruling_out)
    elif zone == "treat" and patient.thresholds.action == "treat":
        objections, decided = () if found.confirming else unfit, _may_rule_in(found, patient)
    else:
        return ()
    if patient.prior.is_average and not (objections or decided):
        return Objection("average"), *left_out
    return objections


def _objections_without_threshold(found: Verdict, patient: Patient) -> tuple[Objection, ...]:
    """Object to a number with no threshold on its side, if only unfit results have moved it."""
    assert found.probability
    if patient.thresholds.treat is None and _points_up(found, patient):
        return () if _may_rule_in(found, patient) else found.left_out
    fell = found.probability.figure < patient.prior.value and found.zone != "treat"
    return (
        found.left_out if patient.thresholds.stop is None and fell and not found.ruling_out else ()
    )


def _against_stop(found: Verdict, patient: Patient) -> tuple[Objection, ...]:
    """List the positives that still stand, and any alarm."""
    standing = (x for x in filter(_is_positive, patient.findings) if x not in found.answered)
    alarm = [Objection("alarm")] * any(scored.alarms for scored in patient.scores)
    return *(
        Objection("confirmed" if x in found.confirming else "unanswered", x) for x in standing
    ), *alarm


def _may_rule_in(found: Verdict, patient: Patient) -> bool:
    return any(
        x.ratio > 1 and _is_telling(x) and not found.restriction(x) for x in patient.findings
    )


def _left_out_mislead(found: Verdict, patient: Patient) -> bool:
    """Tell whether the left-out results changed the number's zone, or seem fit to rule out."""
    without, reasons = found.without_left_out, {x.reason for x in found.left_out}
    if without and patient.thresholds.zone(without.figure) != found.number_zone:
        return True
    return found.zone == "between" and not found.ruling_out and bool(reasons & _UNFIT_HERE)


def _straddled(found: Verdict, patient: Patient) -> tuple[float, ...]:
    """List the thresholds in the range, but not `stop` if only restricted negatives led there."""
    low, high, thresholds = found.estimate.low or 0, found.estimate.high or 0, patient.thresholds
    if found.probability and found.probability.bound:
        return ()
    unfit = found.left_out and not (found.ruling_out or _points_up(found, patient))
    skipped = thresholds.stop if unfit and found.number_zone == "between" else None
    return tuple(x for x in thresholds.limits if x != skipped and low < x * ALMOST_ONE <= high)


def _restriction(finding: Finding, patient: Patient) -> Reason | None:
    """Give the reason why a result may not rule out (a ratio below 1) or in (above 1)."""
    test, ratio = finding.test, finding.ratio
    if ratio == 1:
        return None
    if finding.between_cutoffs:
        return "level"
    if test.role not in ("both", "rule-in" if ratio > 1 else "rule-out"):
        return "role"
    ratios = [x.ratio.value for x in test.performance.levels if x.ratio]
    own = finding.level.ratio.value if finding.level.ratio else None
    if len(ratios) > 2 and own != (max if ratio > 1 else min)(x for x in ratios if x is not None):
        return "level"
    if test.group and patient.prior.group not in ("", test.group):
        return "group"
    if ratio < 1 and any(scored.item_against(test.id) for scored in patient.scores):
        return "contradicted"
    if ratio < 1 and _clinical_probability(finding, patient) * ALMOST_ONE > test.rules_out_up_to:
        paired = any(_are_paired(test, x.test) for x in patient.findings if x.ratio < 1)
        return None if paired else "too likely"
    return None


def _are_paired(test: DiagnosticTest, other: DiagnosticTest) -> bool:
    return test.paired_with in other.measures or other.paired_with in test.measures


def _clinical_probability(finding: Finding, patient: Patient) -> float:
    """Give the clinical probability that a test's `max_prior` is held against.

    Positives of earlier kinds raise it, but for those of rule-out tests, which say only that they
    could not exclude. No negative lowers it: none makes a patient fit for the test.
    """
    earlier = [
        x
        for x in patient.findings
        if x.ratio > 1 and x.test.role != "rule-out" and _stage(x) < _stage(finding)
    ]
    lead = combined(patient.prior.value, earlier)
    return lead.figure if lead else 1.0


def _answers(negative: Finding, positive: Finding) -> bool:
    """Tell whether a negative that may rule out is strong and late enough for this positive."""
    if negative.ratio * STRONG_RATIO * ALMOST_ONE > 1:
        return False
    if negative.test.kind is None and positive.test.kind is None:
        return True
    return _stage(negative) >= max(_stage(positive), 1)


def _stage(finding: Finding) -> int:
    return KINDS.index(finding.test.kind or "bedside")


def _is_positive(finding: Finding) -> bool:
    """Tell whether it raises the probability, or is a value past a cut-off."""
    return finding.ratio > 1 or finding.between_cutoffs


def _is_telling(finding: Finding) -> bool:
    return not _SLIGHT[0] <= finding.ratio <= _SLIGHT[1]


def _lies_in(zone: Zone, lead: Leading | None, patient: Patient) -> bool:
    """Tell whether a figure is in a zone. "At least" is never below a threshold, and so on."""
    if lead is None or (zone, lead.bound) in (("stop", "lower"), ("treat", "upper")):
        return False
    return patient.thresholds.zone(lead.figure) == zone


def _disagreeing(findings: Sequence[Finding]) -> tuple[Finding, Finding] | None:
    if len(findings) < 2:
        return None
    up, down = (pick(findings, key=lambda x: (x.ratio, x.test.name)) for pick in (max, min))
    strong = min(up.ratio, 1 / down.ratio if down.ratio else up.ratio) >= STRONG_RATIO * ALMOST_ONE
    return (up, down) if strong else None
