"""Answers a patient's sheet in one question, so that all on it speaks from one probability."""

from collections.abc import Iterator
from itertools import chain

from youden.bedside.combining import combined
from youden.bedside.patient import Patient, Prior
from youden.bedside.score import Score
from youden.bedside.test import Finding, clash
from youden.bedside.verdict import NextTest, Verdict, next_tests, tests_to_name, verdict
from youden.bridge.registry import question
from youden.language import t
from youden.questions.bedside.answers import TestAnswers, answers_for
from youden.questions.bedside.handout import people_like
from youden.questions.bedside.patient_reply import (
    CurrentProbability,
    PathStep,
    PatientReply,
    ResultWords,
    RowState,
    ScoredPrior,
    ScoreTotal,
)
from youden.questions.bedside.read_patient import (
    PatientRequest,
    RecordedResult,
    Ticks,
    WorkUp,
    read_measured,
    read_patient,
    read_score,
    read_ticks,
)
from youden.questions.bedside.read_prior import given, given_prior
from youden.questions.bedside.rows import Row
from youden.questions.fields import Fields
from youden.wording import figures
from youden.wording.bedside import probability, results
from youden.wording.bedside import verdict as verdict_words
from youden.wording.bedside.chart import chart_lines
from youden.wording.sentences import labelled

# The limits on a result that follow from what its test is, and not from this patient.
_PLAIN = "role", "level", "group"


@question(
    PatientRequest(
        "pulmonary-embolism",
        prior_score="wells-pe",
        ticks=(Ticks("wells-pe", (1, 0, 0, 0, 0, 0, 0)),),
        results=(RecordedResult("pe-d-dimer", "positive"),),
        stop_below="2",
        treat_above="85",
        open_test="pe-ctpa",
    )
)
def answer(request: PatientRequest) -> PatientReply:
    fields = Fields()
    work_up = read_patient(fields, request)
    patient = work_up.patient
    now = patient and verdict(patient)
    rows, still_to_do = {}, {}
    for row in work_up.sheet.rows:
        rows[row.key], still_to_do[row.key] = _row(row, work_up)
    named = tests_to_name(patient, chain(*still_to_do.values())) if patient else []
    score = work_up.sheet.scores.get(request.open_score)
    open_row = work_up.sheet.row_of(request.open_test)
    open_row = open_row or next((x for x in work_up.sheet.rows if score and x.score is score), None)
    score = score or (open_row.score if open_row else None)
    open_test, answers = _open(fields, open_row, request, work_up) if open_row else ("", None)
    total = score and _total(fields, score, request, work_up)
    stop, treat = (None if x is None else given(x) for x in work_up.thresholds[:2])
    return PatientReply(
        fields.problems(),
        work_up.prior and given_prior(work_up.prior),
        _scored_prior(work_up.prior),
        stop,
        treat,
        [_result(place, work_up, now) for place in range(len(work_up.results))],
        _current(patient, now, named, request.condition_name) if patient and now else None,
        rows,
        _marks(still_to_do, named) if now and now.calls_for_tests else {},
        total,
        open_test,
        answers,
    )


def _scored_prior(prior: Prior | None) -> ScoredPrior | None:
    scored = prior and prior.scored
    if not prior or not scored or scored.total is None or scored.band.prior is None:
        return None
    text = labelled(results.points(scored.total), prior.label)
    return ScoredPrior(scored.band.prior, text)


def _current(
    patient: Patient, now: Verdict, named: list[NextTest], condition: str
) -> CurrentProbability:
    return CurrentProbability(
        now.estimate.value,
        now.estimate.low,
        now.estimate.high,
        probability.words(patient, now),
        now.zone,
        verdict_words.notice(patient, now),
        verdict_words.like_findings(patient),
        verdict_words.what_next(now, named),
        list(_path(patient)),
        now.probability and people_like(patient, now.probability),
        chart_lines(patient, now, condition),
    )


def _path(patient: Patient) -> Iterator[PathStep]:
    prior = patient.prior
    label = prior.label or t("Before testing")
    yield PathStep(label, "neutral", prior.value, probability.prior_figure(patient))
    for n, finding in enumerate(patient.findings, 1):
        lead = combined(prior.value, patient.findings[:n])
        yield PathStep(
            labelled(results.test_name(finding), results.found(finding)),
            results.side(finding.level),
            lead and lead.figure,
            probability.stated(lead, patient) if lead else "–",
        )


