"""The user's own cut-offs, and the ranges between them as a test with levels."""

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, question
from youden.cohort.marker_results import marker_areas, marker_ranges
from youden.questions.study.bedside import SentTest, levels_entry, sent_marker
from youden.questions.study.example import STUDY
from youden.questions.study.opening import open_study
from youden.questions.study.planning import MOST_EDGES, read_marker_plan, read_settings
from youden.questions.study.points import field_text
from youden.questions.study.requests import CutoffPick, MarkerRequest
from youden.steps import Steps
from youden.wording.spreadsheet import CsvCell
from youden.wording.study import cutoffs as wording
from youden.wording.study import exports
from youden.wording.table import WordedTable


class MarkerRanges(Reply):
    """A marker's ranges of values.

    `edges` is the text in use, and `texts` has what to type for each row of `cutoffs`.
    """

    edges: str
    ranges: WordedTable | None
    cutoffs: WordedTable | None
    texts: list[str]
    bedside: SentTest | None
    export: list[list[CsvCell]]


@question(MarkerRequest(STUDY, 0, pick=CutoffPick(edges="3 6")))
def between(request: MarkerRequest, open_files: OpenFiles) -> Steps[MarkerRanges]:
    """Count the patients between the user's cut-offs or, without any, in each grade."""
    opened, place = (yield from open_study(open_files, request.study)), request.marker
    scale, level = opened.scale(place), read_settings(request.settings).level
    edges = own = read_marker_plan(opened, place, CutoffPick(edges=request.pick.edges)).edges
    if not own and scale.marker.graded and len(values := scale.marker.curve.values) <= MOST_EDGES:
        edges = tuple(sorted(values[1:].tolist()))
    if not edges:
        return MarkerRanges("", None, None, [], None, [])
    marker = (yield from marker_areas(opened.rows, level))[place]
    found = marker_ranges(opened.rows, place, edges, level)
    how = wording.how_chosen(None, "held_out" if found.held_out else "typed")
    entry, (table, _), *_ = levels_entry(found.ratios, scale), *found.estimates
    texts = [field_text(scale, edge) for edge in edges]
    return MarkerRanges(
        "; ".join(texts),
        wording.ranges_table(found, scale, level),
        wording.edges_table(found, scale, level) if own else None,
        texts if own else [],
        sent_marker(marker, request.title, "", entry, table, how),
        exports.ranges(scale, found, level),
    )
