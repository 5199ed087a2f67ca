"""Checks the files in `conditions/`: `python -m youden.library.check` lists what is wrong."""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from youden.bedside.test import DiagnosticTest
from youden.library import files, schema
from youden.library.condition import Condition, load_condition

# What a caution may not say of a test whose role lets it rule out, or in.
_DENIES_RULING_OUT = re.compile(
    r"(?:^|\. )A (?:negative|normal)[\w -]* (?:does not|cannot) (?:exclude|rule out)(?!.* i[nf] )"
)
_DENIES_RULING_IN = re.compile(r"\b[Aa] positive[\w -]* (?:does not|cannot) confirm")


def faults() -> Iterator[str]:
    """Yield each fault of the library, with its file's name."""
    sound = []
    for id in files.condition_ids():
        try:
            found = list(record_faults(id, files.record(id)))
            found = found or list(_condition_faults(load_condition(id)))
        except ValueError as error:
            found = [str(error)]
        sound += [] if found else [load_condition(id)]
        yield from (f"{id}.json: {fault}" for fault in found)
    for part in ("tests", "scores"):
        ids = Counter(id for condition in sound for id in getattr(condition, part))
        yield from (f"The id {id} is in {n} files." for id, n in ids.items() if n > 1)


def record_faults(id: str, record: schema.ConditionRecord) -> Iterator[str]:
    """Yield what is wrong with one file's fields and figures."""
    if found := list(_shape_faults(record, schema.ConditionRecord, "")):
        yield from found
        return
    tests, priors = {x["id"]: x for x in record["tests"]}, [x["short"] for x in record["priors"]]
    if record["id"] != id:
        yield "its id must be its name"
    if not (tests or record["scores"]):
        yield "it needs a test or a score"
    ids = [x["id"] for x in record["tests"]], [x["id"] for x in record["scores"]]
    for names in (*ids, priors, [x["name"] for x in record["tests"]]):
        yield from (f"“{name}” stands twice" for name, n in Counter(names).items() if n > 1)
    for name in (id, *ids[0], *ids[1]):
        if not re.fullmatch(r"[a-z0-9-]+", name):
            yield f"the id “{name}” may have only a to z, digits and hyphens"
    for entry in (*record["tests"], *record["priors"], *record["scores"], *record["thresholds"]):
        yield from _source_faults(entry["source"])
    for prior in record["priors"]:
        yield from (f"{prior['short']}: {fault}" for fault in _prior_faults(prior))
    for test in record["tests"]:
        yield from (f"{test['id']}: {fault}" for fault in _test_faults(test))
    for score in record["scores"]:
        for band in score["bands"]:
            levels = tests[band["test"]].get("levels") if band.get("test") in tests else []
            results = ["positive", "negative"] if levels is None else [x["label"] for x in levels]
            if band.get("prior") not in priors and band.get("result") not in results:
                yield f"{score['id']}: the band “{band['label']}” names no prior or result here"
        if any(item.get("makes_positive", "") not in ("", *tests) for item in score["items"]):
            yield f"{score['id']}: an item makes positive a test that is not here"
        if any(("points" in item) == ("choices" in item) for item in score["items"]):
            yield f"{score['id']}: each item needs either points or choices"
    for threshold in record["thresholds"]:
        if (threshold["which"] == "act") != ("action" in threshold):
            yield "a threshold to act needs an action, and one to stop has none"


def _shape_faults(value: object, hint: Any, place: str) -> Iterator[str]:
    """Hold a value to a type of the schema, and refuse fields that it does not have."""
    origin, inner = get_origin(hint), get_args(hint)
    if is_typeddict(hint) and isinstance(value, dict):
        fields = get_type_hints(hint)
        place = f"{value['id']}: " if isinstance(value.get("id"), str) and place else place
        yield from (f"{place}“{x}” is missing" for x in sorted(hint.__required_keys__ - {*value}))
        for name, part in value.items():
            if name in fields:
                yield from _shape_faults(part, fields[name], f"{place}{name}: ")
            else:
                yield f"{place}“{name}” is no field"
    elif origin in (list, tuple) and isinstance(value, list):
        hints = inner * len(value) if origin is list else inner
        if len(hints) != len(value):
            yield f"{place}it needs {len(hints)} figures"
        for part, each in zip(value, hints, strict=False):
            yield from _shape_faults(part, each, place)
    elif not _is_a(value, hint):
        yield f"{place}{value!r} is not allowed here"


def _is_a(value: object, hint: Any) -> bool:
    if hint is schema.Number:
        return isinstance(value, str) and bool(re.fullmatch(r"-?\d+(\.\d+)?", value))
    if hint in (str, bool, type(None)):
        return isinstance(value, hint) and value != ""
    return any(value == x if isinstance(x, str) else _is_a(value, x) for x in get_args(hint))


