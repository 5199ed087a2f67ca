"""Results as plain dictionaries, lists and numbers."""

import dataclasses
import math
from collections.abc import Mapping
from functools import cache
from typing import Any

_PLAIN = str, int


def plain(value: Any, *, strict: bool = False) -> Any:
    """Turn records into dictionaries, other sequences and arrays into lists, and NaN into None.

    For `strict` JSON, infinity becomes "inf".
    """
    if value is None or isinstance(value, _PLAIN):
        return value
    if isinstance(value, float):
        if math.isnan(value):
            return None
        return str(float(value)) if strict and math.isinf(value) else float(value)
    if isinstance(value, list) and _ordinary(value):
        return value
    if hasattr(value, "tolist"):
        return plain(value.tolist(), strict=strict)
    items = value if isinstance(value, Mapping) else attributes(value)
    if items is None:
        return [plain(item, strict=strict) for item in value]
    return {key: plain(item, strict=strict) for key, item in items.items()}


def attributes(record: Any) -> dict[str, Any] | None:
    """Give the public fields of a dataclass, named tuple or struct, one level deep.

    A record that extends the one in its field `_inner` has that one's fields too.
    """
    kind: type = type(record)
    names = field_names(kind)
    if names is None:
        return None
    own = {name: getattr(record, name) for name in names}
    inner = own.pop(kind._inner) if hasattr(kind, "_inner") else None
    return own if inner is None else (attributes(inner) or {}) | own


@cache
def field_names(kind: type) -> tuple[str, ...] | None:
    names = getattr(kind, "__struct_fields__", getattr(kind, "_fields", None))
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind) if field.compare]
    return None if names is None else tuple(names)


def _ordinary(items: list[Any]) -> bool:
    """Tell whether a list needs no work, as a curve's hundreds of points seldom do."""
    kinds = set(map(type, items))
    return kinds <= {str, int} or (kinds <= {float, int} and math.isfinite(sum(items)))
