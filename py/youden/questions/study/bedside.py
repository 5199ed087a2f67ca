"""A study's markers and tests, as tests for the bedside."""

from collections.abc import Sequence

from youden.bridge.registry import Reply
from youden.cohort.cutoffs import RangeRatio
from youden.cohort.marker_results import CutoffResult, MarkerResult
from youden.cohort.scale import Scale
from youden.cohort.study import YesNoResult
from youden.cohort.zones import ZoneRow
from youden.questions.entry import TypedTest, of_levels, of_ratios, of_table
from youden.tables.table import Table
from youden.wording.study.cutoffs import how_chosen, source_sentences
from youden.wording.study.markers import sizes_sentence
from youden.wording.study.yes_no import result_counts


class SentTest(Reply):
    """A test for the bedside, with the texts that say what it is."""

    name: str
    cutoff: str
    population: str
    source: str
    entry: TypedTest


def sent_marker(
    marker: MarkerResult, title: str, rule: str, entry: TypedTest, table: Table, how: str
) -> SentTest:
    """Make a test for the bedside of a marker's figures.

    `table` gives the groups' sizes, and `how` says how the figures came about.
    """
    source = source_sentences(title, how, marker.beats_chance)
    name = f"{marker.name} {rule}".rstrip()
    return SentTest(name, rule, sizes_sentence(table.n1, table.n0), source, entry)


def sent_cutoff(marker: MarkerResult, at: CutoffResult, title: str) -> SentTest | None:
    """Send the figures to expect: None while they are still to be worked out."""
    if not at.table or not at.estimates:
        return None
    entry = of_table(at.table)
    if at.basis == "corrected":
        entry = of_ratios(at.estimates["lr_positive"], at.estimates["lr_negative"])
    rule, how = marker.scale.rule(at.cutoff.shortest), how_chosen(at.criterion, at.basis)
    return sent_marker(marker, title, rule, entry, at.table, how)


def sent_yes_no(test: YesNoResult, title: str) -> SentTest | None:
    """Send indeterminate results as a level of their own. None where a group is empty."""
    found = test.accuracy
    if not found.evaluation:
        return None
    everyone = found.worst_case.table if found.worst_case else found.table
    entry = of_levels(result_counts(found)[::-1]) if found.levels else of_table(found.table)
    source = source_sentences(title, "", found.evaluation.beats_chance)
    return SentTest(test.name, "", sizes_sentence(everyone.n1, everyone.n0), source, entry)


def levels_entry(
    ranges: Sequence[RangeRatio | ZoneRow],
    scale: Scale,
    as_ratios: bool = False,
    names: Sequence[str] = (),
) -> TypedTest:
    """Make a level of each range, from its counts or its ratio.

    A level is called by its band, after its name if there are `names`. Measured values get limits,
    so that typing one at the bedside picks its level.
    """
    higher = scale.marker.curve.direction == "higher"
    bands = [scale.band(x.start, x.end) for x in ranges]
    if names:
        bands = [f"{name} ({band})" for name, band in zip(names, bands, strict=True)]
    named = list(zip(bands, ranges, strict=True))[:: 1 if higher else -1]
    levels = [(name, x.lr) if as_ratios else (name, x.diseased, x.healthy) for name, x in named]
    cuts = sorted(x.end for x in ranges if x.end is not None)
    if scale.marker.graded or any(scale.figure(cut) != cut for cut in cuts):
        return of_levels(levels)
    return of_levels(levels, cuts, "lower" if higher else "upper", scale.unit)
