"""The model of a document: headings, prose, numbered tables and figures, and references."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from youden.language import locale, t
from youden.report.drawing import Drawing, Picture
from youden.report.markup import printable
from youden.report.tables import fitted
from youden.wording.sentences import sentences


class Heading(NamedTuple):
    text: str
    level: int
    kind: Literal["heading"] = "heading"


class Prose(NamedTuple):
    text: str
    small: bool = False
    kind: Literal["prose"] = "prose"


class NumberedTable(NamedTuple):
    """A row's first cell is its heading, and a row of one cell is a subheading across the table.

    A cell may have line breaks. `widths` are the columns' shares of the page.
    """

    label: str
    caption: str
    note: str
    columns: list[str]
    rows: list[list[str]]
    widths: list[float]
    kind: Literal["table"] = "table"


class NumberedFigure(NamedTuple):
    """A figure that would not fit on a page has several pictures."""

    label: str
    caption: str
    pictures: list[Picture]
    note: str
    kind: Literal["figure"] = "figure"


class References(NamedTuple):
    entries: list[str]
    kind: Literal["references"] = "references"


Block = Heading | Prose | NumberedTable | NumberedFigure | References


class Document(NamedTuple):
    title: str
    language: str
    blocks: list[Block]


class Draft:
    """A document in the making, which numbers its tables, figures and references.

    `table` and `figure` return a label, such as "Table 2", for the prose to mention. The table or
    figure is set after the next paragraph or, if a heading comes first, before that.
    """

    def __init__(self, title: str) -> None:
        self._title = title
        self._blocks: list[Block] = []
        self._waiting: list[Block] = []
        self._appendices: list[Block] = []
        self._cited: dict[str, int] = {}
        self._tables = self._figures = 0

    def heading(self, text: str, level: int = 1) -> None:
        """Start a section, or at level 2 a part of one."""
        self._set_waiting()
        self._blocks.append(Heading(printable(text), level))

    def paragraph(self, *said: str) -> None:
        """Add those sentences that are not empty, if there are any."""
        if text := printable(sentences(*said)):
            self._blocks.append(Prose(text))
            self._set_waiting()

    def table(
        self, caption: str, columns: Sequence[str], rows: Sequence[Sequence[str]], note: str = ""
    ) -> str:
        self._tables += 1
        label = t("Table {n}", n=self._tables)
        head, *body = ([printable(cell) for cell in row] for row in [columns, *rows])
        parts = fitted(head, body)
        for n, part in enumerate(parts, 1):
            title, last = _ended(caption if n == 1 else t("Continued")), n == len(parts)
            self._waiting.append(NumberedTable(label, title, printable(note) * last, *part))
        return label

    def figure(self, caption: str, drawn: Drawing | Sequence[Drawing], note: str = "") -> str:
        self._figures += 1
        label = t("Figure {n}", n=self._figures)
        pictures = [x.picture() for x in ([drawn] if isinstance(drawn, Drawing) else drawn)]
        self._waiting.append(NumberedFigure(label, _ended(caption), pictures, printable(note)))
        return label

    def cite(self, *references: str) -> str:
        """Return a mark such as "[1,3]". References are numbered as they are first cited."""
        numbers = (self._cited.setdefault(x, len(self._cited) + 1) for x in references)
        return f"[{','.join(map(str, sorted(numbers)))}]"

    def appendix(self, heading: str, *said: str) -> None:
        """Add small print after the references, if there is any."""
        if text := printable(sentences(*said)):
            self._appendices += [Heading(printable(heading), 1), Prose(text, small=True)]

    def document(self) -> Document:
        """Finish the document, with its references and appendices."""
        self._set_waiting()
        cited: list[Block] = [Heading(t("References"), 1), References(list(self._cited))]
        blocks = self._blocks + (cited if self._cited else []) + self._appendices
        return Document(printable(self._title), locale().tag, blocks)

    def _set_waiting(self) -> None:
        self._blocks += self._waiting
        self._waiting = []


def _ended(caption: str) -> str:
    return printable(caption).removesuffix(".") + "."
