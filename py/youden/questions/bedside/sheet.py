"""Describes a condition's sheet, whoever the patient: its priors, scores, rows and thresholds."""

from itertools import chain, zip_longest

from youden.bedside.patient import Action, Prior
from youden.bedside.score import Score
from youden.bedside.test import DiagnosticTest, Kind
from youden.bridge.registry import Reply, question
from youden.language import t, tn, translated
from youden.library import schema
from youden.library.condition import Condition, cited, share
from youden.questions.bedside.chosen import ChosenTest
from youden.questions.bedside.read_prior import GivenProbability, given, given_prior
from youden.questions.bedside.rows import ConditionSheet, OwnTest, Row, SheetRequest, read_sheet
from youden.questions.entry import TypedTest
from youden.wording import figures
from youden.wording.bedside import performance, results
from youden.wording.bedside.results import Side

_IN_SIGHT = 3


class OfferedPrior(Reply):
    """A published prior. `group` is whom it is for, and `about` what else its source says."""

    label: str
    setting: str
    probability: GivenProbability
    group: str
    illustrative: bool
    about: str
    source: str


class OfferedThreshold(Reply):
    """A published threshold. With no `action`, it is one to stop at."""

    action: Action | None
    probability: GivenProbability
    says: str
    source: str


class ScoreChoice(Reply):
    label: str
    points: str


class ScoreItem(Reply):
    """A tick that is worth `points`, or a question with `choices`."""

    label: str
    points: str
    choices: list[ScoreChoice]


class ScoreForm(Reply):
    id: str
    name: str
    sets_prior: bool
    population: str
    caution: str
    items: list[ScoreItem]
    source: str


class ResultName(Reply):
    key: str
    label: str
    side: Side


class SheetTest(Reply):
    """A test with its recordable `results`. `evidence` has labelled notes on the source.

    `cutoff` tells it from the other tests of its row, and `cited` is its `source` in brief.
    """

    key: str
    name: str
    cutoff: str
    summary: str
    results: list[ResultName]
    population: str
    positive_means: str
    caution: str
    role: str
    evidence: list[tuple[str, str]]
    cited: str
    source: str


class SheetRow(Reply):
    """A row, with the places of the `priors` that suit it. It has a `unit` if it takes a value."""

    key: str
    name: str
    kind: Kind | None
    tests: list[SheetTest]
    score: str
    unit: str | None
    asks_age: bool
    priors: list[int]


class SheetLayout(Reply):
    """A condition's sheet. `suggested` are the places of the few priors to show at first."""

    condition: str
    priors: list[OfferedPrior]
    suggested: list[int]
    scores: list[ScoreForm]
    rows: list[SheetRow]
    thresholds: list[OfferedThreshold]
    faults: list[str]


_COPY = ChosenTest(typed=TypedTest("9", "2", "1", "8", based_on="pe-ctpa"))


@question(SheetRequest("pulmonary-embolism", (OwnTest("copy", _COPY),)))
def layout(request: SheetRequest) -> SheetLayout:
    sheet = read_sheet(request)
    condition = sheet.condition
    priors = zip(condition.priors, condition.record["priors"], strict=True) if condition else ()
    return SheetLayout(
        request.condition,
        [_prior(prior, record) for prior, record in priors],
        _suitable(condition, ""),
        list(map(_score, sheet.scores.values())),
        [_row(row, sheet, request) for row in sheet.rows],
        list(map(_threshold, condition.record["thresholds"] if condition else ())),
        list(sheet.faults.values()),
    )


def _suitable(condition: Condition | None, group: str) -> list[int]:
    """Pick a few priors: one score's bands if the file leads with those, or else the averages.

    For a test of one group, those of other groups are left out. Otherwise the groups take turns.
    """
    priors = dict(enumerate(condition.priors if condition else ()))
    priors = {n: x for n, x in priors.items() if not group or x.group in ("", group)}
    scores = {n: x.scored and x.scored.score.id for n, x in priors.items()}
    by_group: dict[str, list[int]] = {}
    for n, prior in priors.items():
        if scores[n] == next(iter(scores.values())):
            by_group.setdefault(prior.group, []).append(n)
    turns = chain.from_iterable(zip_longest(*by_group.values()))
    return sorted([n for n in turns if n is not None][:_IN_SIGHT])


