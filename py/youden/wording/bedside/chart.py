"""Writes a patient's work-up as plain lines for the chart."""

from collections.abc import Iterator

from youden.bedside.patient import Patient
from youden.bedside.test import BARE, Finding
from youden.bedside.verdict import Verdict
from youden.estimate import DEFAULT_LEVEL
from youden.language import t
from youden.library.files import PROVENANCE
from youden.wording.bedside import probability, results
from youden.wording.bedside import verdict as verdict_words
from youden.wording.sentences import labelled, sentences


def chart_lines(
    patient: Patient, verdict: Verdict, condition: str = "", level: float = DEFAULT_LEVEL
) -> str:
    """Give the reasoning on one short line, and its details, cautions and sources on a second."""
    lines = _reasoning(patient, verdict, condition, level), sentences(*_details(patient, verdict))
    return "\n".join(" ".join(line.split()) for line in lines if line)


def sources(patient: Patient) -> str:
    tests = [finding.test for finding in patient.findings]
    published = [patient.prior.source, *(x.score.source for x in patient.scores)]
    published += patient.thresholds.sources
    cited = dict.fromkeys(filter(None, [*published, *(test.source for test in tests)]))
    if not cited:
        return ""
    line = t("Sources: {sources}.", sources="; ".join(source.rstrip(".") for source in cited))
    from_library = any(published) or any(test.built_in for test in tests)
    return f"{line} {PROVENANCE()}" if from_library else line


def _reasoning(patient: Patient, verdict: Verdict, condition: str, level: float) -> str:
    words = probability.words(patient, verdict, level)
    qualified = words.interval and (words.limits or words.qualifier)
    answer = f"{words.headline} ({words.interval})" if qualified else words.headline
    line = ", ".join([_prior(patient), *map(_result, patient.findings)])
    if patient.findings:
        line = labelled(line, answer)
    if verdict.zone:
        line += f", {verdict_words.place_for_others(verdict.zone, patient.thresholds)}"
    line = labelled(condition, line) if condition else line[:1].upper() + line[1:]
    # Whatever takes a zone's place, or weakens it, is in the line that a reader cannot miss.
    said = [line, verdict_words.doubt(verdict), *verdict_words.meant_for_ruling_out(verdict)]
    said += verdict_words.reasons(patient, verdict)
    return " ".join(map(_sentence, filter(None, said)))


def _prior(patient: Patient) -> str:
    prior, figure = patient.prior, probability.prior_figure(patient)
    if prior.scored and prior.scored.total is not None:
        # A label such as "HEART 0 to 3" has points of its own.
        name = prior.scored.score.name if any(map(str.isdigit, prior.label)) else prior.label
        return f"{name}, {results.points(prior.scored.total)} ({figure})"
    if prior.label:
        return f"{prior.label} ({figure})"
    return t("pre-test probability {prior}", prior=figure)


def _result(finding: Finding) -> str:
    test, ratio = finding.test, results.ratio(finding.level, 2)
    name = results.test_name(finding) + (f" ({test.defined_as})" if test.defined_as else "")
    if finding.level.key == BARE:
        return t("LR {ratio}", ratio=ratio)
    return t("{test} {result} (LR {ratio})", test=name, result=results.found(finding), ratio=ratio)


def _details(patient: Patient, verdict: Verdict) -> Iterator[str]:
    for scored in patient.scores:
        yield _sentence(labelled(scored.score.name, results.items(scored)))
        yield labelled(scored.score.name, scored.score.caution)
    for finding in patient.findings:
        said = [results.about_ratio(finding), _sentence(finding.test.caution)]
        if any(said) and not _is_overtaken(finding, verdict):
            yield labelled(results.test_name(finding), " ".join(said))
    if like := verdict_words.like_findings(patient):
        yield like[0]
    words = probability.words(patient, verdict)
    if (
        words.qualifier
        or verdict.probability is None
        or any(x.test.new_setting for x in patient.findings)
    ):
        yield words.note
    yield sources(patient)


def _is_overtaken(finding: Finding, verdict: Verdict) -> bool:
    """Tell whether a screening positive has led to a test that decided, so its caution is past."""
    screening = finding.test.built_in and finding.test.role == "rule-out" and finding.ratio > 1
    return screening and (finding in verdict.answered or bool(verdict.confirming))


def _sentence(text: str) -> str:
    return text if not text or text[-1] in ".!?" else f"{text}."
