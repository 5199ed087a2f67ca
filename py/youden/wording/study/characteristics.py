"""Who the patients were, as a paper's first table."""

from functools import partial

from youden.cohort.characteristics import Characteristic, Characteristics, Summary
from youden.language import t
from youden.wording import figures
from youden.wording.sentences import labelled, sentences
from youden.wording.table import WordedTable

_FEWEST = 5


def table(found: Characteristics) -> WordedTable:
    sizes = found.n_diseased, found.n_healthy, found.n_diseased + found.n_healthy
    groups = zip((t("Disease"), t("No disease"), t("All patients")), sizes, strict=True)
    columns = [t("Characteristic"), *(t("{name} (n = {n})", name=name, n=n) for name, n in groups)]
    rows = [row for column in found.columns for row in _rows(column)]
    withheld = any(0 < x.n < _FEWEST for c in found.columns if not c.categories for x in _groups(c))
    note = sentences(
        t("Figures are medians (quartiles), or counts (percent of those with a value)."),
        t("Quartiles of under {n} patients would show their own values.", n=_FEWEST) * withheld,
    )
    return WordedTable(t("Who the patients were"), columns, rows, note)


def _groups(column: Characteristic) -> tuple[Summary, ...]:
    return column.diseased, column.healthy, column.all


def _rows(column: Characteristic) -> list[list[str]]:
    groups, named = _groups(column), partial(labelled, column.name)
    rows = [
        [named(category), *(_count(x, n) for x in groups)]
        for n, category in enumerate(column.categories)
    ]
    name = f"{column.name}, {column.unit}" if column.unit else column.name
    rows = rows or [[name, *map(_quartiles, groups)]]
    if column.all.missing:
        rows.append([named(t("missing")), *(figures.count(x.missing) for x in groups)])
    return rows


def _count(group: Summary, place: int) -> str:
    if not group.n or group.counts is None:
        return "–"
    count, share = group.counts[place], group.counts[place] / group.n
    percent = (
        f"{figures.fixed(100 * share, 1)}%"
        if 0.001 <= share <= 0.999
        else figures.percent(share, 1)
    )
    return f"{figures.count(count)} ({percent})"


def _quartiles(group: Summary) -> str:
    """Write three digits, or as many as tell the quartiles apart: a pH of 7.38 to 7.42."""
    if group.quartiles is None or group.n < _FEWEST:
        return "–"
    numbers = {x for x in group.quartiles if not isinstance(x, str)}
    apart = (
        n for n in range(3, 9) if len({figures.rounded(x, n) for x in numbers}) == len(numbers)
    )
    digits = max([next(apart, 3), *(len(str(int(abs(x)))) for x in numbers)])
    low, median, high = (
        x if isinstance(x, str) else figures.trimmed(x, digits) for x in group.quartiles
    )
    return f"{median} ({figures.span(low, high)})"
