"""A program's lists, arrays and pandas columns, checked and made into a study."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, cast

import numpy as np

from youden import checks
from youden.cohort.curve import SIGNS, Direction, Floats
from youden.cohort.rows import (
    INDETERMINATE,
    MISSING,
    NEGATIVE,
    POSITIVE,
    Cohort,
    Grouping,
    MarkerValues,
    YesNoResults,
)
from youden.errors import InputError

_MAP_LABELS = (
    "`diseased` must be true or false, 1 or 0. Map the labels, which leaves a missing diagnosis "
    "missing: `status.map({'ill': True, 'well': False})`."
)


def named(data: Any, name: str) -> dict[str, Any]:
    """Name the columns of a mapping or a DataFrame, or one column by any name that it has."""
    if not isinstance(data, Mapping) and not hasattr(data, "columns"):
        own = getattr(data, "name", None)
        return {"" if own is None else str(own): data}
    keys = list(getattr(data, "columns", data))
    found = {str(key): data[key] for key in keys}
    if not found or len(found) < len(keys):
        raise InputError(f"`{name}` needs at least one column, and a different name for each.")
    return found


def cohort(
    results: Mapping[str, Any],
    diseased: Any,
    *,
    counts: Any = None,
    by: Any = None,
    held_out: Any = None,
) -> Cohort:
    """Make the cohort that `results` belong to, as yet without them. Rows match by position."""
    others = {"diseased": diseased, "counts": counts, "by": by, "held_out": held_out}
    try:
        check_rows([*results.items(), *((name, x) for name, x in others.items() if x is not None)])
        status = _flags(diseased, "diseased", _MAP_LABELS)
    except InputError:
        _refuse_swapped(results, diseased)
        raise
    weights = apart = groups = None
    if counts is not None:
        weights = _numbers(counts, "counts", "`counts` must hold numbers.")
        if not (np.isfinite(weights) & (weights >= 0) & (weights == np.floor(weights))).all():
            raise InputError("`counts` must be whole numbers of patients, with none missing.")
    if held_out is not None:
        message = "`held_out` must be true or false in every row."
        flags = _flags(held_out, "held_out", message)
        if np.isnan(flags).any():
            raise InputError(message)
        apart = flags == 1
    if by is not None:
        groups = grouping("by", by)
    return Cohort(status, counts=weights, grouping=groups, held_out=apart)


def grouping(name: str, data: Any) -> Grouping:
    codes, found = factor(data, name)
    if len(set(map(str, found))) < len(found):
        raise InputError(f"`{name}` has different labels that read alike, such as 1 and '1'.")
    return Grouping(codes, tuple(map(str, found)), name)


def is_measured(data: Any) -> bool:
    """Tell whether a column holds numbers or grades, rather than categories."""
    if hasattr(kind := getattr(data, "dtype", None), "ordered"):
        return bool(cast(Any, kind).ordered)
    column = _array(data, "")
    if column.dtype != object:
        return column.dtype.kind in "iuf"
    return all(x is None or (isinstance(x, Real) and not isinstance(x, bool)) for x in column)


def labels(given: object) -> list[object]:
    """Make a list of one label, or of several."""
    return list(given) if isinstance(given, list | tuple | set | frozenset) else [given]


def marker(name: str, data: Any, direction: str, flipped: bool = False) -> MarkerValues:
    """Make a marker of a column. An ordered categorical gives grades, numbered from 0."""
    checked = cast(Direction, checks.choice(direction, SIGNS, "The direction"))
    kind = getattr(data, "dtype", None)
    if getattr(kind, "ordered", False):
        categories = np.asarray(cast(Any, kind).categories)
        if categories.dtype.kind not in "iuf" or (categories[1:] < categories[:-1]).any():
            codes = np.asarray(getattr(data, "cat", data).codes)
            grades = np.where(codes < 0, np.nan, codes.astype(np.float64))
            texts = {float(n): str(label) for n, label in enumerate(categories)}
            return MarkerValues(name, grades, checked, flipped, graded=True, labels=texts)
    message = f"`{name or 'values'}` must hold numbers, or grades as an ordered categorical."
    values = _numbers(data, name or "values", message)
    if (infinite := np.isinf(values)).any():
        raise InputError(f"The value at position {infinite.argmax()} is infinite.")
    return MarkerValues(name, values, checked, flipped)


def yes_no(name: str, data: Any, positive: object, negative: object) -> YesNoResults:
    codes, found = factor(data, name or "tests")
    positives, negatives = labels(positive), labels(negative)
    if any(label in negatives for label in positives):
        raise InputError("A label cannot be both positive and negative.")
    others = [label for label in found if label not in positives]
    listed = f"`{name or 'tests'}` holds {', '.join(map(repr, found[:10]))}."
    if negative is None:
        if len(others) == len(found) and any(label != 0 for label in others):
            raise InputError(f"{listed} Say which is `positive`; if none is, which is `negative`.")
        if len(others) > 1:
            raise InputError(f"{listed} Say which is `negative`; the rest are indeterminate.")
        negatives = others
    elif not any(label in negatives for label in found) and others:
        raise InputError(f"{listed} None of them is the `negative` label.")
    elif len(others) == len(found) and any(label not in negatives for label in found):
        raise InputError(f"{listed} None of them is the `positive` label.")
    meanings = [
        POSITIVE if label in positives else NEGATIVE if label in negatives else INDETERMINATE
        for label in found
    ]
    return YesNoResults(name, np.array([*meanings, MISSING], np.int8)[codes])


def _refuse_swapped(results: Mapping[str, Any], diseased: Any) -> None:
    """Refuse a diagnosis that was given first, as scikit-learn takes it."""

    def kinds(data: Any) -> int:
        try:
            return len(factor(data, "")[1])
        except (InputError, TypeError):
            return 0

    first, *others = results.values()
    several = isinstance(diseased, Mapping) or hasattr(diseased, "columns")
    if not others and (several or kinds(diseased) > 2) and 0 < kinds(first) <= 2:
        raise InputError(
            "The first two arguments look swapped: the results come first, and then `diseased`."
        )


def check_rows(given: list[tuple[str, Any]]) -> None:
    """Refuse columns of unequal length, or that pandas would match otherwise than by position."""
    for name, data in given:
        if not hasattr(data, "__len__") or getattr(data, "ndim", 1) != 1:
            raise InputError(f"`{name or 'values'}` must be one column.")
        if len(data) != len(given[0][1]):
            rows = "diagnoses" if name == "diseased" else f"rows of `{name}`"
            raise InputError(f"There are {len(given[0][1]):,} values but {len(data):,} {rows}.")
    indexed = [(name, x.index) for name, x in given if hasattr(getattr(x, "index", 0), "equals")]
    for name, index in indexed[1:]:
        if not index.equals(indexed[0][1]):
            raise InputError(
                f"`{indexed[0][0] or 'values'}` and `{name}` have different indexes, so their rows "
                "may be different patients. Take both from one DataFrame, or pass `.to_numpy()` "
                "of each to match them by position."
            )


def _flags(data: Any, name: str, message: str) -> Floats:
    flags = _numbers(data, name, message)
    if (
        getattr(data, "dtype", None) != np.dtype(bool)
        and not ((flags == 0) | (flags == 1) | np.isnan(flags)).all()
    ):
        raise InputError(message)
    return flags


def _numbers(data: Any, name: str, message: str) -> Floats:
    """Convert to floats, with NaN for what is missing or masked."""
    column = _array(data, name)
    if column.dtype.kind not in "biufO":
        raise InputError(message)
    try:
        numbers: Floats = column.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise InputError(message) from None
    return numbers


def factor(data: Any, name: str) -> tuple[Any, list[Any]]:
    """Give each row's place among the labels, and those in order of first appearance."""
    # NumPy would make text of every item in a list that holds any, NaN included.
    column = _array(np.array(data, object) if isinstance(data, list | tuple) else data, name)
    places: dict[Any, int] = {}
    codes = [
        MISSING if x is None or x != x else places.setdefault(x, len(places))
        for x in column.tolist()
    ]
    return np.array(codes, np.intp), list(places)


def _array(data: Any, name: str) -> Any:
    """Convert to an array, with None or NaN for what pandas or a mask calls missing."""
    try:
        column = np.asarray(data)
    except ValueError:
        column = None
    if column is None or column.ndim != 1:
        raise InputError(f"`{name}` must be one column.")
    if hasattr(data, "filled"):
        missing = np.broadcast_to(data.mask, column.shape)
    elif hasattr(data, "isna") and column.dtype == object:
        missing = np.asarray(data.isna())
    else:
        return column
    return np.where(missing, np.array(None), column.astype(object)) if missing.any() else column
