"""A table of many comparisons in words. A row is the mapping that `youden rank --json` prints."""

from collections.abc import Mapping, Sequence
from typing import Any

from youden.tables.ranking import Judged, Pair
from youden.wording import figures
from youden.wording.comparison import INDIRECT, VERDICT_LABELS, p_figures
from youden.wording.figures import index, p_value, percent

Compared = Mapping[str, Any]

_PHRASES = {
    "better": "Better than the reference",
    "worse": "Worse than the reference",
    "depends_on_overlap": "Undecided without the unreported overlap",
    "no_difference_shown": "No difference shown, which is not evidence of equality",
    "not_comparable": "Not comparable, as one of the two was not shown to beat chance",
}


def reference_sentence(test: Compared) -> str:
    return (
        f"The reference, {test['name']}, has sensitivity {percent(test['sensitivity'].value)}, "
        f"specificity {percent(test['specificity'].value)} "
        f"and J {figures.cited(test['j'], index)}; "
        f"it {'beats' if test['beats_chance'] else 'is not shown to beat'} chance."
    )


def row_words(row: Compared) -> dict[str, str]:
    return {
        "name": row["name"],
        "sensitivity": percent(row["sensitivity"].value),
        "specificity": percent(row["specificity"].value),
        "j": figures.cited(row["j"], index),
        "chance": "beats chance" if row["beats_chance"] else "not shown to beat chance",
        "difference": figures.cited(row["difference"], index),
        "p": p_figures(row["p"], row["p_range"]),
        "p_adjusted": figures.p_figure(row["p_adjusted"]),
        "design": "indirect" if row["indirect"] else "same patients",
        "verdict": VERDICT_LABELS[row["verdict"]],
    }


def pair_words(pair: Pair, outcome: Judged) -> list[str]:
    """The difference, p, adjusted p, design and verdict."""
    return [
        index(pair.second.table.j - pair.first.table.j),
        p_figures(outcome.p, outcome.p_range),
        figures.p_figure(outcome.p_adjusted),
        "indirect" if outcome.p_range is None else "same patients",
        VERDICT_LABELS[outcome.verdict],
    ]


def notes(rows: Sequence[Compared], level: float) -> list[str]:
    found = [
        f"Verdicts use score tests with Holm's adjustment over {len(rows):,} "
        f"comparison{'s' * (len(rows) != 1)}. The {figures.given_percent(level)} intervals are not "
        "adjusted, so one can clear zero where no difference is shown."
    ]
    if any(row["indirect"] for row in rows):
        found.append(INDIRECT.replace("The comparison", "A comparison across cohorts"))
    if not all(row["indirect"] for row in rows):
        found.append("Tests of one cohort are compared as paired, over every feasible overlap.")
    return found


def paragraph(reference: Compared, rows: Sequence[Compared], level: float) -> str:
    sentences = [
        reference_sentence(reference),
        f"Each test's difference in J from it is given with its {figures.given_percent(level)} CI "
        "and adjusted p.",
    ]
    for verdict, phrase in _PHRASES.items():
        tests = [
            ", ".join(
                [row["name"], figures.cited(row["difference"], index), p_value(row["p_adjusted"])]
            )
            for row in rows
            if row["verdict"] == verdict
        ]
        sentences += [f"{phrase}: {'; '.join(tests)}."] if tests else []
    return " ".join(sentences + notes(rows, level))


def export(rows: Sequence[Compared], reference: str) -> list[list[object]]:
    """Unrounded, for a spreadsheet."""
    estimates = ("sensitivity", "specificity", "j", "difference")
    plain = ("cohort", "beats_chance", "indirect", "p", "p_adjusted", "verdict")
    header = ["name", *"abcd", *figures.with_limits(*estimates)]
    return [[*header, *plain, "reference"]] + [
        [
            row["name"],
            *row["table"],
            *(x for key in estimates for x in (row[key].value, row[key].low, row[key].high)),
            *(row[key] for key in plain),
            reference,
        ]
        for row in rows
    ]
