"""Reads a request's fields, so that every faulty field gets its own message."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, TypeVar

from youden import checks
from youden.bridge.problems import Problem, problems
from youden.bridge.registry import Request
from youden.errors import InputError, InputErrors
from youden.estimate import DEFAULT_LEVEL
from youden.language import t
from youden.reading import numbers
from youden.tables.rates import Rates
from youden.tables.table import CELL_NAMES, Table
from youden.wording import figures

T = TypeVar("T")
Parser = Callable[[str, str], T]
# The page's fields are in percent. On the command line a bare number is a proportion.
Notation = Literal["percent", "proportion"]


class TypedCounts(Request):
    a: str = ""
    b: str = ""
    c: str = ""
    d: str = ""


class Fields:
    """A reader of a request's fields, by path and text. A faulty one is noted, and is None."""

    def __init__(self, notation: Notation = "percent") -> None:
        self.errors: list[InputError] = []
        self._in_percent = notation == "percent"

    def read(self, field: str, text: str, parse: Parser[T], name: str) -> T | None:
        with self.noting(field):
            return parse(text.strip(), name)
        return None

    def optional(self, field: str, text: str, parse: Parser[T], name: str) -> T | None:
        return self.read(field, text, parse, name) if text.strip() else None

    def probability(self, text: str, name: str) -> float:
        """Parse a probability in this form's notation."""
        return (numbers.percent if self._in_percent else numbers.probability)(text, name)

    def uncertain(self, text: str, name: str) -> float:
        """Parse a probability that is neither 0 nor 1."""
        return checks.uncertain(self.probability(text, name), name)

    def level(self, text: str) -> float:
        with self.noting("level"):
            if text.strip():
                return checks.level(self.probability(text, t("The confidence level")))
        return DEFAULT_LEVEL

    def table(self, counts: TypedCounts, path: str = "") -> Table | None:
        """Read the counts under `path`, as "first.". An empty group is noted at its "table"."""
        texts = zip(CELL_NAMES.items(), (counts.a, counts.b, counts.c, counts.d), strict=True)
        cells = [self.read(path + key, text, numbers.count, name()) for (key, name), text in texts]
        with self.noting(path + "table"):
            if None not in cells:
                return Table.of(*cells)
        return None

    def rates(self, sensitivity: str, specificity: str, path: str = "") -> Rates | None:
        """Read both rates. If both are 1% or less it asks, as 0.9 may have meant 90%."""
        keys = path + "sensitivity", path + "specificity"
        se = self.read(keys[0], sensitivity, self.probability, t("Sensitivity"))
        sp = self.read(keys[1], specificity, self.probability, t("Specificity"))
        if se is None or sp is None:
            return None
        if max(se, sp) <= 0.01 and self.doubted(keys, (sensitivity, specificity), (se, sp)):
            return None
        return Rates(se, sp)

    def doubted(self, keys: Sequence[str], texts: Sequence[str], values: Sequence[float]) -> bool:
        """Ask whether two small values were meant as proportions, unless their unit is clear."""
        if not self._in_percent or any(map(numbers.names_its_unit, texts)):
            return False
        meant = [figures.typed(value * 10_000, 10) for value in values]
        self.errors.append(
            InputError(
                t(
                    "These fields are in percent, and both values look like proportions. "
                    "If they are not, write % after either."
                ),
                keys[0],
                fix=dict(zip(keys, meant, strict=True)),
                fix_label=t("Use {first}% and {second}%", first=meant[0], second=meant[1]),
            )
        )
        return True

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

    def problems(self) -> list[Problem]:
        """List all that was noted, for a reply that answers what it can."""
        return problems(InputErrors(self.errors))
