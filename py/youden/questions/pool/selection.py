"""Which rows of a review's list are analysed: those ticked, and each study only once."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Request
from youden.errors import InputError, InputErrors
from youden.language import t
from youden.pooling.analysis import LEAST_STUDIES
from youden.questions.fields import Notation
from youden.questions.lists import ListRequest, WholeList, whole_list
from youden.reading import cells
from youden.reading.lists.checks import labels_in, repeated, telling_apart
from youden.reading.lists.listing import ListedTest, Listing
from youden.reading.numbers import quoted
from youden.steps import Steps, portion
from youden.wording.review.estimates import shown_label

_MOST_LABELS, _MOST_TO_PAIR = 10, 5


class StudyKey(Request):
    """A study as it was when it was unticked. `copies` is how many rows then had its counts."""

    name: str
    counts: tuple[int, int, int, int]
    copies: int = 1


class RowChoice(Request):
    """The rows to keep: those with these labels in a column, or with no labels all of them.

    With `compare`, the two labels are two tests. Otherwise a study's rows that the column tells
    apart are different patients.
    """

    column: str
    labels: tuple[str, ...] = ()
    compare: bool = False


class PoolRequest(Request):
    """A review's list and choices. `by` is the column to split by."""

    listed: ListRequest
    left_out: tuple[StudyKey, ...] = ()
    rows: tuple[RowChoice, ...] = ()
    by: str = ""
    prevalences: tuple[str, ...] = ()
    level: str = ""
    seed: str = ""
    notation: Notation = "percent"


class RowOption(NamedTuple):
    label: str
    choice: RowChoice
    chosen: bool


class RowQuestion(NamedTuple):
    """Which of a study's several rows to use. It is open until an option is chosen."""

    column: str
    text: str
    options: list[RowOption]


class RowsUndecided(InputError):
    """A study would count twice, unless this question is answered."""

    def __init__(self, question: RowQuestion) -> None:
        super().__init__(question.text, "rows")
        self.question = question


class Selection(NamedTuple):
    """The rows that the `choices` keep, which are `offered`. The ticked ones are `used`.

    `open` is the last of the `questions`, while it has no answer.
    """

    whole: WholeList
    unticked: set[int]
    offered: list[ListedTest]
    used: list[ListedTest]
    choices: list[RowChoice]
    questions: list[RowQuestion]
    open: RowQuestion | None

    @property
    def compared(self) -> RowChoice | None:
        return next((choice for choice in self.choices if choice.compare), None)

    @property
    def left_out(self) -> list[str]:
        return [test.name for test in self.offered if test.row in self.unticked]


def selection(request: PoolRequest, open_files: OpenFiles) -> Steps[Selection]:
    """Select the rows so far. A choice whose column or labels the list has lost is dropped."""
    whole = yield from portion(whole_list(open_files, request.listed, empty_groups=True), 0, 0)
    out = unticked(whole.tests, request.left_out)
    offered, choices, questions = whole.tests, list[RowChoice](), []

    def ticked() -> list[ListedTest]:
        return [test for test in offered if test.row not in out]

    for choice in request.rows:
        labels = list(map(cells.key, labels_in(offered, choice.column)))
        wanted = set(map(cells.key, choice.labels))
        if choice.column in whole.listing.columns and wanted <= set(labels):
            questions.append(_question(ticked(), choices, choice.column, choice))
            choices.append(choice)
            offered = [
                x for x, its in zip(offered, labels, strict=True) if its in (wanted or [its])
            ]
    column = telling_apart(ticked(), [choice.column for choice in choices])
    undecided = None if column is None else _question(ticked(), choices, column, None)
    questions += [undecided] if undecided else []
    offered = by_study(offered)
    return Selection(whole, out, offered, ticked(), choices, questions, undecided)


def complete_selection(request: PoolRequest, open_files: OpenFiles) -> Steps[Selection]:
    """Give the selection, once no row has a fault and no question is open."""
    found = yield from selection(request, open_files)
    if faults := found.whole.faults:  # Unlike a ranking, a pool without these rows is another pool.
        raise InputErrors([InputError(faults[row], "rows") for row in sorted(faults)])
    if found.open:
        raise RowsUndecided(found.open)
    return found


