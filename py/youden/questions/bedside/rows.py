"""Arranges a condition's tests and the user's own as the rows of a sheet."""

import math
from typing import NamedTuple

from youden.bedside.score import Score
from youden.bedside.test import KINDS, DiagnosticTest
from youden.bridge.registry import Request
from youden.language import t
from youden.library.condition import Condition, load_condition
from youden.questions.bedside.chosen import ChosenTest, read_chosen
from youden.questions.fields import Fields

# A sheet with more rows than this leads with the strongest of each kind.
_LONG = 7


class OwnTest(Request):
    """A test that is not the library's, and the `key` by which its results refer to it."""

    key: str
    test: ChosenTest


class SheetRequest(Request):
    """A library's `condition`, by id, and own tests. Any other condition has only those."""

    condition: str = ""
    own: tuple[OwnTest, ...] = ()


class Row(NamedTuple):
    """One test, one quantity's cut-offs, or the tests that one score's totals are results of."""

    tests: dict[str, DiagnosticTest]
    score: Score | None = None

    @property
    def key(self) -> str:
        return next(iter(self.tests))

    @property
    def first(self) -> DiagnosticTest:
        return self.tests[self.key]

    @property
    def name(self) -> str:
        if len(self.tests) == 1:
            return self.first.name
        return self.score.name if self.score else self.first.quantity

    @property
    def asks_age(self) -> bool:
        return any(test.cutoff and test.cutoff.ages for test in self.tests.values())


class ConditionSheet(NamedTuple):
    """A condition's rows. `faults` says, by key, why an own test has none."""

    condition: Condition | None
    rows: list[Row]
    faults: dict[str, str]

    @property
    def scores(self) -> dict[str, Score]:
        return self.condition.scores if self.condition else {}

    def row_of(self, key: str) -> Row | None:
        return next((row for row in self.rows if key in row.tests), None)


def read_sheet(request: SheetRequest) -> ConditionSheet:
    condition = load_condition(request.condition) if request.condition else None
    rows, faults = _library_rows(condition) if condition else [], {}
    if len(rows) > _LONG:
        rows.sort(key=_strength, reverse=True)
    for own in request.own:
        fields = Fields()
        if test := read_chosen(fields, own.test, ""):
            rows.append(Row({own.key: test}))
        else:
            faults[own.key] = t("{name}: {text}", name=own.test.name, text=str(fields.errors[0]))
    rows.sort(key=lambda row: (*KINDS, None).index(row.first.kind))
    return ConditionSheet(condition, rows, faults)


def _library_rows(condition: Condition) -> list[Row]:
    rows: dict[object, Row] = {}
    for id, test in condition.tests.items():
        score = condition.score_of(test)
        shared = (score.id,) if score else test.quantity or id
        rows.setdefault(shared, Row({}, score)).tests[id] = test
    return list(rows.values())


def _strength(row: Row) -> float:
    return max(abs(math.log(x.ratio)) for test in row.tests.values() for x in test.findings())
