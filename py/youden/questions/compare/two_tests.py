"""Two tests compared."""

from typing import Literal

from youden.bridge.registry import Reply, Request, question
from youden.estimate import DEFAULT_LEVEL
from youden.language import t
from youden.questions.entry import TypedTest, of_table
from youden.questions.fields import Fields, Notation, TypedCounts
from youden.reading import numbers
from youden.steps import Steps
from youden.tables import comparison, pairing
from youden.tables.comparison import Comparison, Design
from youden.tables.evaluation import Evaluation
from youden.tables.overlap_map import Strip, map_verdicts, overlap_map
from youden.tables.pairing import Cross
from youden.tables.table import Table
from youden.wording import comparison as wording
from youden.wording import figures
from youden.wording.chance import chance_notice
from youden.wording.figures import MeasureRow
from youden.wording.measures import WHY_PUBLISHED_DIFFER, rate_rows
from youden.wording.notice import Notice


class TypedCross(Request):
    """One group's patients, by which tests were positive."""

    both: str = ""
    first: str = ""
    second: str = ""
    neither: str = ""


class CompareRequest(Request):
    """Two tests: as `diseased` and `healthy` if "paired", and else as `first` and `second`."""

    design: Design
    first: TypedCounts = TypedCounts()
    second: TypedCounts = TypedCounts()
    diseased: TypedCross = TypedCross()
    healthy: TypedCross = TypedCross()
    names: tuple[str, str] = ("", "")
    level: str = ""
    method: str = "score"
    notation: Notation = "percent"


class ComparedTest(Reply):
    name: str
    verdict: Notice
    measures: list[MeasureRow]
    entry: TypedTest


class RuleWords(Reply):
    """A rule with counts of its own can go to the bedside, as `entry` under `name`."""

    title: str
    measures: list[MeasureRow]
    name: str
    entry: TypedTest | None


class CompareReply(Reply):
    result: Comparison
    level: str
    tests: tuple[ComparedTest, ComparedTest]
    verdict: Notice
    differences: list[MeasureRow]
    caveat: str
    methods: list[MeasureRow]
    why_methods_differ: str
    agreement: list[list[str]]
    rules: list[RuleWords]
    rules_note: str
    paragraph: str


class OverlapsRequest(Request):
    first: TypedCounts
    second: TypedCounts


class OverlapsReply(Reply):
    """The feasible overlaps in each group, and the key's words for each side of the map's edge."""

    strips: list[Strip]
    diseased: tuple[int, int]
    healthy: tuple[int, int]
    significant: str
    otherwise: str


_FIRST, _SECOND = TypedCounts("12", "8", "8", "12"), TypedCounts("15", "6", "5", "14")
_CROSS = TypedCross("9", "1", "4", "2")


@question(
    CompareRequest("independent", _FIRST, _SECOND),
    CompareRequest("paired_unknown_overlap", _FIRST, _SECOND),
    CompareRequest("paired", diseased=_CROSS, healthy=_CROSS),
)
def compared(request: CompareRequest) -> CompareReply:
    result = _compare(request)
    first, second = (name.strip() for name in request.names)
    names = first or t("Test 1"), second or t("Test 2")
    rules = [
        RuleWords(
            wording.RULE_NAMES[rule](),
            wording.rule_rows(found),
            wording.rule_name(rule, names),
            of_table(found.table) if found.table else None,
        )
        for rule, found in result.rules.items()
    ]
    return CompareReply(
        result,
        figures.given_percent(result.level),
        (_described(names[0], result.first), _described(names[1], result.second)),
        wording.notice(result, names),
        wording.difference_rows(result),
        wording.INDIRECT() if result.design == "independent" else "",
        wording.method_rows(result),
        WHY_PUBLISHED_DIFFER(),
        wording.agreement_rows(result),
        rules,
        wording.rules_note(result),
        wording.paragraph(result, names),
    )


@question(OverlapsRequest(_FIRST, _SECOND))
def overlaps(request: OverlapsRequest) -> Steps[OverlapsReply]:
    first, second = _tables(Fields(), request.first, request.second)
    diseased, healthy = (group.overlaps for group in pairing.margins(first, second))
    strips = yield from overlap_map(first, second, DEFAULT_LEVEL)
    significant, otherwise = (
        wording.VERDICT_LABELS[x]() for x in map_verdicts(first, second, DEFAULT_LEVEL)
    )
    return OverlapsReply(
        strips, (diseased[0], diseased[-1]), (healthy[0], healthy[-1]), significant, otherwise
    )


def _described(name: str, test: Evaluation) -> ComparedTest:
    measures = rate_rows(test.sensitivity, test.specificity, test.score_j)
    return ComparedTest(name, chance_notice(test), measures, of_table(test.table))


def _compare(request: CompareRequest) -> Comparison:
    fields = Fields(request.notation)
    level, method = fields.level(request.level), request.method
    if request.design == "paired":
        diseased, healthy = (
            _cross(fields, request.diseased, "diseased"),
            _cross(fields, request.healthy, "healthy"),
        )
        fields.check()
        assert diseased and healthy
        return comparison.compare_paired(diseased, healthy, level=level, method=method)
    first, second = _tables(fields, request.first, request.second)
    paired = request.design == "paired_unknown_overlap"
    return comparison.compare(first, second, paired, level=level, method=method)


def _tables(fields: Fields, first: TypedCounts, second: TypedCounts) -> tuple[Table, Table]:
    one, other = fields.table(first, "first."), fields.table(second, "second.")
    fields.check()
    assert one and other
    return one, other


def _cross(
    fields: Fields, typed: TypedCross, group: Literal["diseased", "healthy"]
) -> Cross | None:
    counts = (
        fields.read(f"{group}.both", typed.both, numbers.count, t("Positive on both")),
        fields.read(f"{group}.first", typed.first, numbers.count, t("Positive on test 1 only")),
        fields.read(f"{group}.second", typed.second, numbers.count, t("Positive on test 2 only")),
        fields.read(f"{group}.neither", typed.neither, numbers.count, t("Positive on neither")),
    )
    with fields.noting(f"{group}.table"):
        if None not in counts:
            return Cross.of(counts, diseased=group == "diseased")
    return None
