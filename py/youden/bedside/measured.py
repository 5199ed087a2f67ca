"""Picks the result that a measured value stands for."""

import math
from collections.abc import Sequence
from itertools import pairwise

from youden.bedside.performance import Band, Level
from youden.bedside.test import DiagnosticTest, Finding, PublishedCutoff
from youden.errors import InputError
from youden.estimate import Estimate
from youden.language import local, t


class AgeNeededError(InputError):
    """The cut-offs are for age groups, and this value's result depends on which."""


def finding_for(
    tests: Sequence[DiagnosticTest], value: float, sign: str = "", age: float | None = None
) -> Finding:
    """Give the result for a value. `tests` are one test with bands, or one quantity's cut-offs.

    With a `sign`, the value is known only by its limit, as "> 1500".
    """
    test = tests[0]
    if not math.isfinite(value) or (test.built_in and value < 0):
        raise _in_no_band(test)
    if age is not None and not 0 <= age <= 130:
        raise InputError(t("The age must be from 0 to 130 years."), "age")
    if not sign:
        return _finding_at(tests, value, age)._replace(value=value)
    far = -math.inf if sign in "<≤" else math.inf
    nearest = value if sign in "≤≥" else math.nextafter(value, far)
    found = _finding_at(tests, nearest, age)
    band = found.level.band
    if found.between_cutoffs or (band and (band.low if far < 0 else band.high) not in (far, 0)):
        raise _undecided()
    if not band and found != _finding_at(tests, far, age):
        raise _undecided()
    return found


def _finding_at(tests: Sequence[DiagnosticTest], value: float, age: float | None) -> Finding:
    if tests[0].performance.banded:
        if level := tests[0].performance.at(value):
            return Finding(tests[0], level)
        raise _in_no_band(tests[0])
    cut = [(test.cutoff, test) for test in tests if test.cutoff]
    cut.sort(key=lambda pair: pair[0].sign * pair[0].value)
    fitting = [(cutoff, test) for cutoff, test in cut if _fits(cutoff, age)]
    if age is None and len(fitting) < len(cut):
        # Short of a cut-off that is for every age, and of all the others, age changes nothing.
        if cut[0][0].ages or cut[0][0].is_passed_by(value):
            raise AgeNeededError(t("This value's cut-off depends on the patient's age."), "age")
    elif not fitting:
        raise InputError(t("{test} has no cut-off for this age.", test=tests[0].name))
    passed = sum(cutoff.is_passed_by(value) for cutoff, _ in fitting)
    ordered = [test for _, test in fitting]
    if 0 < passed < len(ordered):
        return _between(ordered, passed)
    test = ordered[-1] if passed else ordered[0]
    level = test.performance.levels[0 if passed else 1]
    if level.lead is None:
        raise _no_ratio(ordered[:1])
    return Finding(test, level)


def _fits(cutoff: PublishedCutoff, age: float | None) -> bool:
    return not cutoff.ages or (age is not None and cutoff.ages[0] <= age // 1 <= cutoff.ages[1])


def _between(tests: Sequence[DiagnosticTest], passed: int) -> Finding:
    """Give a value between two cut-offs its band's own ratio, if that is in step with the others.

    The lower cut-off's LR+ would overstate, since it includes all the values beyond the higher.
    """
    ends = tests[0].performance.leading("negative"), tests[-1].performance.leading("positive")
    first, last = (lead.figure if lead else None for lead in ends)
    before, ratio, beyond = [first, *map(_band_ratio, pairwise(tests)), last][passed - 1 :][:3]
    if ratio is None or before is None or beyond is None or not before < ratio < beyond:
        raise _no_ratio(tests[passed - 1 : passed + 1])
    test = tests[passed - 1]
    low, high = sorted(x.cutoff.value for x in (test, tests[passed]) if x.cutoff)
    closed_below = test.cutoff and test.cutoff.positive in ("at or above", "below")
    band = Band(low, high, "lower" if closed_below else "upper")
    return Finding(test, Level("between", Estimate(ratio), band=band), between_cutoffs=True)


def _band_ratio(pair: tuple[DiagnosticTest, DiagnosticTest]) -> float | None:
    """Divide the change in sensitivity by that in 1 − specificity, within one source."""
    near, far = (test.performance.rates for test in pair)
    if near is None or far is None or pair[0].source != pair[1].source:
        return None
    diseased, healthy = near.sensitivity - far.sensitivity, far.specificity - near.specificity
    return diseased / healthy if diseased > 0 and healthy > 0 else None


def _in_no_band(test: DiagnosticTest) -> InputError:
    return InputError(t("This value is in none of the bands of {test}.", test=test.name))


def _undecided() -> InputError:
    return InputError(t("A value beyond this limit could be in more than one band."))


def _no_ratio(around: Sequence[DiagnosticTest]) -> InputError:
    name = around[0].quantity or around[0].name
    if len(around) == 1:
        return InputError(t("{test}: the source gives no ratio for this value.", test=name))
    low, high = (local(f"{x:g}") for x in sorted(x.cutoff.value for x in around if x.cutoff))
    return InputError(
        t(
            "{test}: the source gives no ratio for this value, between the cut-offs of {low} and "
            "{high}.",
            test=name,
            low=low,
            high=high,
        )
    )
