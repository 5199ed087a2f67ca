"""Words a verdict. It says where the probability stands, and gives no orders."""

from collections.abc import Iterator, Sequence

from youden.bedside.combining import combined, weights
from youden.bedside.patient import Patient, Thresholds, Zone
from youden.bedside.test import Finding
from youden.bedside.verdict import NextTest, Objection, Verdict
from youden.language import t
from youden.wording.bedside import probability, results
from youden.wording.figures import given_percent
from youden.wording.notice import Notice

_MOST_NAMED = 3


def notice(patient: Patient, verdict: Verdict) -> Notice | None:
    """Give the verdict's headline, and every reason to doubt it. None has nothing to say."""
    doubts = list(reasons(patient, verdict))
    headline = doubt(verdict)
    if verdict.number_zone and verdict.zone:
        headline = headline or place(verdict.number_zone, patient.thresholds)
    elif verdict.number_zone:
        doubts.insert(0, number_alone(verdict.number_zone, patient.thresholds))
    if not (headline or doubts):
        return None
    detail = " ".join([*meant_for_ruling_out(verdict), *doubts])
    headline = headline or t("The number is not the whole picture")
    return Notice(headline, detail, "caution" if doubts else "neutral")


def doubt(verdict: Verdict) -> str:
    """Give the headline that takes a zone's place, if one does."""
    reasons = {objection.reason for objection in verdict.objections}
    if "empty cell" in reasons:
        return t("Cannot tell yet")
    if "confirmed" in reasons or (verdict.disagreeing and not verdict.zone):
        return t("These results disagree")
    if verdict.doubted == "out":
        return t("Not ruled out")
    return t("Not confirmed") if verdict.doubted else ""


def place(side: Zone, thresholds: Thresholds) -> str:
    """Say where the number is, to the clinician whose thresholds they are."""
    stop, treat = given_percent(thresholds.stop or 0), given_percent(thresholds.treat or 0)
    if side == "stop":
        return t("Below your {stop} threshold", stop=stop)
    if side == "treat":
        return t("At or above your {threshold}", threshold=upper_threshold(thresholds))
    if thresholds.stop is None:
        return t("Below your {threshold}", threshold=upper_threshold(thresholds))
    if thresholds.treat is None:
        return t("Not below your {stop} threshold", stop=stop)
    return t("Between your thresholds of {stop} and {treat}", stop=stop, treat=treat)


def place_for_others(side: Zone, thresholds: Thresholds) -> str:
    """Say the same within a sentence, for a reader who did not set the thresholds."""
    stop, treat = given_percent(thresholds.stop or 0), given_percent(thresholds.treat or 0)
    if side == "stop":
        return t("below the {stop} threshold", stop=stop)
    if side == "treat":
        return t("at or above the {threshold}", threshold=upper_threshold(thresholds))
    if thresholds.stop is None:
        return t("below the {threshold}", threshold=upper_threshold(thresholds))
    if thresholds.treat is None:
        return t("not below the {stop} threshold", stop=stop)
    return t("between the thresholds of {stop} and {treat}", stop=stop, treat=treat)


def upper_threshold(thresholds: Thresholds) -> str:
    figure = given_percent(thresholds.treat or 0)
    if thresholds.action == "refer":
        return t("{figure} threshold to refer", figure=figure)
    if thresholds.action == "image":
        return t("{figure} threshold to image", figure=figure)
    return t("{figure} threshold to treat", figure=figure)


def meant_for_ruling_out(verdict: Verdict) -> list[str]:
    """Say, between the thresholds, that a negative was the test meant for this patient."""
    if verdict.zone != "between" or not verdict.ruling_out:
        return []
    test = results.test_name(min(verdict.ruling_out, key=lambda x: (x.ratio, x.test.name)))
    return [t("{test} is meant for ruling out in such a patient.", test=test)]


def reasons(patient: Patient, verdict: Verdict) -> Iterator[str]:
    """Yield each reason why the number settles less than it seems to."""
    if verdict.disagreeing:
        up, down = map(results.named, verdict.disagreeing)
        yield t("{up} and {down} point strongly in opposite directions.", up=up, down=down)
    objections, without = verdict.objections, verdict.without_left_out
    if verdict.zone == "between" and verdict.left_out_mislead:
        objections = objections or verdict.left_out
    yield from _objections(patient, objections)
    if without and verdict.left_out_mislead and any(x in verdict.left_out for x in objections):
        figure = probability.stated(without, patient)
        yield t("Without the results named here, it would be {figure}.", figure=figure)
    yield from _alarms(patient, verdict)
    for threshold in verdict.straddled if verdict.zone else ():
        figure = given_percent(threshold)
        yield t("The range straddles {threshold}: too close to call.", threshold=figure)


