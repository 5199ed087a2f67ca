"""Reads a test with named levels."""

import math
from functools import lru_cache

from youden.bedside.performance import Band, Level, Performance, counted_levels
from youden.errors import InputError
from youden.language import t
from youden.questions.bedside.read_limits import read_ratio
from youden.questions.entry import TypedLevel, TypedTest
from youden.questions.fields import Fields
from youden.reading import numbers
from youden.wording.measures import FIGURE_NAMES

MOST_LEVELS = 30

# Each row that holds anything, by the path of its fields.
Rows = dict[str, TypedLevel]
_counted = lru_cache(maxsize=16)(counted_levels)


def read_levels(fields: Fields, typed: TypedTest, path: str, level: float) -> Performance | None:
    faults, by_counts = len(fields.errors), typed.level_form == "counts"
    rows = {
        f"{path}levels.{n}.": row for n, row in enumerate(typed.levels) if _filled(row, by_counts)
    }
    with fields.noting(path + "levels"):
        if len(rows) > MOST_LEVELS:
            raise InputError(t("A test can have at most {most} levels.", most=MOST_LEVELS))
        bands = _bands(fields, rows, typed)
        levels = _from_counts(fields, rows, level) if by_counts else _from_ratios(fields, rows)
        names = _names(fields, rows, bands)
        if len(fields.errors) == faults:
            # A key outlasts edits to the other rows, so a recorded result never becomes another.
            named = [
                each._replace(key=f"level:{name}", label=row.label.strip(), band=band)
                for each, row, band, name in zip(levels, rows.values(), bands, names, strict=True)
            ]
            return Performance(tuple(named), unit=typed.unit.strip())
    return None


def _filled(row: TypedLevel, by_counts: bool) -> bool:
    figures = row.diseased + row.healthy if by_counts else row.lr + row.lr_low + row.lr_high
    return bool((row.label + row.upto + figures).strip())


def _from_counts(fields: Fields, rows: Rows, level: float) -> list[Level]:
    if len(rows) < 2:
        raise InputError(t("Counts need at least two levels, which together hold every patient."))
    cells = [
        (
            fields.read(at + "diseased", row.diseased, numbers.count, FIGURE_NAMES["n1"]()),
            fields.read(at + "healthy", row.healthy, numbers.count, FIGURE_NAMES["n0"]()),
        )
        for at, row in rows.items()
    ]
    counts = tuple((x, y) for x, y in cells if x is not None and y is not None)
    if len(counts) < len(cells):
        return []
    if not all(map(sum, zip(*counts, strict=True))):
        raise InputError(t("The levels must hold patients both with and without the disease."))
    return _counted(counts, level)


def _from_ratios(fields: Fields, rows: Rows) -> list[Level]:
    if not any((row.lr + row.lr_low + row.lr_high).strip() for row in rows.values()):
        raise InputError(t("Enter a likelihood ratio for at least one level."))
    name = t("The likelihood ratio")
    return [
        Level("", read_ratio(fields, at + "lr", (row.lr, row.lr_low, row.lr_high), name))
        for at, row in rows.items()
    ]


def _bands(fields: Fields, rows: Rows, typed: TypedTest) -> list[Band | None]:
    """Read the bands. Once one level has an end, all but the last need one."""
    if not any(row.upto.strip() for row in rows.values()):
        return [None] * len(rows)
    bands: list[Band | None] = []
    low, last = -math.inf, [*rows][-1]
    for at, row in rows.items():
        high: float | None = math.inf
        if at != last or row.upto.strip():
            high = fields.read(at + "upto", row.upto, numbers.decimal, t("The end of the band"))
        if high is not None and high <= low:
            message = t("Each band must end above the one before it.")
            fields.errors.append(InputError(message, at + "upto"))
        bands.append(Band(low, low if high is None else high, typed.closed))
        low = low if high is None else high
    return bands


def _names(fields: Fields, rows: Rows, bands: list[Band | None]) -> list[str]:
    """Give what tells each level from the others: its label or, without one, its band."""
    names: list[str] = []
    for (at, row), band in zip(rows.items(), bands, strict=True):
        label = row.label.strip().casefold()
        with fields.noting(at + "label"):
            if not label and not band and len(rows) > 1:
                raise InputError(t("Give this level a name."))
            if label and label in names:
                raise InputError(t("Two levels have this name."))
        names.append(label or ":".join(map(str, band or ())))
    return names
