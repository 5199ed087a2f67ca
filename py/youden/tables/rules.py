"""Two tests read as one: positive when both are, or when either is."""

from typing import Literal

from youden.estimate import Estimate
from youden.results import Result
from youden.tables.pairing import Cross, Pairing
from youden.tables.proportions import rates_of
from youden.tables.table import Table

Rule = Literal["both", "either"]
RULES: tuple[Rule, Rule] = ("both", "either")


class RuleResult(Result):
    """A rule's accuracy.

    From cross-tables its `table` is counted, and the limits are confidence limits. Otherwise there
    is no `table`: each value is for tests that err independently, and its limits are the least and
    greatest that any dependence allows, with each test's own rates taken as exact.
    """

    table: Table | None
    sensitivity: Estimate
    specificity: Estimate
    j: Estimate

    _shown = ("sensitivity", "specificity", "j")


def combined(
    first: Table, second: Table, pairing: Pairing | None, level: float
) -> dict[Rule, RuleResult]:
    if pairing:
        return {rule: _counted(_table(pairing, rule), level) for rule in RULES}
    return {rule: _bounded(first, second, rule) for rule in RULES}


def _table(pairing: Pairing, rule: Rule) -> Table:
    (a, c), (b, d) = (_split(cross, rule) for cross in pairing)
    return Table(a, b, c, d)


def _split(cross: Cross, rule: Rule) -> tuple[float, float]:
    """Give the rule's positives and negatives."""
    mixed = cross.first + cross.second
    if rule == "both":
        return cross.both, mixed + cross.neither
    return cross.both + mixed, cross.neither


def _counted(table: Table, level: float) -> RuleResult:
    return RuleResult(table, *rates_of(table, level), table.j_estimate(level))


def _bounded(first: Table, second: Table, rule: Rule) -> RuleResult:
    # A rule that needs both tests to be positive is negative when either is negative.
    se = _chance(first.sensitivity, second.sensitivity, of_both=rule == "both")
    sp = _chance(first.specificity, second.specificity, of_both=rule == "either")
    j = (x + y - 1 for x, y in zip(se, sp, strict=True))
    return RuleResult(None, Estimate(*se), Estimate(*sp), Estimate(*j))


def _chance(x: float, y: float, *, of_both: bool) -> tuple[float, float, float]:
    """Give the chance of both events or of either: if independent, then Fréchet's bounds."""
    if of_both:
        return x * y, max(0.0, round(x + y - 1, 15)), min(x, y)
    return 1 - (1 - x) * (1 - y), max(x, y), min(1.0, round(x + y, 15))
