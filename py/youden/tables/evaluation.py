"""Everything that one 2×2 table says about a test."""

import math
from typing import TYPE_CHECKING

from youden import checks
from youden.estimate import DEFAULT_LEVEL, UNDEFINED, Estimate
from youden.numerics import score
from youden.numerics.distributions import upper_tail
from youden.plain import attributes
from youden.results import Result
from youden.tables import posttest, published
from youden.tables.chance import against_chance, j_at_least
from youden.tables.proportions import INTERVALS
from youden.tables.ratios import likelihood_ratios, odds_ratio
from youden.tables.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Evaluation(Result):
    """One test's measures.

    `j` and `p` follow `method`; `score_j`, `score_p` and `beats_chance` are always the default's.
    `accuracy` and all that begins `sample_` hold only at the study's own prevalence.
    """

    _shown = (
        "sensitivity",
        "specificity",
        "j",
        "lr_positive",
        "lr_negative",
        "beats_chance",
        "prior",
        "after_positive",
        "after_negative",
    )

    table: Table
    level: float
    method: str
    proportions: str
    sensitivity: Estimate
    specificity: Estimate
    j: Estimate
    p: float | None
    score_j: Estimate
    score_p: float
    beats_chance: bool
    sparse: bool
    j_at_least: float | None
    weight: float | None
    weighted_j: Estimate | None
    lr_positive: Estimate
    lr_negative: Estimate
    odds_ratio: Estimate
    number_needed_to_diagnose: Estimate
    accuracy: Estimate
    sample_prevalence: Estimate
    sample_ppv: Estimate
    sample_npv: Estimate
    sample_psi: Estimate
    sample_number_needed_to_predict: Estimate
    prior: float | None
    after_positive: Estimate | None
    after_negative: Estimate | None

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw both post-test curves, with their bands and the patient's points, on Matplotlib."""
        from youden.plotting import post_test_curves

        ratios = {"positive": self.lr_positive, "negative": self.lr_negative}
        return post_test_curves(ratios, self.prior, ax)


def evaluate(
    a: int,
    b: int,
    c: int,
    d: int,
    prior: float | None = None,
    *,
    level: float = DEFAULT_LEVEL,
    method: str = "score",
    proportions: str = "wilson",
    weight: float | None = None,
) -> Evaluation:
    """Evaluate a test from its 2×2 table.

    Parameters
    ----------
    a, b, c, d : int
        True positives, false positives, false negatives and true negatives.
    prior : float, optional
        A patient's pre-test probability, from 0 to 1. It adds the two post-test probabilities.
    level : float
        The confidence of every interval.
    method : {"score", "youden1950", "chen2015"}
        For `j` and `p`. The two published methods only reproduce a paper's figures.
    proportions : {"wilson", "clopper-pearson"}
        The interval of sensitivity, specificity and the other proportions.
    weight : float, optional
        Sensitivity's share of a weighted J, from 0 to 1.

    Returns
    -------
    Evaluation

    Raises
    ------
    InputError
        If a count is not a whole number, or no one has or lacks the disease.

    References
    ----------
    Youden WJ. Index for rating diagnostic tests. Cancer 1950;3:32-35.

    Examples
    --------
    >>> test = evaluate(85, 51, 16, 182)
    >>> round(test.j.value, 3), round(test.j.low, 3), test.beats_chance
    (0.623, 0.524, True)
    """
    return evaluate_table(
        Table.of(a, b, c, d),
        None if prior is None else checks.probability(prior, "The prior"),
        level=checks.level(level),
        method=checks.choice(method, published.METHODS, "The method"),
        proportions=checks.choice(proportions, INTERVALS, "The interval for proportions"),
        weight=None if weight is None else checks.probability(weight, "The weight"),
    )


def evaluate_table(
    table: Table,
    prior: float | None = None,
    *,
    level: float = DEFAULT_LEVEL,
    method: str = "score",
    proportions: str = "wilson",
    weight: float | None = None,
) -> Evaluation:
    """Evaluate a table that is already checked."""
    a, b, c, d = table
    n1, n0 = table.n1, table.n0
    proportion = INTERVALS[proportions]
    chance = against_chance(table)
    score_j = table.j_estimate(level)
    j, p = (score_j, chance.p) if method == "score" else published_j(table, method, level)
    positive, negative = likelihood_ratios(table, level)
    # PPV + NPV − 1 is the J of the transposed table.
    psi = Table(a, c, b, d).j_estimate(level) if a + b and c + d else UNDEFINED
    return Evaluation(
        table=table,
        level=level,
        method=method,
        proportions=proportions,
        sensitivity=proportion(a, n1, level),
        specificity=proportion(d, n0, level),
        j=j,
        p=p,
        score_j=score_j,
        score_p=chance.p,
        beats_chance=chance.beats_chance,
        sparse=chance.sparse,
        j_at_least=j_at_least(table) if chance.beats_chance else None,
        weight=weight,
        weighted_j=None if weight is None else _weighted_j(table, weight, level),
        lr_positive=positive,
        lr_negative=negative,
        odds_ratio=odds_ratio(a, b, c, d, level),
        number_needed_to_diagnose=_number_needed(score_j),
        accuracy=proportion(a + d, n1 + n0, level),
        sample_prevalence=proportion(n1, n1 + n0, level),
        sample_ppv=proportion(a, a + b, level),
        sample_npv=proportion(d, c + d, level),
        sample_psi=psi,
        sample_number_needed_to_predict=_number_needed(psi),
        prior=prior,
        after_positive=None if prior is None else posttest.after(prior, positive),
        after_negative=None if prior is None else posttest.after(prior, negative),
    )


def reported(test: Evaluation) -> dict[str, object]:
    """Give its fields, without those that were not asked for."""
    fields = attributes(test) or {}
    return {name: x for name, x in fields.items() if x is not None or name == "p"}


def published_j(table: Table, method: str, level: float) -> tuple[Estimate, float | None]:
    """Give J's interval and one-sided p by a published method."""
    j, z = published.wald(table.j, published.VARIANCES[method](table), level)
    return j, None if z is None else upper_tail(z)


def _weighted_j(table: Table, weight: float, level: float) -> Estimate:
    a, b, c, d = table
    groups = [score.Group((a, c), (2 * weight, 0)), score.Group((d, b), (2 * (1 - weight), 0))]
    return score.interval(groups, level).through(lambda theta: min(1.0, theta - 1))


def _number_needed(index: Estimate) -> Estimate:
    """Give 1/J or 1/PSI, which means something only for an index above zero."""
    if index.value is None or index.low is None or index.high is None or index.value <= 0:
        return UNDEFINED
    return Estimate(1 / index.value, 1 / index.high, 1 / index.low if index.low > 0 else math.inf)
