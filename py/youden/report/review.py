"""A review as a draft of a manuscript: Methods and Results, with their tables and figures."""

from collections.abc import Sequence

from youden import __version__
from youden.language import t
from youden.pooling.analysis import Pooled
from youden.pooling.comparison import PooledComparison
from youden.report import review_figures as drawn
from youden.report.document import Draft
from youden.report.html import Report, as_report
from youden.wording.figures import given_percent, rounded
from youden.wording.review import bias, cautions, comparison, forest, groups, people, pooled
from youden.wording.review.bias import RiskOfBias
from youden.wording.review.estimates import MEASURE_NAMES, differences_note, measures
from youden.wording.review.forest import PlottedTest
from youden.wording.review.groups import Split
from youden.wording.review.pooled import Omissions
from youden.wording.review.result import Review
from youden.wording.sentences import labelled, minus

_CHU = (
    "Chu H, Cole SR. Bivariate meta-analysis of sensitivity and specificity with sparse data: a "
    "generalized linear mixed model approach. J Clin Epidemiol. 2006;59:1331-2."
)
_RUTTER = (
    "Rutter CM, Gatsonis CA. A hierarchical regression approach to meta-analysis of diagnostic "
    "test accuracy evaluations. Stat Med. 2001;20:2865-84."
)
_HARBORD = (
    "Harbord RM, Deeks JJ, Egger M, Whiting P, Sterne JA. A unification of models for "
    "meta-analysis of diagnostic accuracy studies. Biostatistics. 2007;8:239-51."
)
_DEEKS = (
    "Deeks JJ, Macaskill P, Irwig L. The performance of tests of publication bias and other sample "
    "size effects in systematic reviews of diagnostic test accuracy was assessed. "
    "J Clin Epidemiol. 2005;58:882-93."
)
_QUADAS = (
    "Whiting PF, Rutjes AW, Westwood ME, et al. QUADAS-2: a revised tool for the quality "
    "assessment of diagnostic accuracy studies. Ann Intern Med. 2011;155:529-36."
)


def write_review(
    review: Review, prevalences: Sequence[float], split: Split | None, without: Omissions
) -> Report:
    """Write the report. `split` and `without` are of one test, and may be lacking."""
    labels = "; ".join(filter(None, (test.label for test in review.tests)))
    title = t("Meta-analysis of diagnostic accuracy")
    draft = Draft(labelled(title, labels) or title)
    tests, quality = forest.plotted_tests(review), bias.risk_of_bias(review)
    funnels = bias.funnel_plots(review)
    _methods(draft, review, split, bool(quality), any(plot.points for plot in funnels))

    draft.heading(t("Results"))
    draft.heading(t("Studies"), 2)
    caption = t("Each study's sensitivity and specificity")
    figure = draft.figure(caption, drawn.forests(tests), forest.note(review.level))
    draft.paragraph(_see(pooled.sizes(review), figure), *cautions.cautions(review))
    if quality:
        _quality(draft, quality)
    draft.heading(t("Accuracy"), 2)
    if isinstance(review.result, Pooled):
        _one_test(draft, review.result, tests[0])
    else:
        _two_tests(draft, review.result, review, tests)
    table = draft.table(*people.thousand(review, prevalences).table)
    draft.paragraph(t("{table} shows what this means for 1,000 people.", table=table))
    if without:
        draft.paragraph(pooled.influence(review.tests[0], without))
    if split:
        _groups(draft, split)
    draft.heading(t("Publication bias"), 2)
    for plot in funnels:
        caption = labelled(plot.label, t("Deeks's funnel plot"))
        shown = [draft.figure(caption, drawn.funnel(plot))] if plot.points else []
        draft.paragraph(_see(plot.sentence, *shown))
    return as_report(draft.document())