def _result(place: int, work_up: WorkUp, now: Verdict | None) -> ResultWords:
    row, finding, fault, in_prior = work_up.results[place]
    if row is None or finding is None:
        key = row.key if row else ""
        return ResultWords(key, "", "", "", "neutral", "", "", [], fault, [], False)
    notes = [results.about_ratio(finding)]
    if in_prior:
        notes = [_in_prior(work_up)]
    # That a clue does not decide is said only where the verdict turns on it.
    objection = now and now.restriction(finding)
    if now and objection and (objection.reason not in _PLAIN or objection in now.objections):
        notes.append(verdict_words.restriction(objection, Patient(work_up.prior or Prior(0))))
    earlier = [n for n in work_up.clashing(finding.test) if n < place] if fault else []
    others = [x.finding.test for n, x in enumerate(work_up.results) if x.finding and n in earlier]
    cautions = dict.fromkeys(
        [finding.test.caution, finding.scored.score.caution if finding.scored else ""]
    )
    return ResultWords(
        row.key,
        finding.level.key,
        results.label(finding.test.performance, finding.level),
        results.found(finding),
        results.side(finding.level),
        results.ratio(finding.level, 2),
        " ".join(cautions).strip(),
        list(filter(None, notes)),
        fault,
        earlier,
        {clash(finding.test, other) for other in others} == {"repeat"},
    )


def _row(row: Row, work_up: WorkUp) -> tuple[RowState, list[NextTest]]:
    """Give a row's state, with its tests if they can still be done."""
    prior, test = work_up.prior, row.first
    if prior and prior.uses_up(test):
        return RowState({}, [], _in_prior(work_up), True, ""), []
    replaces = _replaced_by(row, work_up)
    before = work_up.without(replaces)
    found = next_tests(before, row.tests.values()) if before else []
    leads_to = {
        finding.level.key: probability.stated(after.probability, before)
        for finding, after in (found[0].outcomes if len(found) == 1 else ())
        if after.probability and before
    }
    others = [x for n in replaces if (x := work_up.results[n].row) and x.key != row.key]
    used_up = note = ""
    if others and len(others) == len(replaces):
        used_up = t("Would replace: {tests}.", tests="; ".join(x.name for x in others))
    if prior and test.group and prior.group not in ("", test.group):
        note = t("Studied in another group ({group}), so only a clue here.", group=test.group)
    # A negative that a ticked item contradicts is said to be so before it is tapped.
    for finding, after in found[0].outcomes if found and not replaces else ():
        objection = after.restriction(finding)
        if before and objection and objection.reason == "contradicted":
            note = verdict_words.restriction(objection, before)
            leads_to.pop(finding.level.key, None)
    return RowState(leads_to, replaces, used_up, False, note), [] if replaces else found


def _marks(still_to_do: dict[str, list[NextTest]], named: list[NextTest]) -> dict[str, str]:
    """Mark the rows whose tests are named."""
    marks = {}
    for key, tests in still_to_do.items():
        if settles := [x.can_settle for x in tests if any(x is other for other in named)]:
            marks[key] = t("Could settle it") if any(settles) else t("Meant for such a patient")
    return marks


def _replaced_by(row: Row, work_up: WorkUp) -> list[int]:
    """Give the places of the row's own results, and of others that are the same measurement."""
    own = [n for n, x in enumerate(work_up.results) if x.row is row]
    return sorted({*own, *(n for test in row.tests.values() for n in work_up.clashing(test))})


def _in_prior(work_up: WorkUp) -> str:
    assert work_up.prior and work_up.prior.scored
    return t("Part of the score in use: {score}.", score=work_up.prior.scored.score.name)


def _open(
    fields: Fields, row: Row, request: PatientRequest, work_up: WorkUp
) -> tuple[str, TestAnswers | None]:
    key, picked = request.open_test or row.key, None
    if work_up.prior and work_up.prior.uses_up(row.first):
        return key, None
    if request.value.strip():
        with fields.noting("value"):
            picked = read_measured(row, request.value, request.age)
            key = picked.test.id if picked.test.built_in else key
    return key, answers_for(row.tests[key], work_up.without(_replaced_by(row, work_up)), picked)


def _total(fields: Fields, score: Score, request: PatientRequest, work_up: WorkUp) -> ScoreTotal:
    """Add up a score as far as it is answered, and say where using it would lead."""
    sheet = work_up.sheet
    answered = zip(score.items, read_ticks(score, request), strict=True)
    total = results.points(sum(item.answers[n].points for item, n in answered if n is not None))
    typed, scored = request.value if score.sets_prior else "", None
    with fields.noting("value" if typed else "ticks"):
        scored = read_score(score, request, typed)
    if scored is None or scored.total is None:
        return ScoreTotal("" if typed else total, "", "")
    total = results.points(scored.total)
    assert sheet.condition is not None
    outcome = sheet.condition.outcome(scored)
    if not isinstance(outcome, Finding):
        return ScoreTotal(total, scored.band.label, figures.given_percent(outcome.value))
    row = sheet.row_of(outcome.test.id)
    before = row and work_up.without(_replaced_by(row, work_up))
    lead = before and combined(before.prior.value, [*before.findings, outcome])
    return ScoreTotal(
        total, scored.band.label, probability.stated(lead, before) if lead and before else ""
    )
