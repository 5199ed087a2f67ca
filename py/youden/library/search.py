"""`youden.find`: the library's tests, scores and conditions that some words name."""

import json
from collections.abc import Iterator, Mapping

from youden.bedside.test import Kind, Role
from youden.errors import InputError
from youden.estimate import Estimate
from youden.library import files, matching
from youden.library.condition import load_condition
from youden.library.matching import Entry, Found, Match
from youden.results import Result, TabularResult


class LibraryTest(Result):
    """A built-in test.

    `condition` is an id. `results` are those that `posttest` takes; with a `unit`, it also takes a
    value. `priors` are the condition's published probabilities by setting.
    """

    _shown = ("id", "name", "condition_name", "results", "population", "caution", "citation")

    id: str
    name: str
    condition: str
    condition_name: str
    kind: Kind | None
    role: Role
    group: str | None
    results: tuple[str, ...]
    unit: str | None
    positive_means: str | None
    population: str
    caution: str | None
    citation: str
    doi: str | None
    pmid: str | None
    priors: dict[str, float]
    approximate: bool


class LibraryScore(Result):
    """A built-in score.

    Each of `items` has a `label`, and `points` or `choices`. Each of `bands` has a `label`, `from`
    and `to`, and names a `prior`, or a `test` and its `result`.
    """

    _shown = ("id", "name", "condition_name", "population", "caution", "citation")

    id: str
    name: str
    condition: str
    condition_name: str
    items: list[dict[str, object]]
    bands: list[dict[str, object]]
    population: str
    caution: str | None
    citation: str
    approximate: bool


class LibraryCondition(Result):
    """A condition, with its `priors` by the names that `posttest` takes as a `setting`."""

    _shown = ("id", "name", "priors")

    id: str
    name: str
    priors: dict[str, Estimate]


class Matches(TabularResult):
    """What was found, best first.

    It is `approximate` if it rests on a guess, and `exact` if the words are the first match's name,
    and not just a part of it. `missing` has the words that name no test of the `conditions` that
    were found. `value` is a number among the words that may be the patient's own.
    """

    _shown = ("tests", "missing", "value")

    tests: tuple[LibraryTest, ...]
    scores: tuple[LibraryScore, ...]
    conditions: tuple[LibraryCondition, ...]
    approximate: bool
    exact: bool
    missing: str | None
    value: str | None

    def _rows(self) -> Iterator[Mapping[str, object]]:
        for found in (*self.tests, *self.scores):
            yield {name: getattr(found, name, None) or "" for name in LibraryTest._shown}


def find(words: str = "") -> Matches:
    """Search the library of published tests.

    An AI model extracted the library's figures from abstracts, and no clinician has reviewed them:
    check a test against its citation.

    Parameters
    ----------
    words : str
        A test, a score, a condition or several. Case, accents, British or American spelling and a
        typo are forgiven. With no words, everything is listed.

    Returns
    -------
    Matches
        Each of its `tests` and `scores` has the `id` that `posttest` takes.

    References
    ----------
    Each test carries its own: `citation`, `doi` and `pmid`.

    Examples
    --------
    >>> find("dimmer embolism").tests[0].id
    'pe-d-dimer'
    """
    if not isinstance(words, str) or len(words) > matching.MOST_CHARACTERS:
        most = matching.MOST_CHARACTERS
        raise InputError(f"The search must be text of at most {most} characters.")
    found = matching.search(words)
    if not words.strip():
        found = Found([Match(entry, True) for entry in matching.index()])
    entries, guess = [match.entry for match in found.matches], found.approximate
    return Matches(
        tuple(_test(x, guess) for x in entries if x["kind"] == "test"),
        tuple(_score(x, guess) for x in entries if x["kind"] == "score"),
        tuple(_condition(x) for x in entries if x["kind"] == "condition"),
        guess,
        bool(entries) and found.matches[0].exact,
        found.missing or None,
        found.value or None,
    )


def _test(entry: Entry, approximate: bool) -> LibraryTest:
    condition = load_condition(entry["condition"])
    test = condition.tests[entry["id"]]
    record = next(x for x in condition.record["tests"] if x["id"] == test.id)
    return LibraryTest(
        test.id,
        test.name,
        condition.id,
        condition.name,
        test.kind,
        test.role,
        test.group or None,
        tuple(x.level.label or x.level.key for x in test.findings()),
        entry["unit"],
        record.get("positive_means"),
        record["population"],
        record.get("caution"),
        record["source"]["citation"],
        record["source"].get("doi"),
        record["source"].get("pmid"),
        {prior.setting: prior.value for prior in condition.priors},
        approximate,
    )


def _score(entry: Entry, approximate: bool) -> LibraryScore:
    condition = load_condition(entry["condition"])
    # Read afresh, as the caller may change it, and with its numbers as numbers.
    scores = json.loads(files.file_bytes(condition.id))["scores"]
    record = next(x for x in scores if x["id"] == entry["id"])
    return LibraryScore(
        record["id"],
        record["name"],
        condition.id,
        condition.name,
        record["items"],
        record["bands"],
        record["population"],
        record.get("caution"),
        record["source"]["citation"],
        approximate,
    )


def _condition(entry: Entry) -> LibraryCondition:
    condition = load_condition(entry["id"])
    priors = {x.label: Estimate(x.value, x.low, x.high) for x in condition.priors}
    return LibraryCondition(condition.id, condition.name, priors)
