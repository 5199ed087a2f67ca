"""A model's variables as a design matrix, over the patients who have a value of each."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from youden.cohort.curve import Floats, Mask, Positions, sort_in_place
from youden.cohort.rows import (
    MISSING,
    Cohort,
    Grouping,
    GroupSizes,
    MarkerValues,
    Variable,
    lacking,
)
from youden.errors import InputError
from youden.language import t

MAX_COEFFICIENTS = 40
_MOST_CELLS = 24_000_000
_SKEWED, _SKEWED_WITH_ZEROS = 1.0, 1.5
_UNEXPLAINED = 1e-9

Per = Literal["unit", "doubling", "grade", "category"]


class Term(NamedTuple):
    """What a coefficient is for: each unit, doubling or grade of a variable, or one `category`
    against the `reference`. A logged variable's zeros were entered as `zero_as`, and
    `grades` has the number that each grade was entered as. It `separates` if the category or the
    reference has patients of one diagnosis only.
    """

    name: str
    per: Per
    unit: str = ""
    category: str | None = None
    reference: str | None = None
    zero_as: float | None = None
    at_limits: bool = False
    separates: bool = False
    grades: tuple[tuple[str, float], ...] = ()


class Design(NamedTuple):
    """A model's variables, for each of its patients.

    `matrix` has a row for the intercept and for each of `terms`, and a column for each patient. A
    term's row is its values less its one of `centres`, over its one of `scales`. `rows` are the
    patients' places in the cohort, sorted by diagnosis and then by their values, so that no result
    depends on a file's order. `held_out` has the held-out patients in the same terms. `redundant`
    names the variables that are constant, or follow from the ones before them.
    """

    terms: tuple[Term, ...]
    centres: Floats
    scales: Floats
    matrix: Floats
    diseased: Mask
    rows: Positions
    redundant: tuple[str, ...] = ()
    held_out: "Design | None" = None

    @property
    def has_both_groups(self) -> bool:
        return bool(self.diseased.any() and not self.diseased.all())

    def without_last(self) -> "Design":
        return self._replace(
            terms=self.terms[:-1],
            centres=self.centres[:-1],
            scales=self.scales[:-1],
            matrix=self.matrix[:-1],
            held_out=self.held_out and self.held_out.without_last(),
        )


def design_of(cohort: Cohort, covariates: Sequence[Variable], marker: MarkerValues) -> Design:
    """Enter the covariates and then the marker. Graded covariates are categories."""
    variables = [*map(as_variable, covariates), marker]
    known = ~np.isnan(cohort.status)
    complete = np.logical_and.reduce([known, *map(has_value, variables)])
    own = known if cohort.held_out is None else known & ~cohort.held_out
    chosen, apart = complete & own, complete & ~own
    sizes = (cohort.patients(chosen & (cohort.status == code)) for code in (1, 0))
    if lack := GroupSizes(*sizes).lack:
        raise lacking(lack, " + ".join(x.name for x in variables))
    _check_size(cohort.patients(known), len(variables))
    rows, deciding = _patients(cohort, chosen), _patients(cohort, own)
    entered: list[tuple[Term, Floats]] = []
    for variable in variables:
        if isinstance(variable, Grouping):
            present = np.flatnonzero(np.bincount(variable.codes[rows])).tolist()
            _check_size(len(rows), len(entered) + len(present))
            entered += _indicators(variable, present, variable.codes[rows], cohort.status[rows])
            # The model has no risk for another. np.isin would bring numpy.ma into the page.
            apart &= np.logical_or.reduce([variable.codes == code for code in present])
        else:
            entered.append(_number(variable, variable.values[deciding]))
    # The marker sorts last, so that the model without it is the same whichever it is.
    rows = rows[np.lexsort([*(x[rows] for _, x in entered[::-1]), cohort.status[rows]])]
    values = np.array([x[rows] for _, x in entered])
    largest = abs(values).max(1, keepdims=True) + 1e-300  # So that no square overflows.
    centres = largest * (values / largest).mean(1, keepdims=True)
    scales = largest * (values / largest).std(1, keepdims=True)
    scales[np.ptp(values, axis=1) == 0] = np.inf
    kept = _independent((values - centres) / scales)
    terms = tuple(entered[n][0] for n in kept)

    def of(rows: Positions) -> Design:
        matrix = np.ones((len(kept) + 1, len(rows)))
        for place, n in enumerate(kept, 1):
            matrix[place] = (entered[n][1][rows] - centres[n]) / scales[n]
        return Design(
            terms, centres[kept, 0], scales[kept, 0], matrix, cohort.status[rows] == 1, rows
        )

    redundant = tuple(x.name for x in variables if all(x.name != term.name for term in terms))
    held_out = None if cohort.held_out is None else of(_patients(cohort, apart))
    return of(rows)._replace(redundant=redundant, held_out=held_out)


def has_value(variable: Variable) -> Mask:
    found: Mask = (
        variable.codes != MISSING if isinstance(variable, Grouping) else ~np.isnan(variable.values)
    )
    return found


def as_variable(column: Variable) -> Variable:
    """Put labels in alphabetical order, and make categories of grades."""
    if isinstance(column, Grouping):
        return _in_order(column)
    return as_categories(column) if _graded(column) else column


def as_categories(column: MarkerValues) -> Grouping:
    """Make a category of each distinct value, in their order."""
    distinct = sorted(set(column.values[has_value(column)].tolist()))
    codes = np.where(has_value(column), np.searchsorted(distinct, column.values), MISSING)
    labels = tuple(column.labels.get(x) or f"{x:.15g}" for x in distinct)
    return Grouping(codes, labels, column.name)


def _in_order(grouping: Grouping) -> Grouping:
    """Sort the labels alphabetically, with numbers by their size."""

    def key(n: int) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), grouping.labels[n].casefold())

    order = sorted(range(len(grouping.labels)), key=key)
    codes = np.append(np.argsort(order), MISSING)[grouping.codes]
    return Grouping(codes, tuple(grouping.labels[n] for n in order), grouping.name)


def _graded(column: MarkerValues) -> bool:
    return column.graded and not column.titre


def _patients(cohort: Cohort, chosen: Mask) -> Positions:
    """List the row of each patient: one that stands for several is repeated."""
    rows = np.flatnonzero(chosen)
    return rows if cohort.counts is None else rows.repeat(cohort.counts[rows].astype(np.intp))


def _check_size(patients: int, coefficients: int) -> None:
    most = min(MAX_COEFFICIENTS, _MOST_CELLS // patients)
    if coefficients > most:
        raise InputError(
            t(
                "A model of these patients can have at most {most} coefficients. Each category of "
                "a variable takes one: choose fewer variables, or ones with fewer categories.",
                most=most,
            )
        )


def _indicators(
    grouping: Grouping, present: list[int], codes: Positions, status: Floats
) -> list[tuple[Term, Floats]]:
    """Make a term of each category but the first, given the patients' `codes` and `status`."""
    mixed = (np.bincount(codes, status) > 0) & (np.bincount(codes, 1 - status) > 0)
    first = Term(grouping.name, "category", reference=grouping.labels[present[0]])
    return [
        (
            first._replace(category=grouping.labels[n], separates=not mixed[[present[0], n]].all()),
            1.0 * (grouping.codes == n),
        )
        for n in present[1:]
    ]


