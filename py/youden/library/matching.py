"""Matches typed words to the library's tests, scores and conditions, and puts them in order.

The page searches before Python has started, so web/library/matching.ts does the same. Both read
`index()` and search_words.json, and are held to the cases of tests/reference/search.json.
"""

import json
import pkgutil
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, TypedDict

from youden.library import files

MOST_CHARACTERS = 200
# A number that stands alone, perhaps with a sign and a unit.
_VALUE = re.compile(
    r"(?:(?<=[\s=:])|(?=[<>≤≥]))((?:[<>≤≥]=?\s*)?\d+(?:[.,]\d+)?"
    r"(?:\s*(?:[^\s\d]*[/%°]\S*|kpa|mm|ml|points?))?)(?=\s|$)",
    re.IGNORECASE,
)
# The patient's age, after a value.
_AGE = re.compile(r"(?<=\d),? (?:aged? \d+|\d+ ?(?:yo|y/o|years?(?: old)?))$", re.IGNORECASE)
_QUALIFIERS = re.compile(r"^(?:Acute|Serum|Plasma) |(?:, | \(| (?:in|above|below) ).*")

# How well the words name an entry, best first.
_NAMED, _BOTH_NAMED, _NAMED_WITH_MORE, _CONDITION_NAMED, _CONDITION_WITH_MORE = range(5)
_PART, _PART_OF_CONDITION = 5, 6
# Words that may be typed beside any test of a kind.
_BY_KIND = {"bedside": "clinical exam examination", "laboratory": "blood lab", "imaging": "scan"}


class Entry(TypedDict):
    """A condition, score or test that search can find.

    `names` begin with its own. `unit` is None unless it takes a value; `more` are weak words. A
    score's `tests` are those that its totals are results of.
    """

    kind: Literal["condition", "score", "test"]
    id: str
    condition: str
    names: list[str]
    more: list[str]
    unit: str | None
    tests: list[str]
    quantity: str


class Match(NamedTuple):
    """An entry that was found. It is not `exact` if the words are only part of its name."""

    entry: Entry
    exact: bool


class Found(NamedTuple):
    """The matches, best first.

    They are `approximate` if a word was taken for a misspelling, or left out. With `missing` words,
    they are the conditions that the other words name. `value` may be what the patient measured.
    """

    matches: list[Match]
    approximate: bool = False
    missing: str = ""
    value: str = ""


class _Indexed(NamedTuple):
    entry: Entry
    phrases: list[list[str]]
    condition_phrases: list[list[str]]
    own_words: set[str]
    all_words: set[str]
    commonness: int


class _Term(NamedTuple):
    """A typed word, and every word of the index that it may stand for."""

    word: str
    readings: set[str]


@cache
def index() -> list[Entry]:
    """List all that can be found, in the library's order."""
    entries = []
    for id in files.condition_ids():
        record = files.record(id)
        entries.append(_entry("condition", dict(record), id, [], None))
        for score in record["scores"]:
            entry = _entry("score", dict(score), id, [x["label"] for x in score["bands"]], "points")
            entry["tests"] = list(dict.fromkeys(x["test"] for x in score["bands"] if "test" in x))
            entries.append(entry)
        scored = {x.get("test") for score in record["scores"] for x in score["bands"]}
        for test in record["tests"]:
            units = [x["unit"] for x in test.get("levels", ()) if "unit" in x]
            units += [test["cutoff"]["unit"]] if "cutoff" in test else []
            units += ["points"] * (test["id"] in scored)
            more = [*filter(None, [test.get("group"), _BY_KIND.get(test["kind"])])]
            entries.append(_entry("test", dict(test), id, more, units[0] if units else None))
    return entries


def search(text: str) -> Found:
    """Find what the words name. A wrong first match is worse than none, so each guess says so."""
    named = [Match(x, True) for x in index() if x["id"] == text.strip().lower() and "-" in x["id"]]
    found = _search(_AGE.sub("", text))
    if not named:
        return found
    rest = [] if found.approximate or found.missing else found.matches
    return Found(named + [x for x in rest if x.entry["id"] != named[0].entry["id"]])


def words(text: str) -> list[str]:
    """Split a text into words and numbers, with case, accents and spellings made one."""
    same = _vocabulary()[1]
    return [part for word in _spelt(text) for part in same.get(word, [word])]


