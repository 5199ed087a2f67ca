"""The list of 2×2 tables that ranking and pooling share: a table's rows, then saved tests."""

from typing import NamedTuple

from youden.bridge.open_files import OpenFiles, Source
from youden.bridge.registry import Request
from youden.language import t
from youden.questions.fields import Fields, TypedCounts
from youden.questions.source import listing_of
from youden.reading.choices import ReadingChoices
from youden.reading.lists.listing import ListedTest, Listing
from youden.steps import Steps


class SavedCounts(Request):
    name: str
    counts: TypedCounts


class ListRequest(Request):
    source: Source
    choices: ReadingChoices = ReadingChoices()
    saved: tuple[SavedCounts, ...] = ()


class WholeList(NamedTuple):
    """A `listing`'s rows and then saved tests, with unique names. `faults` is by row."""

    tests: list[ListedTest]
    faults: dict[int, str]
    listing: Listing


def whole_list(
    open_files: OpenFiles, request: ListRequest, *, empty_groups: bool = False
) -> Steps[WholeList]:
    listing = yield from listing_of(open_files, request.source, request.choices, empty_groups)
    tests, faults = list(listing.tests), dict(listing.faults)
    last, names = max([0, *(test.row for test in tests), *faults]), {test.name for test in tests}
    for row, saved in enumerate(request.saved, last + 1):
        fields = Fields()
        table = fields.table(saved.counts)
        if table and saved.name not in names:
            names.add(saved.name)
            a, b, c, d = map(int, table)
            tests.append(ListedTest(row, saved.name, (a, b, c, d), "", {}))
        else:
            cause = t("Another test has the same name.") if table else str(fields.errors[0])
            faults[row] = t("Saved test {name}: {cause}", name=saved.name, cause=cause)
    return WholeList(tests, faults, listing)