def _source_faults(source: schema.SourceRecord) -> Iterator[str]:
    if "doi" in source and not re.fullmatch(r"10\.\d{4,9}/\S+", source["doi"]):
        yield f"{source['doi']} is no DOI"
    if "pmid" in source and not source["pmid"].isdigit():
        yield f"{source['pmid']} is no PMID"


def _figure_faults(name: str, figures: schema.Figures, most: float) -> Iterator[str]:
    value, low, high = (None if x is None else float(x) for x in figures)
    if value is None or not 0 <= value <= most or (low is None) != (high is None):
        yield f"{name} needs a value in range, and both limits or neither"
    elif low is not None and high is not None and not 0 <= low <= value <= high <= most:
        yield f"{name} must lie between its limits"


def _prior_faults(prior: schema.PriorRecord) -> Iterator[str]:
    yield from _figure_faults("it", (prior["percent"], prior.get("low"), prior.get("high")), 99.9)
    if not float(prior["percent"]):
        yield "it cannot be 0"
    if "counts" in prior:
        cases, total = map(float, prior["counts"])
        places = len(prior["percent"].partition(".")[2])
        if abs(100 * cases / total - float(prior["percent"])) > 10**-places:
            yield "its counts do not give its percentage"
    if ("spread" in prior) != ("spread_is" in prior):
        yield "spread and spread_is go together"


def _test_faults(test: schema.TestRecord) -> Iterator[str]:
    given: dict[str, Any] = dict(test)
    levels, caution = test.get("levels", []), test.get("caution", "")
    for name in given.keys() & {"sensitivity", "specificity", "lr_positive", "lr_negative"}:
        yield from _figure_faults(name, given[name], math.inf if name.startswith("lr") else 100)
    for level in levels:
        yield from _figure_faults(level["label"], level["lr"], math.inf)
    ends = [level.get("to") for level in levels]
    if [level.get("from") for level in levels] != ends[-1:] + ends[:-1]:
        yield "each band must begin where the last one ends, and the outer two be open"
    if ("sensitivity" in test) != ("specificity" in test):
        yield "sensitivity and specificity go together"
    elif "sensitivity" in test:
        yield from _agreement_faults(given)
    if "quantity" in test and "cutoff" not in test:
        yield "a quantity needs a cutoff"
    if test["role"] in ("rule-out", "both") and _DENIES_RULING_OUT.search(caution):
        yield "its caution denies that it rules out, and its role allows it"
    if test["role"] in ("rule-in", "both") and _DENIES_RULING_IN.search(caution):
        yield "its caution denies that it confirms, and its role allows it"


def _agreement_faults(test: dict[str, Any]) -> Iterator[str]:
    """Catch slips of copying. Reviews pool ratios apart from rates, so they agree roughly."""
    se, sp = float(test["sensitivity"][0]), float(test["specificity"][0])
    if se + sp <= 100:
        yield "its sensitivity and specificity are no better than chance"
    for name, top, bottom in (("lr_positive", se, 100 - sp), ("lr_negative", 100 - se, sp)):
        if name in test and top and bottom:
            value, low, high = test[name]
            if not float(low or value) * 0.8 <= top / bottom <= float(high or value) * 1.25:
                yield f"its {name} does not agree with its rates"


def _condition_faults(condition: Condition) -> Iterator[str]:
    tests = list(condition.tests.values())
    for test in tests:
        if not test.findings() or any(x.is_certain for x in test.findings()):
            yield f"{test.id}: it needs a ratio, and limits for one that is 0 or infinite"
        if test.paired_with and not any(test.paired_with in x.measures for x in tests):
            yield f"{test.id}: no test here measures “{test.paired_with}”"
    for first, second in combinations(tests, 2):
        if first.quantity and first.quantity == second.quantity and not _one_scale(first, second):
            yield f"{first.id} and {second.id} need one unit, one side, one group and one measure"
    for score in condition.scores.values():
        if any(score.band_of(total) is None for total in score.totals):
            yield f"{score.id}: some total is in no band"
        if any(low.high >= high.low for low, high in pairwise(score.bands)):
            yield f"{score.id}: its bands must rise, and not overlap"
        if len({band.prior is None for band in score.bands}) > 1:
            yield f"{score.id}: its bands must all set a prior, or all be results"


def _one_scale(first: DiagnosticTest, second: DiagnosticTest) -> bool:
    scales = {(x.unit, x.cutoff and x.cutoff.sign, x.group) for x in (first, second)}
    return len(scales) == 1 and bool(first.measures & second.measures)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
