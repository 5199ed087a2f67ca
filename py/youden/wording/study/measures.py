"""Cross-tables and measures, alike for a marker at a cut-off and for a yes/no test."""

from collections.abc import Sequence
from typing import NamedTuple

from youden.cohort.estimates import Estimates
from youden.language import later, t
from youden.tables.table import Table
from youden.wording import figures
from youden.wording.figures import Format, given_percent, percent
from youden.wording.measures import MEASURE_WORDS
from youden.wording.table import WordedTable, with_interval

NOT_ABOVE_ZERO = later("not shown to be above 0")
RESULT_NAMES = {
    "positive": later("Positive"),
    "indeterminate": later("Indeterminate"),
    "negative": later("Negative"),
}


class MeasureColumn(NamedTuple):
    """A column of measures, whose `estimates` are None while being worked out.

    Limits need a `level`.
    The J of a column that is `doubtful` may be the work of the search for a cut-off alone.
    """

    heading: str
    estimates: Estimates | None
    level: float | None = None
    doubtful: bool = False


def cited_measure(name: str, estimates: Estimates) -> str:
    return figures.cited(estimates[name], MEASURE_WORDS[name][1])


def measures_table(name: str, columns: Sequence[MeasureColumn], note: str) -> WordedTable:
    def cell(column: MeasureColumn, key: str, form: Format) -> str:
        if column.estimates is None:
            return "…"
        if key == "j" and column.doubtful:
            return NOT_ABOVE_ZERO()
        return (figures.cited if column.level else figures.value)(column.estimates[key], form)

    return WordedTable(
        t("Measures: {name}", name=name),
        [t("Measure"), *(with_interval(x, level) if level else x for x, _, level, _ in columns)],
        [
            [label(), *(cell(column, key, form) for column in columns)]
            for key, (label, form) in MEASURE_WORDS.items()
        ],
        note,
    )


def results_of(table: Table) -> dict[str, tuple[float, float]]:
    return {"positive": (table.a, table.b), "negative": (table.c, table.d)}


def cross_table(caption: str, counts: Sequence[tuple[str, float, float]]) -> WordedTable:
    """Tabulate each result, with its patients who have the disease and who do not."""
    return WordedTable(
        caption,
        [t("Result"), t("Disease"), t("No disease"), t("Total")],
        [[name, *map(figures.count, (sick, well, sick + well))] for name, sick, well in counts],
    )


def predictive_note(given: float | None, *samples: float) -> str:
    """Name the prevalence of PPV and NPV: the `given` one, or else each column's own."""
    if given is not None:
        return t("PPV and NPV are at a prevalence of {p}.", p=given_percent(given))
    own, *others = dict.fromkeys(map(percent, samples))
    if others:
        each = "; ".join(map(percent, samples))
        return t("PPV and NPV are at each column's own prevalence: {each}.", each=each)
    return t("PPV and NPV are at the sample's own prevalence, {p}.", p=own)


def marked_held_out(label: str, held_out: bool) -> str:
    return t("{label} (held out)", label=label) if held_out else label


def own_prevalence(table: Table) -> float:
    return table.n1 / sum(table)