def restriction(objection: Objection, patient: Patient) -> str:
    """Say why a result may not decide, beside a test whose name is in sight."""
    assert objection.finding is not None
    test, lowers = objection.finding.test, objection.finding.ratio < 1
    if objection.reason == "group":
        return t(
            "It was studied in another group ({group}) than this prior is for ({other}), so it is "
            "only a clue.",
            group=test.group,
            other=patient.prior.group,
        )
    if objection.reason == "too likely":
        limit = given_percent(test.rules_out_up_to)
        return t("It is not meant for ruling out from a probability above {limit}.", limit=limit)
    if objection.reason == "contradicted":
        against = (scored.item_against(test.id) for scored in patient.scores)
        item = next(filter(None, against)).label
        return t("It cannot be negative in a patient with this item: {item}.", item=item)
    if objection.reason == "unanswered":
        return t("It stands until a stronger test is negative.")
    if objection.reason == "confirmed":
        return t("It confirms, and a negative test does not cancel it.")
    if objection.reason == "level" and lowers:
        return t("It is not this test's lowest result, so it is only a clue.")
    if objection.reason == "level":
        return t("It is not this test's highest result, so it is only a clue.")
    if test.role == "clue":
        return t("It is only a clue, which shifts the probability and settles nothing.")
    if lowers:
        return t("The test is for confirming, and its negative does not rule out.")
    return t("The test is for ruling out, and its positive does not confirm.")


def like_findings(patient: Patient) -> tuple[str, str] | None:
    """Say that like findings count for less, and what the plain product is, where they differ."""
    plain = combined(patient.prior.value, patient.findings, plain=True)
    if plain is None or min(weights(patient.findings), default=1) == 1:
        return None
    return t("Findings of one kind err together, so each further one counts for less."), t(
        "The plain product of the ratios, which takes them as independent, gives {figure}.",
        figure=probability.stated(plain, patient),
    )


def what_next(verdict: Verdict, named: Sequence[NextTest]) -> str:
    """Name the tests that could settle it. After a fit negative, it urges none."""
    if not (verdict.undecided and named):
        return ""
    if not verdict.calls_for_tests:
        return t("Other tests for this condition: {tests}.", tests=_listed(named))
    settling, meant = ([x for x in named if x.can_settle == which] for which in (True, False))
    said = [t("Could settle it: {tests}.", tests=_listed(settling))] if settling else []
    said += [t("Meant for such a patient: {tests}.", tests=_listed(meant))] if meant else []
    return " ".join(said)


def _listed(named: Sequence[NextTest]) -> str:
    names = dict.fromkeys(x.test.quantity or x.test.name for x in named)
    listed = "; ".join([*names][:_MOST_NAMED])
    if len(names) <= _MOST_NAMED:
        return listed
    return t("{tests}; and {more} more", tests=listed, more=len(names) - _MOST_NAMED)


def number_alone(side: Zone, thresholds: Thresholds) -> str:
    where = place_for_others(side, thresholds)
    return t("The number is {place}, but that settles nothing here.", place=where)


def _objections(patient: Patient, objections: Sequence[Objection]) -> Iterator[str]:
    """Yield one sentence for each reason, with all the results that it is about."""
    about: dict[str, list[Finding]] = {}
    for objection in objections:
        if objection.finding:
            about.setdefault(restriction(objection, patient), []).append(objection.finding)
        elif objection.reason == "average":
            yield t("The prior is only a setting's average, and no result is fit to decide.")
        elif objection.reason == "empty cell":
            yield t("The figure rests on an empty cell, which cannot place it against a threshold.")
    for text, findings in about.items():
        yield t("{name}: {text}", name=", ".join(map(results.named, findings)), text=text)


def _alarms(patient: Patient, verdict: Verdict) -> Iterator[str]:
    for scored in patient.scores:
        for item, answer in scored.alarms:
            yield t(
                "{item} ({answer}) is an alarm, whatever the total.",
                item=item.label,
                answer=answer.label,
            )
        if scored.unknown_alarms and verdict.zone == "stop":
            items = "; ".join(item.label for item in scored.unknown_alarms)
            yield t("This holds only with no alarm in these items: {items}.", items=items)
