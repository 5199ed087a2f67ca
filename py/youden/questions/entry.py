"""A test's numbers as text: what a form holds, and what is saved or linked."""

import contextlib
import math
from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar

from msgspec.structs import replace

from youden.bedside.performance import Closed
from youden.bridge.registry import Request
from youden.errors import InputError
from youden.estimate import Estimate
from youden.questions.fields import Parser, TypedCounts
from youden.reading import numbers
from youden.tables.table import Table
from youden.wording import figures

Record = TypeVar("Record", bound=Request)


class TypedLevel(Request):
    """One result, with its counts or its ratio. `upto` ends its band of measured values."""

    label: str = ""
    upto: str = ""
    diseased: str = ""
    healthy: str = ""
    lr: str = ""
    lr_low: str = ""
    lr_high: str = ""


class TypedTest(TypedCounts):
    """A test's numbers as typed. Only the fields of `mode` are read.

    `based_on` is the id of the built-in test that this began as a copy of; it keeps its role.
    """

    mode: Literal["counts", "rates", "ratios", "levels", "rebuild"] = "counts"
    based_on: str = ""
    # rates
    sensitivity: str = ""
    sensitivity_low: str = ""
    sensitivity_high: str = ""
    specificity: str = ""
    specificity_low: str = ""
    specificity_high: str = ""
    n1: str = ""
    n0: str = ""
    # rebuild, which also reads sensitivity, specificity, n1 and n0
    ppv: str = ""
    npv: str = ""
    prevalence: str = ""
    total: str = ""
    positives: str = ""
    negatives: str = ""
    # ratios
    lr_positive: str = ""
    lr_positive_low: str = ""
    lr_positive_high: str = ""
    lr_negative: str = ""
    lr_negative_low: str = ""
    lr_negative_high: str = ""
    # levels, from the lowest measured value up
    levels: tuple[TypedLevel, ...] = ()
    level_form: Literal["counts", "ratios"] = "ratios"
    closed: Closed = "upper"
    unit: str = ""


_PARSERS: dict[str, Parser[float]] = {
    **dict.fromkeys(["a", "b", "c", "d", "n1", "n0", "diseased", "healthy"], numbers.count),
    **dict.fromkeys(["total", "positives", "negatives"], numbers.count),
    **dict.fromkeys(figures.with_limits("lr", "lr_positive", "lr_negative"), numbers.ratio),
    **dict.fromkeys(
        [*figures.with_limits("sensitivity", "specificity"), "ppv", "npv", "prevalence"],
        lambda text, name: 100 * numbers.percent(text, name),
    ),
    "upto": numbers.decimal,
}


def written(x: float | None, digits: int = 15) -> str:
    """Write a number for a field, which reads the same whichever the decimal mark.

    >>> written(1.234), written(0.125), written(1234)
    ('1.2340', '0.125', '1234')
    """
    if x is None:
        return ""
    return "∞" if math.isinf(x) else numbers.unmistakable(figures.typed(x, digits))


def of_table(table: Table) -> TypedTest:
    """Write a table as counts or, where they are not whole, as rates with the groups' sizes."""
    if all(float(cell).is_integer() for cell in table):
        a, b, c, d = map(written, table)
        return TypedTest(a, b, c, d)
    rates = of_rates(Estimate(table.sensitivity), Estimate(table.specificity))
    return replace(rates, n1=written(round(table.n1)), n0=written(round(table.n0)))


def of_rates(sensitivity: Estimate, specificity: Estimate) -> TypedTest:
    se, sp = (_texts(rate, 100) for rate in (sensitivity, specificity))
    names = figures.with_limits("sensitivity", "specificity")
    return replace(TypedTest(mode="rates"), **dict(zip(names, se + sp, strict=True)))


def of_ratios(positive: Estimate | None, negative: Estimate | None) -> TypedTest:
    names, texts = figures.with_limits("lr_positive", "lr_negative"), _texts(positive)
    return replace(
        TypedTest(mode="ratios"), **dict(zip(names, texts + _texts(negative), strict=True))
    )


def of_levels(
    levels: Iterable[tuple[str, float, float] | tuple[str, Estimate | None]],
    cuts: Sequence[float] = (),
    closed: Closed = "upper",
    unit: str = "",
) -> TypedTest:
    """Write levels, each (label, diseased, healthy) or (label, ratio). `cuts` lie between them."""
    rows = []
    for n, level in enumerate(levels):
        upto = written(cuts[n]) if n < len(cuts) else ""
        if len(level) == 3:
            rows.append(TypedLevel(level[0], upto, written(level[1]), written(level[2])))
        else:
            rows.append(TypedLevel(level[0], upto, "", "", *_texts(level[1])))
    return TypedTest(
        mode="levels",
        levels=tuple(rows),
        level_form="counts" if any(row.diseased for row in rows) else "ratios",
        closed=closed,
        unit=unit,
    )


def portable(test: TypedTest) -> TypedTest:
    """Rewrite each of the test's numbers that could read otherwise in another language."""
    return replace(_unambiguous(test), levels=tuple(map(_unambiguous, test.levels)))


def _unambiguous(record: Record) -> Record:
    changes = {}
    for field in _PARSERS.keys() & record.__struct_fields__:
        text = getattr(record, field)
        if numbers.unmistakable(numbers.plain(text)) != numbers.plain(text):
            with contextlib.suppress(InputError):
                changes[field] = written(_PARSERS[field](text, field))
    return replace(record, **changes)


def _texts(estimate: Estimate | None, scale: int = 1) -> list[str]:
    """Write six digits, or as many more as keep a rate from being rounded to 100%."""
    three = (estimate.value, estimate.low, estimate.high) if estimate else (None,) * 3
    return ["" if x is None else written(scale * x, 15 if 0.9999 < x < 1 else 6) for x in three]