def _methods(draft: Draft, review: Review, split: Split | None, judged: bool, funnel: bool) -> None:
    result = review.result
    said = [_cited(t("We pooled sensitivity and specificity together."), draft.cite(_CHU))]
    said.append(pooled.METHOD())
    if not isinstance(result, Pooled):
        said.append(comparison.method(review.level))
    elif result.summary_curve().sensitivity:
        curve = t(
            "The summary ROC curve was derived from the model's parameters, and drawn over the "
            "studies' range only."
        )
        said.append(_cited(curve, draft.cite(_RUTTER, _HARBORD)))
    said.append(
        t(
            "The posterior was drawn by importance sampling, with an effective size of "
            "{draws} draws.",
            draws=int(rounded(result.effective_draws, 2)),
        )
    )
    if split:
        said.append(groups.method(split))
    if judged:
        said.append(_cited(t("Risk of bias was judged by QUADAS-2."), draft.cite(_QUADAS)))
    if funnel:
        test = t("Funnel plots were tested for asymmetry by Deeks's regression, at p < 0.1.")
        said.append(_cited(test, draft.cite(_DEEKS)))
    draft.heading(t("Methods"))
    draft.paragraph(*said, t("The analysis was done in Youden {version}.", version=__version__))


def _quality(draft: Draft, quality: RiskOfBias) -> None:
    figure = draft.figure(t("Risk of bias and applicability, by QUADAS-2"), drawn.bars(quality))
    sentence = quality.sentence or t("Applicability was judged for each study.")
    draft.paragraph(_see(sentence, figure, draft.table(*quality.table)))


def _one_test(draft: Draft, result: Pooled, test: PlottedTest) -> None:
    level = given_percent(result.level)
    parts = (measures(rates, result.bounds) for rates in (result.average, result.new_setting))
    rows = [[name(), *map(str, both)] for name, *both in zip(MEASURE_NAMES, *parts, strict=True)]
    rows += [[x.label, f"{x.value} ({x.interval})", ""] for x in pooled.model_rows(result)]
    table = draft.table(
        t("Pooled estimates, with {level} credible intervals", level=level),
        [t("Measure"), t("Average study"), t("New setting")],
        rows,
    )
    figure = draft.figure(t("The studies in ROC space"), drawn.summary_roc(test, result))
    draft.paragraph(_see(pooled.results(result), table, figure))


def _two_tests(
    draft: Draft, result: PooledComparison, review: Review, tests: list[PlottedTest]
) -> None:
    names, rows = (tests[0].label, tests[1].label), []
    for part in comparison.tables(result, names):
        rows += [[part.caption], *([row.name, *map(str, row.words)] for row in part.rows)]
    columns = [t("Test"), *(name() for name in MEASURE_NAMES[:3])]
    table = draft.table(t("Two tests compared"), columns, rows, comparison.table_note(review.level))
    key = t("Circles are studies, sized by their patients, and diamonds are averages.")
    figure = draft.figure(t("The studies in ROC space"), drawn.paired_roc(tests, review), key)
    verdict, spreads = comparison.notice(result, names), comparison.heterogeneity(result, names)
    draft.paragraph(_see(f"{verdict.headline}.", table, figure), verdict.detail, *map(str, spreads))


def _groups(draft: Draft, split: Split) -> None:
    draft.heading(t("Groups of studies"), 2)
    rows = [
        [groups.name(x), *map(str, measures(x.average, x.bounds)[:3])]
        for x in split.groups
        if x.average
    ]
    rows += [[minus(x.first, x.second), *map(str, groups.cells(x))] for x in split.gaps]
    columns = [t("Group"), *(name() for name in MEASURE_NAMES[:3])]
    caption, note = t("Each group, pooled alone"), differences_note(split.level)
    shown = [draft.table(caption, columns, rows, note)] if rows else []
    verdict = groups.notice(split.gaps)
    draft.paragraph(_see(f"{verdict.headline}.", *shown), verdict.detail, *groups.notes(split))


def _see(sentence: str, *labels: str) -> str:
    """Point a sentence to its tables and figures."""
    return _cited(sentence, f"({'; '.join(labels)})") if labels else sentence


def _cited(sentence: str, mark: str) -> str:
    return f"{sentence.removesuffix('.')} {mark}."
