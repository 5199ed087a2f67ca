"""Words the pictures of people, and the patient's handout."""

import math

from youden.bedside.patient import Patient
from youden.bedside.performance import Performance
from youden.bedside.test import Finding
from youden.bedside.verdict import Verdict
from youden.language import t, tn
from youden.tables.posttest import Leading
from youden.wording import figures
from youden.wording.bedside import results
from youden.wording.sentences import labelled


def people(count: int, share: float) -> str:
    return t("fewer than 1") if share and not count else figures.count(count)


def note(test: Performance, whole: bool, *, from_limit: bool) -> str:
    """Say what a picture of this test assumes."""
    notes = [t("The probability before this test is a confidence limit.")] * from_limit
    rates = test.leading_rates
    if rates and rates != test.rates:
        se, sp = map(figures.percent, rates)
        notes.append(
            t(
                "The study has an empty cell, so this is drawn at the confidence limit: "
                "sensitivity {se}, specificity {sp}.",
                se=se,
                sp=sp,
            )
            if test.at_limit
            else t(
                "This is drawn from the printed likelihood ratios, which imply "
                "sensitivity {se}, specificity {sp}.",
                se=se,
                sp=sp,
            )
        )
    elif test.at_limit:
        notes.append(t("A result with an empty cell is drawn at its confidence limit."))
    if any(level.lead and level.lead.figure in (0, math.inf) for level in test.levels):
        notes.append(
            t("An empty group here reflects the figures as entered. No study proves it empty.")
        )
    if not whole:
        notes.append(t("Each result is drawn by itself, not as a share of all patients."))
    return " ".join(notes)


def scores(patient: Patient) -> list[str]:
    """Name the score that set the prior, and each alarm among a score's items."""
    scored, said = patient.prior.scored, []
    if scored:
        text = scored.band.label if scored.total is None else results.points(scored.total)
        said.append((scored.score.name, text))
    said += [(item.label, answer.label) for x in patient.scores for item, answer in x.alarms]
    return [labelled(name, text) for name, text in said]


def result(finding: Finding) -> str:
    """Word a result for the patient, who must not take a cut-off for their own value."""
    test, name, text = finding.test, results.test_name(finding), results.found(finding)
    if test.cutoff and finding.value is None and not finding.scored:
        name = test.quantity or test.name
        cutoff = results.with_unit(figures.typed(test.cutoff.value), results.shown_unit(test))
        if (finding.level.key == "positive") == (test.cutoff.sign > 0):
            text = t("your result was on the high side of the cut-off, {cutoff}", cutoff=cutoff)
        else:
            text = t("your result was on the low side of the cut-off, {cutoff}", cutoff=cutoff)
    return labelled(name, text)


def before(size: int, prior: float, *, tested: bool) -> str:
    if not tested:
        return t("No test result is counted here yet.")
    ill = round(size * prior)
    if not 0 < ill < size:
        return t("The chance before testing: {chance}.", chance=figures.frequency(prior))
    return t("Before testing, the chance was about {part} in {whole}.", part=ill, whole=size)


def now(size: int, ill: int, lead: Leading, *, tested: bool) -> str:
    """Write the handout's main sentence. It never says that no one, or everyone, is ill."""
    if ill == 0:
        return t("Of {size} people like you, very few have this condition.", size=size)
    if ill == size:
        return t("Of {size} people like you, nearly all have this condition.", size=size)
    if lead.bound == "upper":
        return tn(
            "Of {size} people with your results, at most {n} has this condition.",
            "Of {size} people with your results, at most {n} have this condition.",
            ill,
            size=size,
        )
    if lead.bound:
        return tn(
            "Of {size} people with your results, at least {n} has this condition.",
            "Of {size} people with your results, at least {n} have this condition.",
            ill,
            size=size,
        )
    if tested:
        return tn(
            "Of {size} people like you, with your results, about {n} has this condition.",
            "Of {size} people like you, with your results, about {n} have this condition.",
            ill,
            size=size,
        )
    return tn(
        "Of {size} people like you, about {n} has this condition.",
        "Of {size} people like you, about {n} have this condition.",
        ill,
        size=size,
    )


def notes(size: int, patient: Patient, verdict: Verdict) -> list[str]:
    """List what the patient should know beside the number."""
    found = []
    if verdict.disagreeing:
        found.append(t("Your results disagree strongly. Do not rely on this number alone."))
    if verdict.doubted == "in":
        found.append(t("These results do not confirm the condition, however high this number is."))
    if verdict.doubted == "out":
        found.append(
            t("These results cannot rule the condition out for you, however low this number is.")
        )
    low, high = verdict.estimate.low, verdict.estimate.high
    if low and high and verdict.probability and not verdict.probability.bound:
        least, most = math.floor(size * low), math.ceil(size * high)
        if least > 0 and most < size:
            found.append(
                t("The studies allow for anywhere from {low} to {high}.", low=least, high=most)
            )
    if len(patient.findings) > 1:
        found.append(t("If these tests tend to go wrong together, the true number may differ."))
    found.append(
        t("This is an estimate from studies of other people. Ask your clinician what it means.")
    )
    return found
