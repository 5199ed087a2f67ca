"""A column of marker values: its decimal mark, missing cells and detection limits."""

import math
import re
from array import array
from collections.abc import Callable, Iterable
from typing import NamedTuple

from youden.errors import InputError
from youden.reading import cells, numbers
from youden.reading.cells import Cell
from youden.reading.numbers import quoted

_LIMIT = re.compile(r"([<>≤≥])(=?) ?(.+)")
_ANY = re.compile("")
_FOREIGN = {".": re.compile("[,_]"), ",": re.compile("[._]"), "": re.compile("[.,_]")}


class Choices(NamedTuple):
    """The user's answers where a file cannot speak for itself."""

    decimal: str = ""
    tie_limits: bool = False


class Marker(NamedTuple):
    """NaN is a missing value. `labels` has the text, such as "<0.1", of each limit."""

    name: str
    values: "array[float]"
    labels: dict[float, str]


class _Place(NamedTuple):
    row: int
    text: str

    def __str__(self) -> str:
        return f"{quoted(self.text)} in row {self.row:,}"


class MarkerReader:
    """Takes a column in pieces, then settles what needed the whole of it."""

    def __init__(self, name: str, choices: Choices) -> None:
        self.name, self.choices = name, choices
        self.values = array("d")
        self._marks: dict[str, _Place] = {}
        self._undecided: list[tuple[int, int, str]] = []
        self._limits: dict[tuple[str, bool, str], tuple[_Place, list[int]]] = {}
        self._percent: dict[bool, _Place] = {}
        self._whole = False

    def extend(self, rows: Iterable[int], column: Iterable[Cell]) -> None:
        append, isfinite = self.values.append, math.isfinite
        unusual = self._unusual()
        for row, cell in zip(rows, column, strict=True):
            if isinstance(cell, str) and not unusual(cell):
                try:
                    if isfinite(value := float(cell.replace(",", "."))):
                        append(value)
                        continue
                except ValueError:
                    pass
            append(self._read(row, cell))
            if isinstance(cell, str):
                unusual = self._unusual()

    def finish(self, separator: str, hint: str) -> Marker:
        """`hint` is the decimal mark that the file's other columns agree on, if they do."""
        if len(self._percent) > 1:
            raise self._fault(
                f"{self._percent[True]} has a percent sign, but {self._percent[False]} has none."
            )
        if len(self._marks) > 1 and not self.choices.decimal:
            raise self._ask_decimal(
                f"{self._marks['.']} has a decimal point, but {self._marks[',']} a comma."
            )
        for position, row, text in self._undecided:
            self.values[position] = self._settle(_Place(row, text), text, separator, hint)
        labels: dict[float, str] = {}
        for sign in "<>":
            labels |= self._place_limits(sign, separator, hint)
        return Marker(self.name, self.values, labels)

    def _unusual(self) -> Callable[[str], object]:
        """Finds the cells that can teach us something. float() reads the rest much faster."""
        if False not in self._percent:
            return _ANY.search
        mark = self.choices.decimal or next(iter(self._marks), "")
        return (_FOREIGN[mark] if mark or self._whole else _ANY).search

    def _read(self, row: int, cell: Cell) -> float:
        if not isinstance(cell, str):
            self._whole = True
            if False not in self._percent:  # A workbook keeps 12% as 0.12, unlike the text "12%".
                self._percent[False] = _Place(row, cells.text(cell))
            return cell
        if cells.is_missing(cell):
            return math.nan
        text = numbers.plain(cell[:200])
        place, limit = _Place(row, text), _LIMIT.fullmatch(text)
        figure = (limit[3] if limit else text).removesuffix("%").strip()
        readings = numbers.readings(figure)
        if not readings or not all(map(math.isfinite, readings.values())):
            raise self._fault(f"{place} is not a finite number. Mend it, or leave the cell empty.")
        self._percent.setdefault(text.endswith("%"), place)
        if len(readings) == 1:
            self._marks.setdefault(next(iter(readings)), place)
        if limit:
            kind = "<" if limit[1] in "<≤" else ">", bool(limit[2]) or limit[1] in "≤≥", figure
            self._limits.setdefault(kind, (place, []))[1].append(len(self.values))
        elif len(set(readings.values())) > 1:
            self._undecided.append((len(self.values), row, figure))
        else:
            self._whole = self._whole or len(readings) == 2
            return next(iter(readings.values()))
        return math.nan

    def _settle(self, place: _Place, figure: str, separator: str, hint: str) -> float:
        readings = numbers.readings(figure)
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        mark = self.choices.decimal or next(iter(self._marks), hint)
        # Commas between cells imply a decimal point. So does a point in every cell, except among
        # semicolons, which come with the decimal comma.
        if (
            not mark
            and "." in figure
            and (separator == "," or (separator != ";" and not self._whole))
        ):
            mark = "."
        if not mark:
            low, high = sorted(readings.values())
            raise self._ask_decimal(f"{place} could be {low:g} or {high:g}.")
        return readings[mark]

    def _place_limits(self, sign: str, separator: str, hint: str) -> dict[float, str]:
        """Rows past a limit tie with each other, just past it."""
        side = -1 if sign == "<" else 1
        edges: dict[float, _Place] = {}
        positions = []
        for (kind, inclusive, figure), (place, where) in self._limits.items():
            if kind == sign:
                limit = self._settle(place, figure, separator, hint)
                edges.setdefault(
                    limit if inclusive else math.nextafter(limit, side * math.inf), place
                )
                positions += where
        if not edges:
            return {}
        edge = min(edges, key=lambda value: side * value)  # The limit that takes in the others.
        beyond = [n for n, value in enumerate(self.values) if side * value >= side * edge]
        if (beyond or len(edges) > 1) and not self.choices.tie_limits:
            other = next((str(p) for e, p in edges.items() if e != edge), None)
            rival = f"the value {self.values[beyond[0]]:.15g}" if beyond else other
            raise self._fault(
                f"the order of {edges[edge]} and {rival} is unknown. "
                "Mend the rows, or tie all values beyond the limit with it.",
                "tie_limits",
            )
        for position in positions + beyond:
            self.values[position] = edge
        return {edge: edges[edge].text}

    def _fault(self, message: str, field: str | None = None) -> InputError:
        return InputError(f"Column {quoted(self.name)}: {message}", field)

    def _ask_decimal(self, message: str) -> InputError:
        return self._fault(
            f"{message} Say whether the decimal mark is a point or a comma.", "decimal"
        )
