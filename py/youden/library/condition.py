"""Turns a condition's file into priors, scores and tests, worded in the language in use."""

import math
from functools import cache
from typing import NamedTuple

from youden.bedside.patient import Prior
from youden.bedside.performance import Band, Level, Performance
from youden.bedside.printed import with_limits
from youden.bedside.score import Choice, Item, Score, ScoreBand, Scored
from youden.bedside.test import DiagnosticTest, Finding, PublishedCutoff
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL, Estimate
from youden.language import locale, t, translated
from youden.library import files, schema
from youden.tables.proportions import wilson


class Condition(NamedTuple):
    """All that the library knows of a condition, in its file's order. `record` is that file."""

    id: str
    name: str
    priors: tuple[Prior, ...]
    scores: dict[str, Score]
    tests: dict[str, DiagnosticTest]
    record: schema.ConditionRecord

    def cutoffs_with(self, test: DiagnosticTest) -> list[DiagnosticTest]:
        """Give the tests that share this one's row and value: its quantity's cut-offs."""
        same = [x for x in self.tests.values() if test.quantity and x.quantity == test.quantity]
        return same or [test]

    def score_of(self, test: DiagnosticTest) -> Score | None:
        """Give the score whose total is a result of this test, if there is one."""
        scores = (x for x in self.scores.values() if any(b.test == test.id for b in x.bands))
        return next(scores, None)

    def outcome(self, scored: Scored) -> Prior | Finding:
        """Give the prior that a score's band sets, or the result that it is."""
        band = scored.band
        if band.prior is not None:
            prior = self.priors[band.prior]
            return prior._replace(scored=scored, group=scored.group or prior.group)
        test = self.tests[band.test]
        level = test.performance.level(band.result)
        assert level is not None
        return Finding(test, level, scored=scored)


def load_condition(id: str) -> Condition:
    return _condition(id, locale().tag)


def load_test(id: str) -> DiagnosticTest:
    """Find a test in whichever file has it. `load_condition(…).tests` is quicker."""
    if home := _home("tests", id):
        return load_condition(home).tests[id]
    raise InputError(t("The library has no test with the id “{id}”.", id=id[:60]))


def load_score(id: str) -> Score:
    if home := _home("scores", id):
        return load_condition(home).scores[id]
    raise InputError(t("The library has no score with the id “{id}”.", id=id[:60]))


def as_copy_of(id: str, own: DiagnosticTest) -> DiagnosticTest:
    """Put one's own test under the limits of the library's test that it was copied from."""
    if not _home("tests", id):
        return own
    original = load_test(id)
    return own._replace(
        kind=original.kind,
        role=original.role,
        max_prior=original.max_prior,
        paired_with=original.paired_with,
        group=original.group,
        measures=own.measures | original.measures,
        caution=own.caution or original.caution,
    )


def cited(source: schema.SourceRecord) -> str:
    """Cite briefly, with enough to find it by: "Patel 2020 (PMID 32915980)"."""
    short = source["short"]
    if "pmid" in source:
        number = f"PMID {source['pmid']}"
    elif "doi" in source:
        number = f"doi {source['doi']}"
    else:
        return short if short[-4:].isdigit() else source["citation"]
    return short if short == number else f"{short} ({number})"


def share(percent: str) -> float:
    """Read a percentage. Moving the point in the text keeps 0.3% equal to 0.003 to the bit."""
    return float(f"{percent}e-2")


@cache
def _home(part: str, id: str) -> str | None:
    for record in files.records_naming(id):
        if any(x["id"] == id for x in (record["tests"] if part == "tests" else record["scores"])):
            return record["id"]
    return None


@cache
def _condition(id: str, language: str) -> Condition:
    record = files.record(id)
    scores = {x["id"]: _score(x, record) for x in record["scores"]}
    tests = {x["id"]: _test(x, id) for x in record["tests"]}
    priors = [_prior(x, id) for x in record["priors"]]
    # However a band is reached, by its score's items or by its name, those items are used up.
    for score in scores.values():
        for band in score.bands:
            if band.prior is not None:
                priors[band.prior] = priors[band.prior]._replace(scored=Scored(score, band))
            else:
                test = tests[band.test]
                tests[band.test] = test._replace(measures=test.measures | score.measures)
    return Condition(id, translated(record["name"]), tuple(priors), scores, tests, record)