def _search(text: str) -> Found:
    typed = words(text)
    if not typed:
        return Found([])
    for guess in (False, True):
        ranked = _ranked(typed, guess)
        numbers = list(_VALUE.finditer(text))
        if numbers and not (ranked and ranked[0][0][:2] == (False, _NAMED)):
            last = numbers[-1]
            rest = words(f"{text[: last.start()]} {text[last.end() :]}")
            tests = [
                (rank, x)
                for rank, x in _ranked(rest, guess, words(last[1]))
                if x["kind"] != "condition" and rank[1] <= _NAMED_WITH_MORE
            ]
            if tests:
                return Found(_matches(tests), guess, value=last[1])
        if ranked:
            return Found(_matches(ranked), guess)
    return _named_among(text)


def _matches(ranked: list[tuple[tuple[int, ...], Entry]]) -> list[Match]:
    return [Match(entry, not rank[0] and rank[1] < _PART) for rank, entry in ranked]


def _ranked(
    typed: list[str], guess: bool, preferred: Sequence[str] = ()
) -> list[tuple[tuple[int, ...], Entry]]:
    """Rank the entries that have every word but the optional ones."""
    needed = _needed(typed)
    tries = [needed] if needed else []
    if len(needed) > 1 and not guess:
        tries.append(["".join(needed)])
        # As in "d-dimer nega", while it is being typed.
        if len(needed[-1]) > 1 and any(word.startswith(needed[-1]) for word in _optional()):
            tries.append(needed[:-1])
    found = (_ranked_terms(_terms(each, guess), [*typed, *preferred]) for each in tries)
    return next(filter(None, found), [])


def _ranked_terms(
    terms: list[_Term], preferred: Sequence[str]
) -> list[tuple[tuple[int, ...], Entry]]:
    ranked = []
    for x in _indexed():
        if all(term.readings & x.all_words for term in terms):
            partial = any(term.word not in x.all_words for term in terms)
            level = _level(x, terms)
            # A part of a synonym says little, and a condition's synonym may be a test's name.
            weak = level == _PART and not _within(terms, x.phrases[0])
            if level == _NAMED and x.entry["kind"] == "condition":
                weak = not _covers(terms, x.phrases[0])
            liked = sum(word in x.own_words for word in preferred)
            rank = partial, level, weak, x.commonness
            ranked.append(((*rank, x.entry["condition"], -liked * (level <= _NAMED_WITH_MORE)), x))
    ranked.sort(key=lambda pair: pair[0])
    # A name, or a short word that stands whole somewhere, is not the start of a longer word.
    partial, level = ranked[0][0][:2] if ranked else (True, _PART)
    if not partial and (level == _NAMED or len(terms[-1].word) < 4):
        ranked = [pair for pair in ranked if not pair[0][0]]
    return [(rank[:2], x.entry) for rank, x in ranked]


def _level(x: _Indexed, terms: list[_Term]) -> int:
    terms = [_Term(a.word, {a.word}) if a.word in x.all_words else a for a in terms]
    own = [phrase for phrase in x.phrases if _covers(terms, phrase)]
    condition = [phrase for phrase in x.condition_phrases if _covers(terms, phrase)]
    if any(_within(terms, phrase) for phrase in own):
        return _NAMED
    if any(_within(terms, phrase) for phrase in condition):
        return _CONDITION_NAMED
    if own and _within(terms, [word for phrase in own + condition for word in phrase]):
        return _BOTH_NAMED
    if own or condition:
        return _NAMED_WITH_MORE if own else _CONDITION_WITH_MORE
    return _PART if any(term.readings & x.own_words for term in terms) else _PART_OF_CONDITION


def _covers(terms: list[_Term], phrase: list[str]) -> bool:
    """Tell whether each word of a name was typed."""
    return all(any(word in term.readings for term in terms) for word in phrase)


def _within(terms: list[_Term], phrase: list[str]) -> bool:
    return all(term.readings.intersection(phrase) for term in terms)


def _named_among(text: str) -> Found:
    """Offer what some of the words name: a condition's test, the condition alone, or any test."""
    typed = set(words(text))
    named = [(phrase, x) for x in _indexed() for phrase in x.phrases if typed.issuperset(phrase)]
    named.sort(key=lambda pair: (-len(pair[0]), pair[1].commonness))
    conditions = [(phrase, x) for phrase, x in named if x.entry["kind"] == "condition"]
    # A test's synonym that is also its condition's names no test.
    names = {x.entry["id"]: phrase for phrase, x in reversed(conditions)}
    tests = [
        (phrase, x)
        for phrase, x in named
        if x.entry["kind"] != "condition"
        and (not names or not set(phrase) <= set(names.get(x.entry["condition"], phrase)))
    ]
    best = tests or conditions
    entries = {id(x): x.entry for phrase, x in best if len(phrase) == len(best[0][0])}
    matches = [Match(entry, False) for entry in entries.values()]
    if tests or not conditions:
        return Found(matches, bool(matches))
    used = {*best[0][0], *_optional()}
    missing = " ".join(part for part in text.split() if not used.issuperset(words(part)))
    return Found(matches, missing=missing)


