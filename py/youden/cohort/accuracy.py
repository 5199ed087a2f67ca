"""A study's yes/no tests, their measures and their paired comparisons: `youden.accuracy`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal

from numpy.typing import ArrayLike

from youden import checks
from youden.cohort import columns
from youden.cohort.cutoffs import Cutoff
from youden.cohort.limits import MEASURES
from youden.cohort.rows import Cohort, GroupSizes, YesNoResults, cached, lacking
from youden.cohort.subgroups import Contrast, SubgroupResult, split, yes_no_by_subgroup
from youden.cohort.yes_no import cross_table, pairing
from youden.estimate import DEFAULT_LEVEL, Estimate
from youden.numerics import score
from youden.numerics.distributions import two_sided_p
from youden.results import TabularResult, WrapperResult
from youden.steps import Steps, finish
from youden.tables.comparison import Comparison, Difference, PairVerdict, compare_paired, decide
from youden.tables.evaluation import Evaluation, evaluate_table
from youden.tables.pairing import Cross, Pairing
from youden.tables.proportions import INTERVALS
from youden.tables.ranking import holm
from youden.tables.ratios import likelihood_ratio
from youden.tables.table import Table

Basis = Literal["counts", "held_out", "corrected"]


class YesNoAccuracy(WrapperResult):
    """One yes/no test. It also has the attributes of `evaluation`, such as `sensitivity`.

    `n` counts the indeterminate results; `a` to `d` and `evaluation` leave them out. Where there
    are some, `worst_case` takes each as an error, and `levels` has the likelihood ratios of a test
    with three results. What an empty group prevents is None.
    """

    name: str
    n: int
    dropped: int
    a: int
    b: int
    c: int
    d: int
    indeterminate: int
    indeterminate_diseased: int
    indeterminate_healthy: int
    evaluation: Evaluation | None
    worst_case: Evaluation | None
    levels: dict[str, Estimate] | None

    _shown = ("name", "sensitivity", "specificity", "n", "indeterminate")
    _inner = "evaluation"

    @property
    def table(self) -> Table:
        """The clear results."""
        return Table(self.a, self.b, self.c, self.d)


class YesNoComparison(WrapperResult):
    """Two tests in the `n` patients with a clear result on both, and `comparison`'s attributes.

    `verdict` follows Holm's `p_adjusted`. Against a marker, `basis` says whether the patients were
    "held_out" of choosing its cut-off, or its differences were "corrected" for that choice.
    """

    first: str
    second: str
    n: int
    diseased: Cross
    healthy: Cross
    comparison: Comparison | None
    p_adjusted: float | None
    verdict: PairVerdict
    basis: Basis = "counts"

    _shown = ("first", "second", "verdict", "p_adjusted")
    _inner = "comparison"


class Accuracy(TabularResult):
    """Each test, and each pair. `groups` and `group_differences` come with subgroups."""

    level: float
    tests: tuple[YesNoAccuracy, ...]
    comparisons: tuple[YesNoComparison, ...]
    groups: "tuple[SubgroupResult[Accuracy], ...] | None" = None
    group_differences: tuple[Contrast, ...] | None = None

    _shown = ("tests", "comparisons")

    def _rows(self) -> Iterator[Mapping[str, object]]:
        for test in self.tests:
            counts = {key: getattr(test, key) for key in ("name", *"abcd", "indeterminate")}
            yield counts | {key: getattr(test.evaluation, key, Estimate(None)) for key in MEASURES}


def accuracy(
    tests: Mapping[str, ArrayLike] | ArrayLike,
    diseased: ArrayLike,
    *,
    positive: object = True,
    negative: object = None,
    counts: ArrayLike | None = None,
    by: ArrayLike | None = None,
    level: float = DEFAULT_LEVEL,
    proportions: str = "wilson",
) -> Accuracy:
    """Evaluate yes/no tests from each patient's results, and compare them in pairs.

    Parameters
    ----------
    tests : column, or mapping or DataFrame of columns
        Each patient's result. Those that are missing are dropped and counted.
    diseased : column
        True or 1 with the disease, false or 0 without it.
    positive, negative : label or list of labels
        Any other label is indeterminate. `negative` may be left out if only one other label occurs.
    counts : column, optional
        How many patients each row stands for.
    by : column, optional
        Each patient's subgroup. Adds `groups` and `group_differences`.
    level : float
        The confidence level.
    proportions : {"wilson", "clopper-pearson"}
        The interval for sensitivity and specificity.

    Returns
    -------
    Accuracy

    References
    ----------
    Shinkins B, Thompson M, Mallett S, Perera R (2013). Diagnostic accuracy studies: how to report
    and analyse inconclusive test results. BMJ 346, f2778.

    Examples
    --------
    >>> results = {"scan": ["pos", "neg", "unclear", "pos", "neg"]}
    >>> study = accuracy(
    ...     results, [1, 1, 1, 0, 0], positive="pos", negative="neg", counts=[18, 2, 5, 10, 40]
    ... )
    >>> scan = study.tests[0]
    >>> scan.sensitivity.value, scan.indeterminate, scan.worst_case.sensitivity.value
    (0.9, 5, 0.72)
    """
    level = checks.level(level)
    proportions = checks.choice(proportions, INTERVALS, "The interval for proportions")
    named = columns.named(tests, "tests")
    rows = columns.cohort(named, diseased, counts=counts, by=by)
    results = (columns.yes_no(name, column, positive, negative) for name, column in named.items())
    cohort = replace(rows, tests=tuple(results))
    whole = finish(evaluate_tests(cohort, level, proportions))
    for test in whole.tests:
        if lack := GroupSizes(test.a + test.c, test.b + test.d).lack:
            raise lacking(lack, test.name)
    if by is None:
        return whole
    groups = [
        SubgroupResult(
            *x[:4], None if x.lack else finish(evaluate_tests(x.cohort, level, proportions))
        )
        for x in split(cohort)
    ]
    contrasts = (finish(yes_no_by_subgroup(cohort, n, level)) for n in range(len(named)))
    return replace(whole, groups=tuple(groups), group_differences=tuple(contrasts))


@cached()
def evaluate_tests(cohort: Cohort, level: float, proportions: str = "wilson") -> Steps[Accuracy]:
    """Evaluate and compare the yes/no tests.

    They use every row, held out or not: a yes/no test has nothing to choose.
    """
    tests, pairs = [], []
    for test in cohort.tests:
        tests.append(_evaluated(cohort, test, level, proportions))
        yield 0.0
    wanted = list(combinations(cohort.tests, 2))
    for first, second in wanted:
        pairs.append(_compared(cohort, first, second, level))
        yield len(pairs) / len(wanted)
    return Accuracy(level, tuple(tests), tuple(adjusted(pairs)))


def adjusted(pairs: Sequence[YesNoComparison]) -> list[YesNoComparison]:
    """Add Holm's p over these comparisons, and the verdicts that follow from it."""
    ps = iter(holm([pair.comparison.score_p for pair in pairs if pair.comparison]))
    return [_decided(pair, next(ps)) if pair.comparison else pair for pair in pairs]


