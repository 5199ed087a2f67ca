"""Reads a patient as they were entered: their prior, scores, results and thresholds."""

from collections.abc import Iterator
from typing import NamedTuple

from youden.bedside.patient import Action, Patient, Prior, Thresholds
from youden.bedside.score import Choice, Score, Scored
from youden.bedside.test import DiagnosticTest, Finding, clash
from youden.bridge.registry import Request
from youden.errors import InputError
from youden.language import t
from youden.library.condition import cited, share
from youden.library.results import read_points, read_result, read_value
from youden.questions.bedside.read_prior import PriorUnit, read_prior
from youden.questions.bedside.rows import ConditionSheet, Row, SheetRequest, read_sheet
from youden.questions.fields import Fields
from youden.reading import numbers


class RecordedResult(Request):
    """A result of the test with the key `test`: named, picked by a `value`, or `scored` by ticks.

    `again` says that one's own test is counted once more on purpose.
    """

    test: str
    result: str = ""
    value: str = ""
    scored: bool = False
    again: bool = False


class Ticks(Request):
    """The answers so far: 1 for a tick, or the place of a choice. The last may be left out."""

    score: str
    answers: tuple[int | None, ...]


class PatientRequest(SheetRequest):
    """A patient, as entered.

    The prior is a score's, by its ticks or total; or that at `prior_setting`; or as typed.
    `published` are the places of the library's thresholds that were taken. `open_test` or
    `open_score` is what is unfolded, with the `value` typed there. `age` is for every value.
    """

    condition_name: str = ""
    prior: str = ""
    prior_unit: PriorUnit = "percent"
    prior_setting: int | None = None
    prior_score: str = ""
    prior_total: str = ""
    ticks: tuple[Ticks, ...] = ()
    results: tuple[RecordedResult, ...] = ()
    stop_below: str = ""
    treat_above: str = ""
    action: Action = "treat"
    published: tuple[int, ...] = ()
    open_test: str = ""
    open_score: str = ""
    value: str = ""
    age: str = ""


class ReadResult(NamedTuple):
    """A recorded result. It does not count with a `fault`, or if the prior's score includes it."""

    row: Row | None
    finding: Finding | None
    fault: str = ""
    in_prior: bool = False

    @property
    def counts(self) -> bool:
        return not (self.fault or self.in_prior)


class WorkUp(NamedTuple):
    """What could be read. There is a `patient` only with a prior, and no fault in any result."""

    sheet: ConditionSheet
    prior: Prior | None
    thresholds: Thresholds
    results: list[ReadResult]

    @property
    def patient(self) -> Patient | None:
        return self.without([])

    def without(self, places: list[int]) -> Patient | None:
        """Give the patient as they would be with the results at these places taken out."""
        kept = [x for n, x in enumerate(self.results) if n not in places]
        if self.prior is None or any(x.fault for x in kept):
            return None
        findings = tuple(x.finding for x in kept if x.finding and x.counts)
        return Patient(self.prior, findings, self.thresholds)

    def clashing(self, test: DiagnosticTest) -> list[int]:
        """Give the places of the results that cannot count together with one of this test."""
        return [n for n, x in enumerate(self.results) if x.finding and clash(test, x.finding.test)]


def read_patient(fields: Fields, request: PatientRequest) -> WorkUp:
    sheet = read_sheet(request)
    prior = _prior(fields, request, sheet)
    prior = prior and prior._replace(noted=tuple(_noted(request, sheet)))
    admitted, results = Patient(prior or Prior(0.5)), []
    for recorded in request.results:
        row, finding = sheet.row_of(recorded.test), None
        try:
            finding = _finding(recorded, row, request, sheet)
            in_prior = admitted.prior.uses_up(finding.test)
            admitted = (
                admitted if in_prior else admitted.checked_after(finding, again=recorded.again)
            )
            results.append(ReadResult(row, finding, in_prior=in_prior))
        except InputError as error:
            results.append(ReadResult(row, finding, str(error)))
    return WorkUp(sheet, prior, _thresholds(fields, request, sheet), results)


