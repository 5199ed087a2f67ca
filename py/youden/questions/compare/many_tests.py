"""Many tests: each against a reference, or every pair."""

from itertools import combinations

from youden.bridge.open_files import OpenFiles, Source
from youden.bridge.registry import Reply, Request, question
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL
from youden.language import t
from youden.questions.fields import Fields, Notation
from youden.questions.lists import ListRequest, WholeList, whole_list
from youden.reading.lists.listing import ListedTest, row_called, row_fault
from youden.reading.record import ReadingRecord
from youden.steps import Steps, portion
from youden.tables.comparison import PairVerdict
from youden.tables.ranking import (
    NamedTable,
    Pair,
    Ranking,
    check_against_cohort,
    compare_pairs,
    ranking_steps,
)
from youden.wording import ranking as wording
from youden.wording.comparison import VERDICT_LABELS
from youden.wording.measures import WHY_PUBLISHED_DIFFER
from youden.wording.ranking import RankedWords
from youden.wording.spreadsheet import CsvCell

MAX_MATRIX = 60


class NamesReply(Reply):
    """The list's names. `first` is the first row's, or nothing while that row is bad."""

    names: list[str]
    first: str
    faults: list[str]


class RankRequest(Request):
    listed: ListRequest
    reference: str
    published: bool = False
    level: str = ""
    notation: Notation = "percent"


class RankedRow(Reply):
    """A ranked test in words, with its difference by each `published` method if asked."""

    words: RankedWords
    published: list[str]


class RankReply(Reply):
    """A ranking, with `rows` in its order. `faults` names the bad rows, which stop no other."""

    ranking: Ranking
    reading: ReadingRecord
    faults: list[str]
    summary: str
    reference: RankedWords
    rows: list[RankedRow]
    notes: list[str]
    paragraph: str
    export: list[list[CsvCell]]


class MatrixCell(Reply):
    """The verdict on the later test, `second`, against the earlier."""

    first: int
    second: int
    verdict: PairVerdict
    words: list[str]


class MatrixReply(Reply):
    names: list[str]
    cells: list[MatrixCell]
    labels: dict[PairVerdict, str]
    faults: list[str]


_EXAMPLE = ListRequest(Source(text="x,9,2,1,8,one\ny,8,3,2,7,one\nz,5,5,5,5\nbad,1"))


@question(_EXAMPLE)
def names(request: ListRequest, open_files: OpenFiles) -> Steps[NamesReply]:
    tests, faults, _ = yield from whole_list(open_files, request)
    leads = bool(tests) and all(tests[0].row < row for row in faults)
    return NamesReply(
        [test.name for test in tests], tests[0].name if leads else "", _sorted(faults)
    )


@question(RankRequest(_EXAMPLE, "X", published=True))
def against_reference(request: RankRequest, open_files: OpenFiles) -> Steps[RankReply]:
    fields = Fields(request.notation)
    level = fields.level(request.level)
    fields.check()
    whole = yield from portion(whole_list(open_files, request.listed), 0, 0.05)
    chosen = _reference(whole, request.reference)
    reference, pairs, faults = _named(chosen), [], dict(whole.faults)
    try:
        check_against_cohort(reference, map(_named, whole.tests))
    except InputError as error:
        raise InputError(row_fault(chosen.row, chosen.name, error), "reference") from None
    for n, test in enumerate(whole.tests):
        try:
            pairs += [] if test is chosen else [Pair.of(reference, _named(test))]
        except InputError as error:
            faults[test.row] = row_fault(test.row, test.name, error)
        if n % 500 == 499:
            yield 0.05
    if not pairs:
        alone = t("There is no other test to compare with the reference.")
        raise InputError(" ".join([*_sorted(faults), alone]))
    ranking = yield from portion(ranking_steps(reference, pairs, level), 0.05, 0.9)
    rows = []
    for n, row in enumerate(ranking.rows):
        others = wording.published_words(ranking.reference, row, level) if request.published else []
        rows.append(RankedRow(wording.row_words(row), others))
        yield 0.9 + 0.1 * n / len(pairs)
    return RankReply(
        ranking,
        whole.listing.record,
        _sorted(faults),
        wording.reference_sentence(ranking.reference),
        wording.reference_words(ranking.reference),
        rows,
        wording.notes(ranking) + [WHY_PUBLISHED_DIFFER()] * request.published,
        wording.paragraph(ranking),
        wording.export(ranking, as_published=request.published),
    )


@question(_EXAMPLE)
def matrix(request: ListRequest, open_files: OpenFiles) -> Steps[MatrixReply]:
    whole = yield from portion(whole_list(open_files, request), 0, 0.05)
    if len(whole.tests) > MAX_MATRIX:
        raise InputError(
            t(
                "The matrix takes at most {most} tests; this list has {count}.",
                most=MAX_MATRIX,
                count=len(whole.tests),
            )
        )
    pairs, places, faults = [], [], []
    for (i, first), (k, second) in combinations(enumerate(map(_named, whole.tests)), 2):
        try:
            pairs.append(Pair.of(first, second))
            places.append((i, k))
        except InputError as error:
            both = {"first": first.name, "second": second.name}
            faults.append(t("{first} and {second}: {cause}", **both, cause=str(error)))
    compared = yield from portion(compare_pairs(pairs, DEFAULT_LEVEL), 0.05, 1)
    return MatrixReply(
        [test.name for test in whole.tests],
        [
            MatrixCell(i, k, outcome.verdict, wording.pair_words(pair, outcome))
            for (i, k), pair, outcome in zip(places, pairs, compared, strict=True)
        ],
        {verdict: label() for verdict, label in VERDICT_LABELS.items()},
        faults,
    )


def _named(test: ListedTest) -> NamedTable:
    return NamedTable(test.name, test.table, test.cohort)


def _sorted(faults: dict[int, str]) -> list[str]:
    return [faults[row] for row in sorted(faults)]


def _reference(whole: WholeList, name: str) -> ListedTest:
    if found := row_called(whole.tests, name):
        return found
    # The page offers only names that exist, so these words are the command line's.
    import difflib

    tests = [test.name for test in whole.tests]
    near = (difflib.get_close_matches(name, tests, 5, 0.4) or tests)[:5]
    hint = [f"Among the names are {', '.join(f'“{x}”' for x in near)}."] if near else []
    absent = f"No usable row has the reference's name, “{name}”."
    raise InputError(" ".join([*_sorted(whole.faults), absent, *hint]), "reference")
