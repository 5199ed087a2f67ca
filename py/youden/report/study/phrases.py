"""Estimates and headings as a journal sets them."""

from collections.abc import Iterable

from youden.cohort.estimates import Estimates
from youden.estimate import Estimate
from youden.language import t
from youden.wording import figures
from youden.wording.figures import Format, percent
from youden.wording.measures import MEASURE_WORDS
from youden.wording.sentences import sentences
from youden.wording.table import with_interval

NOTHING, _UNPROVEN = "–", "†"


def in_cell(estimate: Estimate | None, form: Format, limits: bool = True) -> str:
    """Write an estimate for a table, whose heading carries any percent sign."""
    if estimate is None or estimate.value is None:
        return NOTHING
    return (figures.cited if limits else figures.value)(estimate, form).replace("%", "")


def measure_heading(key: str, level: float) -> str:
    label, form = MEASURE_WORDS[key]
    return with_interval(f"{label()}, %" if form is percent else label(), level)


def measure_cells(
    estimates: Estimates | None, keys: Iterable[str], limits: bool = True
) -> list[str]:
    return [in_cell((estimates or {}).get(key), MEASURE_WORDS[key][1], limits) for key in keys]


def marked(name: str, beats_chance: bool) -> str:
    """Put the sign that `unproven_note` explains after a test that does not beat chance."""
    return name if beats_chance else f"{name} {_UNPROVEN}"


def unproven_note(beats_chance: Iterable[bool]) -> str:
    if all(beats_chance):
        return ""
    return sentences(_UNPROVEN, t("Not shown to beat chance: these figures could be noise."))


def with_size(name: str, patients: float) -> str:
    size = t("n = {n}", n=round(patients))
    return f"{name} ({size})"


def p_cells(p: float | None, adjusted: float | None) -> list[str]:
    return [NOTHING] * 2 if p is None else [figures.p_figure(p), figures.p_figure(adjusted)]


def with_ps(columns: list[str], rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """Head the `p_cells` that end these rows, and drop the adjusted ones if they all repeat p."""
    if any(row[-1] != row[-2] for row in rows if len(row) > 1):
        return [*columns, "p", t("Adjusted p")], rows
    return [*columns, "p"], [row[: len(columns) + 1] for row in rows]
