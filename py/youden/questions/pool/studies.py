"""A review's list, before anything is pooled."""

from collections import Counter
from typing import NamedTuple

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, question
from youden.pooling.analysis import MAX_STUDIES
from youden.questions.pool.example import ONE_TEST
from youden.questions.pool.selection import PoolRequest, RowChoice, RowQuestion, StudyKey, selection
from youden.reading.lists.checks import labels_in
from youden.steps import Steps
from youden.wording import figures
from youden.wording.review.cautions import rows_set_aside


class ListedStudy(NamedTuple):
    name: str
    key: StudyKey
    counts: list[str]


class PoolList(Reply):
    """The studies to tick. `columns` are those in which some share a value.

    `left_out` and `rows` are those of the request that still apply, as they now read.
    """

    studies: list[ListedStudy]
    columns: list[str]
    faults: list[str]
    notes: list[str]
    questions: list[RowQuestion]
    ready: bool
    left_out: list[StudyKey]
    rows: list[RowChoice]


@question(ONE_TEST)
def listed(request: PoolRequest, open_files: OpenFiles) -> Steps[PoolList]:
    """Say what there is to tick, to ask and to split by, whether or not it can be pooled."""
    chosen = yield from selection(request, open_files)
    whole, rows = chosen.whole, chosen.offered
    copies = Counter(test.counts for test in whole.tests)
    keys = {x.row: StudyKey(x.name, x.counts, copies[x.counts]) for x in whole.tests}
    studies = [
        ListedStudy(x.name, keys[x.row], [*map(figures.count, x.counts)])
        for x in (rows if len(rows) <= 2 * MAX_STUDIES else ())
    ]
    return PoolList(
        studies,
        [x for x in whole.listing.columns if len(set(labels_in(rows, x))) < len(rows)],
        [whole.faults[row] for row in sorted(whole.faults)],
        rows_set_aside(whole.listing),
        chosen.questions,
        not (whole.faults or chosen.open),
        [keys[row] for row in sorted(chosen.unticked)],
        chosen.choices,
    )
