"""Signs of bias in a review: its QUADAS-2 judgements, and Deeks's funnel plot."""

import math
from typing import NamedTuple

from youden.language import Phrase, later, t, tc
from youden.pooling.funnel import LEAST_STUDIES, funnel
from youden.reading.cells import listed
from youden.reading.lists.quality import Domain, Judgement, QualityColumn, quality_columns
from youden.reading.numbers import quoted
from youden.wording import figures
from youden.wording.review.result import Review, ReviewedTest
from youden.wording.sentences import labelled, sentences
from youden.wording.table import WordedTable

_DOMAINS: dict[Domain, Phrase] = {
    "selection": later("Patient selection"),
    "index_test": later("Index test"),
    "reference": later("Reference standard"),
    "flow": later("Flow and timing"),
}
_ORDER: tuple[Judgement | None, ...] = ("low", "unclear", "high", None)


class FunnelPoint(NamedTuple):
    name: str
    odds_ratio: float
    inverse_root: float


class FunnelPlot(NamedTuple):
    """One test's studies, and the two ends of the line through them. Without a `p` it is empty."""

    label: str
    sentence: str
    p: float | None
    points: list[FunnelPoint]
    line: list[FunnelPoint]


class DomainCounts(NamedTuple):
    """How many studies have each of `RiskOfBias.judgements` in one domain."""

    heading: str
    name: str
    counts: list[int]


class RiskOfBias(NamedTuple):
    """QUADAS-2's `judgements`: low, unclear, high and, where some cell has none, not judged."""

    sentence: str
    judgements: list[str]
    domains: list[DomainCounts]
    table: WordedTable


def funnel_plots(review: Review) -> list[FunnelPlot]:
    several = len(review.tests) > 1
    return [_funnel_plot(test, test.label if several else "") for test in review.tests]


def risk_of_bias(review: Review) -> RiskOfBias | None:
    """Give the judgements by domain and by study, if the list has any.

    A study that did both tests counts once. A domain that is judged differently for a study's two
    tests is given for each test apart.
    """
    rows = [study for test in review.tests for study in test.studies]
    if not (columns := quality_columns([study.details for study in rows])):
        return None
    # Each study's rows, as their places among all the rows, by the number of their test.
    offset, partners = len(review.tests[0].studies), dict(review.pairs)
    studies = [{0: n} | ({1: offset + partners[n]} if n in partners else {}) for n in range(offset)]
    studies += [{1: n} for n in range(offset, len(rows)) if n - offset not in partners.values()]
    judged: list[tuple[QualityColumn, str, dict[int, Judgement | None]]] = []
    for column in columns:
        said = [{k: column.judgements[n] for k, n in study.items()} for study in studies]
        name = _DOMAINS[column.domain]()
        if all(len(set(each.values()) - {None}) < 2 for each in said):
            judged.append(
                (column, name, {n: max(x.values(), key=bool) for n, x in enumerate(said)})
            )
            continue
        for k, test in enumerate(review.tests):
            own = {n: each[k] for n, each in enumerate(said) if k in each}
            judged.append((column, f"{name} ({test.label})", own))

    shown = [x for x in _ORDER if x or any(None in each.values() for *_, each in judged)]
    domains = [
        DomainCounts(_heading(column), name, [list(each.values()).count(x) for x in shown])
        for column, name, each in judged
    ]
    table = WordedTable(
        t("Each study's QUADAS-2 judgements"),
        [t("Study"), *(labelled(domain.heading, domain.name) for domain in domains)],
        [
            [
                rows[min(study.values())].name,
                *(_judgement(x[n]) if n in x else "–" for _, _, x in judged),
            ]
            for n, study in enumerate(studies)
        ],
        _reading_note(columns),
    )
    bias = [each for column, _, each in judged if not column.applicability]
    risks = [{each[n] for each in bias if n in each} for n in range(len(studies))]
    sentence = t(
        "Of {studies} studies, {low} had a low risk of bias in every domain that was judged, and "
        "{high} a high risk in at least one.",
        studies=len(studies),
        low=sum(each == {"low"} for each in risks),
        high=sum("high" in each for each in risks),
    )
    return RiskOfBias(sentence if bias else "", list(map(_judgement, shown)), domains, table)


def _funnel_plot(test: ReviewedTest, label: str) -> FunnelPlot:
    if not (found := funnel(test.tables)):
        cause = t(
            "Deeks's test was not done: it needs {least} studies that differ in size and result.",
            least=LEAST_STUDIES,
        )
        return FunnelPlot(label, labelled(label, cause), None, [], [])
    p = figures.p_value(found.p)
    if found.p >= 0.1:
        sentence = t(
            "Deeks's test showed no asymmetry ({p}). It has little power, so that does not exclude "
            "publication bias.",
            p=p,
        )
    elif found.slope > 0:
        sentence = t(
            "Smaller studies reported higher odds ratios (Deeks's test, {p}), as with publication "
            "bias.",
            p=p,
        )
    else:
        sentence = t(
            "Smaller studies reported lower odds ratios (Deeks's test, {p}), which is the opposite "
            "of what publication bias would cause.",
            p=p,
        )
    places = zip(found.studies, found.log_odds_ratios, found.inverse_roots, strict=True)
    points = [FunnelPoint(test.studies[n].name, math.exp(y), x) for n, y, x in places]
    ends = min(found.inverse_roots), max(found.inverse_roots)
    line = [FunnelPoint("", math.exp(found.intercept + found.slope * x), x) for x in ends]
    return FunnelPlot(label, labelled(label, sentence), found.p, points, line)


def _heading(column: QualityColumn) -> str:
    return t("Applicability concerns") if column.applicability else t("Risk of bias")


def _judgement(said: Judgement | None) -> str:
    match said:
        case "low":
            return tc("a risk of bias", "Low")
        case "unclear":
            return tc("a risk of bias", "Unclear")
        case "high":
            return tc("a risk of bias", "High")
    return tc("a risk of bias", "Not judged")


def _reading_note(columns: list[QualityColumn]) -> str:
    """Say how numbers were read, and which texts were not."""
    coded = any(column.coded for column in columns)
    unknown = (
        t(
            "In {column}, these are no judgement: {texts}.",
            column=quoted(column.name),
            texts=listed(column.unknown, 5),
        )
        for column in columns
        if column.unknown
    )
    return sentences(t("1 was read as low, 2 as high and 3 as unclear.") if coded else "", *unknown)