def _prior(prior: Prior, record: schema.PriorRecord) -> OfferedPrior:
    about = [translated(record.get("derived", ""))]
    if "spread" in record:
        span = figures.span(*(figures.given_percent(share(x)) for x in record["spread"]))
        if record.get("spread_is") == "IQR":
            about.insert(0, t("The middle half of the studies found {span}.", span=span))
        else:
            about.insert(0, t("The studies found from {span}.", span=span))
    return OfferedPrior(
        prior.label,
        prior.setting,
        given_prior(prior),
        prior.group,
        record.get("illustrative", False),
        " ".join(about).strip(),
        prior.source,
    )


def _threshold(record: schema.ThresholdRecord) -> OfferedThreshold:
    return OfferedThreshold(
        None if record["which"] == "stop" else record.get("action", "treat"),
        given(share(record["percent"])),
        translated(record["says"]),
        cited(record["source"]),
    )


def _score(score: Score) -> ScoreForm:
    items = [
        ScoreItem(
            item.label,
            _points(item.points),
            [ScoreChoice(choice.label, _points(choice.points)) for choice in item.choices],
        )
        for item in score.items
    ]
    return ScoreForm(
        score.id, score.name, score.sets_prior, score.population, score.caution, items, score.source
    )


def _points(points: float) -> str:
    return ("+" if points > 0 else "") + figures.trimmed(points)


def _row(row: Row, sheet: ConditionSheet, request: SheetRequest) -> SheetRow:
    return SheetRow(
        row.key,
        row.name,
        row.first.kind,
        [_test(key, test, sheet, request) for key, test in row.tests.items()],
        row.score.id if row.score else "",
        results.shown_unit(row.first) if row.first.takes_value or row.score else None,
        row.asks_age,
        _suitable(sheet.condition, row.first.group),
    )


def _test(
    key: str, test: DiagnosticTest, sheet: ConditionSheet, request: SheetRequest
) -> SheetTest:
    if test.built_in and sheet.condition:
        record = next(x for x in sheet.condition.record["tests"] if x["id"] == key)
        population, source = translated(record["population"]), _in_full(record["source"])
        positive, evidence = translated(record.get("positive_means", "")), _evidence(record)
    else:
        population = next(x.test.population for x in request.own if x.key == key)
        positive, evidence, source = test.defined_as, [], test.source
    return SheetTest(
        key,
        test.name,
        _cutoff(test),
        performance.summary(test.performance),
        [
            ResultName(x.key, results.label(test.performance, x), results.side(x))
            for x in test.performance.levels
            if x.lead
        ],
        population,
        positive,
        test.caution,
        performance.role(test),
        evidence,
        test.source,
        source,
    )


def _cutoff(test: DiagnosticTest) -> str:
    return figures.typed(test.cutoff.value) if test.cutoff and test.quantity else test.name


def _evidence(record: schema.TestRecord) -> list[tuple[str, str]]:
    design = [translated(record["design"])]
    if "studies" in record:
        design.append(tn("{n} study", "{n} studies", int(record["studies"])))
    if "patients" in record:
        design.append(tn("{n} patient", "{n} patients", int(record["patients"])))
    return [
        (t("Design"), ", ".join(design)),
        (t("Reference standard"), translated(record.get("reference_standard", ""))),
        (t("Evidence"), translated(record.get("evidence", ""))),
        (t("Derived"), translated(record.get("derived", ""))),
    ]


def _in_full(source: schema.SourceRecord) -> str:
    parts = [source["citation"]]
    parts += [f"doi:{source['doi']}"] if "doi" in source else []
    parts += [f"PMID {source['pmid']}"] if "pmid" in source else []
    return ". ".join(parts)