def _prior(record: schema.PriorRecord, condition: str) -> Prior:
    value, limits = share(record["percent"]), Estimate(None)
    if "low" in record and "high" in record:
        limits = _rate((record["percent"], record["low"], record["high"]))
    elif "counts" in record:
        limits = wilson(*map(float, record["counts"]), DEFAULT_LEVEL)  # type: ignore[call-arg]
    return Prior(
        value,
        # A percentage that was rounded can lie just outside the limits of very large counts.
        None if limits.low is None else min(limits.low, value),
        None if limits.high is None else max(limits.high, value),
        translated(record["short"]),
        translated(record["setting"]),
        cited(record["source"]),
        condition,
        translated(record.get("group", "")),
    )


def _score(record: schema.ScoreRecord, condition: schema.ConditionRecord) -> Score:
    return Score(
        record["id"],
        translated(record["name"]),
        condition["id"],
        tuple(map(_item, record["items"])),
        tuple(_band(band, condition) for band in record["bands"]),
        frozenset(record["measures"]),
        translated(record["population"]),
        translated(record.get("caution", "")),
        cited(record["source"]),
    )


def _item(record: schema.ItemRecord) -> Item:
    choices = (
        Choice(
            translated(x["label"]),
            float(x["points"]),
            x.get("alarm", False),
            translated(x.get("group", "")),
        )
        for x in record.get("choices", ())
    )
    points, test = float(record.get("points", 0)), record.get("makes_positive", "")
    return Item(translated(record["label"]), points, tuple(choices), test)


def _band(record: schema.BandRecord, condition: schema.ConditionRecord) -> ScoreBand:
    band = ScoreBand(translated(record["label"]), float(record["from"]), float(record["to"]))
    if "prior" in record:
        return band._replace(prior=[x["short"] for x in condition["priors"]].index(record["prior"]))
    test = next(x for x in condition["tests"] if x["id"] == record["test"])
    keys = {x["label"]: f"level:{n}" for n, x in enumerate(test.get("levels", ()))}
    return band._replace(test=test["id"], result=keys.get(record["result"], record["result"]))


def _test(record: schema.TestRecord, condition: str) -> DiagnosticTest:
    return DiagnosticTest(
        translated(record["name"]),
        _performance(record),
        record["id"],
        built_in=True,
        condition=condition,
        kind=record["kind"],
        role=record["role"],
        max_prior=share(record["max_prior"]) if "max_prior" in record else None,
        paired_with=record.get("paired_with", ""),
        group=translated(record.get("group", "")),
        measures=frozenset([record["id"], *record.get("measures", ())]),
        cutoff=_cutoff(record["cutoff"]) if "cutoff" in record else None,
        quantity=translated(record.get("quantity", "")),
        caution=translated(record.get("caution", "")),
        source=cited(record["source"]),
    )


def _cutoff(record: schema.CutoffRecord) -> PublishedCutoff:
    ages, plausible = (
        (float(ends[0]), float(ends[1] or math.inf)) if ends else None
        for ends in (record.get("ages"), record.get("plausible"))
    )
    return PublishedCutoff(
        float(record["value"]), record["unit"], record["positive"], ages, plausible
    )


def _performance(record: schema.TestRecord) -> Performance:
    if "levels" in record:
        levels = tuple(_level(n, level) for n, level in enumerate(record["levels"]))
        return Performance(levels, unit=record["levels"][0].get("unit", ""))
    positive, negative = _ratio(record.get("lr_positive")), _ratio(record.get("lr_negative"))
    if "sensitivity" in record:
        rates = _rate(record["sensitivity"]), _rate(record["specificity"])
        test = Performance.of_printed(rates, positive, negative)
    else:
        test = Performance.of_ratios(positive, negative)
    if record.get("rule_in_only"):
        return test._replace(levels=(test.levels[0], Level("negative", None)))
    return test


def _level(n: int, record: schema.LevelRecord) -> Level:
    band = None
    if "from" in record or "to" in record:
        band = Band(float(record.get("from", "-inf")), float(record.get("to", "inf")), "upper")
    return Level(f"level:{n}", _ratio(record["lr"]), label=translated(record["label"]), band=band)


def _rate(figures: schema.Figures) -> Estimate:
    value, low, high = figures
    if low is None or high is None:
        return Estimate(share(value))
    return with_limits(share(value), (share(low), low), (share(high), high), 1.0)


def _ratio(figures: schema.Figures | None) -> Estimate | None:
    if figures is None:
        return None
    value, low, high = figures
    if low is None or high is None:
        return Estimate(float(value))
    return with_limits(float(value), (float(low), low), (float(high), high), math.inf)
