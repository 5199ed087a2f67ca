"""What a review table's further columns say of its rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from youden.reading import cells
from youden.reading.lists.columns import TEST, THRESHOLD
from youden.reading.lists.listing import ListedTest
from youden.reading.lists.quality import quality_columns

_SIZE = re.compile(r"(total )?(n|patients|participants|pacientes)|(n )?total|sample( size)?")
# "Lee, 2001" and "LEE2001" are one study.
_WORD = re.compile(r"[^\W\d_]+|\d+")
# Rows of the same patients differ in size only by a few missing results.
_LIKE_SIZES = 1.1


def labels_in(tests: Sequence[ListedTest], column: str) -> list[str]:
    """Give each row's label, with spellings that differ only in case or spacing as one."""
    texts = [test.details.get(column, "") for test in tests]
    spellings = {cells.key(text): text for text in sorted(texts, reverse=True)}
    return ["" if cells.is_missing(text) else spellings[cells.key(text)] for text in texts]


def wrong_totals(tests: Sequence[ListedTest]) -> dict[str, list[str]]:
    """Find the studies whose counts do not add up to a column that is most studies' size."""
    found = {}
    for column in _columns(tests, _SIZE):
        sizes = {test.name: re.sub(r"[., ]", "", test.details[column]) for test in tests}
        stated = [test for test in tests if sizes[test.name].isdecimal()]
        wrong = [test.name for test in stated if sizes[test.name] != str(sum(test.counts))]
        if 0 < len(wrong) <= len(stated) / 2:
            found[column] = wrong
    return found


def varying(tests: Sequence[ListedTest], heading: re.Pattern[str]) -> dict[str, list[str]]:
    """Give the labels of each column with such a heading that holds several.

    Tests' names count only beside studies' names: alone, they are what the rows are called.
    """
    found = {
        column: list(dict.fromkeys(filter(None, labels_in(tests, column))))
        for column in _columns(tests, heading)
        if heading is not TEST or tests[0].study
    }
    return {column: labels for column, labels in found.items() if len(labels) > 1}


def sharing_patients(tests: Sequence[ListedTest]) -> list[str]:
    """Give the rows that share a cohort and have groups of like sizes.

    A column headed Cohort may instead hold settings, whose studies are of all sizes.
    """
    cohorts = defaultdict(list)
    for test in tests:
        cohorts[cells.key(test.cohort)].append((test.table.n1, test.table.n0))
    alike = {
        cohort
        for cohort, sizes in cohorts.items()
        if all(max(group) <= _LIKE_SIZES * min(group) for group in zip(*sizes, strict=True))
        if cohort and len(sizes) > 1
    }
    return [test.name for test in tests if cells.key(test.cohort) in alike]


def study_keys(tests: Sequence[ListedTest], apart: Iterable[str]) -> list[tuple[str, ...]]:
    """Make keys that are equal for rows of one study with the same labels in `apart`."""
    studies = [" ".join(_WORD.findall(cells.bare(x.study))) or f"\n{x.row}" for x in tests]
    return list(zip(studies, *(labels_in(tests, column) for column in apart), strict=True))


def repeated(tests: Sequence[ListedTest], apart: Iterable[str]) -> list[ListedTest]:
    """Find the rows that share their study, and their labels in `apart`, with another."""
    keys = study_keys(tests, apart)
    times = Counter(keys)
    return [test for test, key in zip(tests, keys, strict=True) if times[key] > 1]


def telling_apart(tests: Sequence[ListedTest], apart: Sequence[str]) -> str | None:
    """Give the column that best tells apart the rows of one study which the columns `apart` do not.

    A column of tests or thresholds comes first. One of figures that differ in most rows, such as
    each row's sensitivity, tells nothing.
    """
    if not (twins := repeated(tests, apart)):
        return None
    ranks, before = {}, len(set(study_keys(twins, apart)))
    for column in _columns(tests, re.compile(".*")):
        gain = len(set(study_keys(twins, [*apart, column]))) - before
        labels, words = set(labels_in(tests, column)) - {""}, cells.words(column)
        known = [bool(heading.fullmatch(words)) for heading in (TEST, THRESHOLD)]
        figures = all(map(cells.is_number, labels)) and len(labels) > len(tests) / 2
        if gain and (any(known) or not figures):
            ranks[column] = *known, gain, -len(labels)
    return max(ranks, key=ranks.__getitem__, default=None)


def _columns(tests: Sequence[ListedTest], heading: re.Pattern[str]) -> Iterator[str]:
    """Find the columns with such a heading, but for judgements of bias."""
    names = [name for name in tests[0].details if heading.fullmatch(cells.words(name))]
    rows = [{name: test.details[name] for name in names} for test in tests]
    judged = {column.name for column in quality_columns(rows)}
    return (name for name in names if name not in judged)
