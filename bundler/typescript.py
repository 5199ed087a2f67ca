"""TypeScript's types for every question, from Python's: `python -m bundler.typescript`."""

import json
import sys
import types
import typing
from collections import abc
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from bundler.tools import ROOT

sys.path.insert(0, str(ROOT / "py"))

from youden.bridge.problems import Problem
from youden.bridge.registry import every_question
from youden.plain import field_names

TARGET = ROOT / "web" / "generated" / "questions.ts"
_SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", types.NoneType: "null"}


class _Writer:
    """A writer of TypeScript's types for the JSON that `youden.plain` makes."""

    def __init__(self) -> None:
        self.records: dict[str, type] = {}
        self.declarations: list[str] = []

    def type(self, hint: Any) -> str:
        origin, inner = get_origin(hint), get_args(hint)
        if hint in _SIMPLE:
            return _SIMPLE[hint]
        if origin is Literal:
            return " | ".join(map(json.dumps, inner))
        if origin in (types.UnionType, typing.Union):
            return " | ".join(dict.fromkeys(map(self.type, inner)))
        if origin in (dict, abc.Mapping):
            return f"Record<{self.type(inner[0])}, {self.type(inner[1])}>"
        if origin is tuple and inner[-1] is not ...:
            return f"[{', '.join(map(self.type, inner))}]"
        if origin in (list, tuple, abc.Sequence):
            return f"Array<{self.type(inner[0])}>"
        return self._record(hint)

    def _record(self, record: Any) -> str:
        names = field_names(record)
        if names is None:
            raise TypeError(f"{record} has no JSON form, so it cannot be in a request or a reply.")
        name: str = record.__name__
        if name in self.records:
            if self.records[name] is not record:
                raise TypeError(f"One name means two things: {self.records[name]} and {record}.")
            return name
        self.records[name], hints = record, get_type_hints(record)
        # A request, which is what refuses unknown keys, may leave out those with defaults.
        asked = (
            issubclass(record, msgspec.Struct) and record.__struct_config__.forbid_unknown_fields
        )
        defaults = len(record.__struct_defaults__) if asked else 0
        lines = [
            f"  {field}{'?' * (n >= len(names) - defaults)}: {self.type(hints[field])};\n"
            for n, field in enumerate(names)
        ]
        self.declarations.append(f"export interface {name} {{\n{''.join(lines)}}}")
        return name


def source() -> str:
    writer, lines = _Writer(), []
    writer.type(Problem)
    for name, question in every_question().items():
        hints = get_type_hints(question.function)
        if next(iter(hints.values())) is not question.request:
            raise TypeError(f"The examples of {name} are not of its request's type.")
        reply = hints["return"]
        if get_origin(reply) is abc.Generator:
            reply = get_args(reply)[2]
        request, reply = writer.type(question.request), writer.type(reply)
        lines.append(f'  "{name}": {{ request: {request}; reply: {reply} }};\n')
    index = f"export interface Questions {{\n{''.join(lines)}}}"
    head = "// Written by bundler/typescript.py from the types in youden.questions."
    return "\n\n".join([head, *writer.declarations, index]) + "\n"


if __name__ == "__main__":
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text(source(), "utf-8")