def read_measured(row: Row, value: str, age: str) -> Finding:
    """Give the result that a value stands for, by all of the row's cut-offs."""
    years = None
    if row.asks_age and age.strip():
        try:
            years = numbers.decimal(age, t("The age"))
        except InputError as error:
            raise InputError(str(error), "age") from error
    for_any_age = [x for x in row.tests.values() if not (x.cutoff and x.cutoff.ages)]
    if years is None and not for_any_age:
        raise InputError(t("This value's cut-off depends on the patient's age."), "age")
    return read_value(for_any_age[0] if for_any_age else row.first, value, years)


def read_ticks(score: Score, request: PatientRequest) -> list[int | None]:
    """Give each item's answer: absent for no tick, and None for a question with no choice."""
    given = dict(enumerate(next((x.answers for x in request.ticks if x.score == score.id), ())))
    return [
        given.get(n) if item.choices else given.get(n) or 0 for n, item in enumerate(score.items)
    ]


def read_score(score: Score, request: PatientRequest, total: str = "") -> Scored:
    if total.strip():
        return read_points(score, total)
    return score.with_answers(read_ticks(score, request))


def _prior(fields: Fields, request: PatientRequest, sheet: ConditionSheet) -> Prior | None:
    if sheet.condition and request.prior_score:
        with fields.noting("prior"):
            scored = read_score(sheet.scores[request.prior_score], request, request.prior_total)
            prior = sheet.condition.outcome(scored)
            assert isinstance(prior, Prior)
            return prior
        return None
    if sheet.condition and request.prior_setting is not None:
        return sheet.condition.priors[request.prior_setting]
    return read_prior(fields, request.prior, request.prior_unit)


def _noted(request: PatientRequest, sheet: ConditionSheet) -> Iterator[Scored]:
    """Yield the ticked alarms, and items that contradict a test, of scores that are not in use."""
    rows = (sheet.row_of(x.test) for x in request.results if x.scored)
    in_use = {row.score.id for row in rows if row and row.score}
    in_use |= {request.prior_score} if not request.prior_total else set()
    for score in (sheet.scores[x.score] for x in request.ticks if x.score not in in_use):
        unanswered, answers = Choice("", 0), []
        for item, place in zip(score.items, read_ticks(score, request), strict=True):
            answer = unanswered if place is None else item.answers[place]
            warns = answer.alarm or (answer.points and item.makes_positive)
            answers.append(answer if warns else unanswered)
        if any(answer is not unanswered for answer in answers):
            yield Scored(score, score.bands[0], answers=tuple(answers))


def _finding(
    recorded: RecordedResult, row: Row | None, request: PatientRequest, sheet: ConditionSheet
) -> Finding:
    if row is None:
        raise InputError(sheet.faults.get(recorded.test) or t("This test is not on the sheet."))
    if recorded.scored and row.score and sheet.condition:
        finding = sheet.condition.outcome(read_score(row.score, request))
        assert isinstance(finding, Finding)
        return finding
    if recorded.value.strip():
        return read_measured(row, recorded.value, request.age)
    return read_result(row.tests[recorded.test], recorded.result)


def _thresholds(fields: Fields, request: PatientRequest, sheet: ConditionSheet) -> Thresholds:
    """Read both. With either faulty there are none, since one alone could mislead."""
    faults, parse = len(fields.errors), fields.uncertain
    stop = fields.optional("stop_below", request.stop_below, parse, t("The threshold to stop"))
    treat = fields.optional("treat_above", request.treat_above, parse, t("The upper threshold"))
    if stop and treat and max(stop, treat) < 0.01:
        texts = request.stop_below, request.treat_above
        fields.doubted(("stop_below", "treat_above"), texts, (stop, treat))
    # A source is cited only while the threshold is still the one that it published.
    in_use = {("stop", "treat"): stop, ("act", request.action): treat}
    sources = tuple(
        cited(x["source"])
        for n, x in enumerate(sheet.condition.record["thresholds"] if sheet.condition else ())
        if n in request.published
        and in_use.get((x["which"], x.get("action", "treat"))) == share(x["percent"])
    )
    with fields.noting("treat_above"):
        if len(fields.errors) == faults:
            return Thresholds(stop, treat, request.action, sources).checked()
    return Thresholds()
