"""Many comparisons at once, with Holm's adjustment over all of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from youden import checks
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL, Estimate
from youden.language import t
from youden.results import Result, TabularResult
from youden.steps import Steps, finish, portion
from youden.tables.chance import against_chance
from youden.tables.comparison import (
    Difference,
    PairVerdict,
    checked_table,
    decide,
    differences,
    p_extremes,
    widest,
)
from youden.tables.pairing import extremes
from youden.tables.proportions import rates_of
from youden.tables.table import Table


@dataclass(frozen=True)
class NamedTable:
    """A test in a list. Those with the same `cohort` label were tried on the same patients."""

    name: str
    table: Table
    cohort: str = ""

    @cached_property
    def beats_chance(self) -> bool:
        return against_chance(self.table).beats_chance

    def shares_patients(self, other: "NamedTable") -> bool:
        return bool(self.cohort) and self.cohort.casefold() == other.cohort.casefold()


class Pair(NamedTuple):
    """Two tests. `Pair.of` refuses tables of one cohort that cannot be the same patients."""

    first: NamedTable
    second: NamedTable
    differences: list[Difference]

    @classmethod
    def of(cls, first: NamedTable, second: NamedTable) -> "Pair":
        pairings = extremes(first.table, second.table) if first.shares_patients(second) else []
        return cls(first, second, differences(first.table, second.table, pairings))


class PairResult(NamedTuple):
    """A pair's p-values. Where the overlap is unknown, each is the larger end of its range."""

    p: float
    p_range: tuple[float, float] | None
    p_adjusted: float
    p_adjusted_range: tuple[float, float] | None
    verdict: PairVerdict


class MeasuredTest(Result):
    """One test of a list, by itself."""

    name: str
    table: Table
    cohort: str | None
    sensitivity: Estimate
    specificity: Estimate
    j: Estimate
    beats_chance: bool

    _shown: ClassVar[tuple[str, ...]] = ("name", "j", "beats_chance")


class RankedTest(MeasuredTest):
    """A test against the reference: `difference` is its J less the reference's.

    An `indirect` comparison is of different patients, and has no ranges. For the same patients,
    `p` and `p_adjusted` are the larger ends of their ranges over every feasible overlap.
    """

    difference: Estimate
    indirect: bool
    p: float
    p_range: tuple[float, float] | None
    p_adjusted: float
    p_adjusted_range: tuple[float, float] | None
    verdict: PairVerdict

    _shown = ("name", "verdict", "difference", "p_adjusted")


class Ranking(TabularResult):
    """Tests against a reference. `rows` are in the order given; as a table, the reference leads."""

    level: float
    reference: MeasuredTest
    rows: list[RankedTest]

    _shown = ("reference", "rows")

    def _rows(self) -> Iterator[dict[str, object]]:
        return self.records()

    def records(self) -> Iterator[dict[str, object]]:
        """Give a line for each test. A p-value's range runs from its `_least` to itself."""
        for test in (self.reference, *self.rows):
            row = test if isinstance(test, RankedTest) else None
            yield {
                "name": test.name,
                **test.table._asdict(),
                "sensitivity": test.sensitivity,
                "specificity": test.specificity,
                "j": test.j,
                "difference": row.difference if row else Estimate(None),
                "cohort": test.cohort,
                "beats_chance": test.beats_chance,
                "indirect": row and row.indirect,
                "p": row and row.p,
                "p_least": row and (row.p_range or [row.p])[0],
                "p_adjusted": row and row.p_adjusted,
                "p_adjusted_least": row and (row.p_adjusted_range or [row.p_adjusted])[0],
                "verdict": row.verdict if row else "reference",
                "reference": self.reference.name,
            }


