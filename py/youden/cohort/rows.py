"""A study's rows: each patient's diagnosis, markers and yes/no results."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from youden.cohort.curve import SIGNS, Curve, Direction, Floats, Limit, Mask, Positions
from youden.cohort.marker import StudyMarker
from youden.cohort.scale import Scale
from youden.errors import InputError
from youden.language import t
from youden.steps import Cache, Steps, cached_steps

MISSING, NEGATIVE, POSITIVE, INDETERMINATE = -1, 0, 1, 2
# Up to here n1 × n0, and so every J, is exact in a float.
MAX_PATIENTS = 100_000_000

T = TypeVar("T")
P = ParamSpec("P")
Lack = Literal["no_diseased", "no_healthy"]


@dataclass(frozen=True, eq=False)
class MarkerValues:
    """A column of numbers, in which NaN is missing.

    `flipped` says that the direction was changed after seeing the data. `labels` has the text of
    each value that stands for a grade, a titre or a detection limit. A model never takes the log
    of a column that is `as_is`. A `modelled` one is a model's cross-validated risk.
    """

    name: str
    values: Floats
    direction: Direction = "higher"
    flipped: bool = False
    limits: tuple[Limit, ...] = ()
    graded: bool = False
    labels: Mapping[float, str] = field(default_factory=dict)
    unit: str = ""
    titre: bool = False
    as_is: bool = False
    modelled: bool = False

    def only(self, rows: Positions) -> "MarkerValues":
        return replace(self, values=self.values[rows])


@dataclass(frozen=True, eq=False)
class YesNoResults:
    """A yes/no test. Each row's code is `POSITIVE`, `NEGATIVE`, `INDETERMINATE` or `MISSING`."""

    name: str
    codes: NDArray[np.int8]


@dataclass(frozen=True, eq=False)
class Grouping:
    """A column of categories: each row's place among `labels`, or `MISSING`."""

    codes: NDArray[np.signedinteger[Any]]
    labels: tuple[str, ...]
    name: str = ""

    def only(self, rows: Positions) -> "Grouping":
        return replace(self, codes=self.codes[rows])


Variable = MarkerValues | Grouping


class Diagnosis(NamedTuple):
    """The column of diagnoses, and its labels. With no column, they name each group's own."""

    column: str
    diseased: tuple[str, ...]
    healthy: tuple[str, ...]


class GroupSizes(NamedTuple):
    """Patients with the disease, without it, and with no diagnosis."""

    diseased: int
    healthy: int
    unknown: int = 0

    @property
    def lack(self) -> Lack | None:
        return "no_diseased" if not self.diseased else None if self.healthy else "no_healthy"