def _number(column: MarkerValues, seen: Floats) -> tuple[Term, Floats]:
    """Take log₂ of a titre, and of a skewed variable whose log is much less so.

    Left as it is, its few high values decide its coefficient, and a marker then seems to add what
    the variable already told. The values `seen` decide this, and the diagnosis takes no part.
    """
    if _graded(column):
        grades = tuple((label, x) for x, label in sorted(column.labels.items()))
        return Term(column.name, "grade", grades=grades), column.values
    term = Term(column.name, "unit", column.unit, at_limits=bool(column.limits))
    seen = sort_in_place(seen[~np.isnan(seen)])
    if column.as_is or seen[-1] <= 0 or (column.values < 0).any():
        return term, column.values
    least = float(seen[seen > 0][0]) / 2  # A zero is taken as a value too small to measure.
    skew, logged = _skewness(seen / seen[-1]), _skewness(np.log(np.maximum(seen, least)))
    skewed = skew > (_SKEWED if seen[0] else _SKEWED_WITH_ZEROS) and abs(logged) < 0.75 * skew
    if not (skewed or column.titre):
        return term, column.values
    zero = column.values == 0
    term = term._replace(per="doubling", zero_as=least if zero.any() else None)
    return term, np.log2(np.where(zero, least, column.values))


def _skewness(values: Floats) -> float:
    centred = values - values.mean()
    squares = centred * centred
    return float((squares * centred).mean() / (squares.mean() ** 1.5 + 1e-300))


def _independent(standardised: Floats) -> list[int]:
    """List the rows that are no linear function of those before them."""
    left, kept = standardised @ standardised.T / standardised.shape[1], []
    for n in range(len(left)):
        if left[n, n] > _UNEXPLAINED:
            left = left - np.outer(left[n], left[n]) / left[n, n]
            kept.append(n)
    return kept
