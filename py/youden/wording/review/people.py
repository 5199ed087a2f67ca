"""What a review's tests would do to 1,000 people."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from youden.estimate import Estimate
from youden.language import t
from youden.pooling.comparison import PooledComparison
from youden.pooling.summaries import per_1000
from youden.tables.posttest import Bound
from youden.tables.table import CELL_NAMES
from youden.wording import figures
from youden.wording.review.comparison import basis
from youden.wording.review.estimates import PooledFigure, figure
from youden.wording.review.result import Review, ReviewedTest
from youden.wording.sentences import minus, sentences
from youden.wording.table import WordedTable

_OPPOSITE: dict[Bound | None, Bound] = {"lower": "upper", "upper": "lower"}


class ThousandPeople(NamedTuple):
    """What happens to 1,000 people. `cells` are the table's figures, with limits apart."""

    table: WordedTable
    cells: list[list[PooledFigure]]


def thousand(review: Review, prevalences: Sequence[float]) -> ThousandPeople:
    """Give the four counts at each prevalence, or at the studies' median if none is given.

    One test has a column for each prevalence. Two have a column each, under each one in turn.
    """
    result, names = review.result, [name() for name in CELL_NAMES.values()]
    shares = {
        t("Prevalence {prevalence}", prevalence=figures.given_percent(share)): share
        for share in prevalences or [_median_prevalence(review)]
    }
    note = sentences(
        t(
            "People, with {level} credible intervals, for the average study.",
            level=figures.given_percent(review.level),
        ),
        "" if prevalences else t("The prevalence is the studies' median."),
    )
    rows: list[tuple[str, list[PooledFigure]]] = []
    if isinstance(result, PooledComparison):
        labels = [test.label for test in review.tests]
        headings, note = [*labels, minus(*labels)], sentences(note, basis(result))
        for title, share in shares.items():
            parts = [*(_cells(test, share) for test in review.tests), _gains(result, share)]
            rows += [(title, []), *_named(names, parts)]
    else:
        headings = list(shares)
        rows += _named(names, [_cells(review.tests[0], share) for share in shares.values()])
    worded = [[name, *map(str, row)] for name, row in rows]
    table = WordedTable(t("What happens to 1,000 people"), [t("Result"), *headings], worded, note)
    return ThousandPeople(table, [row for _, row in rows])


def _named(
    names: list[str], columns: list[list[PooledFigure]]
) -> list[tuple[str, list[PooledFigure]]]:
    return [(name, [column[n] for column in columns]) for n, name in enumerate(names)]


def _gains(found: PooledComparison, prevalence: float) -> list[PooledFigure]:
    """Say how many more people the second test puts in each of the four cells."""

    def people(gap: Estimate, group: float) -> PooledFigure:
        places = max(0, 2 - math.floor(math.log10(group * 9.99)))
        return figure(gap, lambda x, _: figures.fixed(round(x * group, places), places), 1)

    se, sp, diseased = found.sensitivity_difference, found.specificity_difference, 1000 * prevalence
    gaps = se, sp.subtracted_from(0), se.subtracted_from(0), sp
    return list(map(people, gaps, (diseased, 1000 - diseased) * 2))


def _median_prevalence(review: Review) -> float:
    """Give the median prevalence of the rows that have both groups, to two digits."""
    tables = [x for test in review.tests for x in test.tables if x.n1 and x.n0]
    shares = sorted(table.n1 / (table.n1 + table.n0) for table in tables) or [0.5]
    middle = (shares[len(shares) // 2] + shares[(len(shares) - 1) // 2]) / 2
    return min(0.99, figures.rounded(middle, 2))


def _cells(test: ReviewedTest, prevalence: float) -> list[PooledFigure]:
    found, diseased = per_1000(test.pooled.average, prevalence), 1000 * prevalence
    se, sp = test.pooled.bounds.get("sensitivity"), test.pooled.bounds.get("specificity")
    return [
        _people(found.a, se, diseased),
        _people(found.b, _OPPOSITE.get(sp), 1000 - diseased),
        _people(found.c, _OPPOSITE.get(se), diseased),
        _people(found.d, sp, 1000 - diseased),
    ]


def _people(count: Estimate, bound: Bound | None, group: float) -> PooledFigure:
    """Write whole people, but decimals where rounding would give nobody or everyone."""

    def form(n: float, _: int) -> str:
        nearest = min(n, group - n)
        places = next((k for k in range(4) if nearest >= 10**-k), 4)
        return figures.fixed(n, places)

    return figure(count, form, 1, bound)
