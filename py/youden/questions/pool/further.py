"""What a reviewer asks next: of each study's pull, of groups, of 1,000 people and of bias."""

from typing import NamedTuple

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, question
from youden.language import t
from youden.pooling.analysis import PooledDifference, PooledGroup
from youden.pooling.summaries import Bounds, PooledRates
from youden.questions.pool.bedside import PooledTest, for_bedside
from youden.questions.pool.example import ONE_TEST
from youden.questions.pool.review import analyse_review, one_test, prevalences, split_by
from youden.questions.pool.selection import PoolRequest
from youden.steps import Steps, portion
from youden.wording.notice import Notice
from youden.wording.review import bias, cautions, export, groups, people, pooled
from youden.wording.review.bias import FunnelPlot, RiskOfBias
from youden.wording.review.estimates import PooledFigure, shown_label
from youden.wording.review.forest import RatePair, pooled_row
from youden.wording.review.people import ThousandPeople
from youden.wording.sentences import minus
from youden.wording.spreadsheet import CsvCell


class Omission(NamedTuple):
    name: str
    average: PooledRates
    bounds: Bounds


class PoolInfluence(Reply):
    without: list[Omission]
    whole: RatePair
    rows: list[RatePair]
    summary: str
    left_out: str
    export: list[list[CsvCell]]


class GroupGap(NamedTuple):
    name: str
    words: list[PooledFigure]


class PoolSplit(Reply):
    """The studies in groups. `rows` has the average of each group that could be pooled."""

    groups: tuple[PooledGroup, ...]
    differences: tuple[PooledDifference, ...]
    rows: list[RatePair]
    gaps: list[GroupGap]
    notice: Notice
    notes: list[str]
    left_out: str
    paragraph: str
    bedside: list[PooledTest]
    export: list[list[CsvCell]]


class PoolBias(Reply):
    """Signs of bias. There is `quality` only where the list has QUADAS-2 columns."""

    funnels: list[FunnelPlot]
    quality: RiskOfBias | None


@question(ONE_TEST)
def influence(request: PoolRequest, open_files: OpenFiles) -> Steps[PoolInfluence]:
    review, _ = yield from portion(analyse_review(request, open_files), 0, 0.2)
    found = yield from portion(one_test(review).leave_one_out_steps(), 0.2, 1)
    (test,) = review.tests
    without = pooled.omissions(test, found)
    whole = t("With all {studies} studies", studies=len(test.studies))
    return PoolInfluence(
        [Omission(name, *rest) for name, rest in without.items()],
        pooled_row(whole, test.pooled.average, test.pooled.bounds),
        [pooled_row(t("Without {name}", name=name), *rest) for name, rest in without.items()],
        pooled.influence(test, without),
        cautions.left_out(review.left_out),
        export.of_omissions(without),
    )


@question(ONE_TEST)
def split(request: PoolRequest, open_files: OpenFiles) -> Steps[PoolSplit]:
    review, chosen = yield from portion(analyse_review(request, open_files), 0, 0.2)
    found = yield from portion(split_by(request, review, chosen), 0.2, 1)
    labelled, left_out = [*zip(chosen.used, found.labels, strict=True)], review.left_out
    return PoolSplit(
        found.groups,
        found.gaps,
        [pooled_row(groups.name(x), x.average, x.bounds) for x in found.groups if x.average],
        [GroupGap(minus(gap.first, gap.second), groups.cells(gap)) for gap in found.gaps],
        groups.notice(found.gaps),
        groups.notes(found),
        cautions.left_out(left_out),
        groups.paragraph(found, cautions.left_out(left_out)),
        [
            for_bedside(
                group,
                [x for x, its in labelled if its == group.label],
                review,
                chosen,
                shown_label(found.column, group.label),
            )
            for group in found.groups
            if group.average
        ],
        export.of_split(found),
    )


@question(ONE_TEST)
def thousand(request: PoolRequest, open_files: OpenFiles) -> Steps[ThousandPeople]:
    typed = prevalences(request)
    review, _ = yield from analyse_review(request, open_files)
    return people.thousand(review, typed)


@question(ONE_TEST)
def signs_of_bias(request: PoolRequest, open_files: OpenFiles) -> Steps[PoolBias]:
    review, _ = yield from analyse_review(request, open_files)
    return PoolBias(bias.funnel_plots(review), bias.risk_of_bias(review))
