"""A review's main result: one test pooled, or two compared."""

from typing import NamedTuple

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, question
from youden.pooling.analysis import Pooled
from youden.pooling.comparison import PooledComparison
from youden.pooling.summaries import RocOutline
from youden.questions.pool.bedside import PooledTest, for_bedside
from youden.questions.pool.example import ONE_TEST, TWO_TESTS
from youden.questions.pool.review import analyse_review
from youden.questions.pool.selection import PoolRequest, Selection
from youden.reading.record import ReadingRecord
from youden.steps import Steps
from youden.wording import figures
from youden.wording.figures import MeasureRow
from youden.wording.notice import Notice
from youden.wording.review import cautions, comparison, export, forest, pooled
from youden.wording.review.comparison import ComparedTable
from youden.wording.review.estimates import MEASURE_NAMES
from youden.wording.review.forest import PlottedTest
from youden.wording.review.result import Review
from youden.wording.sentences import labelled, sentences
from youden.wording.spreadsheet import CsvCell


class OneTest(NamedTuple):
    """One test pooled. `curve` is the summary ROC curve, which may be empty."""

    pooled: Pooled
    heterogeneity: Notice
    prediction_region: RocOutline
    curve: RocOutline
    model: list[MeasureRow]
    threshold: str
    bedside: PooledTest


class TwoTests(NamedTuple):
    """Two tests compared. `pairs` has the two places of each study that did both."""

    comparison: PooledComparison
    verdict: Notice
    heterogeneity: list[Notice]
    tables: list[ComparedTable]
    note: str
    pairs: list[tuple[int, int]]


class PoolSummary(Reply):
    """A review's result: `one` test or `two`. `measures` name a pooled row's words."""

    one: OneTest | None
    two: TwoTests | None
    tests: list[PlottedTest]
    reading: ReadingRecord
    level: str
    size: str
    measures: list[str]
    cautions: list[str]
    forest_note: str
    left_out: str
    paragraph: str
    export: list[list[CsvCell]]


@question(ONE_TEST, TWO_TESTS)
def summary(request: PoolRequest, open_files: OpenFiles) -> Steps[PoolSummary]:
    review, chosen = yield from analyse_review(request, open_files)
    result, record, notes = review.result, chosen.whole.listing.record, cautions.cautions(review)
    one = two = None
    if isinstance(result, Pooled):
        one = _one_test(result, review, chosen)
        stated = labelled(review.tests[0].label, pooled.results(result))
        paragraph = sentences(stated, *notes, pooled.METHOD())
    else:
        first, second = (test.label for test in review.tests)
        names, note = (first, second), comparison.table_note(review.level)
        verdict, tables = comparison.notice(result, names), comparison.tables(result, names)
        two = TwoTests(
            result, verdict, comparison.heterogeneity(result, names), tables, note, review.pairs
        )
        stated = comparison.results(result, names, review.level)
        paragraph = sentences(stated, *notes, pooled.METHOD(), comparison.method(review.level))
    return PoolSummary(
        one,
        two,
        forest.plotted_tests(review),
        record,
        figures.given_percent(review.level),
        pooled.sizes(review),
        [name() for name in MEASURE_NAMES],
        [*cautions.slips(chosen.used, headed=bool(record.header)), *notes],
        forest.note(review.level),
        cautions.left_out(review.left_out),
        paragraph,
        export.of_review(review),
    )


def _one_test(result: Pooled, review: Review, chosen: Selection) -> OneTest:
    return OneTest(
        result,
        pooled.heterogeneity(result),
        result.regions()[1],
        result.summary_curve(),
        pooled.model_rows(result),
        pooled.SHARED_THRESHOLD(),
        for_bedside(result, chosen.used, review, chosen),
    )
