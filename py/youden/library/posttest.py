"""One patient's probability of disease, for programs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from youden import checks
from youden.bedside.combining import Span, any_dependence, combined
from youden.bedside.patient import ACTIONS, Action, Patient, Prior, Thresholds, Zone
from youden.bedside.performance import Level, Performance
from youden.bedside.printed import with_limits
from youden.bedside.test import BARE, DiagnosticTest, Finding, one_measurement
from youden.bedside.verdict import raw_estimate, verdict
from youden.errors import InputError
from youden.estimate import Estimate
from youden.library.condition import load_condition, load_score, load_test
from youden.library.results import read_points, read_result
from youden.results import TabularResult
from youden.tables.posttest import Bound

# By id, as a mapping or as pairs.
Given = Mapping[str, str | float] | Iterable[tuple[str, str | float]]


class UsedResult(NamedTuple):
    test: str
    result: str
    lr: Estimate | None
    caution: str


class PostTest(TabularResult):
    """What `youden.posttest` returns. With a `bound`, `probability` is that confidence limit.

    `zone` is None with no threshold, and where the number settles nothing: `withheld` then has the
    reasons, and `overruled_by` the tests that they are about. `product` is the probability by the
    plain product of the ratios, and `any_dependence` its range under any dependence between them.
    The last four belong to the test given by its rates, and start from `probability`.
    """

    _shown = (
        "prior",
        "probability",
        "bound",
        "zone",
        "withheld",
        "overruled_by",
        "after_positive",
        "after_negative",
    )

    prior: float
    probability: Estimate
    bound: Bound | None
    product: float | None
    zone: Zone | None
    withheld: tuple[str, ...] | None
    overruled_by: tuple[str, ...] | None
    any_dependence: Span | None
    results: tuple[UsedResult, ...]
    lr_positive: Estimate | None = None
    lr_negative: Estimate | None = None
    after_positive: Estimate | None = None
    after_negative: Estimate | None = None

    def _rows(self) -> Iterator[Mapping[str, object]]:
        return (result._asdict() for result in self.results)


def posttest(
    prior: float | None = None,
    results: Given = (),
    *,
    scores: Given = (),
    lr: float | Iterable[float] = (),
    prior_limits: Sequence[float] | None = None,
    setting: tuple[str, str] | None = None,
    age: float | None = None,
    stop_below: float | None = None,
    treat_above: float | None = None,
    action: Action = "treat",
    sensitivity: float | None = None,
    specificity: float | None = None,
    sensitivity_limits: Sequence[float] | None = None,
    specificity_limits: Sequence[float] | None = None,
) -> PostTest:
    """Give the probability of disease after a patient's results.

    Parameters
    ----------
    prior : float, optional
        The probability before testing, unless a score or a setting gives it. Every probability
        here runs from 0 to 1.
    results : mapping or pairs
        Each built-in test's id (see `find`) with its result: "positive", "negative", a level's
        label or a measured value. An AI model extracted these tests' figures, and no clinician has
        reviewed them.
    scores : mapping or pairs
        Each score's id with its total, or with its items' points in order, as "0+1+0+2+1". Only
        the items show an alarm.
    lr : float or floats
        Further results, as bare likelihood ratios.
    prior_limits : (float, float), optional
        The prior's own limits, which widen the range.
    setting : (str, str), optional
        A condition's id and the short name of one of its published priors.
    age : float, optional
        In years, for a value whose cut-off depends on it.
    stop_below, treat_above : float, optional
        Your thresholds, which give the `zone`: "stop", "between" or "treat".
    action : {"treat", "refer", "image"}
        What the upper threshold is for. Only to treat needs a result that may rule in.
    sensitivity, specificity : float, optional
        A test that is still to be done, which adds `after_positive` and `after_negative`.
    sensitivity_limits, specificity_limits : (float, float), optional
        Their published confidence limits, which give those two an interval.

    Returns
    -------
    PostTest

    Raises
    ------
    InputError
        If two tests are one measurement, or are for different conditions, or a source gives no
        ratio for a result.

    References
    ----------
    Pauker SG, Kassirer JP. The threshold approach to clinical decision making.
    N Engl J Med 1980;302:1109-1117.

    Examples
    --------
    >>> patient = posttest(results={"pe-d-dimer": "negative"}, scores={"wells-pe": 1.5},
    ...                    stop_below=0.02)
    >>> f"{patient.probability:.3%}", patient.zone
    ('0.465% (0.256% to 0.722%)', 'stop')
    >>> round(posttest(0.01, sensitivity=0.9, specificity=0.8).after_positive.value, 4)
    0.0435
    """
    stop, treat = (
        None if x is None else checks.uncertain(x, name)
        for x, name in ((stop_below, "stop_below"), (treat_above, "treat_above"))
    )
    if action not in ACTIONS:
        raise InputError(f"The action must be {' or '.join(map(repr, ACTIONS))}.")
    years = None if age is None else checks.number(age, "The age")
    findings = [read_result(load_test(id), result, years) for id, result in _pairs(results)]
    refuse_unused_age(years, findings)
    findings += map(bare_ratio, lr if isinstance(lr, Iterable) else [lr])
    priors = given_priors(prior, prior_limits, setting)
    patient = patient_of(priors, _pairs(scores), findings, Thresholds(stop, treat, action))
    coming = None
    if any(
        x is not None for x in (sensitivity, specificity, sensitivity_limits, specificity_limits)
    ):
        se = _rate(sensitivity, sensitivity_limits, "Sensitivity")
        sp = _rate(specificity, specificity_limits, "Specificity")
        coming = DiagnosticTest("", Performance.of_printed((se, sp)))
    return summary(patient, coming)


def given_priors(
    value: float | None, limits: Sequence[float] | None, setting: tuple[str, str] | None
) -> list[Prior]:
    """List the priors that were given as a number and by a setting's name."""
    priors = [] if value is None else [Prior(checks.probability(value, "The prior"))]
    if limits is not None:
        if not priors or len(limits) != 2:
            raise InputError("Give the prior's two limits together with the prior.")
        ends = (checks.probability(x, "A limit of the prior") for x in limits)
        priors = [Prior.within(priors[0].value, *ends)]
    if setting is not None:
        condition = load_condition(setting[0])
        known = {x.label.casefold(): x for x in condition.priors}
        if setting[1].casefold() not in known:
            names = "; ".join(x.label for x in condition.priors) or "none"
            raise InputError(f"The published priors of {condition.id} are: {names}.")
        priors.append(known[setting[1].casefold()])
    return priors


