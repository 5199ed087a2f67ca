"""What is known of a test's results, however it was reported: counts, rates or ratios."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from youden.estimate import Estimate
from youden.tables.evaluation import Evaluation
from youden.tables.posttest import Leading, leading, ratio_of
from youden.tables.rates import OUTCOMES, Rates
from youden.tables.ratios import likelihood_ratio, ratio_of_rates

# The end of a band that belongs to it: "upper" is 18 < x ≤ 45, and "lower" is 18 ≤ x < 45.
Closed = Literal["upper", "lower"]
Chances = tuple[float, float]


class Band(NamedTuple):
    low: float
    high: float
    closed: Closed

    def holds(self, value: float) -> bool:
        if self.closed == "upper":
            return self.low < value <= self.high
        return self.low <= value < self.high


class Level(NamedTuple):
    """One result of a test. `ratio` is None where the source gives nothing for it.

    `observed` is how often it occurs with the disease and without. `drawn` is the pair that gives
    the ratio which the answers lead with; it differs past a zero cell, or beside a printed ratio.
    """

    key: str
    ratio: Estimate | None
    observed: Chances | None = None
    drawn: Chances | None = None
    label: str = ""
    band: Band | None = None

    @property
    def lead(self) -> Leading | None:
        return None if self.ratio is None else leading(self.ratio)


class Performance(NamedTuple):
    """A test's results in order. `printed` is a source's sensitivity and specificity."""

    levels: tuple[Level, ...]
    rates: Rates | None = None
    study: Evaluation | None = None
    printed: tuple[Estimate, Estimate] | None = None
    unit: str = ""

    @classmethod
    def of_study(cls, study: Evaluation) -> "Performance":
        rates = Rates(study.table.sensitivity, study.table.specificity)
        return cls(_both(study.lr_positive, study.lr_negative, rates), rates, study)

    @classmethod
    def of_rates(cls, rates: Rates) -> "Performance":
        return cls.of_printed((Estimate(rates.sensitivity), Estimate(rates.specificity)))

    @classmethod
    def of_ratios(cls, positive: Estimate | None, negative: Estimate | None) -> "Performance":
        rates = implied_rates(*(ratio.value if ratio else None for ratio in (positive, negative)))
        return cls(_both(positive, negative, rates), rates)

    @classmethod
    def of_printed(
        cls,
        printed: tuple[Estimate, Estimate],
        positive: Estimate | None = None,
        negative: Estimate | None = None,
    ) -> "Performance":
        """Make a test of printed figures.

        Each ratio is the first of these that there is: a printed one with limits, that of rates
        with limits, a printed one, that of bare rates.
        """
        se, sp = printed
        assert se.value is not None and sp.value is not None
        rates = Rates(se.value, sp.value)
        positive = _preferred(positive, ratio_of_rates(se, sp.subtracted_from(1)))
        negative = _preferred(negative, ratio_of_rates(se.subtracted_from(1), sp))
        return cls(_both(positive, negative, rates), rates, printed=printed)

    @property
    def binary(self) -> bool:
        return self.levels[0].key in OUTCOMES

    @property
    def banded(self) -> bool:
        return self.levels[0].band is not None

    def level(self, key: str) -> Level | None:
        return next((level for level in self.levels if level.key == key), None)

    def at(self, value: float) -> Level | None:
        """Give the level whose band holds a measured value."""
        return next((x for x in self.levels if x.band and x.band.holds(value)), None)

    def ratio(self, key: str) -> Estimate | None:
        level = self.level(key)
        return level.ratio if level else None

    def leading(self, key: str) -> Leading | None:
        level = self.level(key)
        return level.lead if level else None

    @property
    def at_limit(self) -> bool:
        """Whether a zero cell has put a confidence limit in the place of a likelihood ratio."""
        return any(level.lead and level.lead.bound for level in self.levels)

    @property
    def leading_rates(self) -> Rates | None:
        """The rates that give both leading ratios, so that pictures agree with the answers."""
        drawn = self.levels[0].drawn
        if not self.binary or drawn is None or any(x.ratio is None for x in self.levels):
            return None
        return self.rates if drawn == self.levels[0].observed else Rates(drawn[0], 1 - drawn[1])


def counted_levels(counts: Sequence[tuple[int, int]], level: float) -> list[Level]:
    """Give each level's likelihood ratio from its counts, with Koopman's limits."""
    n1, n0 = map(sum, zip(*counts, strict=True))
    levels = []
    for n, (diseased, healthy) in enumerate(counts):
        ratio = likelihood_ratio(diseased, n1, healthy, n0, level)
        drawn = observed = diseased / n1, healthy / n0
        if (lead := leading(ratio)) and lead.bound == "lower":
            drawn = observed[0], min(1.0, observed[0] / lead.figure)
        elif lead and lead.bound:
            drawn = min(1.0, observed[1] * lead.figure), observed[1]
        levels.append(Level(f"level:{n}", ratio, observed, drawn))
    return levels


def implied_rates(positive: float | None, negative: float | None) -> Rates | None:
    """Give the one sensitivity and specificity that have these two ratios, if there is one."""
    if positive is None or negative is None or not (positive - 1) * (negative - 1) < 0:
        return None
    if math.isinf(positive):
        return Rates(1 - negative, 1.0)
    if math.isinf(negative):
        return Rates(positive, 0.0)
    spread = positive - negative
    return Rates(min(1.0, positive * (1 - negative) / spread), (positive - 1) / spread)


def _both(
    positive: Estimate | None, negative: Estimate | None, rates: Rates | None
) -> tuple[Level, ...]:
    ratios = dict(zip(OUTCOMES, (positive, negative), strict=True))
    leads = {outcome: leading(ratio) if ratio else None for outcome, ratio in ratios.items()}
    drawn = rates
    if rates and not all(_gives(rates.chances(outcome), leads[outcome]) for outcome in OUTCOMES):
        drawn = implied_rates(*(lead.figure if lead else None for lead in leads.values()))
    return tuple(
        Level(
            outcome,
            ratio,
            rates.chances(outcome) if rates else None,
            drawn.chances(outcome) if drawn else None,
        )
        for outcome, ratio in ratios.items()
    )


def _gives(chances: Chances, lead: Leading | None) -> bool:
    ratio = ratio_of(*chances).value
    return lead is None or (ratio is not None and math.isclose(ratio, lead.figure, rel_tol=1e-6))


def _preferred(printed: Estimate | None, derived: Estimate) -> Estimate:
    if printed and (printed.low is not None or derived.low is None):
        return printed
    return derived
