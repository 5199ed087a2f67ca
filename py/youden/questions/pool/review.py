"""From a request to a review's result, which every question about it shares."""

from youden.bridge.open_files import OpenFiles, Source, cached_per_file
from youden.errors import InputError
from youden.language import t
from youden.pooling import analysis
from youden.pooling.analysis import Pooled
from youden.pooling.comparison import NOT_DONE, PooledComparison, TablePair, compare_tests
from youden.questions.fields import Fields
from youden.questions.pool.selection import (
    PoolRequest,
    RowChoice,
    Selection,
    by_study,
    complete_selection,
)
from youden.reading import cells, numbers
from youden.reading.lists.checks import labels_in, repeated, study_keys
from youden.reading.lists.listing import ListedTest
from youden.steps import Steps
from youden.tables.table import Table
from youden.wording.review.estimates import shown_label
from youden.wording.review.groups import Split
from youden.wording.review.result import Review, ReviewedTest

MOST_PREVALENCES = 3


def analyse_review(request: PoolRequest, open_files: OpenFiles) -> Steps[tuple[Review, Selection]]:
    """Pool the chosen rows or, if that was chosen, compare their two tests."""
    level, seed = _settings(request)
    chosen = yield from complete_selection(request, open_files)
    apart = [choice.column for choice in chosen.choices if not choice.compare]
    if chosen.compared:
        review = yield from _two_tests(open_files, chosen, chosen.compared, apart, level, seed)
        return review, chosen
    pooled = yield from _pooled(
        open_files, Source(), tuple(x.table for x in chosen.used), level, seed
    )
    test = ReviewedTest(_label(chosen), chosen.used, pooled)
    return Review(pooled, [test], level, chosen.left_out, apart, []), chosen


def one_test(review: Review) -> Pooled:
    """Give the pool, for what is not done where two tests are compared."""
    if not isinstance(review.result, Pooled):
        raise InputError("Groups and leaving out are for one test: use --only, not --compare.")
    return review.result


def split_by(request: PoolRequest, review: Review, chosen: Selection) -> Steps[Split]:
    pooled, column = one_test(review), chosen.whole.listing.column(request.by)
    labels = labels_in(chosen.used, column)
    groups, gaps = yield from analysis.pool_groups(pooled.tables, labels, pooled.level, pooled.seed)
    return Split(column, labels, groups, gaps, pooled.level)


def prevalences(request: PoolRequest) -> list[float]:
    if len(request.prevalences) > MOST_PREVALENCES:
        raise InputError(f"At most {MOST_PREVALENCES} prevalences can be given.")
    fields = Fields(request.notation)
    found = [
        fields.optional(f"prevalences.{n}", text, fields.uncertain, t("The prevalence"))
        for n, text in enumerate(request.prevalences)
    ]
    fields.check()
    return list(dict.fromkeys(filter(None, found)))


def _settings(request: PoolRequest) -> tuple[float, int]:
    fields = Fields(request.notation)
    level = fields.level(request.level)
    seed = fields.optional("seed", request.seed, numbers.count, t("The seed"))
    fields.check()
    return level, analysis.SEED if seed is None else seed


def _label(chosen: Selection, compared: str = "") -> str:
    """Name the chosen rows, or those of them that have one of two `compared` labels."""
    return ", ".join(
        shown_label(choice.column, label)
        for choice in chosen.choices
        for label in ([compared] if choice.compare else choice.labels)
    )


def _two_tests(
    open_files: OpenFiles,
    chosen: Selection,
    choice: RowChoice,
    apart: list[str],
    level: float,
    seed: int,
) -> Steps[Review]:
    rows, (first, second) = chosen.used, choice.labels
    if twins := repeated(rows, [*apart, choice.column]):
        raise InputError(
            t(
                "{study} has more than one row for a test. Leave out all but one.",
                study=twins[0].study,
            )
        )
    sides: list[dict[tuple[str, ...], ListedTest]] = [{}, {}]
    keyed = zip(rows, study_keys(rows, apart), labels_in(rows, choice.column), strict=True)
    for row, key, label in keyed:
        sides[cells.key(label) == cells.key(second)][key] = row
    one, other = ({key: row.table for key, row in side.items()} for side in sides)
    tables = tuple((one.get(key, NOT_DONE), other.get(key, NOT_DONE)) for key in one | other)
    found = yield from _compared(open_files, Source(), (first, second), tables, level, seed)
    tests = [
        ReviewedTest(_label(chosen, label), by_study(list(side.values())), pooled)
        for label, side, pooled in zip(choice.labels, sides, found.alone, strict=True)
    ]
    places = {key: n for n, key in enumerate(other)}
    pairs = [(n, places[key]) for n, key in enumerate(one) if key in places]
    return Review(found, tests, level, chosen.left_out, apart, pairs)


# Both are kept by the counts, under no source, so that mending a name repeats nothing.
@cached_per_file(most=2)
def _pooled(
    open_files: OpenFiles, source: Source, tables: tuple[Table, ...], level: float, seed: int
) -> Steps[Pooled]:
    return analysis.pool_studies(tables, level, seed)


@cached_per_file()
def _compared(
    open_files: OpenFiles,
    source: Source,
    names: tuple[str, str],
    pairs: tuple[TablePair, ...],
    level: float,
    seed: int,
) -> Steps[PooledComparison]:
    return compare_tests(names, pairs, level, seed)
