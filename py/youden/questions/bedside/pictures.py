"""Counts a test's results as people, for the icon array and the frequency tree."""

from youden.bedside import frequencies
from youden.bedside.frequencies import Crowd
from youden.bedside.performance import Performance
from youden.bridge.registry import Reply, Request, question
from youden.questions.bedside.chosen import ChosenTest, read_chosen
from youden.questions.fields import Fields
from youden.wording.bedside import crowds, results
from youden.wording.bedside.results import Side


class PicturesRequest(Request):
    """A test and the `probability` before it, which may be a confidence limit."""

    test: ChosenTest
    probability: float
    is_limit: bool = False


class People(Reply):
    """A number of people. `text` is "fewer than 1" where rounding has emptied a group."""

    count: int
    text: str


class CrowdGroup(Reply):
    """The people with one result."""

    key: str
    label: str
    side: Side
    diseased: People
    healthy: People
    everyone: People


class DrawnCrowd(Reply):
    """A test's results as people.

    In a `whole` crowd the groups share `everyone` between them. Otherwise it is not known how often
    each result occurs: each group is that many patients who have its result. `note` belongs to
    every picture of it, saved or shown.
    """

    whole: bool
    everyone: People
    diseased: People
    healthy: People
    groups: list[CrowdGroup]
    note: str


@question(PicturesRequest(ChosenTest("pe-ctpa", "pulmonary-embolism"), 0.23))
def draw(request: PicturesRequest) -> DrawnCrowd:
    fields = Fields()
    chosen = read_chosen(fields, request.test, "test.")
    fields.check()
    assert chosen is not None
    test = chosen.performance
    crowd = frequencies.crowd(request.probability, test)
    note = crowds.note(test, crowd.whole, from_limit=request.is_limit)
    return _drawn(test, crowd, request.probability, note)


def people_of(count: int, share: float) -> People:
    return People(count, crowds.people(count, share))


def _drawn(test: Performance, crowd: Crowd, probability: float, note: str) -> DrawnCrowd:
    groups = []
    for level in test.levels:
        if level.key in crowd.counts:
            (ill, well), (p, q) = crowd.counts[level.key], crowd.shares[level.key]
            people = people_of(ill, p), people_of(well, q), people_of(ill + well, p + q)
            groups.append(
                CrowdGroup(level.key, results.label(test, level), results.side(level), *people)
            )
    ill = round(crowd.size * probability)
    if crowd.whole:
        ill = sum(group.diseased.count for group in groups)
    return DrawnCrowd(
        crowd.whole,
        people_of(crowd.size, 1),
        people_of(ill, probability),
        people_of(crowd.size - ill, 1 - probability),
        groups,
        note,
    )
