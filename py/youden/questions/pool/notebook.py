"""`youden.pool`. A table with names is read as the page and the command line read a file."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, overload

from youden import checks
from youden.bridge.open_files import OpenFiles, Source
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL
from youden.pooling.analysis import SEED, Pooled, pool_groups, pool_studies
from youden.pooling.comparison import PooledComparison
from youden.questions.entry import written
from youden.questions.lists import ListRequest
from youden.questions.pool.review import analyse_review, one_test, split_by
from youden.questions.pool.selection import PoolRequest, RowsUndecided, selection, two_labels
from youden.reading.doubts import OpenDoubtsError
from youden.reading.lists.columns import names_the_counts
from youden.steps import finish
from youden.tables.table import CELL_NAMES, Table, four_counts, labelled

_BY = "by"


@overload
def pool(
    tables: Any, *, by: Iterable[object] | None = ..., level: float = ..., seed: int = ...
) -> Pooled: ...
@overload
def pool(tables: Any, *, compare: str, level: float = ..., seed: int = ...) -> PooledComparison: ...
def pool(
    tables: Any,
    *,
    by: Iterable[object] | None = None,
    compare: str | None = None,
    level: float = DEFAULT_LEVEL,
    seed: int = SEED,
) -> Pooled | PooledComparison:
    """Pool studies of one test, at one threshold, by the bivariate binomial model.

    The estimates are posterior medians with credible limits, for the `average` study and for a
    `new_setting`. The priors are weak: normal(0, 5²) for each mean logit, half-t with 3 degrees of
    freedom and scale 1 for each standard deviation, and uniform for their correlation.

    Parameters
    ----------
    tables
        From 3 to 1,000 studies, in any order. A data frame, named tuples or dictionaries are read
        by their names: TP, FP, FN and TN, and any others. Plain rows are (a, b, c, d): true
        positives, false positives, false negatives and true negatives. A study with one empty
        group informs one rate.
    by
        A column's name, or a label for each study. Each group is then also pooled alone, and
        compared with the others. A study whose label is None, NaN or "" is in no group.
    compare
        A column with the names of two tests. The result is then their `PooledComparison`.
    level
        The probability within each pair of limits, from 0.5 to 0.99.
    seed
        Chooses the draws. Another seed moves the average's rates by under 0.005.

    References
    ----------
    Chu H, Cole SR (2006). Bivariate meta-analysis of sensitivity and specificity with sparse data:
    a generalized linear mixed model approach. Journal of Clinical Epidemiology 59, 1331-1332.

    Examples
    --------
    >>> pooled = pool([(25, 1, 8, 25), (17, 3, 4, 11), (88, 16, 16, 31)])
    >>> f"{pooled.average.sensitivity:.0%}"
    '82% (65% to 91%)'
    """
    level, seed = checks.level(level), checks.count(seed, "seed")
    rows = _records(tables) if hasattr(tables, "columns") else list(tables)
    named = [labelled(row) for row in rows]
    has_columns = hasattr(tables, "columns") or any(len(row) > len(CELL_NAMES) for row in named)
    column = by if has_columns and isinstance(by, str) else ""
    labels = None if by is None or column else [_text(each) for each in by]
    if labels is not None and len(labels) != len(rows):
        raise InputError(f"by has {len(labels)} labels for {len(rows)} studies.")
    if has_columns and rows:
        if labels is not None:
            named, column = [{**x, _BY: y} for x, y in zip(named, labels, strict=True)], _BY
        return _of_named_rows(named, column, compare, level, seed)
    if compare is not None:
        raise InputError("Only a data frame, named tuples or dictionaries have columns to name.")
    studies = [_checked(row, n) for n, row in enumerate(rows, 1)]
    whole = finish(pool_studies(studies, level, seed))
    if labels is None:
        return whole
    groups, gaps = finish(pool_groups(studies, labels, level, seed))
    return replace(whole, groups=groups, group_differences=gaps)


def _of_named_rows(
    rows: list[dict[str, object]], by: str, compare: str | None, level: float, seed: int
) -> Pooled | PooledComparison:
    open_files, listed = OpenFiles(), ListRequest(Source(text=_as_text(rows)))
    try:
        whole = finish(selection(PoolRequest(listed), open_files)).whole
        choices = () if compare is None else (two_labels(whole.listing, whole.tests, compare),)
        request = PoolRequest(listed, (), choices, by, (), repr(level), str(seed), "proportion")
        review, chosen = finish(analyse_review(request, open_files))
    except RowsUndecided as undecided:
        hint = f"Select one test's rows, or pass compare={undecided.question.column!r}."
        raise InputError(f"{undecided} {hint}") from None
    except OpenDoubtsError as doubt:
        hint = "Remove such a row, or pass the four counts alone." if doubt.open else ""
        raise InputError(f"{doubt} {hint}".strip()) from None
    if not by:
        return review.result
    split = finish(split_by(request, review, chosen))
    return replace(one_test(review), groups=split.groups, group_differences=split.gaps)


def _records(frame: Any) -> list[Mapping[object, object]]:
    """Give a data frame's rows. An index that has a name, or holds text, is one more column."""
    if not names_the_counts(list(map(str, frame.columns))):
        raise InputError(
            "The frame needs the columns TP, FP, FN and TN. Choose the columns in order, as in "
            "frame[[…]].values, if they have other names."
        )
    index = getattr(frame, "index", None)
    if index is not None and (any(index.names) or index.dtype.kind not in "iu"):
        frame = frame.reset_index()
    columns = {name: list(frame[name]) for name in frame.columns}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _as_text(rows: list[dict[str, object]]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, list({key: None for row in rows for key in row}), delimiter="\t")
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {k: written(x) if isinstance(x, float) and x == x else _text(x) for k, x in row.items()}
        )
    return out.getvalue()


def _checked(cells: object, number: int) -> Table:
    given = four_counts(cells, f"Study {number}")
    try:
        names = (name() for name in CELL_NAMES.values())
        table = Table(*map(checks.count, given, names))
        if not any(table):
            raise InputError("It has no patients.")
    except InputError as error:
        raise InputError(f"Study {number}: {error}") from None
    return table


def _text(value: object) -> str:
    """Write a label, or nothing if missing. NaN differs from itself; pandas' NA won't say."""
    try:
        return "" if value is None or value != value else str(value)
    except TypeError:
        return ""
