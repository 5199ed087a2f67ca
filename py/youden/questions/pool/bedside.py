"""A pool, or one of its groups, as a test for one patient."""

import math
import zlib
from typing import NamedTuple

from youden.estimate import Estimate
from youden.language import t
from youden.pooling.analysis import Pooled, PooledGroup
from youden.questions.entry import TypedTest, of_ratios
from youden.questions.pool.selection import Selection
from youden.reading import cells
from youden.reading.lists.columns import TEST
from youden.reading.lists.listing import ListedTest
from youden.tables.posttest import Bound
from youden.wording import figures
from youden.wording.review import cautions, pooled
from youden.wording.review.result import Review
from youden.wording.sentences import labelled, sentences


class PooledTest(NamedTuple):
    """A pool, or a `group` of it, for the bedside. Pools of one test share a `measurement`."""

    name: str
    group: str
    entry: TypedTest
    caution: str
    measurement: str


def for_bedside(
    part: Pooled | PooledGroup,
    studies: list[ListedTest],
    review: Review,
    chosen: Selection,
    label: str = "",
) -> PooledTest:
    """Take the average's ratios with the limits for a new setting, where the patient is."""
    average, new, bounds = part.average, part.new_setting, part.bounds
    assert average and new
    entry = of_ratios(
        _ratio(average.lr_positive, new.lr_positive, bounds.get("lr_positive")),
        _ratio(average.lr_negative, new.lr_negative, bounds.get("lr_negative")),
    )
    group = ", ".join(filter(None, [review.tests[0].label, label]))
    name = labelled(group, t("Test pooled from {studies} studies", studies=part.studies))
    caution = sentences(
        *cautions.of_studies(studies, review.apart),
        cautions.against_chance(average, new),
        pooled.bedside_caution(part.studies, average, bounds),
    )
    return PooledTest(name, label, entry, caution, _measurement(chosen))


def _ratio(average: Estimate, new: Estimate, bound: Bound | None) -> Estimate:
    """Round a ratio. One that is only a limit is written as past an empty cell, to show so."""
    assert average.value is not None and new.low is not None and new.high is not None
    value, low, high = map(figures.rounded, (average.value, new.low, new.high))
    if bound == "lower":
        return Estimate(math.inf, low, math.inf)
    return Estimate(0, 0, high) if bound else Estimate(value, min(low, value), max(high, value))


def _measurement(chosen: Selection) -> str:
    """Mark the list by its largest study, which outlasts most edits, and the test chosen.

    Another group, threshold or set of ticks leaves it the same.
    """
    largest = max((sum(test.counts), test.counts) for test in chosen.whole.tests)
    tests = [x.labels for x in chosen.choices if TEST.fullmatch(cells.words(x.column))]
    return f"pool:{zlib.crc32(repr((largest, tests)).encode()):08x}"