def only(rows: Sequence[ListedTest], column: str, labels: Sequence[str]) -> RowChoice:
    """Give the choice of these labels, each of which some row must have."""
    known = {cells.key(label): label for label in labels_in(rows, column) if label}
    if unknown := [label for label in labels if cells.key(label) not in known]:
        others = cells.listed(list(known.values()))
        raise InputError(f"No row has {quoted(unknown[0])} in {quoted(column)}. It has {others}.")
    return RowChoice(column, tuple(dict.fromkeys(known[cells.key(label)] for label in labels)))


def two_labels(listing: Listing, rows: Sequence[ListedTest], name: str) -> RowChoice:
    """Give the choice to compare the two tests of a column, in the order of the rows."""
    column = listing.column(name)
    labels = list(dict.fromkeys(labels_in(rows, column)))
    if len(labels) != 2 or "" in labels:
        found = cells.listed(labels)
        raise InputError(
            f"To compare, each row needs one of two labels. {quoted(column)} has {found}."
        )
    return RowChoice(column, tuple(labels), compare=True)


def by_study(tests: Sequence[ListedTest]) -> list[ListedTest]:
    """Call each row by the study in its name, and by the rest only if that is needed."""
    taken = Counter(name for test in tests for name in {test.study, test.name})

    def name(test: ListedTest) -> str:
        if not test.study or test.study not in test.name:
            return test.name
        rest = test.name.replace(test.study, "", 1).replace(", , ", ", ").strip(" ,")
        if taken[test.study] == 1 or not rest:
            return test.study
        return f"{test.study} {rest}" if rest.startswith("(") else f"{test.study} ({rest})"

    return [test._replace(name=name(test)) for test in tests]


def unticked(tests: Sequence[ListedTest], keys: Sequence[StudyKey]) -> set[int]:
    """Give the numbers of the unticked rows.

    A row is still known once its name or a count is edited, but a row that was deleted does not
    pass its key on to its duplicate, nor to another study of its name.
    """
    alike: dict[tuple[int, ...], list[ListedTest]] = {}
    for test in tests:
        alike.setdefault(test.counts, []).append(test)
    named, found = {test.name: test for test in tests}, set()
    exact = [key for key in keys if key.name in named and named[key.name].counts == key.counts]
    for key in (*exact, *(key for key in keys if key not in exact)):
        same, namesake = alike.get(key.counts, []), named.get(key.name)
        edited = namesake and sum(map(int.__eq__, namesake.counts, key.counts)) > 1
        renamed = [x for x in same if x.row not in found] if len(same) >= key.copies else []
        if row := (renamed[-1] if renamed and key not in exact else namesake if edited else None):
            found.add(row.row)
    return found


def _question(
    rows: list[ListedTest], earlier: list[RowChoice], column: str, chosen: RowChoice | None
) -> RowQuestion:
    sizes = Counter(labels_in(rows, column))
    rare = [label for label, size in sizes.items() if size < LEAST_STUDIES or not label]
    labels = [label for label in sizes if label not in rare][:_MOST_LABELS]
    may_compare = len(labels) <= _MOST_TO_PAIR and not any(each.compare for each in earlier)
    choices = [
        *(RowChoice(column, pair, True) for pair in combinations(labels, 2) if may_compare),
        *(RowChoice(column, (label,)) for label in labels),
        RowChoice(column),
    ]
    choices += [chosen] if chosen and chosen not in choices else []
    text = t("Which rows do you mean, by the column {column}?", column=quoted(column))
    if not chosen and (twins := repeated(rows, [each.column for each in earlier])):
        cause = t(
            "Some studies, such as {study}, have several rows, and a study counts once in a pool.",
            study=twins[0].study,
        )
        text = f"{cause} {text}"
    if not labels:
        text += " " + t("If they are the same patients, leave out all but one.")
    elif rare:  # A misspelt label would otherwise drop its row unseen.
        text += " " + t("Too few rows to choose: {names}.", names=cells.listed(rare, 5))
    return RowQuestion(column, text, [RowOption(_label(x), x, x == chosen) for x in choices])


def _label(choice: RowChoice) -> str:
    names = [shown_label(choice.column, label) for label in choice.labels]
    if choice.compare:
        return t("Compare {first} with {second}", first=names[0], second=names[1])
    if names:
        return t("Only {names}", names="; ".join(names))
    return t("All: they are different patients")
