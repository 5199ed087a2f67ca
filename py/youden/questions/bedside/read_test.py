"""Reads a test's numbers, in whichever way they were entered."""

from functools import lru_cache

from youden.bedside.performance import Performance
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL
from youden.language import t
from youden.questions.bedside.read_limits import read_limits, read_ratio
from youden.questions.entry import TypedTest
from youden.questions.fields import Fields
from youden.reading import numbers
from youden.tables.evaluation import Evaluation, evaluate_table
from youden.tables.rates import Rates
from youden.tables.table import Table
from youden.wording.measures import FIGURE_NAMES, RATIO_NAMES


@lru_cache(maxsize=32)
def evaluated(
    table: Table,
    level: float,
    method: str = "score",
    proportions: str = "wilson",
    weight: float | None = None,
) -> Evaluation:
    """Evaluate a table once, as the test stays the same while the prior is typed or dragged."""
    return evaluate_table(table, level=level, method=method, proportions=proportions, weight=weight)


def read_test(
    fields: Fields, typed: TypedTest, path: str = "", level: float = DEFAULT_LEVEL
) -> Performance | None:
    """Read the fields under `path`, such as "test.". A fault is noted, and gives None."""
    faults = len(fields.errors)
    test: Performance | Table | None
    if typed.mode == "counts":
        test = fields.table(typed, path)
    elif typed.mode == "rates":
        test = _read_rates(fields, typed, path)
    elif typed.mode == "ratios":
        test = _read_ratios(fields, typed, path)
    elif typed.mode == "levels":
        from youden.questions.bedside.read_levels import read_levels

        test = read_levels(fields, typed, path, level)
    else:
        from youden.questions.bedside.read_rebuilt import read_rebuilt

        test = read_rebuilt(fields, typed, path)
    if len(fields.errors) > faults:
        return None
    return Performance.of_study(evaluated(test, level)) if isinstance(test, Table) else test


def _read_rates(fields: Fields, typed: TypedTest, path: str) -> Performance | Table | None:
    """Read two rates. Printed limits outrank group sizes, as they allow for differing studies."""
    rates = fields.rates(typed.sensitivity, typed.specificity, path)
    se, sp = (
        read_limits(
            fields,
            path + key,
            getattr(rates, key, None),
            (getattr(typed, f"{key}_low"), getattr(typed, f"{key}_high")),
            FIGURE_NAMES[key](),
            fields.probability,
            1.0,
        )
        for key in Rates._fields
    )
    n1, n0 = (
        fields.optional(path + key, getattr(typed, key), _group_size, FIGURE_NAMES[key]())
        for key in ("n1", "n0")
    )
    if rates is None or se is None or sp is None:
        return None
    if n1 and n0 and None in (se.low, sp.low):
        # A rate such as 1e-300 would overflow the search for its limits.
        return Table.from_rates(round(rates[0], 15), round(rates[1], 15), n1, n0)
    return Performance.of_printed((se, sp))


def _group_size(text: str, name: str) -> int:
    size = numbers.count(text, name)
    if size == 0:
        raise InputError(t("{name} must be at least 1.", name=name))
    return size


def _read_ratios(fields: Fields, typed: TypedTest, path: str) -> Performance | None:
    faults = len(fields.errors)
    texts = {
        "positive": (typed.lr_positive, typed.lr_positive_low, typed.lr_positive_high),
        "negative": (typed.lr_negative, typed.lr_negative_low, typed.lr_negative_high),
    }
    positive, negative = (
        read_ratio(fields, f"{path}lr_{key}", texts[key], RATIO_NAMES[key]()) for key in texts
    )
    if len(fields.errors) > faults:
        return None
    values = [ratio.value or 0 for ratio in (positive, negative) if ratio]
    with fields.noting(path + "lr_positive"):
        if not values:
            raise InputError(t("Enter LR+, LR− or both."))
        if len(values) == 2 and min(values) > 1:
            raise InputError(
                t(
                    "LR+ and LR− cannot both be above 1: "
                    "if one result raises the odds, the other lowers them."
                ),
                path + "lr_negative",
            )
        if len(values) == 2 and max(values) < 1:
            raise InputError(
                t(
                    "LR+ and LR− cannot both be below 1: "
                    "if one result raises the odds, the other lowers them."
                )
            )
    return Performance.of_ratios(positive, negative)
