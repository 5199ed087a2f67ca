"""Reading a request's fields, so that every faulty field gets its own message."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from youden import checks
from youden.errors import InputError, InputErrors
from youden.estimate import DEFAULT_LEVEL
from youden.reading import numbers
from youden.tables.table import CELL_NAMES, Table

T = TypeVar("T")
Raw = Mapping[str, Any]
Result = dict[str, Any]
Parser = Callable[[str, str], T]


class Form:
    """Fields as typed. A faulty one reads as None and is noted in `errors`."""

    def __init__(self, raw: Raw) -> None:
        self.raw = raw
        self.errors: list[InputError] = []

    def text(self, field: str) -> str:
        text = self.raw.get(field)
        return "" if text is None else str(text).strip()

    def read(self, field: str, parse: Parser[T], name: str) -> T | None:
        with self.noting(field):
            return parse(self.text(field), name)
        return None

    def optional(self, field: str, parse: Parser[T], name: str) -> T | None:
        return self.read(field, parse, name) if self.text(field) else None

    def level(self, parse: Parser[float] = numbers.probability) -> float:
        with self.noting("level"):
            if self.text("level"):
                return checks.level(parse(self.text("level"), "The confidence level"))
        return DEFAULT_LEVEL

    def table(self, prefix: str = "") -> Table | None:
        """The fields `prefix` + a, b, c and d. An empty group is noted at `prefix` + "table"."""
        cells = [self.read(prefix + key, numbers.count, name) for key, name in CELL_NAMES.items()]
        with self.noting(prefix + "table"):
            if None not in cells:
                return Table.of(*cells)
        return None

    @contextmanager
    def noting(self, field: str) -> Iterator[None]:
        """Note an `InputError` raised inside, at `field` unless it names its own."""
        try:
            yield
        except InputError as error:
            error.field = error.field or field
            self.errors.append(error)

    def check(self) -> None:
        """Raise all that was noted."""
        if self.errors:
            raise InputErrors(self.errors)


def problems(error: InputError) -> list[Result]:
    """An error as the page takes it: one entry a fault."""
    if isinstance(error, InputErrors):
        return [problem for each in error.errors for problem in problems(each)]
    fix = {"label": error.fix_label, "values": dict(error.fix)} if error.fix else None
    return [{"field": error.field, "message": str(error), "fix": fix}]
