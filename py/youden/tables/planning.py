"""How many patients a study needs, by formula. Who has the disease is left to chance."""

import math
from bisect import bisect_left
from typing import Literal, NamedTuple

from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL
from youden.language import t
from youden.numerics import score
from youden.numerics.distributions import beta_cdf, critical_z
from youden.tables.chance import ALPHA
from youden.tables.comparison import Difference
from youden.tables.pairing import Cross, Pairing
from youden.tables.rates import Rates
from youden.tables.table import Table

MAX_PATIENTS = 10_000_000


class GroupNeed(NamedTuple):
    """Patients that a margin takes in one rate's group, and Buderer's total for that rate."""

    patients: int
    buderer: int


def for_margin(rate: float, share: float, margin: float) -> GroupNeed:
    """Size so that neither of Wilson's limits is further than `margin` from the expected `rate`.

    `share` is the part of all patients that is in the rate's group. A limit L lies at the margin
    when n = z²·L(1 − L)/margin². Buderer's (1996) figure puts the rate in L's place.

    >>> for_margin(0.8, 0.1, 0.07)
    GroupNeed(patients=155, buderer=1255)
    """
    scale = (critical_z(DEFAULT_LEVEL) / margin) ** 2
    group = max(1, _round_up(scale * max(x * (1 - x) for x in (rate - margin, rate + margin))))
    return GroupNeed(group, _round_up(scale * rate * (1 - rate) / share))


def chance_of_groups(recruits: int, prevalence: float, diseased: int, healthy: int) -> float:
    """Give the chance that the recruits hold at least so many with the disease and without."""
    enough, too_many = (
        _at_least(n, recruits, prevalence) for n in (diseased, recruits - healthy + 1)
    )
    return max(0.0, enough - too_many)


def recruits_for_groups(prevalence: float, diseased: int, healthy: int, chance: float) -> int:
    """Give the fewest recruits who fill both groups with this `chance`."""

    def enough(recruits: int) -> bool:
        return chance_of_groups(recruits, prevalence, diseased, healthy) >= chance

    most = within_limit(_round_up(max(diseased / prevalence, healthy / (1 - prevalence))))
    while not enough(most):
        most *= 2
    return within_limit(bisect_left(range(most), True, key=enough))


def likely_diseased(recruits: int, prevalence: float) -> tuple[int, int]:
    """Give the 2.5th and 97.5th percentiles of the number with the disease."""

    def at_most(count: int) -> float:
        return 1 - _at_least(count + 1, recruits, prevalence)

    low, high = (bisect_left(range(recruits), p, key=at_most) for p in (0.025, 0.975))
    return low, high


class Hypothesis(NamedTuple):
    """What a study hopes to show: that `first` beats chance, or that it differs from `second`.

    Paired tests are taken to err independently. Tests that err together need fewer patients.
    """

    design: Literal["chance", "independent", "paired"]
    prevalence: float
    first: Rates
    second: Rates | None = None

    def expected_tables(self, n1: float, n0: float) -> list[Table]:
        return [Table.from_rates(*rates, n1, n0) for rates in (self.first, self.second) if rates]

    def expected_pairing(self, n1: float, n0: float) -> Pairing:
        assert self.second
        chances = zip(self.first.chances("positive"), self.second.chances("positive"), strict=True)
        diseased, healthy = (
            Cross.independent(n, x, y) for n, (x, y) in zip((n1, n0), chances, strict=True)
        )
        return Pairing(diseased, healthy)

    def check(self) -> None:
        """Refuse what is false, and so cannot be shown."""
        if max(rates.j for rates in (self.first, self.second) if rates) < 1e-9:
            raise InputError(
                t("No study can show J > 0: sensitivity + specificity must exceed 100%.")
            )
        if self.second and abs(self.second.j - self.first.j) < 1e-9:
            raise InputError(t("The two tests have the same J, so no study can show a difference."))


def approximate_recruits(hypothesis: Hypothesis, power: float) -> int:
    """Guess the recruits by the normal approximation, with groups of their expected sizes.

    Separate groups need this many for each test. The test against chance is one-sided.
    """
    shares = hypothesis.prevalence, 1 - hypothesis.prevalence
    tables, z = hypothesis.expected_tables(*shares), critical_z(1 - ALPHA)
    if hypothesis.design == "chance":
        groups, z = tables[0].j_groups(), critical_z(1 - 2 * ALPHA)
    elif hypothesis.design == "independent":
        groups = Difference.independent(*tables).j
    else:
        groups = Difference.paired(hypothesis.expected_pairing(*shares)).j
    effect = score.observed(groups)
    # For one patient, the score test's own standard error is the effect over its z.
    null_error, error = effect / score.z_statistic(groups), math.sqrt(score.variance(groups))
    recruits = ((z * null_error + critical_z(2 * power - 1) * error) / effect) ** 2
    return within_limit(max(2, _round_up(recruits)))


def within_limit(patients: int) -> int:
    if patients > MAX_PATIENTS:
        raise InputError(t("This would take more than {most} patients.", most=MAX_PATIENTS))
    return patients


def _at_least(count: int, trials: int, chance: float) -> float:
    """Give the binomial upper tail."""
    if not 0 < count <= trials:
        return float(count <= 0)
    return beta_cdf(chance, count, trials - count + 1)


def _round_up(patients: float) -> int:
    return math.ceil(patients - 1e-9)
