"""Is the second test better than the first? Differences are always second minus first."""

import math
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from youden import checks
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL, Estimate
from youden.numerics import score
from youden.numerics.distributions import two_sided_p
from youden.numerics.score import Group
from youden.results import Result
from youden.tables import published
from youden.tables.evaluation import Evaluation, evaluate_table
from youden.tables.pairing import Agreement, Cross, Pairing, extremes
from youden.tables.rules import Rule, RuleResult, combined
from youden.tables.table import Table, four_counts

Design = Literal["independent", "paired", "paired_unknown_overlap"]
PairVerdict = Literal[
    "better", "worse", "no_difference_shown", "depends_on_overlap", "not_comparable"
]


class Difference(NamedTuple):
    """The second test less the first in each rate, as the score engine takes it."""

    sensitivity: list[Group]
    specificity: list[Group]

    @classmethod
    def independent(cls, first: Table, second: Table) -> "Difference":
        before, after = first.j_groups(-1), second.j_groups()
        return cls([before[0], after[0]], [before[1], after[1]])

    @classmethod
    def paired(cls, pairing: Pairing) -> "Difference":
        return cls([pairing.diseased.gain(1)], [pairing.healthy.gain(-1)])

    @property
    def j(self) -> list[Group]:
        return self.sensitivity + self.specificity

    def p(self) -> float:
        return two_sided_p(score.z_statistic(self.j))


class Comparison(Result):
    """Two tests' difference in J.

    `difference` and `p` follow `method`; `score_difference`, `score_p` and `verdict` are always
    the default's. Where the overlap is unknown, each interval is the widest over all overlaps,
    `p` is the larger end of `p_range`, and `agreement` holds each measure's least and greatest.
    `rules` reads the two tests as one, which is positive when "both" are, or "either" is.
    """

    design: Design
    level: float
    method: str
    first: Evaluation
    second: Evaluation
    difference: Estimate
    p: float | None
    p_range: tuple[float, float] | None
    verdict: PairVerdict
    score_difference: Estimate
    score_p: float
    sensitivity_difference: Estimate
    specificity_difference: Estimate
    agreement: dict[str, tuple[Agreement, Agreement]] | None
    rules: dict[Rule, RuleResult]

    _shown = (
        "verdict",
        "difference",
        "p",
        "p_range",
        "sensitivity_difference",
        "specificity_difference",
    )


def compare(
    first: Iterable[Any],
    second: Iterable[Any],
    paired: bool = False,
    *,
    level: float = DEFAULT_LEVEL,
    method: str = "score",
) -> Comparison:
    """Test whether a second test has a greater Youden's J than a first, from two 2×2 tables.

    Parameters
    ----------
    first, second : four counts each
        True positives, false positives, false negatives and true negatives.
    paired : bool
        The same patients took both, with the overlap unreported. The result then holds for every
        overlap that the tables allow.
    level : float
        Of the intervals. The verdict's test is two-sided, at 1 − `level`.
    method : {"score", "youden1950", "chen2015"}
        For `difference` and `p`. The last two reproduce published figures for different patients.

    Returns
    -------
    Comparison
        Differences are second minus first.

    References
    ----------
    Mee RW (1984). Confidence bounds for the difference between two probabilities.
    Biometrics 40, 1175-1176.

    Examples
    --------
    >>> compare((61, 93, 8, 126), (61, 74, 8, 145), paired=True).verdict
    'depends_on_overlap'
    """
    one, two = checked_table(first, "The first test"), checked_table(second, "The second test")
    if paired:
        return _compare("paired_unknown_overlap", one, two, extremes(one, two), level, method)
    return _compare("independent", one, two, [], level, method)


