"""The table of every cut-off: a page of it to read, or all of it as CSV, a part at a time."""

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, Request, question
from youden.cohort import limits
from youden.estimate import DEFAULT_LEVEL
from youden.language import t, tn
from youden.questions.study.example import STUDY
from youden.questions.study.opening import scale_of
from youden.questions.study.points import field_text
from youden.questions.study.requests import StudyRequest
from youden.steps import Steps
from youden.wording.sentences import sentences
from youden.wording.study import exports
from youden.wording.study.cutoffs import WITHOUT_HELD_OUT, cutoffs_table
from youden.wording.table import WordedTable

PAGE_ROWS = 20
PART_ROWS = 20_000
_ROWS_A_STEP = 1_000


class CutoffPageRequest(Request):
    """A page of the table. Without a `page`, it is the one that holds the position `near`."""

    study: StudyRequest
    marker: int
    near: int = 0
    page: int | None = None


class CsvPartRequest(Request):
    study: StudyRequest
    marker: int
    part: int


class CutoffPage(Reply):
    """A page of the table of every cut-off.

    `texts` and `positions` have one for each row, whose first cell is the cut-off.
    """

    table: WordedTable
    texts: list[str]
    positions: list[int]
    page: int
    pages: int


class CsvPart(Reply):
    csv: str
    parts: int


@question(CutoffPageRequest(STUDY, 0))
def page(request: CutoffPageRequest, open_files: OpenFiles) -> Steps[CutoffPage]:
    """List a page of cut-offs, ascending. Only the rows in view are worked out."""
    scale = yield from scale_of(open_files, request.study, request.marker)
    curve = scale.marker.curve
    order = range(len(curve.scores))[:: 1 if curve.direction == "higher" else -1]
    pages, number = -(-len(order) // PAGE_ROWS), request.page
    if number is None:
        number = order.index(min(max(0, request.near), len(order) - 1)) // PAGE_ROWS
    number = min(max(0, number), pages - 1)
    positions = list(order[number * PAGE_ROWS : (number + 1) * PAGE_ROWS])
    values, tables = [scale.shortest(at) for at in positions], [curve.table(at) for at in positions]
    rows = zip(map(scale.rule, values), tables, limits.measures(tables, DEFAULT_LEVEL), strict=True)
    table = cutoffs_table(t("Every cut-off"), rows, DEFAULT_LEVEL)
    note = tn(
        "{n} cut-off, with its plain counts.", "{n} cut-offs, with their plain counts.", len(order)
    )
    note = sentences(note, "" if scale.marker.held_out is None else WITHOUT_HELD_OUT())
    return CutoffPage(
        table._replace(note=note), [field_text(scale, x) for x in values], positions, number, pages
    )


@question(CsvPartRequest(STUDY, 0, 0))
def csv(request: CsvPartRequest, open_files: OpenFiles) -> Steps[CsvPart]:
    """Write one part of the file of every cut-off, so that Python never holds more."""
    scale = yield from scale_of(open_files, request.study, request.marker)
    curve, start = scale.marker.curve, request.part * PART_ROWS
    lines = [] if start else [exports.every_cutoff_header()]
    chunks = limits.every_cutoff(curve, DEFAULT_LEVEL, start, start + PART_ROWS, _ROWS_A_STEP)
    for done, columns in enumerate(chunks):
        lines.append(exports.every_cutoff_lines(scale, columns))
        yield done * _ROWS_A_STEP / PART_ROWS
    return CsvPart("".join(lines), -(-len(curve.scores) // PART_ROWS))
