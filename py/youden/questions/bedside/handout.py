"""Writes one page for the patient to take home."""

from youden.bedside import frequencies
from youden.bedside.patient import Patient
from youden.bedside.verdict import verdict
from youden.bridge.registry import Reply, question
from youden.questions.bedside.patient_reply import PeopleLikeThis
from youden.questions.bedside.pictures import people_of
from youden.questions.bedside.read_patient import PatientRequest, RecordedResult, read_patient
from youden.questions.fields import Fields
from youden.tables.posttest import Leading
from youden.wording.bedside import crowds
from youden.wording.bedside.chart import sources


class Handout(Reply):
    """People like this patient, at the current probability, in the patient's own terms."""

    condition: str
    results: list[str]
    before: str
    now: str
    notes: list[str]
    sources: str
    people: PeopleLikeThis


class HandoutReply(Reply):
    """The handout, which there is only with a probability."""

    handout: Handout | None


@question(
    PatientRequest(
        "pulmonary-embolism", prior="23", results=(RecordedResult("pe-d-dimer", "positive"),)
    )
)
def write(request: PatientRequest) -> HandoutReply:
    patient = read_patient(Fields(), request).patient
    now = patient and verdict(patient)
    if patient is None or now is None or now.probability is None:
        return HandoutReply(None)
    people, tested = (
        people_like(patient, now.probability),
        bool(patient.findings or patient.prior.scored),
    )
    size = people.everyone.count
    handout = Handout(
        request.condition_name,
        [*crowds.scores(patient), *map(crowds.result, patient.findings)],
        crowds.before(size, patient.prior.value, tested=tested)
        if patient.findings or not tested
        else "",
        crowds.now(size, people.diseased.count, now.probability, tested=tested),
        crowds.notes(size, patient, now),
        sources(patient),
        people,
    )
    return HandoutReply(handout)


def people_like(patient: Patient, lead: Leading) -> PeopleLikeThis:
    """Count a probability in the smallest crowd that can show both it and the prior."""
    prior, (now, bound) = patient.prior.value, lead
    size = frequencies.size_for(prior, now)
    ill = frequencies.among(size, now, bound)
    return PeopleLikeThis(
        people_of(size, 1), people_of(ill, now or prior), people_of(size - ill, 1 - min(now, prior))
    )