def compare_paired(
    diseased: Iterable[Any],
    healthy: Iterable[Any],
    *,
    level: float = DEFAULT_LEVEL,
    method: str = "score",
) -> Comparison:
    """Test whether a second test is better than a first, from cross-tables of the same patients.

    Parameters
    ----------
    diseased, healthy : four counts each
        In that group, those positive on both tests, the first only, the second only, and neither.
    level : float
        Of the intervals. The verdict's test is two-sided, at 1 − `level`.
    method : {"score"}
        The published methods are for different patients, and are refused.

    Returns
    -------
    Comparison
        Differences are second minus first.

    References
    ----------
    Tango T (1998). Equivalence test and confidence interval for the difference in proportions
    for the paired-sample design. Statistics in Medicine 17, 891-908.

    Examples
    --------
    >>> result = compare_paired((30, 2, 9, 4), (5, 12, 3, 60))
    >>> result.verdict, f"{result.difference:.2f}"
    ('better', '0.27 (0.10 to 0.44)')
    """
    pairing = Pairing(
        Cross.of(tuple(diseased), diseased=True), Cross.of(tuple(healthy), diseased=False)
    )
    return _compare("paired", *pairing.tables(), [pairing], level, method)


def differences(first: Table, second: Table, pairings: list[Pairing]) -> list[Difference]:
    """List the differences to test: one for each pairing, or that of separate groups."""
    return [Difference.paired(pairing) for pairing in pairings] or [
        Difference.independent(first, second)
    ]


def p_extremes(alternatives: Iterable[Difference]) -> tuple[float, float]:
    ps = [each.p() for each in alternatives]
    return min(ps), max(ps)


def widest(alternatives: Iterable[list[Group]], level: float) -> Estimate:
    """Give the interval that holds whichever of the alternatives is true."""
    intervals = [score.interval(groups, level) for groups in alternatives]
    ends = [end for each in intervals for end in (each.low, each.high) if end is not None]
    return Estimate(intervals[0].value, min(ends), max(ends))


def decide(
    gap: float, p_range: tuple[float, float], beats_chance: tuple[bool, bool], level: float
) -> PairVerdict:
    """Give the verdict on the second test, whose J is `gap` above the first's.

    It is the verdict at both ends of `p_range` or, where those differ, "depends_on_overlap".
    """

    def at(p: float) -> PairVerdict:
        if p < 1 - level and beats_chance[gap > 0]:
            return "better" if gap > 0 else "worse"
        return "no_difference_shown" if all(beats_chance) else "not_comparable"

    boldest, safest = map(at, p_range)
    return safest if boldest == safest else "depends_on_overlap"


def published_difference(
    first: Table, second: Table, method: str, level: float
) -> tuple[Estimate, float | None]:
    """Give the difference for separate groups, with its two-sided p, by a published method."""
    variance = math.fsum(map(published.VARIANCES[method], (first, second)))
    difference, z = published.wald(second.j - first.j, variance, level)
    return difference, None if z is None else two_sided_p(z)


def checked_table(counts: object, name: str) -> Table:
    """Give a program's four counts, with the test's `name` in any refusal."""
    cells = four_counts(counts, name)
    try:
        return Table.of(*cells)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _compare(
    design: Design, one: Table, two: Table, pairings: list[Pairing], level: float, method: str
) -> Comparison:
    level, method = checks.level(level), checks.choice(method, published.METHODS, "The method")
    if pairings and method != "score":
        raise InputError(f"The method {method} is for different patients, not for a paired design.")
    first, second = (evaluate_table(table, level=level, method=method) for table in (one, two))
    options = differences(one, two, pairings)
    p_range = p_extremes(options)
    default = widest((each.j for each in options), level)
    difference, p = (
        (default, p_range[1])
        if method == "score"
        else published_difference(one, two, method, level)
    )
    agreement = None
    if pairings:
        ends = zip(Pairing._fields, pairings[0], pairings[-1], strict=True)
        agreement = {group: (least.agreement(), most.agreement()) for group, least, most in ends}
    return Comparison(
        design=design,
        level=level,
        method=method,
        first=first,
        second=second,
        difference=difference,
        p=p,
        p_range=p_range if pairings else None,
        verdict=decide(two.j - one.j, p_range, (first.beats_chance, second.beats_chance), level),
        score_difference=default,
        score_p=p_range[1],
        sensitivity_difference=widest((each.sensitivity for each in options), level),
        specificity_difference=widest((each.specificity for each in options), level),
        agreement=agreement,
        rules=combined(one, two, pairings[0] if design == "paired" else None, level),
    )