def rank(
    tests: Mapping[str, Iterable[Any]],
    reference: str,
    *,
    cohorts: Mapping[str, str] | None = None,
    level: float = DEFAULT_LEVEL,
) -> Ranking:
    """Find which of many tests have a Youden's J above, or below, that of a reference.

    Parameters
    ----------
    tests : mapping
        Each test's name, with its true positives, false positives, false negatives and true
        negatives.
    reference : str
        One of those names.
    cohorts : mapping, optional
        A label for some of the names. Tests with one label were tried on the same patients, and
        are compared as paired, over every overlap that their tables allow.
    level : float
        Of the intervals, which are not adjusted. Verdicts hold 1 − `level` over all the rows.

    Returns
    -------
    Ranking

    References
    ----------
    Holm S (1979). A simple sequentially rejective multiple test procedure.
    Scandinavian Journal of Statistics 6, 65-70.

    Examples
    --------
    >>> tests = {"old": (61, 93, 8, 126), "new": (17, 0, 3, 48), "other": (23, 21, 5, 87)}
    >>> [(row.name, row.verdict) for row in rank(tests, "old").rows]
    [('new', 'better'), ('other', 'no_difference_shown')]
    """
    if not isinstance(tests, Mapping):
        raise InputError("The tests must be a dict of each name and its four counts.")
    level, labels = checks.level(level), dict(cohorts if cohorts is not None else {})
    tables = {name: checked_table(counts, f"The test {name!r}") for name, counts in tests.items()}
    for name in (reference, *labels):
        if name not in tables:
            raise InputError(f"No test is called {name!r}.")
    for name, label in labels.items():
        if not isinstance(label, str):
            raise InputError(f"The cohort of {name!r} must be text, not {label!r}.")
    named = {name: NamedTable(name, table, labels.get(name, "")) for name, table in tables.items()}
    base, pairs = named[reference], []
    for name, test in {reference: base, **named}.items():
        try:
            if test is base:
                check_against_cohort(base, named.values())
            else:
                pairs.append(Pair.of(base, test))
        except InputError as error:
            raise InputError(f"The test {name!r}: {error}") from None
    if not pairs:
        raise InputError("There is no other test to compare with the reference.")
    return finish(ranking_steps(base, pairs, level))


def check_against_cohort(test: NamedTable, tests: Iterable[NamedTable]) -> None:
    """Refuse a test whose groups are outvoted in its cohort: the slip is then in its own counts."""
    sizes = Counter((x.table.n1, x.table.n0) for x in tests if test.shares_patients(x))
    for usual, votes in sizes.most_common(1):
        if votes > sizes[test.table.n1, test.table.n0]:
            raise InputError(
                t(
                    "It has {diseased} with the disease and {healthy} without, where others of "
                    "its cohort have {other_diseased} and {other_healthy}. Mend it, or choose "
                    "another reference.",
                    diseased=int(test.table.n1),
                    healthy=int(test.table.n0),
                    other_diseased=int(usual[0]),
                    other_healthy=int(usual[1]),
                )
            )


def ranking_steps(reference: NamedTable, pairs: Sequence[Pair], level: float) -> Steps[Ranking]:
    """Rank the pairs' second tests. Each one's first is the `reference`."""
    compared = yield from portion(compare_pairs(pairs, level), 0, 0.3)
    rows: list[RankedTest] = []
    for pair, outcome in zip(pairs, compared, strict=True):
        rows.append(
            RankedTest(
                **vars(measured(pair.second, level)),
                difference=widest((each.j for each in pair.differences), level),
                indirect=outcome.p_range is None,
                **outcome._asdict(),
            )
        )
        yield 0.3 + 0.7 * len(rows) / len(pairs)
    return Ranking(level, measured(reference, level), rows)


def measured(test: NamedTable, level: float) -> MeasuredTest:
    rates = *rates_of(test.table, level), test.table.j_estimate(level)
    return MeasuredTest(test.name, test.table, test.cohort or None, *rates, test.beats_chance)


def holm(ps: Sequence[float]) -> list[float]:
    """Apply Holm's (1979) step-down adjustment, and keep the order given."""
    adjusted, running = [0.0] * len(ps), 0.0
    for place, position in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        running = max(running, min(1.0, (len(ps) - place) * ps[position]))
        adjusted[position] = running
    return adjusted


def compare_pairs(pairs: Sequence[Pair], level: float) -> Steps[list[PairResult]]:
    """Test each pair. Holm's p rises with any p, so adjusting the ranges' ends bounds it."""
    ranges, passed = [], []
    for n, pair in enumerate(pairs):
        ranges.append(p_extremes(pair.differences))
        passed.append((pair.first.beats_chance, pair.second.beats_chance))
        yield n / len(pairs)
    least, most = (holm([ends[end] for ends in ranges]) for end in (0, 1))
    compared = []
    for n, (first, second, _) in enumerate(pairs):
        adjusted, paired = (least[n], most[n]), first.shares_patients(second)
        verdict = decide(second.table.j - first.table.j, adjusted, passed[n], level)
        p_range, adjusted_range = (ranges[n], adjusted) if paired else (None, None)
        compared.append(PairResult(ranges[n][1], p_range, most[n], adjusted_range, verdict))
    return compared