@dataclass(frozen=True, eq=False)
class Cohort:
    """A study's patients, as columns. `status` is 1 with the disease, 0 without, or NaN.

    With `counts`, each row stands for that many patients. Rows that are `held_out` take no part
    in a marker's curve, or in choosing its cut-off. `described` are for the table of who the
    patients were, and `covariates` are what a marker should add to. The `other_diagnosis` rows
    have one that is neither the disease nor its absence. `subgroup` names these rows, if they are
    one: "sex: F". `held_out_by` is the column and the labels that mark the held-out rows.
    """

    status: Floats
    markers: tuple[MarkerValues, ...] = ()
    tests: tuple[YesNoResults, ...] = ()
    counts: Floats | None = None
    grouping: Grouping | None = None
    held_out: Mask | None = None
    described: tuple[Variable, ...] = ()
    covariates: tuple[Variable, ...] = ()
    other_diagnosis: Mask | None = None
    subgroup: str = ""
    diagnosis: Diagnosis | None = None
    held_out_by: tuple[str, tuple[str, ...]] | None = None
    _caches: dict[object, Cache] = field(default_factory=dict, init=False, repr=False)
    _sorted: dict[int, StudyMarker] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        if self.counts is not None and self.counts.sum() > MAX_PATIENTS:
            raise InputError(t("The counts can add up to at most {most}.", most=MAX_PATIENTS))

    def patients(self, rows: Mask | None = None) -> int:
        """Count the patients in these rows, or in all."""
        if self.counts is None:
            return len(self.status) if rows is None else int(np.count_nonzero(rows))
        return int((self.counts if rows is None else self.counts[rows]).sum())

    def sizes(self) -> GroupSizes:
        diseased, healthy = (self.patients(self.status == code) for code in (1, 0))
        return GroupSizes(diseased, healthy, self.patients() - diseased - healthy)

    def marker(self, n: int) -> StudyMarker:
        """Give the nth marker, sorted. It needs a value from each group."""
        if lack := self.lack(n):
            raise self.refusal(n, lack)
        return self.sorted(n)

    def refusal(self, n: int, lack: Lack) -> InputError:
        """Say why the nth marker has no curve."""
        name, apart = self.markers[n].name, self.sorted(n).held_out
        if apart is None or not (apart.counts.n1 if lack == "no_diseased" else apart.counts.n0):
            return lacking(lack, name)
        return InputError(
            t(
                "“{name}” needs patients with and without the disease among those who are "
                "not held out.",
                name=name or t("Value"),
            )
        )

    def scale(self, n: int) -> Scale:
        """Give the nth marker, sorted, with the way that its values are written."""
        column = self.markers[n]
        return Scale(self.marker(n), column.labels, column.unit, column.titre)

    def lack(self, n: int) -> Lack | None:
        """Say why the nth marker has no curve, if it has none."""
        return GroupSizes(*self.sorted(n).curve.counts[2:]).lack

    def sorted(self, n: int) -> StudyMarker:
        """Sort the nth marker, once, though a group may be empty."""
        if n not in self._sorted:
            column, rows = self.markers[n], self.measured(n)
            held_out = None
            if self.held_out is not None:
                held_out = self._curve(column, rows & self.held_out)
            self._sorted[n] = StudyMarker(
                name=column.name,
                curve=self._curve(column, rows if self.held_out is None else rows & ~self.held_out),
                held_out=held_out,
                dropped=self.patients(~rows),
                flipped=column.flipped,
                limits=column.limits,
                graded=column.graded,
            )
        return self._sorted[n]

    def measured(self, n: int) -> Mask:
        """Give the rows with someone in them, a diagnosis, and a value of the nth marker."""
        rows: Mask = ~(np.isnan(self.markers[n].values) | np.isnan(self.status))
        return rows if self.counts is None else rows & (self.counts > 0)

    def at_cutoff(self, n: int, cutoff: float) -> YesNoResults:
        """Give the nth marker as a yes/no test."""
        column = self.markers[n]
        self.sorted(n).position(cutoff)  # Refuses a cut-off beyond a detection limit.
        sign = SIGNS[column.direction]
        codes = np.where(np.isnan(column.values), MISSING, sign * column.values >= sign * cutoff)
        return YesNoResults(column.name, codes.astype(np.int8))

    def derivation(self) -> "Cohort":
        """Give the rows that are not held out."""
        if self.held_out is None:
            return self
        return replace(self, held_out=None).only(np.flatnonzero(~self.held_out))

    def validation(self) -> "Cohort | None":
        """Give the held-out rows, as a study of their own."""
        if self.held_out is None:
            return None
        return replace(self, held_out=None).only(np.flatnonzero(self.held_out))

    def subgroups(self) -> Iterator[tuple[str, "Cohort"]]:
        if self.grouping is None:
            return
        whole, labels = replace(self, grouping=None), self.grouping.labels
        order = self.grouping.codes.argsort(kind="stable")
        edges = self.grouping.codes[order].searchsorted(np.arange(len(labels) + 1))
        for n, label in enumerate(labels):
            name = t("{name}: {text}", name=self.grouping.name, text=label)
            yield label, replace(whole, subgroup=name).only(order[edges[n] : edges[n + 1]])

    def only(self, rows: Positions) -> "Cohort":
        """Keep only these rows."""
        return replace(
            self,
            status=self.status[rows],
            markers=tuple(marker.only(rows) for marker in self.markers),
            tests=tuple(replace(test, codes=test.codes[rows]) for test in self.tests),
            counts=None if self.counts is None else self.counts[rows],
            grouping=self.grouping and self.grouping.only(rows),
            held_out=None if self.held_out is None else self.held_out[rows],
            described=tuple(column.only(rows) for column in self.described),
            covariates=tuple(column.only(rows) for column in self.covariates),
            other_diagnosis=None if self.other_diagnosis is None else self.other_diagnosis[rows],
        )

    def _curve(self, column: MarkerValues, rows: Mask) -> Curve:
        kept = slice(None) if rows.all() else np.flatnonzero(rows)
        counts = None if self.counts is None else self.counts[kept]
        return Curve.of(column.values[kept], self.status[kept] == 1, column.direction, counts)


Work = Callable[Concatenate[Cohort, P], Steps[T]]


def cached(most: int = 1) -> Callable[[Work[P, T]], Work[P, T]]:
    """Keep the last `most` results of `f(cohort, …)` for as long as the cohort lives.

    The page asks for a study a part at a time, and the report for all of it: no part is redone.
    """

    def decorate(work: Work[P, T]) -> Work[P, T]:
        @wraps(work)
        def caching(cohort: Cohort, /, *given: P.args, **named: P.kwargs) -> Steps[T]:
            cache, key = cohort._caches.setdefault(work, {}), (given, tuple(named.items()))
            return cached_steps(cache, key, most, lambda: work(cohort, *given, **named))

        return caching

    return decorate


def lacking(lack: Lack, name: str) -> InputError:
    """Make the error for a column, or with no `name` a study, that has only one group."""
    if not name:
        if lack == "no_diseased":
            return InputError(t("There are no patients with the disease."))
        return InputError(t("There are no patients without the disease."))
    if lack == "no_diseased":
        return InputError(t("“{name}” has no patients with the disease.", name=name))
    return InputError(t("“{name}” has no patients without the disease.", name=name))
