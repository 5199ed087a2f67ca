"""A review's studies split into groups, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from youden.language import t, tn
from youden.pooling.analysis import PooledDifference, PooledGroup
from youden.pooling.summaries import side_of_zero
from youden.reading.lists.listing import GROUP
from youden.wording.figures import given_percent
from youden.wording.notice import Notice
from youden.wording.review import estimates
from youden.wording.review.estimates import PooledFigure, some_names, stated_rates
from youden.wording.sentences import minus, sentences


class Split(NamedTuple):
    """The groups of a `column`. `labels` has each study's, which is empty for one in no group."""

    column: str
    labels: list[str]
    groups: tuple[PooledGroup, ...]
    gaps: tuple[PooledDifference, ...]
    level: float


def notice(gaps: Sequence[PooledDifference]) -> Notice:
    if not gaps:
        detail = t("A comparison needs two groups, each of at least three studies.")
        return Notice(t("No groups to compare"), detail, "neutral")
    if any(gap.shown for gap in gaps):
        detail = t(
            "That holds even allowing for the number of intervals. Groups of studies differ in "
            "other ways too, so this is a lead, not a cause."
        )
        return Notice(t("The groups appear to differ"), detail, "caution")
    if any(side_of_zero(x) for gap in gaps for x in (gap.sensitivity, gap.specificity, gap.j)):
        detail = t("An interval excludes 0, but among this many that may be chance.")
    else:
        detail = t("Every interval includes 0. That does not show that the groups are alike.")
    return Notice(t("No difference shown"), detail, "neutral")


def notes(split: Split) -> list[str]:
    """Say which studies are in no pooled group."""
    said = []
    if count := split.labels.count(""):
        said.append(
            tn(
                "{n} study has no value in that column, and is in no group.",
                "{n} studies have no value in that column, and are in no group.",
                count,
            )
        )
    if small := [group.label for group in split.groups if not group.average]:
        said.append(t("Too few studies to pool: {names}.", names=some_names(small)))
    return said


def method(split: Split) -> str:
    return t(
        "The studies were split by {column}, and each group was pooled alone "
        "({level} credible intervals).",
        column=t("Group") if split.column == GROUP else split.column,
        level=given_percent(split.level),
    )


def paragraph(split: Split, left_out: str) -> str:
    said = [
        method(split),
        *(stated_rates(name(x), x.average, x.bounds) for x in split.groups if x.average),
        *(estimates.stated_difference(minus(x.first, x.second), cells(x)) for x in split.gaps),
    ]
    return sentences(*said, str(notice(split.gaps)), *notes(split), left_out)


def name(group: PooledGroup) -> str:
    return t("{label} ({studies} studies)", label=group.label, studies=group.studies)


def cells(gap: PooledDifference) -> list[PooledFigure]:
    return estimates.differences(gap.sensitivity, gap.specificity, gap.j)
