"""A review's results, unrounded, as the rows of a spreadsheet."""

from collections.abc import Iterator, Mapping

from youden.language import Phrase, later, t
from youden.pooling.analysis import Pooled
from youden.pooling.comparison import PooledComparison
from youden.tables.proportions import rates_of
from youden.wording.columns import Keyword, as_rows
from youden.wording.review.estimates import quotable
from youden.wording.review.groups import Split
from youden.wording.review.pooled import Omissions
from youden.wording.review.result import Review, ReviewedTest
from youden.wording.sentences import minus
from youden.wording.spreadsheet import CsvCell

Rows = list[list[CsvCell]]
Record = Mapping[str, object]
_HEADINGS: dict[str, Phrase] = {
    "study": later("Study"),
    "studies": later("Studies"),
    "test": later("Test"),
    "group": later("Group"),
    "estimate": later("Estimate"),
    "left_out": later("Left out"),
}


def of_review(review: Review) -> Rows:
    """Give the pooled estimates, then each study, then those that were left out."""
    result, records = review.result, list[Record]()
    if isinstance(result, Pooled):
        records += _pooled(result)
    else:
        records += _compared(result, review.tests)
    for test in review.tests:
        label = {"test": test.label} if test.label else {}
        records += [{**record, **label} for record in _studies(test, review.level)]
    records += [{"study": name, "left_out": True} for name in review.left_out]
    return as_rows(records, _HEADINGS)


def of_omissions(without: Omissions) -> Rows:
    return as_rows(({"left_out": x, **quotable(*rest)} for x, rest in without.items()), _HEADINGS)


def of_split(split: Split) -> Rows:
    average = Keyword("average", t("Average study"))
    new_setting = Keyword("new_setting", t("New setting"))
    records: list[Record] = [
        {"group": x.label, "estimate": part, "studies": x.studies, **quotable(rates, x.bounds)}
        for x in split.groups
        for part, rates in ((average, x.average), (new_setting, x.new_setting))
        if rates
    ]
    records += [
        {"group": minus(gap.first, gap.second), "estimate": Keyword("difference", t("Difference"))}
        | {"sensitivity": gap.sensitivity, "specificity": gap.specificity, "j": gap.j}
        for gap in split.gaps
    ]
    return as_rows(records, _HEADINGS)


def _pooled(pooled: Pooled) -> list[Record]:
    parts = (t("Average study"), pooled.average), (t("New setting"), pooled.new_setting)
    return [{"study": name, **quotable(rates, pooled.bounds)} for name, rates in parts]


def _compared(found: PooledComparison, tests: list[ReviewedTest]) -> Iterator[Record]:
    for each in filter(None, (found, found.all_studies)):
        basis = {"studies": each.studies + each.single, "indirect": each.indirect}
        for test, alone in zip(tests, each.alone, strict=True):
            for record in _pooled(alone):
                yield {**record, "test": test.label, **basis, "studies": alone.studies}
        yield {
            "study": t("Ratio"),
            "test": " ÷ ".join(test.label for test in reversed(tests)),
            **basis,
            "sensitivity": each.relative_sensitivity,
            "specificity": each.relative_specificity,
        }
        yield {
            "study": t("Difference"),
            "test": minus(*(test.label for test in tests)),
            **basis,
            "sensitivity": each.sensitivity_difference,
            "specificity": each.specificity_difference,
            "j": each.difference,
        }


def _studies(test: ReviewedTest, level: float) -> Iterator[Record]:
    for study in test.studies:
        se, sp = rates_of(study.table, level)
        counts = dict(zip(("tp", "fp", "fn", "tn"), study.table, strict=True))
        yield {"study": study.name, "sensitivity": se, "specificity": sp, **counts}
