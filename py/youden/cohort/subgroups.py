"""A study's subgroups, and whether a test does differently in them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Generic, Literal, NamedTuple, TypeVar

import numpy as np

from youden.cohort.area import Area, independent_difference
from youden.cohort.curve import Curve, Floats, Positions
from youden.cohort.cutoffs import Cutoff, reaching
from youden.cohort.rows import Cohort, GroupSizes, Lack, cached
from youden.cohort.yes_no import cross_table
from youden.errors import InputError
from youden.estimate import Estimate
from youden.language import t
from youden.numerics import score
from youden.results import Result, TabularResult
from youden.steps import Steps, portion
from youden.tables.comparison import Difference
from youden.tables.proportions import wilson
from youden.tables.ranking import holm
from youden.tables.table import Table

MAX_SUBGROUPS = 100
ALL_PAIRS_UP_TO = 6

T = TypeVar("T")
Measure = Literal["j", "auc"]


class Subgroup(NamedTuple):
    """One subgroup's rows, as a `cohort`. Its sizes count them all, whether held out or not."""

    label: str
    n_diseased: int
    n_healthy: int
    lack: Lack | None
    cohort: Cohort


class SubgroupResult(Result, Generic[T]):
    """The analysis of one subgroup's rows alone, or the `lack` that prevents it."""

    label: str
    n_diseased: int
    n_healthy: int
    lack: Lack | None
    result: T | None

    _shown = ("label", "lack", "result")


@dataclass(frozen=True)
class SubgroupRow:
    """A line of a forest plot. What the subgroup's patients cannot give is None.

    `table` has the plain counts. They are of `held_out` patients where there are no others.
    """

    label: str
    n_diseased: int
    n_healthy: int
    lack: Lack | None
    table: Table | None
    sensitivity: Estimate | None
    specificity: Estimate | None
    j: Estimate | None
    auc: Estimate | None
    held_out: bool = False


class SubgroupDifference(Result):
    """The second subgroup minus the first. A `first` of None is all the others together.

    `p` is two-sided, and `differs` follows Holm's adjustment over one measure's comparisons.
    """

    measure: Measure
    first: str | None
    second: str
    difference: Estimate
    p: float
    p_adjusted: float
    differs: bool

    _shown = ("measure", "first", "second", "difference", "p_adjusted")


class Contrast(TabularResult):
    """One test across the subgroups.

    A marker's J is at one `cutoff` for all. Each subgroup's own best would flatter the small ones
    most, and so make differences where there are none. Where the patients chose that cut-off, the
    rows' estimates are `corrected` as the whole study's are.
    """

    name: str
    cutoff: float | None
    rows: tuple[SubgroupRow, ...]
    differences: tuple[SubgroupDifference, ...]
    corrected: bool = False

    _shown = ("name", "cutoff", "differences")

    def _rows(self) -> Iterator[Mapping[str, object]]:
        for row in self.rows:
            yield {key: x for key, x in vars(row).items() if key != "table"}


def split(cohort: Cohort) -> list[Subgroup]:
    if cohort.grouping and len(cohort.grouping.labels) > MAX_SUBGROUPS:
        raise InputError(t("There can be at most {most} subgroups.", most=MAX_SUBGROUPS))
    parts = [(label, rows.sizes(), rows) for label, rows in cohort.subgroups()]
    return [Subgroup(label, n.diseased, n.healthy, n.lack, rows) for label, n, rows in parts]


@cached()
def subgroups_of(cohort: Cohort) -> Steps[list[Subgroup]]:
    """Split a cohort once, so that each subgroup's markers are sorted once."""
    yield 0.0
    return split(cohort)


def subgroup_curve(part: Subgroup, n: int) -> tuple[Curve, bool]:
    """Give the nth marker's curve in a subgroup, and whether that is of its held-out patients.

    They stand in where the others have fewer of the two groups, as in a centre that is held out.
    """
    marker = part.cohort.sorted(n)
    own, apart = marker.curve, marker.held_out
    if apart and sum(map(bool, apart.counts[2:])) > sum(map(bool, own.counts[2:])):
        return apart, True
    return own, False


@cached(most=80)
def marker_by_subgroup(
    cohort: Cohort, n: int, cutoff: Cutoff | None, level: float
) -> Steps[Contrast]:
    """Compare the nth marker's AUC and, at a `cutoff`, its J, between the subgroups."""
    optimism = cutoff.optimism if cutoff else None
    curves, areas, tables, rows = {}, {}, {}, []
    for part in (yield from subgroups_of(cohort)):
        label, (curve, held_out) = part.label, subgroup_curve(part, n)
        curves[label], sizes = curve, GroupSizes(*curve.counts[2:])
        if not sizes.lack:
            areas[label] = Area.of(curve)
        if cutoff:
            tables[label] = curve.table(curve.position(cutoff.cutoff))
        row = _row(label, sizes, tables.get(label), areas.get(label), level)
        if optimism and not held_out:
            row = _less_optimism(row, optimism, level)
        rows.append(replace(row, held_out=held_out))
        yield 0.0
    if optimism and any(row.held_out for row in rows):  # Otherwise it flatters them all alike.
        tables |= {x.label: tables[x.label].less(optimism) for x in rows if not x.held_out}
    in_area = _differences(
        "auc",
        {label: area for label, area in areas.items() if area.se is not None},
        _area_of_the_others(curves),
        independent_difference,
        level,
    )
    differences = yield from portion(in_area, 0, 0.5)
    differences += yield from portion(_j_differences(tables, level), 0.5, 1)
    name, value = cohort.markers[n].name, cutoff.cutoff if cutoff else None
    return Contrast(name, value, tuple(rows), tuple(differences), optimism is not None)


