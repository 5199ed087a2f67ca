"""Words a patient's probability and its range. None reads as a certainty."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from youden.bedside.patient import Patient
from youden.bedside.verdict import Verdict
from youden.estimate import DEFAULT_LEVEL, Estimate
from youden.language import t
from youden.tables.posttest import Leading
from youden.wording import figures
from youden.wording.sentences import labelled


class ProbabilityWords(NamedTuple):
    """A probability in words. `qualifier` and `figure` read as one: "at least" "10%".

    `limits` is such as "0.26% to 0.72%", and `interval` the same with what they are, or why there
    are none. `note` says more of that.
    """

    qualifier: str
    figure: str
    limits: str = ""
    interval: str = ""
    note: str = ""

    @property
    def headline(self) -> str:
        return f"{self.qualifier} {self.figure}".strip()


def percent(p: float, thresholds: Sequence[float] = ()) -> str:
    """Write two significant digits; more above 99%, or where rounding would reach a threshold.

    >>> [percent(p, [0.02]) for p in (0.00465, 0.0951, 0.75, 0.9944, 0.01996, 0.0204)]
    ['0.46%', '9.5%', '75%', '99.4%', '1.996%', '2.04%']
    """
    digits = 3 if p > 0.99 else 2
    for x in thresholds:
        while digits < 8 and _reaches(figures.rounded(p, digits), p, x):
            digits += 1
    if digits > 3 and figures.rounded(p, digits) < 1:
        return f"{figures.significant(100 * p, digits)}%"
    return figures.percent(p, digits)


def headline(lead: Leading, prior: float, thresholds: Sequence[float] = ()) -> tuple[str, str]:
    """Give a qualifier to set in small type, and the figure."""
    figure, bound = lead
    if prior in (0, 1):
        return "", figures.given_percent(figure)
    if bound:
        qualifier = t("at most") if bound == "upper" else t("at least")
        return qualifier, figures.percent_bound(figure, up=bound == "upper")
    if figure in (0, 1):
        return t("up to") if figure else t("as low as"), figures.given_percent(figure)
    return "", percent(figure, thresholds)


def stated(lead: Leading, patient: Patient) -> str:
    """Give `headline` as one text."""
    return " ".join(headline(lead, patient.prior.value, patient.thresholds.limits)).strip()


def limits(estimate: Estimate, thresholds: Sequence[float] = ()) -> str:
    """Write "low to high", or nothing.

    >>> limits(Estimate(0.00465, 0.00306, 0.00637)), limits(Estimate(0.976, 0.965, 0.994))
    ('0.31% to 0.64%', '96% to 99.4%')
    """
    if estimate.value is None or estimate.low is None or estimate.high is None:
        return ""
    low = percent(estimate.low, thresholds) if estimate.low else t("near 0%")
    high = percent(min(estimate.high, 1 - 1e-9), thresholds)
    if low == high and estimate.high < 0.999:
        low, high = figures.percent(estimate.low), figures.percent(estimate.high)
    return low if low == high else figures.span(low, high)


def words(patient: Patient, verdict: Verdict, level: float = DEFAULT_LEVEL) -> ProbabilityWords:
    """Word the probability after all of the patient's results."""
    prior, findings, lead = patient.prior.value, patient.findings, verdict.probability
    if lead is None and prior in (0, 1):
        given = figures.given_percent(prior)
        note = t("At a prior of {prior}, this result cannot occur.", prior=given)
        return ProbabilityWords("", t("Impossible"), note=note)
    if lead is None:
        note = t("These results rest on empty cells that point in opposite directions.")
        return ProbabilityWords("", t("Cannot be said"), note=note)
    qualifier, figure = headline(lead, prior, patient.thresholds.limits)
    if prior in (0, 1):
        note = t("No result moves a prior of {prior}.", prior=figure) if findings else ""
        return ProbabilityWords(qualifier, figure, note=note)
    if note := _empty_cell(patient):
        interval = _which_limit(lead, level) if len(findings) == 1 else t("no interval")
        return ProbabilityWords(qualifier, figure, "", interval, note)
    span = limits(verdict.estimate, patient.thresholds.limits)
    if not findings:
        figure = prior_figure(patient)
        return ProbabilityWords("", figure, span, span and t("range {limits}", limits=span))
    if not span:
        bare = [x.test.name for x in findings if x.level.ratio and x.level.ratio.low is None]
        names = "; ".join(dict.fromkeys(bare))
        note = t("No confidence limits are given for {tests}.", tests=names)
        return ProbabilityWords(qualifier, figure, "", t("no interval"), note)
    if covers := range_covers(patient):
        return ProbabilityWords(qualifier, figure, span, t("range {limits}", limits=span), covers)
    interval = t("{level} CI {limits}", level=figures.given_percent(level), limits=span)
    return ProbabilityWords(qualifier, figure, span, interval)


def prior_figure(patient: Patient) -> str:
    """Write the prior as it was given, or the middle of a typed range to two digits."""
    prior = patient.prior.value
    as_given = math.isclose(prior, figures.rounded(prior, 4), rel_tol=1e-12)
    if as_given or patient.prior.low is None:
        return figures.given_percent(prior)
    return percent(prior, patient.thresholds.limits)


def range_covers(patient: Patient) -> str:
    """Say what the limits allow for. It is empty where they are one test's confidence interval."""
    several, uncertain = len(patient.findings) > 1, patient.prior.low is not None
    if several and uncertain:
        return t(
            "The range allows for chance in the studies, doubt about the prior, and results that "
            "err together."
        )
    if several:
        return t("The range allows for chance in the studies, and results that err together.")
    if uncertain:
        return t("The range allows for chance in the test's studies, and doubt about the prior.")
    if any(x.test.new_setting for x in patient.findings):
        return t("The range is what to expect in a setting that was not studied.")
    return ""


def _reaches(rounded: float, p: float, threshold: float) -> bool:
    """Tell whether rounding takes a number onto a threshold, or across it."""
    on_it = math.isclose(p, threshold, rel_tol=1e-11)
    return not on_it and (rounded - threshold) * (p - threshold) <= 0


def _which_limit(lead: Leading, level: float) -> str:
    confidence = figures.given_percent(level)
    if lead.bound == "lower":
        return t("lower limit of the {level} CI", level=confidence)
    return t("upper limit of the {level} CI", level=confidence) if lead.bound else t("no interval")


def _empty_cell(patient: Patient) -> str:
    for finding in reversed(patient.findings):
        ratio = finding.level.ratio
        if ratio is None or ratio.value not in (0, math.inf):
            continue
        if ratio.value:
            note = t("In the study no one without the disease had this result, but some may.")
        else:
            note = t("In the study no one with the disease had this result, but some may.")
        if len(patient.findings) > 1:
            note = labelled(finding.test.name, note)
        if ratio.low is None:
            more = t("Its counts or limits would show how far from certain this is.")
            return f"{note} {more}"
        return note
    return ""
