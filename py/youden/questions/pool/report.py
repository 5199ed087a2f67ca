"""A review's report."""

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import question
from youden.pooling.analysis import Pooled
from youden.questions.pool.example import ONE_TEST, TWO_TESTS
from youden.questions.pool.review import analyse_review, prevalences, split_by
from youden.questions.pool.selection import PoolRequest
from youden.report.html import Report
from youden.report.review import write_review
from youden.steps import Steps, portion
from youden.wording.review.pooled import omissions


@question(ONE_TEST, TWO_TESTS)
def write(request: PoolRequest, open_files: OpenFiles) -> Steps[Report]:
    typed = prevalences(request)
    review, chosen = yield from portion(analyse_review(request, open_files), 0, 0.3)
    split, without = None, {}
    if isinstance(review.result, Pooled):
        averages = yield from portion(review.result.leave_one_out_steps(), 0.3, 0.7)
        without = omissions(review.tests[0], averages)
    if request.by:
        split = yield from portion(split_by(request, review, chosen), 0.7, 0.9)
    return write_review(review, typed, split, without)