def patient_of(
    priors: Sequence[Prior],
    scores: Iterable[tuple[str, str | float]],
    findings: Sequence[Finding],
    thresholds: Thresholds,
) -> Patient:
    """Put a patient together. Exactly one prior is given, or set by a score."""
    scored = [read_points(load_score(id), points) for id, points in scores]
    outcomes = [load_condition(x.score.condition).outcome(x) for x in scored]
    priors = [*priors, *(x for x in outcomes if isinstance(x, Prior))]
    if not priors:
        raise InputError("Give the prior, or a score or a setting that sets it.")
    if len(priors) > 1:
        first, second = (x.scored.score.name if x.scored else x.label for x in priors[:2])
        if priors[0].scored and priors[1].scored and priors[0].condition == priors[1].condition:
            raise InputError(one_measurement(first, second))
        raise InputError(f"{second} sets the prior, so give no other.")
    patient = Patient(priors[0], (), thresholds.checked())
    for finding in [*(x for x in outcomes if isinstance(x, Finding)), *findings]:
        patient = patient.checked_after(finding, again=True)
    return patient


def refuse_unused_age(age: float | None, findings: Sequence[Finding]) -> None:
    """Refuse an age that picks no cut-off, which would seem to have been allowed for."""
    measured = [x.test for x in findings if x.value is not None and x.test.built_in]
    rows = (load_condition(test.condition).cutoffs_with(test) for test in measured)
    if age is not None and not any(x.cutoff and x.cutoff.ages for row in rows for x in row):
        raise InputError(
            "The age only picks a measured value's cut-off, and none here depends on it. "
            "It does not check whom a test or a score is for: leave it out."
        )


def bare_ratio(ratio: float) -> Finding:
    """Make a result of a likelihood ratio, which is neither a positive nor a negative."""
    value = checks.number(ratio, "A likelihood ratio")
    if value < 0:
        raise InputError("A likelihood ratio cannot be negative.")
    level = Level(BARE, Estimate(value), label=f"LR {value:g}")
    return Finding(DiagnosticTest("Given ratio", Performance((level,))), level)


def printed_rate(value: float, limits: Sequence[tuple[float, str]], name: str) -> Estimate:
    """Give a rate with its two limits, each of which comes with its text as printed."""
    if len(limits) != 2 or not limits[0][0] <= value <= limits[1][0] or not limits[1][0]:
        raise InputError(f"{name} must lie between its two limits, given lower first.")
    return with_limits(value, limits[0], limits[1], 1.0)


def summary(patient: Patient, coming: DiagnosticTest | None = None) -> PostTest:
    """Give a patient's verdict as plain figures. `coming` is a test that is still to be done."""
    prior, findings, _ = patient
    found, product = verdict(patient), combined(prior.value, findings, plain=True)
    next_test: list[Estimate | None] = []
    if coming:
        levels = coming.performance.levels
        next_test += [level.ratio for level in levels]
        next_test += [raw_estimate(patient.after(Finding(coming, level))) for level in levels]
    overruling = [x.finding.test.name for x in found.objections if x.finding]
    overruling += [x.score.name for x in patient.scores if x.alarms and found.number_zone == "stop"]
    return PostTest(
        prior.value,
        found.estimate,
        found.probability.bound if found.probability else None,
        product.figure if product else None,
        found.zone,
        tuple(dict.fromkeys(x.reason for x in found.objections if not found.zone)) or None,
        tuple(dict.fromkeys(overruling)) or None,
        any_dependence(prior.value, [x.level for x in findings]) if len(findings) > 1 else None,
        tuple(
            UsedResult(x.test.name, x.level.label or x.level.key, x.level.ratio, x.test.caution)
            for x in findings
        ),
        *next_test,
    )


def _pairs(given: Given) -> Iterator[tuple[str, str | float]]:
    for pair in given.items() if isinstance(given, Mapping) else given:
        if isinstance(pair, str) or len(pair) != 2:
            raise InputError('Give each test with its result, as {"pe-d-dimer": "negative"}.')
        id, value = pair
        yield str(id), value if isinstance(value, str) else checks.number(value, "A value")


def _rate(rate: float | None, limits: Sequence[float] | None, name: str) -> Estimate:
    value = checks.probability(rate, name)
    if limits is None:
        return Estimate(value)
    ends = [checks.probability(limit, f"A limit of {name.lower()}") for limit in limits]
    return printed_rate(value, [(end, f"{100 * end:.10g}") for end in ends], name)