def compare_with_marker(
    cohort: Cohort, test: int, marker: int, cutoff: Cutoff, level: float
) -> YesNoComparison:
    """Compare a marker at a cut-off with a yes/no test: the marker minus the test.

    A cut-off that these patients chose would have the advantage. So the held-out rows are used, if
    there are any; otherwise the cut-off's correction is taken off the differences.
    """
    rows = cohort.validation() or cohort
    pair = _compared(rows, rows.tests[test], rows.at_cutoff(marker, cutoff.cutoff), level)
    if rows is not cohort:
        return replace(pair, basis="held_out")
    if cutoff.optimism is None or pair.comparison is None:
        return pair
    found, (se, sp) = pair.comparison, cutoff.optimism

    def less(estimate: Estimate, excess: float, most: int) -> Estimate:
        return estimate.through(lambda x: min(most, max(-most, x - excess)))

    paired = Difference.paired(Pairing(pair.diseased, pair.healthy))
    p, gap = two_sided_p(score.z_statistic(paired.j, se + sp)), less(found.difference, se + sp, 2)
    corrected = replace(
        found,
        difference=gap,
        score_difference=gap,
        p=p,
        score_p=p,
        p_range=(p, p),
        sensitivity_difference=less(found.sensitivity_difference, se, 1),
        specificity_difference=less(found.specificity_difference, sp, 1),
    )
    pair = _decided(replace(pair, comparison=corrected, basis="corrected"), p)
    return replace(pair, comparison=replace(corrected, verdict=pair.verdict))


def _evaluated(cohort: Cohort, test: YesNoResults, level: float, proportions: str) -> YesNoAccuracy:
    def evaluated(table: Table) -> Evaluation | None:
        both = table.n1 and table.n0
        return evaluate_table(table, level=level, proportions=proportions) if both else None

    counted = cross_table(cohort, test)
    (table, sick, well), worst = counted, counted.worst_case
    (a, b, c, d), n, levels = map(int, table), int(sum(worst)), None
    if sick + well and worst.n1 and worst.n0:
        cells = {"positive": (a, b), "indeterminate": (sick, well), "negative": (c, d)}
        levels = {
            name: likelihood_ratio(x1, worst.n1, x0, worst.n0, level)
            for name, (x1, x0) in cells.items()
        }
    return YesNoAccuracy(
        *(test.name, n, cohort.patients() - n),
        *(a, b, c, d, sick + well, sick, well),
        evaluation=evaluated(table),
        worst_case=evaluated(worst) if sick + well else None,
        levels=levels,
    )


def _compared(
    cohort: Cohort, first: YesNoResults, second: YesNoResults, level: float
) -> YesNoComparison:
    diseased, healthy = pairing(cohort, first, second)
    counted = first.name, second.name, int(sum(diseased) + sum(healthy)), diseased, healthy
    if not sum(diseased) or not sum(healthy):
        return YesNoComparison(*counted, None, None, "not_comparable")
    found = compare_paired(diseased, healthy, level=level)
    return YesNoComparison(*counted, found, found.score_p, found.verdict)


def _decided(pair: YesNoComparison, p: float) -> YesNoComparison:
    found = pair.comparison
    assert found and found.difference.value is not None
    passed = found.first.beats_chance, found.second.beats_chance
    return replace(
        pair, p_adjusted=p, verdict=decide(found.difference.value, (p, p), passed, found.level)
    )
