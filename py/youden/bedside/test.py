"""A test with the limits on its use, one result of it, and what may not be counted twice."""

import math
from typing import Literal, NamedTuple

from youden.bedside.performance import Level, Performance
from youden.bedside.score import Scored
from youden.errors import InputError
from youden.language import t

Kind = Literal["bedside", "laboratory", "imaging", "procedure"]
# In the order of a work-up.
KINDS: tuple[Kind, ...] = "bedside", "laboratory", "imaging", "procedure"
Role = Literal["rule-out", "rule-in", "both", "clue"]
PositiveSide = Literal["above", "at or above", "below", "at or below"]
# Why a test cannot join the results: it is for another condition, it is a measurement that is
# already counted, or it is one's own test again.
Clash = Literal["condition", "measurement", "repeat"]

# The key of a ratio that was given alone, as the result of no named test.
BARE = "ratio"
_RULE_OUT_UP_TO = 0.5


class PublishedCutoff(NamedTuple):
    """The value that divides positive from negative. `ages` are whole years, both ends included.

    A number outside what is `plausible` is more likely in another unit, so it must name its own.
    """

    value: float
    unit: str
    positive: PositiveSide
    ages: tuple[float, float] | None = None
    plausible: tuple[float, float] | None = None

    @property
    def sign(self) -> int:
        """1 where high values are positive, and −1 where low ones are."""
        return 1 if self.positive.endswith("above") else -1

    def is_passed_by(self, value: float) -> bool:
        if value == self.value:
            return self.positive.startswith("at")
        return self.sign * value > self.sign * self.value


class DiagnosticTest(NamedTuple):
    """A test's results, and what they may be used for.

    Its `role` says whether its negative may rule out, up to `max_prior`, and its positive rule in;
    `group` is whom that holds for. Beside a negative of the measurement that it is `paired_with`,
    neither has such a limit. Tests that share an item of `measures` are one measurement, and
    those that share a `quantity` are cut-offs of one value. `defined_as` is a user's own words for
    the cut-off. With `new_setting`, its limits predict a setting that was not studied.
    """

    name: str
    performance: Performance
    id: str = ""
    built_in: bool = False
    condition: str = ""
    kind: Kind | None = None
    role: Role = "both"
    max_prior: float | None = None
    paired_with: str = ""
    group: str = ""
    measures: frozenset[str] = frozenset()
    cutoff: PublishedCutoff | None = None
    quantity: str = ""
    defined_as: str = ""
    caution: str = ""
    source: str = ""
    new_setting: bool = False

    @property
    def rules_out_up_to(self) -> float:
        """The highest probability from which a negative may rule out, if its role allows that."""
        return self.max_prior or (_RULE_OUT_UP_TO if self.role == "rule-out" else 1.0)

    @property
    def unit(self) -> str:
        return self.cutoff.unit if self.cutoff else self.performance.unit

    @property
    def takes_value(self) -> bool:
        return self.cutoff is not None or self.performance.banded

    def findings(self) -> list["Finding"]:
        """Give each result that has a ratio, and so can be recorded."""
        return [Finding(self, level) for level in self.performance.levels if level.lead]


class Finding(NamedTuple):
    """A result that came back, with the measured value or the score that picked it.

    Where the value lies `between_cutoffs`, its ratio is derived from those two.
    """

    test: DiagnosticTest
    level: Level
    value: float | None = None
    scored: Scored | None = None
    between_cutoffs: bool = False

    @property
    def ratio(self) -> float:
        """The likelihood ratio that is used: past an empty cell, its limit."""
        ratio = self.level.ratio
        if ratio and ratio.value and ratio.value < math.inf:  # A sheet asks thousands of times.
            return ratio.value
        lead = self.level.lead
        return lead.figure if lead else 1.0

    @property
    def is_certain(self) -> bool:
        """Whether its ratio is 0 or infinite with no limit to use instead."""
        return self.ratio in (0, math.inf)


def named_finding(test: DiagnosticTest, name: str) -> Finding | None:
    """Find the result with this key or label, in any letter case."""
    wanted = name.strip().casefold()
    for level in test.performance.levels:
        if name == level.key or (wanted and wanted in (level.key, level.label.casefold())):
            return Finding(test, level)
    return None


def clash(test: DiagnosticTest, other: DiagnosticTest) -> Clash | None:
    """Tell why two tests cannot both count for one patient, if they cannot."""
    if test.built_in and other.built_in and test.condition != other.condition:
        return "condition"
    if _same(test, other):
        return "measurement" if test.built_in and other.built_in else "repeat"
    return "measurement" if test.measures & other.measures else None


def clash_message(kind: Clash, test: DiagnosticTest, other: DiagnosticTest) -> str:
    if kind == "condition":
        return different_conditions(test.name, other.name)
    if not _same(test, other):
        return one_measurement(test.name, other.name)
    if kind == "measurement":
        return t("{test} is already recorded, and must not count twice.", test=test.name)
    return t(
        "{test} is already recorded. A repeat tends to err as the first did, "
        "so counting it again overstates the evidence.",
        test=test.name,
    )


def different_conditions(test: str, other: str) -> str:
    return t(
        "{test} and {other} are tests for different conditions, so they cannot be combined.",
        test=test,
        other=other,
    )


def one_measurement(test: str, other: str) -> str:
    return t(
        "{test} and {other} are one measurement, which must not count twice. Keep one of them.",
        test=test,
        other=other,
    )


def no_ratio(test: DiagnosticTest) -> InputError:
    return InputError(t("{test}: the source gives no ratio for this result.", test=test.name))


def _same(test: DiagnosticTest, other: DiagnosticTest) -> bool:
    """Tell whether they are one test. One that is not saved is known only by its numbers."""
    if test.id and other.id:
        return test.id == other.id
    return test.performance.levels == other.performance.levels
