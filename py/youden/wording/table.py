"""A table that needs only to be laid out."""

from typing import NamedTuple

from youden.language import t
from youden.wording.figures import given_percent


class WordedTable(NamedTuple):
    """A table of finished texts. Each row's first cell is its heading, and `note` goes beneath."""

    caption: str
    columns: list[str]
    rows: list[list[str]]
    note: str = ""


def with_interval(heading: str, level: float) -> str:
    return t("{heading} ({level} CI)", heading=heading, level=given_percent(level))