def _terms(needed: list[str], guess: bool) -> list[_Term]:
    terms = []
    for n, word in enumerate(needed, 1):
        readings = {word}
        if word[0].isalpha() and (n == len(needed) or len(word) > 2):
            readings |= {x for x in _known_words() if x.startswith(word)}
        if guess and word[0].isalpha() and len(word) > 4 and word not in _known_words():
            most = 1 if len(word) < 8 else 2
            alike = (x for x in _known_words() if x[0] == word[0] and len(x) > 3)
            readings |= {x for x in alike if _near(word, x, most)}
        terms.append(_Term(word, readings))
    return terms


def _near(first: str, second: str, edits: int) -> bool:
    """Tell whether so many letters added, dropped, changed or swapped make two words one."""
    if abs(len(first) - len(second)) > edits:
        return False
    if first and second and first[0] == second[0]:
        return _near(first[1:], second[1:], edits)
    if not (first and second and edits):
        return not (first and second)
    ways = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    ways += [(first[2:], second[2:])] * (first[:2] == second[1::-1])
    return any(_near(*pair, edits - 1) for pair in ways)


def _needed(typed: list[str]) -> list[str]:
    return [word for word in typed if word not in _optional()] or typed


def _spelt(text: str) -> Iterator[str]:
    letters = unicodedata.normalize("NFKD", re.sub(r"\bu/s\b", "us", text.lower()))
    bare = re.sub(r"['’]s\b", "", "".join(c for c in letters if not unicodedata.combining(c)))
    for word in re.findall(r"\d+(?:[.,]\d+)?|[^\W\d_]+(?:\d+[^\W\d_]+)*", bare):
        word = re.sub("[ao]e", "e", word) if len(word) > 3 else word
        word = word.replace(",", ".").replace("leuk", "leuc").replace("iz", "is")
        yield re.sub(r"(?<=..[^siu])s$|(?<=...o)u(?=r$)", "", word)


def _entry(kind: Any, record: dict[str, Any], id: str, more: list[str], unit: str | None) -> Entry:
    quantity = record.get("quantity", "")
    names = [record["name"], *filter(None, [quantity]), *record.get("also", ())]
    return Entry(
        kind=kind,
        id=record["id"],
        condition=id,
        names=names,
        more=more,
        unit=unit,
        tests=[],
        quantity=quantity,
    )


def _phrases(names: list[str]) -> list[list[str]]:
    """Give each name's words; also without its qualifiers, and a short name as one word."""
    heads = [_QUALIFIERS.sub("", name) for name in names]
    phrases = [_needed(typed) for text in dict.fromkeys(names + heads) if (typed := words(text))]
    joined = ["".join(x) for x in phrases if len(x) == 2 and min(map(len, x)) < 3]
    return phrases + [[word] for word in joined if word.isalpha()]


@cache
def _indexed() -> list[_Indexed]:
    common, found, conditions = _vocabulary()[2], [], {}
    for entry in index():
        phrases, id = _phrases(entry["names"]), entry["condition"]
        own = {word for part in (*phrases, *map(words, entry["names"])) for word in part}
        if entry["kind"] == "condition":
            conditions[id] = phrases, own
        around = conditions[id][1].union(*map(words, entry["more"]))
        commonness = common.index(id) if id in common else len(common)
        found.append(_Indexed(entry, phrases, conditions[id][0], own, own | around, commonness))
    return found


@cache
def _known_words() -> set[str]:
    return {word for x in _indexed() for word in x.all_words}


def _optional() -> set[str]:
    return _vocabulary()[0]


@cache
def _vocabulary() -> tuple[set[str], dict[str, list[str]], list[str]]:
    """Read the words that may be left out, those that mean the same, and the common conditions."""
    data = json.loads(pkgutil.get_data("youden.library", "search_words.json") or b"")
    same = {word: [*_spelt(usual)] for usual, rest in data["same"].items() for word in _spelt(rest)}
    return set(_spelt(data["optional"])), same, data["common"]
