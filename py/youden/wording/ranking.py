"""A table of many comparisons in words."""

from functools import partial
from typing import NamedTuple

from youden.language import Phrase, later, t, tn
from youden.tables import published
from youden.tables.comparison import PairVerdict, published_difference
from youden.tables.ranking import MeasuredTest, Pair, PairResult, RankedTest, Ranking
from youden.wording import figures
from youden.wording.columns import Keyword, as_rows
from youden.wording.comparison import INDIRECT, VERDICT_LABELS, p_figures, p_span
from youden.wording.figures import index, p_value, percent
from youden.wording.measures import METHOD_NAMES
from youden.wording.spreadsheet import CsvCell

_HEADINGS: dict[str, Phrase] = {
    "cohort": later("Cohort"),
    "beats_chance": later("Beats chance"),
    "p": lambda: "p",
    "p_least": later("Least p over the overlaps"),
    "p_adjusted": later("Holm p"),
    "p_adjusted_least": later("Least Holm p over the overlaps"),
    "reference": later("Reference"),
}


class RankedWords(NamedTuple):
    """A ranked test's cells. `chance` is empty for a test that beats chance."""

    name: str
    counts: str
    sensitivity: str
    specificity: str
    j: str
    chance: str
    verdict: str
    design: str = ""
    difference: str = ""
    p: str = ""
    p_adjusted: str = ""


def reference_sentence(test: MeasuredTest) -> str:
    words = reference_words(test)
    measures = t(
        "The reference, {name}, has sensitivity {sensitivity}, specificity {specificity} "
        "and J {j}.",
        name=test.name,
        sensitivity=words.sensitivity,
        specificity=words.specificity,
        j=words.j,
    )
    chance = t("It beats chance.") if test.beats_chance else t("It is not shown to beat chance.")
    return " ".join([measures, chance])


def reference_words(test: MeasuredTest) -> RankedWords:
    return RankedWords(
        test.name,
        " / ".join(map(figures.count, test.table)),
        figures.value(test.sensitivity, percent),
        figures.value(test.specificity, percent),
        figures.cited(test.j, index),
        "" if test.beats_chance else t("Not shown to beat chance"),
        t("Reference"),
    )


def row_words(row: RankedTest) -> RankedWords:
    return reference_words(row)._replace(
        verdict=VERDICT_LABELS[row.verdict](),
        design=_design(row.indirect),
        difference=figures.cited(row.difference, index),
        p=p_figures(row.p, row.p_range),
        p_adjusted=p_figures(row.p_adjusted, row.p_adjusted_range),
    )


def pair_words(pair: Pair, outcome: PairResult) -> list[str]:
    """Give the difference, p, adjusted p, design and verdict."""
    return [
        index(pair.second.table.j - pair.first.table.j),
        p_figures(outcome.p, outcome.p_range),
        p_figures(outcome.p_adjusted, outcome.p_adjusted_range),
        _design(outcome.p_range is None),
        VERDICT_LABELS[outcome.verdict](),
    ]


def published_words(reference: MeasuredTest, row: RankedTest, level: float) -> list[str]:
    """Word the difference by each published method: unadjusted, and for different patients only."""
    if not row.indirect:
        return [_design(row.indirect)] * len(published.VARIANCES)
    results = (
        published_difference(reference.table, row.table, method, level)
        for method in published.VARIANCES
    )
    return [f"{figures.interval(gap, index)}; {p_value(p)}" for gap, p in results]


def notes(ranking: Ranking) -> list[str]:
    found = [
        tn(
            "Verdicts use score tests with Holm's adjustment over {n} comparison.",
            "Verdicts use score tests with Holm's adjustment over {n} comparisons.",
            len(ranking.rows),
        ),
        t(
            "The {level} intervals are not adjusted, so one can clear zero where no difference is "
            "shown.",
            level=figures.given_percent(ranking.level),
        ),
    ]
    if any(row.indirect for row in ranking.rows):
        found.append(INDIRECT())
    if not all(row.indirect for row in ranking.rows):
        found.append(t("Tests of one cohort are compared as paired, over every feasible overlap."))
    return found


def paragraph(ranking: Ranking) -> str:
    def tests(verdict: PairVerdict) -> str:
        return "; ".join(
            f"{row.name}, {figures.cited(row.difference, index)}, "
            f"{p_span(row.p_adjusted, row.p_adjusted_range)}"
            for row in ranking.rows
            if row.verdict == verdict
        )

    sentences = [
        reference_sentence(ranking.reference),
        t(
            "Each test's difference in J from it is given with its {level} CI and adjusted p.",
            level=figures.given_percent(ranking.level),
        ),
    ]
    if found := tests("better"):
        sentences.append(t("Better than the reference: {tests}.", tests=found))
    if found := tests("worse"):
        sentences.append(t("Worse than the reference: {tests}.", tests=found))
    if found := tests("depends_on_overlap"):
        sentences.append(t("Undecided without the unreported overlap: {tests}.", tests=found))
    if found := tests("no_difference_shown"):
        sentences.append(
            t("No difference shown, which is not evidence of equality: {tests}.", tests=found)
        )
    if found := tests("not_comparable"):
        sentences.append(
            t(
                "Not comparable, as one of the two was not shown to beat chance: {tests}.",
                tests=found,
            )
        )
    return " ".join(sentences + notes(ranking))


def export(ranking: Ranking, *, as_published: bool) -> list[list[CsvCell]]:
    """Lay the table out unrounded, and perhaps each published method's difference."""
    records = list(ranking.records())
    records[0]["verdict"] = Keyword("reference", t("Reference"))
    headings = dict(_HEADINGS)
    for record, row in zip(records[1:], ranking.rows, strict=True):
        record["verdict"] = Keyword(row.verdict, VERDICT_LABELS[row.verdict]())
        for method in published.VARIANCES if as_published and row.indirect else ():
            found = published_difference(ranking.reference.table, row.table, method, ranking.level)
            record[method], record[f"{method}_p"] = found
            name = METHOD_NAMES[method]
            headings |= {method: name, f"{method}_p": partial("{}, p".format, name())}
    return as_rows(records, headings)


def _design(indirect: bool) -> str:
    return t("indirect") if indirect else t("same patients")
