"""Who the patients were: chosen columns, by diagnosis."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from youden.cohort.curve import Floats, Mask
from youden.cohort.design import as_categories, as_variable, has_value
from youden.cohort.rows import Cohort, Grouping, MarkerValues, Variable, cached
from youden.errors import InputError
from youden.language import t
from youden.results import TabularResult
from youden.steps import Steps

MAX_CATEGORIES = 20
GROUPS = ("diseased", "healthy", "all")
_FEW_VALUES = 5


class Summary(NamedTuple):
    """One column in one group, of whom `n` have a value.

    Numbers have `quartiles`, the median between the other two; categories have `counts`.
    """

    n: int
    missing: int
    quartiles: tuple[float | str, ...] | None
    counts: tuple[int, ...] | None


class Characteristic(NamedTuple):
    """One column in each group. A column of numbers has no `categories`."""

    name: str
    unit: str
    categories: tuple[str, ...]
    diseased: Summary
    healthy: Summary
    all: Summary


class Characteristics(TabularResult):
    """Who the patients were: all with a diagnosis, held out or not.

    As a table, it has a row for each group of each column of numbers, and of each category.
    """

    n_diseased: int
    n_healthy: int
    columns: tuple[Characteristic, ...]

    _shown = ("n_diseased", "n_healthy")

    def _rows(self) -> Iterator[Mapping[str, object]]:
        for column in self.columns:
            for place, category in enumerate(column.categories or [None]):
                for group in GROUPS:
                    n, missing, quartiles, counts = getattr(column, group)
                    q1, median, q3 = quartiles or [None] * 3
                    row = {"column": column.name, "category": category, "group": group, "n": n}
                    row |= {"missing": missing, "count": counts[place] if counts else None}
                    yield row | {"median": median, "q1": q1, "q3": q3}


@cached()
def describe(cohort: Cohort) -> Steps[Characteristics | None]:
    """Summarise the columns that are `described`, if there are any."""
    groups, columns = (cohort.status == 1, cohort.status == 0, ~np.isnan(cohort.status)), []
    weights = np.ones(len(cohort.status)) if cohort.counts is None else cohort.counts
    for done, given in enumerate(cohort.described):
        column = _as_shown(given)
        summaries = [_summary(column, rows & (weights > 0), weights) for rows in groups]
        if isinstance(column, MarkerValues):
            columns.append(Characteristic(column.name, column.unit, (), *summaries))
        else:
            columns.append(_of_categories(column, summaries))
        yield done / len(cohort.described)
    return Characteristics(*cohort.sizes()[:2], tuple(columns)) if columns else None


def _as_shown(column: Variable) -> Variable:
    """Make categories of grades, and of a few whole numbers: 0 and 1, or classes 1 to 4."""
    if isinstance(column := as_variable(column), Grouping):
        return column
    values = column.values[has_value(column)]
    few = len(values) and np.ptp(values) < _FEW_VALUES and (values == values.round()).all()
    return as_categories(column) if few else column


def _of_categories(column: Grouping, summaries: list[Summary]) -> Characteristic:
    """Keep the categories that somebody is in."""
    present = [n for n, count in enumerate(summaries[-1].counts or ()) if count]
    if len(present) > MAX_CATEGORIES:
        raise InputError(
            t(
                "“{name}” has over {most} different entries, too many to describe.",
                name=column.name,
                most=MAX_CATEGORIES,
            )
        )
    kept = (x._replace(counts=tuple((x.counts or ())[n] for n in present)) for x in summaries)
    return Characteristic(column.name, "", tuple(column.labels[n] for n in present), *kept)


def _summary(column: Variable, group: Mask, weights: Floats) -> Summary:
    rows = group & has_value(column)
    n = int(weights[rows].sum())
    missing = int(weights[group].sum()) - n
    if isinstance(column, Grouping):
        counts = np.bincount(column.codes[rows], weights[rows], len(column.labels))
        return Summary(n, missing, None, tuple(map(int, counts.tolist())))
    return Summary(n, missing, _quartiles(column, rows, weights[rows]) if n else None, None)


def _quartiles(column: MarkerValues, rows: Mask, weights: Floats) -> tuple[float | str, ...]:
    """Interpolate as R and NumPy do. Beside a titre or a detection limit, give that label."""
    values = column.values[rows]
    order = values.argsort()
    below, found = weights[order].cumsum(), list[float | str]()
    for share in (0.25, 0.5, 0.75):
        rank, part = divmod(share * (below[-1] - 1), 1)
        low, high = values[order[below.searchsorted([rank, rank + (part > 0)], "right")]].tolist()
        label = column.labels.get(low) or column.labels.get(high)
        found.append(label or float(low + part * (high - low)))
    return tuple(found)
