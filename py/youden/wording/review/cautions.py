"""What a reader must know of a review's studies, and what its author should check."""

from collections import Counter
from collections.abc import Iterator, Sequence

from youden.language import later, t
from youden.pooling.analysis import Pooled
from youden.pooling.summaries import PooledRates
from youden.reading.lists.checks import labels_in, repeated, sharing_patients, varying, wrong_totals
from youden.reading.lists.columns import TEST, THRESHOLD
from youden.reading.lists.listing import ListedTest, Listing
from youden.reading.numbers import quoted
from youden.wording.review.estimates import some_names
from youden.wording.review.result import Review
from youden.wording.sentences import labelled

_EMPTY = {
    "c": later("No study had a false negative, so sensitivity and LR− are given as limits."),
    "b": later("No study had a false positive, so specificity and LR+ are given as limits."),
    "a": later("No study had a true positive, so sensitivity and LR+ are given as limits."),
    "d": later("No study had a true negative, so specificity and LR− are given as limits."),
}


def cautions(review: Review) -> list[str]:
    """Give all that bears on the result, as statements that can stand in a report."""
    found = [left_out(review.left_out)]
    if isinstance(pooled := review.result, Pooled):
        found.insert(0, against_chance(pooled.average, pooled.new_setting))
    for test in review.tests:
        label = test.label if len(review.tests) > 1 else ""
        found += [labelled(label, text) for text in of_studies(test.studies, review.apart)]
    return list(filter(None, found))


def against_chance(average: PooledRates, new_setting: PooledRates) -> str:
    if (average.j.low or 0) <= 0:
        return t("These studies do not show that the test beats chance.")
    if (new_setting.j.low or 0) <= 0:
        return t("In a new setting, the test could be no better than chance.")
    return ""


def of_studies(studies: Sequence[ListedTest], apart: Sequence[str]) -> Iterator[str]:
    """Say what is amiss with pooling these rows."""
    for column, values in varying(studies, THRESHOLD).items():
        named = {"column": column, "values": some_names(values)}
        yield t("The studies' thresholds differ ({column}: {values}).", **named)
    for column, values in varying(studies, TEST).items():
        named = {"column": column, "values": some_names(values)}
        yield t("The studies' tests differ ({column}: {values}).", **named)
    for cell, said in _EMPTY.items():
        if not any(getattr(study.table, cell) for study in studies):
            yield said()
    if names := [x.name for x in studies if not (x.table.n1 and x.table.n0)]:
        yield t(
            "With one group empty, these inform only one rate: {names}.", names=some_names(names)
        )
    if names := sharing_patients(studies):
        yield t(
            "Some rows name the same cohort, whose patients then count twice: {names}.",
            names=some_names(names),
        )
    copies = Counter(study.counts for study in studies)
    twins = {study.row for study in repeated(studies, apart)}
    if names := [x.name for x in studies if copies[x.counts] > 1 or x.row in twins]:
        yield t(
            "Some rows have the same name or counts, as if a study were listed twice: {names}.",
            names=some_names(names),
        )


def left_out(names: Sequence[str]) -> str:
    return t("Left out: {names}.", names=some_names(names)) if names else ""


def rows_set_aside(listing: Listing) -> list[str]:
    """Name the rows that were read as totals or as subheadings."""
    said = []
    if listing.totals:
        said.append(t("Left out as totals: {names}.", names=some_names(listing.totals)))
    if listing.subheadings:
        groups = list(dict.fromkeys(labels_in(listing.tests, listing.subheadings)))
        said.append(t("Read as groups: {names}.", names=some_names(groups)))
    return said


def slips(studies: Sequence[ListedTest], *, headed: bool) -> Iterator[str]:
    """Say what whoever made the list should check."""
    if not headed:
        yield t("The list has no headings, so its counts were read as TP, FP, FN, TN.")
    for column, names in wrong_totals(studies).items():
        yield t(
            "The four counts do not add up to the column {column} in: {names}.",
            column=quoted(column),
            names=some_names(names),
        )
