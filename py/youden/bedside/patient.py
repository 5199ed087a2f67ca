"""One patient: a prior, the results so far, and the clinician's two thresholds."""

import math
from typing import Literal, NamedTuple

from youden.bedside.score import Scored
from youden.bedside.test import (
    DiagnosticTest,
    Finding,
    clash,
    clash_message,
    different_conditions,
    no_ratio,
    one_measurement,
)
from youden.errors import InputError
from youden.language import t

Zone = Literal["stop", "between", "treat"]
Action = Literal["treat", "refer", "image"]
ACTIONS: tuple[Action, ...] = "treat", "refer", "image"
MOST_RESULTS = 12
# A probability that equals a limit must not pass it, or fall short of it, in the last bit.
ALMOST_ONE = 1 - 1e-12


class Prior(NamedTuple):
    """The probability before testing. With no limits, it is taken as exact.

    A published one has a short `label`, its `setting` in full and a `source`; it is a score's band
    if it is `scored`, and otherwise a setting's average. `noted` has the warning items that were
    ticked in scores that are not in use: they are facts about the patient, whatever the prior.
    """

    value: float
    low: float | None = None
    high: float | None = None
    label: str = ""
    setting: str = ""
    source: str = ""
    condition: str = ""
    group: str = ""
    scored: Scored | None = None
    noted: tuple[Scored, ...] = ()

    @classmethod
    def within(cls, value: float, low: float, high: float) -> "Prior":
        if not (0 <= low <= value <= high < 1 and value):
            raise InputError(
                t("The prior must lie between its two limits, and they between 0% and 100%.")
            )
        return cls(value, low, high)

    @classmethod
    def between(cls, low: float, high: float) -> "Prior":
        """Make a prior of a range. Its value is the middle on the log-odds scale.

        >>> round(Prior.between(0.1, 0.5).value, 9)
        0.25
        """
        if not 0 < low <= high < 1:
            raise InputError(t("Give the range's lower end first, and both between 0% and 100%."))
        odds = math.sqrt(low / (1 - low) * high / (1 - high))
        return cls(min(max(odds / (1 + odds), low), high), low, high)

    @property
    def is_average(self) -> bool:
        return bool(self.setting) and self.scored is None

    def uses_up(self, test: DiagnosticTest) -> bool:
        """Tell whether the test is among the items of the score that set this prior."""
        return bool(self.scored and self.scored.score.measures & test.measures)


class Thresholds(NamedTuple):
    """The thresholds of Pauker and Kassirer (1980). The upper, `treat`, is for any `action`.

    `sources` cites those that were taken from the library.
    """

    stop: float | None = None
    treat: float | None = None
    action: Action = "treat"
    sources: tuple[str, ...] = ()

    def checked(self) -> "Thresholds":
        if self.stop is not None and self.treat is not None and self.stop > self.treat:
            raise InputError(t("The threshold to stop cannot be above the threshold to treat."))
        return self

    @property
    def limits(self) -> list[float]:
        return [x for x in dict.fromkeys((self.stop, self.treat)) if x is not None]

    def zone(self, probability: float) -> Zone | None:
        """Place a number. One that equals a threshold is in the zone above it."""
        if self.stop is not None and probability < self.stop * ALMOST_ONE:
            return "stop"
        if self.treat is not None and probability >= self.treat * ALMOST_ONE:
            return "treat"
        return None if self.stop is None and self.treat is None else "between"


class Patient(NamedTuple):
    prior: Prior
    findings: tuple[Finding, ...] = ()
    thresholds: Thresholds = Thresholds()

    @property
    def scores(self) -> list[Scored]:
        used = self.prior.scored, *(x.scored for x in self.findings)
        return [*filter(None, used), *self.prior.noted]

    def after(self, finding: Finding) -> "Patient":
        """Add a result that is known to be admissible."""
        return Patient(self.prior, (*self.findings, finding), self.thresholds)

    def checked_after(self, finding: Finding, *, again: bool = False) -> "Patient":
        """Add a result if it is admissible. `again` admits a repeat of one's own test."""
        test, prior = finding.test, self.prior
        if len(self.findings) >= MOST_RESULTS:
            raise InputError(t("At most {most} results can be recorded.", most=MOST_RESULTS))
        if finding.level.lead is None:
            raise no_ratio(test)
        origin = prior.scored.score.name if prior.scored else prior.label
        if test.built_in and prior.condition not in ("", test.condition):
            raise InputError(different_conditions(test.name, origin))
        if prior.uses_up(test):
            raise InputError(one_measurement(test.name, origin))
        for other in self.findings:
            kind = clash(test, other.test)
            if kind and not (kind == "repeat" and again):
                raise InputError(clash_message(kind, test, other.test))
        return self.after(finding)

    def can_have(self, test: DiagnosticTest) -> bool:
        """Tell whether no result, nor the prior's score, has used up this test."""
        return not self.prior.uses_up(test) and not any(clash(test, x.test) for x in self.findings)