@cached(most=80)
def yes_no_by_subgroup(cohort: Cohort, n: int, level: float) -> Steps[Contrast]:
    """Compare the nth yes/no test's J, without its indeterminate results, between the subgroups."""
    parts = yield from subgroups_of(cohort)
    tables = {x.label: cross_table(x.cohort, x.cohort.tests[n]).determinate for x in parts}
    rows = [
        _row(label, GroupSizes(int(table.n1), int(table.n0)), table, None, level)
        for label, table in tables.items()
    ]
    differences = yield from _j_differences(tables, level)
    return Contrast(cohort.tests[n].name, None, tuple(rows), tuple(differences))


def _less_optimism(row: SubgroupRow, optimism: tuple[float, float], level: float) -> SubgroupRow:
    """Take the whole study's optimism off a row's rates.

    A subgroup's own share of it is not known, so the limits also take in those of its plain counts.
    """
    assert row.table
    sizes = GroupSizes(row.n_diseased, row.n_healthy)
    less = _row(row.label, sizes, row.table.less(optimism), None, level)

    def joined(corrected: Estimate | None, plain: Estimate | None) -> Estimate | None:
        return corrected and plain and reaching(reaching(corrected, plain.low), plain.high)

    return replace(
        row,
        sensitivity=joined(less.sensitivity, row.sensitivity),
        specificity=joined(less.specificity, row.specificity),
        j=joined(less.j, row.j),
    )


def _row(
    label: str, sizes: GroupSizes, table: Table | None, area: Area | None, level: float
) -> SubgroupRow:
    return SubgroupRow(
        label=label,
        n_diseased=sizes.diseased,
        n_healthy=sizes.healthy,
        lack=sizes.lack,
        table=table,
        sensitivity=wilson(table.a, table.n1, level) if table and table.n1 else None,
        specificity=wilson(table.d, table.n0, level) if table and table.n0 else None,
        j=table.j_estimate(level) if table and not sizes.lack else None,
        auc=area.estimate(level) if area else None,
    )


def _j_differences(tables: Mapping[str, Table], level: float) -> Steps[list[SubgroupDifference]]:
    total = [sum(cells) for cells in zip(*tables.values(), strict=True)]

    def others(label: str) -> Table:
        return Table(*(all_ - own for all_, own in zip(total, tables[label], strict=True)))

    def difference(first: Table, second: Table, level: float) -> tuple[Estimate, float]:
        gap = Difference.independent(first, second)
        return score.interval(gap.j, level), gap.p()

    usable = {label: table for label, table in tables.items() if table.n1 and table.n0}
    return _differences("j", usable, others, difference, level)


def _area_of_the_others(curves: Mapping[str, Curve]) -> Callable[[str], Area]:
    @cache
    def together() -> tuple[Floats, Floats, dict[str, Positions]]:
        scores = np.sort(np.concatenate([curve.scores for curve in curves.values()]))
        scores = scores[np.diff(scores, prepend=-np.inf) > 0]
        at = {label: scores.searchsorted(curve.scores) for label, curve in curves.items()}
        total = np.zeros((2, len(scores)))
        for label, curve in curves.items():
            total[:, at[label]] += curve.diseased, curve.healthy
        return scores, total, at

    def others(label: str) -> Area:
        (scores, total, at), own = together(), curves[label]
        rest = total.copy()
        rest[:, at[label]] -= own.diseased, own.healthy
        return Area.of(Curve(own.direction, scores, rest[0], rest[1]))

    return others


def _differences(
    measure: Measure,
    each: Mapping[str, T],
    others: Callable[[str], T],
    difference: Callable[[T, T, float], tuple[Estimate, float]],
    level: float,
) -> Steps[list[SubgroupDifference]]:
    """Compare every pair or, where pairs would be too many, each with all the others."""
    pairs: Sequence[tuple[str | None, str]] = [(None, label) for label in each]
    if len(each) <= ALL_PAIRS_UP_TO:
        pairs = list(combinations(each, 2))
    found = []
    for first, second in pairs:
        found.append(
            difference(others(second) if first is None else each[first], each[second], level)
        )
        yield len(found) / len(pairs)
    adjusted = holm([p for _, p in found])
    return [
        SubgroupDifference(measure, *pair, gap, p, p_adjusted, p_adjusted < 1 - level)
        for pair, (gap, p), p_adjusted in zip(pairs, found, adjusted, strict=True)
    ]
