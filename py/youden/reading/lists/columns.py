"""Which columns of a list hold the counts, and what each row and its study are called."""

import re
from collections import Counter
from typing import NamedTuple

from youden.errors import InputError
from youden.language import t
from youden.reading import cells
from youden.reading.cells import Cell, listed
from youden.reading.files.sheet import Sheet
from youden.reading.lists.quality import judgement
from youden.tables.headings import count_columns

TEST = re.compile(
    "(index )?test( name| type)?|(bio)?marker|modality|teste|exame|prueba|marcador|modalidade?"
)
THRESHOLD = re.compile(r"(cut ?(off|point)|threshold|p[ou]nto de corte|limiar|umbral)\b.*")
_NAME = re.compile("name|nome|nombre")
_STUDY = re.compile(
    "(study|trial|paper|article|estud[i]?o)( ?(name|id|label|year|ano))?|studlab|reference|citation"
    "|((first )?authors?|autor(es)?)( (and )?year| ano)?"
)
_YEAR = re.compile("(publication )?year|year of publication|ano")
_COHORT = re.compile("cohort|coorte|cohorte")


class ListColumns(NamedTuple):
    """What each of a list's columns holds.

    `counts` are a, b, c and d. `details` are the other columns, and `naming` those that may name a
    row, the likeliest first. A `study` is always followed by its `year`. With `studies`, the
    headings say that the rows are studies, so that two may share a name.
    """

    headed: bool
    width: int
    counts: list[int]
    cohort: int | None
    details: dict[str, int]
    naming: list[int]
    study: int | None
    year: int | None = None
    test: int | None = None
    studies: bool = False

    def with_column(self, name: str) -> "ListColumns":
        """Add a further column of labels at the end."""
        details, naming = {**self.details, name: self.width}, [*self.naming, self.width]
        return self._replace(width=self.width + 1, details=details, naming=naming)


def names_the_counts(row: list[Cell]) -> bool:
    if sum(isinstance(cell, str) and not cell.isdigit() and cell != "" for cell in row) < 4:
        return False
    return all(count_columns([cells.words(cell) for cell in row]))


def list_columns(sheet: Sheet) -> ListColumns:
    words = list(map(cells.words, sheet.headings))
    found = count_columns(words)
    if not all(found):
        if sum(map(bool, found)) > 1 or len({word for word in words if word} - {"nr"}) >= 5:
            raise InputError(
                t(
                    "The header must name the four counts TP, FP, FN and TN, or a, b, c and d. "
                    "It has {columns}.",
                    columns=listed(sheet.columns),
                )
            )
        return ListColumns(False, 6, [1, 2, 3, 4], 5, {}, [0], 0)
    if twice := next((places for places in found if len(places) > 1), None):
        names = listed([sheet.columns[n] for n in twice])
        raise InputError(t("The columns {names} all hold the same count.", names=names))
    counts = [places[0] for places in found]
    rows = [sheet.padded(row) for _, row in sheet.head]
    filled = [[text for row in rows if (text := cells.text(row[n]))] for n in range(sheet.width)]
    others = [n for n in range(sheet.width) if n not in counts and (words[n] or filled[n])]
    # "Index test" also heads judgements of bias, which name nothing.
    plain = [n for n in others if not (filled[n] and all(map(judgement, filled[n])))]

    def first(known: re.Pattern[str]) -> int | None:
        return next((n for n in plain if known.fullmatch(words[n])), None)

    name, test, study, year, cohort = map(first, (_NAME, TEST, _STUDY, _YEAR, _COHORT))
    # A column of row numbers, as pandas and R write one, names nothing.
    texts = [n for n in others if n != cohort and not all(map(cells.is_number, filled[n]))]
    likeliest = name, test, study, *texts, year, cohort
    naming = [n for n in dict.fromkeys(likeliest) if n is not None]
    studies = year is not None or study is not None
    # Rows that share an id are one study's, but an id of its own may only number each row.
    shared_ids = (n for n in plain if words[n] == "id" and len(set(filled[n])) < len(filled[n]))
    guesses = name, *shared_ids, *(n for n in texts if n in plain and n != test)
    study = next((n for n in (study, *guesses) if n is not None), None)
    details = {sheet.columns[n]: n for n in others}
    return ListColumns(
        True, sheet.width, counts, cohort, details, naming, study, year, test, studies
    )


def places_under(header: list[Cell], sheet: Sheet, layout: ListColumns) -> list[int | None]:
    """Find each of the list's columns below a further header, whose order may be another."""
    words = list(map(cells.words, header))
    counts = {n: found[0] for n, found in zip(layout.counts, count_columns(words), strict=True)}
    own = list(map(cells.words, sheet.headings))
    places = {n: words.index(word) for n, word in enumerate(own) if word and word in words} | counts
    # A column that is headed differently, as Study for Author, is taken where it was.
    free = set(range(len(header))) - set(places.values())
    return [places.get(n, n if n in free else None) for n in range(layout.width)]


def study_name(layout: ListColumns, row: list[Cell]) -> str:
    """Give the row's study with its year, or nothing where the list does not say."""
    name, year = ("" if n is None else cells.label(row[n]) for n in (layout.study, layout.year))
    return f"{name} {year}" if name and year not in name and not cells.is_missing(year) else name


def row_names(layout: ListColumns, rows: dict[int, list[Cell]]) -> list[str]:
    """Name each row by the first column that may name it, and any that tells rows apart.

    Studies that remain alike get their rows' numbers, since a paper may give several tables.
    """
    names = [""] * len(rows)
    for column in layout.naming:
        parts = [
            study_name(layout, row) if column == layout.study else cells.label(row[column])
            for row in rows.values()
        ]
        longer = [", ".join(filter(None, pair)) for pair in zip(names, parts, strict=True)]
        if not any(names) or len(set(longer)) > len(set(names)):
            names = longer
    if not layout.naming:
        return [t("Row {row}", row=number) for number in rows]
    if not layout.studies:
        return names
    times = Counter(names)
    return [
        t("{name} (row {row})", name=name, row=number) if name and times[name] > 1 else name
        for number, name in zip(rows, names, strict=True)
    ]
