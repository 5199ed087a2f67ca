"""Reads a figure together with its published limits."""

import math

from youden.bedside.printed import with_limits
from youden.errors import InputError
from youden.estimate import Estimate
from youden.language import t
from youden.questions.fields import Fields, Parser
from youden.reading import numbers


def read_ratio(
    fields: Fields, field: str, texts: tuple[str, str, str], name: str
) -> Estimate | None:
    """Read a likelihood ratio and its limits, any of which may be blank."""
    if not "".join(texts).strip():
        return None
    value = fields.read(field, texts[0], numbers.ratio, name)
    return read_limits(fields, field, value, texts[1:], name, numbers.ratio, math.inf)


def read_limits(
    fields: Fields,
    field: str,
    value: float | None,
    limits: tuple[str, str],
    name: str,
    parse: Parser[float],
    most: float,
) -> Estimate | None:
    """Give `value` the limits that were typed beside it, if any were."""
    if not "".join(limits).strip():
        return None if value is None else Estimate(value)
    low = fields.read(f"{field}_low", limits[0], parse, t("The lower limit of {name}", name=name))
    high = fields.read(f"{field}_high", limits[1], parse, t("The upper limit of {name}", name=name))
    if value is None or low is None or high is None:
        return None
    with fields.noting(f"{field}_low"):
        if low > value or math.isinf(low):
            raise InputError(
                t("The lower limit of {name} must be finite and not above {name}.", name=name)
            )
        if high < value or high == 0:
            raise InputError(
                t("The upper limit of {name} must be above 0 and not below {name}.", name=name),
                f"{field}_high",
            )
        return with_limits(value, (low, limits[0]), (high, limits[1]), most)
    return None
