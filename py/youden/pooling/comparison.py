"""Two tests compared across the studies of a review."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from youden.errors import InputError
from youden.estimate import Estimate
from youden.language import t
from youden.pooling.analysis import Pooled, can_pool, pool_studies, refuse_beyond_limits
from youden.pooling.likelihood import Trials, expit
from youden.pooling.posterior import sample
from youden.pooling.summaries import credible, side_of_zero
from youden.pooling.two_tests import TwoTestModel
from youden.results import TabularResult
from youden.steps import Steps, portion
from youden.tables.table import Table

ReviewVerdict = Literal[
    "better",
    "worse",
    "trade_off",
    "sensitivity_differs",
    "specificity_differs",
    "no_difference_shown",
]
# A study's table for the first test and for the second. NOT_DONE stands for one that it lacks.
TablePair = tuple[Table, Table]
NOT_DONE = Table(0, 0, 0, 0)


class PooledComparison(TabularResult):
    """The second test's average study less the first's. `difference` is that of Youden's J.

    It rests on the `studies` that did both tests, and `all_studies` adds the `single` ones that did
    one, if there are any. Where fewer than three did both, it rests on them all. With any single
    study it is `indirect`. The `verdict` is on the second test: by J or, failing that, by a rate.

    `alone` is each test pooled by itself, in the same studies. The comparison's own model gives
    both tests one spread, which would make the more variable one's limits too narrow.
    """

    first: str
    second: str
    studies: int
    single: int
    indirect: bool
    sensitivity_difference: Estimate
    specificity_difference: Estimate
    difference: Estimate
    relative_sensitivity: Estimate
    relative_specificity: Estimate
    verdict: ReviewVerdict
    alone: tuple[Pooled, Pooled]
    effective_draws: int
    all_studies: "PooledComparison | None" = None

    _shown = (
        "first",
        "second",
        "studies",
        "verdict",
        "sensitivity_difference",
        "specificity_difference",
        "difference",
    )

    def _rows(self) -> Iterator[Mapping[str, object]]:
        for each in filter(None, (self, self.all_studies)):
            yield {name: getattr(each, name) for name in (*self._shown, "single")}


def compare_tests(
    names: tuple[str, str], pairs: Sequence[TablePair], level: float, seed: int
) -> Steps[PooledComparison]:
    """Compare two tests in the studies that did both, and then in all."""
    refuse_beyond_limits(pairs, level)
    if not _can_compare(pairs):
        raise InputError(t("A comparison needs at least three studies of each test."), "compare")
    both = [pair for pair in pairs if NOT_DONE not in pair]
    if len(both) == len(pairs) or not _can_compare(both):
        return (yield from _compared(names, pairs, level, seed))
    direct = yield from portion(_compared(names, both, level, seed), 0, 0.4)
    whole = yield from portion(_compared(names, pairs, level, seed), 0.4, 1)
    return replace(direct, all_studies=whole)


def strict_level(level: float) -> float:
    """Give the level at which one rate alone decides. Three tries at `level` are too many."""
    return 1 - (1 - level) / 10


def _can_compare(pairs: Sequence[TablePair]) -> bool:
    return all(can_pool([pair[n] for pair in pairs]) for n in (0, 1))


def _compared(
    names: tuple[str, str], pairs: Sequence[TablePair], level: float, seed: int
) -> Steps[PooledComparison]:
    sides = [[pair[n] for pair in pairs if pair[n] != NOT_DONE] for n in (0, 1)]
    one = yield from portion(pool_studies(sides[0], level, seed), 0, 0.1)
    other = yield from portion(pool_studies(sides[1], level, seed), 0.1, 0.2)
    # Sorted, so that not even rounding depends on the order of the studies or of the tests.
    straight, swapped = sorted(pairs), sorted((b, a) for a, b in pairs)
    columns = zip(*min(straight, swapped), strict=True)
    model = TwoTestModel(*(Trials.of(np.array(each, float)) for each in columns))
    posterior = yield from portion(sample(model, seed), 0.2, 1)
    rates, weights = expit(posterior.draws.mean).reshape(2, 2, -1), posterior.weights()
    first, second = rates[::-1] if swapped < straight else rates
    gaps = second - first
    se, sp, j = (credible(each, weights, level) for each in (*gaps, gaps.sum(axis=0)))
    strict = [credible(each, weights, strict_level(level)) for each in gaps]
    single = sum(NOT_DONE in pair for pair in pairs)
    return PooledComparison(
        *names,
        studies=len(pairs) - single,
        single=single,
        indirect=single > 0,
        sensitivity_difference=se,
        specificity_difference=sp,
        difference=j,
        relative_sensitivity=credible(second[0] / first[0], weights, level),
        relative_specificity=credible(second[1] / first[1], weights, level),
        verdict=_verdict(se, sp, j, strict),
        alone=(one, other),
        effective_draws=round(posterior.effective()),
    )


def _verdict(se: Estimate, sp: Estimate, j: Estimate, strict: list[Estimate]) -> ReviewVerdict:
    if side := side_of_zero(j):
        return "better" if side > 0 else "worse"
    if side_of_zero(se) * side_of_zero(sp) < 0:
        return "trade_off"
    if side_of_zero(strict[0]):
        return "sensitivity_differs"
    return "specificity_differs" if side_of_zero(strict[1]) else "no_difference_shown"
