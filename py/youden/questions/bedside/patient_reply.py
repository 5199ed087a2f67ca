"""What is answered about one patient."""

from youden.bedside.patient import Zone
from youden.bridge.problems import Problem
from youden.bridge.registry import Reply
from youden.questions.bedside.answers import TestAnswers
from youden.questions.bedside.pictures import People
from youden.questions.bedside.read_prior import GivenProbability
from youden.wording.bedside.probability import ProbabilityWords
from youden.wording.bedside.results import Side
from youden.wording.notice import Notice


class ResultWords(Reply):
    """A recorded result, in the `row` with that key. `key` and `name` are those of its level.

    With a `fault` there is no current probability. It may be a clash with the earlier results at
    the places `clashes`, which is a `repeat` if they are of the same own test.
    """

    row: str
    key: str
    name: str
    label: str
    side: Side
    ratio_text: str
    caution: str
    notes: list[str]
    fault: str
    clashes: list[int]
    repeat: bool


class PathStep(Reply):
    """The prior, or a result and the probability after it and those before it."""

    label: str
    side: Side
    value: float | None
    figure: str


class PeopleLikeThis(Reply):
    """The current probability as people."""

    everyone: People
    diseased: People
    healthy: People


class CurrentProbability(Reply):
    """The one probability that everything speaks from: the prior, after each recorded result.

    `value` is the figure shown, which may be a confidence limit. It is None where the results
    contradict each other. `like_findings` is a line, and the plain product that unfolds from it.
    """

    value: float | None
    low: float | None
    high: float | None
    words: ProbabilityWords
    zone: Zone | None
    verdict: Notice | None
    like_findings: tuple[str, str] | None
    what_next: str
    path: list[PathStep]
    people: PeopleLikeThis | None
    chart: str


class RowState(Reply):
    """One row, for this patient.

    `leads_to` has each result's probability, by its key, in the place of those it `replaces`.
    `used_up` says what has counted this measurement already, and `in_prior` that it was the prior's
    score. `note` says that the test is for another group, or cannot be negative in this patient.
    """

    leads_to: dict[str, str]
    replaces: list[int]
    used_up: str
    in_prior: bool
    note: str


class ScoreTotal(Reply):
    """The total so far. It has a `band` once every question has an answer."""

    total: str
    band: str
    leads_to: str


class ScoredPrior(Reply):
    """The place of the published prior that a score's total has picked, and that in words."""

    setting: int
    text: str


class PatientReply(Reply):
    """All on the sheet that depends on the patient, as far as its fields allow.

    `marks` are for the rows that are worth doing next.
    `score` and `open` are for what is unfolded. `open_test` is the key of the test that `open` is
    for, which is another cut-off where a value has picked that.
    """

    problems: list[Problem]
    prior: GivenProbability | None
    scored_prior: ScoredPrior | None
    stop_below: GivenProbability | None
    treat_above: GivenProbability | None
    results: list[ResultWords]
    current: CurrentProbability | None
    rows: dict[str, RowState]
    marks: dict[str, str]
    score: ScoreTotal | None
    open_test: str
    open: TestAnswers | None
