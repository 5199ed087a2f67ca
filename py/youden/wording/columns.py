"""Results as the rows of a spreadsheet, headed in the language in use.

In English the headings and the words in cells are the command line's JSON keys, for scripts.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, cast

from youden.language import ENGLISH, Phrase, later, locale, t
from youden.results import flattened
from youden.tables.table import CELL_NAMES
from youden.wording.measures import MEASURE_LABELS
from youden.wording.spreadsheet import CsvCell

_HEADINGS: dict[str, Phrase] = {
    **CELL_NAMES,
    **dict(zip(("tp", "fp", "fn", "tn"), CELL_NAMES.values(), strict=True)),
    **MEASURE_LABELS,
    "name": later("Name"),
    "verdict": later("Verdict"),
    "difference": later("Difference in J"),
    "indirect": later("indirect"),
}


class Keyword(NamedTuple):
    """A cell's value that is one of a few: as a script knows it, and as a reader does."""

    key: str
    text: str


def as_rows(
    records: Iterable[Mapping[str, object]], more: Mapping[str, Phrase]
) -> list[list[CsvCell]]:
    """Lay records out under a heading for every key. `more` names keys that are not common."""
    rows = [flattened(record) for record in records]
    keys = list({key: None for row in rows for key in row})
    names, english = {**_HEADINGS, **more}, locale().tag == ENGLISH.tag

    def heading(key: str) -> str:
        stem, _, end = key.rpartition("_")
        if key in names:
            return names[key]()
        name = names[stem]()
        low = end == "low"
        return t("{name}, lower limit", name=name) if low else t("{name}, upper limit", name=name)

    def cell(value: object) -> CsvCell:
        if isinstance(value, Keyword):
            return value.key if english else value.text
        if isinstance(value, bool) and not english:
            return t("Yes") if value else t("No")
        return cast(CsvCell, value)

    headings: list[CsvCell] = [key if english else heading(key) for key in keys]
    return [headings, *([cell(row.get(key)) for key in keys] for row in rows)]
