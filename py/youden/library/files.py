"""Reads the files in `conditions/`, each when it is first needed.

docs/library.md says how their figures were read. No clinician has reviewed them.
"""

import json
import pkgutil
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from youden.errors import InputError
from youden.language import later, t
from youden.library.schema import PROSE, ConditionRecord

PROVENANCE = later(
    "An AI model extracted the library's figures, and no clinician has reviewed them."
)
_ID = re.compile(r"[a-z0-9-]{1,80}")


@cache
def condition_ids() -> list[str]:
    from importlib.resources import files

    names = (file.name for file in (files("youden.library") / "conditions").iterdir())
    return sorted(name.removesuffix(".json") for name in names if name.endswith(".json"))


def file_bytes(condition: str) -> bytes:
    with suppress(OSError):
        if _ID.fullmatch(condition):
            return pkgutil.get_data("youden.library", f"conditions/{condition}.json") or b""
    raise InputError(t("The library has no condition with the id “{id}”.", id=condition[:60]))


@cache
def record(condition: str) -> ConditionRecord:
    found: ConditionRecord = json.loads(file_bytes(condition), parse_float=str, parse_int=str)
    return found


def records_naming(id: str) -> Iterator[ConditionRecord]:
    """Yield the files that have this text, so that a test is found without parsing them all."""
    if _ID.fullmatch(id):
        wanted = f'"{id}"'.encode()
        yield from (record(each) for each in condition_ids() if wanted in file_bytes(each))


def prose(part: object, field: str = "") -> Iterator[str]:
    """Yield every text of a record that is translated."""
    if isinstance(part, dict):
        for name, inner in part.items():
            yield from () if name == "source" else prose(inner, name)
    elif isinstance(part, list):
        for inner in part:
            yield from prose(inner, field)
    elif isinstance(part, str) and field in PROSE:
        yield part
