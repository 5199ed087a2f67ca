"""Results as strict JSON: infinity is "inf", and what is undefined is null."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any


def jsonable(value: Any) -> Any:
    """Dataclasses and named tuples become objects; other sequences and arrays become lists."""
    if isinstance(value, float):
        if math.isfinite(value):
            return value
        return None if math.isnan(value) else "inf" if value > 0 else "-inf"
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {key: jsonable(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):
        return jsonable(value._asdict())
    if dataclasses.is_dataclass(value):
        return jsonable(attributes(value))
    if hasattr(value, "tolist"):
        return value.tolist() if value.dtype.kind in "iub" else jsonable(value.tolist())
    return [jsonable(item) for item in value]


def attributes(result: Any) -> dict[str, Any]:
    """A result object's public fields, one level deep."""
    names = (field.name for field in dataclasses.fields(result))
    return {name: getattr(result, name) for name in names if not name.startswith("_")}
