"""A review's figures, for its report."""

from collections.abc import Sequence

from youden.language import t
from youden.pooling.analysis import Pooled
from youden.pooling.summaries import RocOutline
from youden.report.axes import linear_axis, log_axis, percent_axis
from youden.report.drawing import FAINT, GREY, INK, PENS, WHITE, Drawing, Pen, Point
from youden.report.forest import ForestRow, Strip, forest_plot
from youden.report.plots import Key, Plot, roc_plane
from youden.report.text import text_width
from youden.wording import figures
from youden.wording.review.bias import FunnelPlot, RiskOfBias
from youden.wording.review.forest import PlottedTest, RatePair
from youden.wording.review.result import Review

_CORNER, _SIDE = (0, 4), 300  # With room for a large study at the top edge.
# Low, unclear, high and not judged: each a fill, and the colour of the count that is written on it.
_JUDGEMENTS = (("#0072b2", WHITE), ("#f0e442", INK), ("#a63d00", WHITE), (FAINT, INK))
_BAR, _BARS_LEFT, _BARS_WIDTH = 17, 170, 440


def forests(tests: Sequence[PlottedTest]) -> list[Drawing]:
    """Draw each study's counts and two rates, with each test's pooled rows beneath its studies."""

    def row(pair: RatePair) -> ForestRow:
        se, sp = (str(words).replace("%", "") for words in pair.words[:2])
        rates = se, pair.sensitivity, sp, pair.specificity
        return ForestRow((pair.name, *(pair.counts or [""] * 4), *rates), summary=not pair.counts)

    rows = []
    for test in tests:
        rows += [ForestRow([test.label])] if len(tests) > 1 else []
        rows += map(row, [*test.studies, *test.summaries])
    counts = t("TP"), t("FP"), t("FN"), t("TN")
    se, sp = t("Sensitivity (%)"), t("Specificity (%)")
    strips = [x for name in (se, sp) for x in (name, Strip(percent_axis(name, steps=2)))]
    return forest_plot([t("Study"), *counts, *strips], rows)


def summary_roc(test: PlottedTest, pooled: Pooled) -> Drawing:
    drawing, level = Drawing(), figures.given_percent(pooled.level)
    plot, blue = roc_plane(drawing, _CORNER, _SIDE), PENS[0].colour
    _studies(plot, test, GREY, [test])
    lines = [
        (t("Summary ROC curve"), pooled.summary_curve(), Pen(INK, 1.7)),
        (t("{level} credible region of the average", level=level), test.credible_region, PENS[0]),
        (
            t("{level} prediction region, for a new setting", level=level),
            pooled.regions()[1],
            PENS[1],
        ),
    ]
    keys = [Key(t("A study, sized by its patients"), dot=GREY, hollow=True)]
    keys.append(Key(test.summaries[0].name, dot=blue))
    for label, outline, pen in lines:
        plot.line(_points(outline), pen)
        keys += [Key(label, pen)] if outline.sensitivity else []
    plot.dot(test.centre, blue, 5)
    plot.legend(keys)
    return drawing


def paired_roc(tests: Sequence[PlottedTest], review: Review) -> Drawing:
    """Draw two tests' studies, with a line between the two points of each study that did both."""
    drawing, joining = Drawing(), Pen(GREY, 0.7)
    plot, level = roc_plane(drawing, _CORNER, _SIDE), figures.given_percent(review.level)
    for n, k in review.pairs:
        plot.line([*_place(tests[0].studies[n]), *_place(tests[1].studies[k])], joining)
    keys = []
    for n, (test, pen) in enumerate(zip(tests, PENS, strict=False)):
        _studies(plot, test, pen.colour, tests, filled=bool(n))
        keys.append(Key(test.label, dot=pen.colour, hollow=not n))
    for test, pen in zip(tests, PENS, strict=False):
        plot.line(_points(test.credible_region), pen)
        x, y = plot.place(test.centre)
        drawing.polygon([(x - 8, y), (x, y - 8), (x + 8, y), (x, y + 8)], pen.colour, Pen(INK, 1.5))
        label = t("{name}: average, with its {level} credible region", name=test.label, level=level)
        keys.append(Key(label, pen))
    plot.legend([*keys, *[Key(t("One study's two tests"), joining)] * bool(review.pairs)])
    return drawing


def funnel(found: FunnelPlot) -> Drawing:
    drawing, ratios = Drawing(), [point.odds_ratio for point in found.points]
    across = log_axis(t("Diagnostic odds ratio"), min(ratios), max(ratios))
    down = linear_axis(t("1 ÷ √(effective sample size)"), 0, found.line[1].inverse_root)
    plot = Plot(drawing, across, down.flipped(), width=_SIDE + 40, height=200)
    plot.line([point[1:] for point in found.line], PENS[1])
    for point in found.points:
        plot.dot(point[1:], PENS[0].colour)
    plot.legend([Key(t("Study"), dot=PENS[0].colour), Key(t("Weighted regression"), PENS[1])])
    return drawing


def bars(quality: RiskOfBias) -> Drawing:
    """Draw a bar for each domain, parted by how many studies have each judgement."""
    drawing, y, last = Drawing(), 0.0, ""
    for domain in quality.domains:
        if domain.heading != last:
            drawing.text((0, y + _BAR / 2), last := domain.heading, bold=True)
            y += _BAR + 2
        drawing.text((_BARS_LEFT - 8, y + _BAR / 2), domain.name, "end")
        x = float(_BARS_LEFT)
        for count, (fill, ink) in zip(domain.counts, _JUDGEMENTS, strict=False):
            width, label = _BARS_WIDTH * count / sum(domain.counts), figures.count(count)
            drawing.box((x, y), width, _BAR, fill, Pen(WHITE))
            if width > text_width(label) + 2:
                drawing.text((x + width / 2, y + _BAR / 2), label, "middle", colour=ink)
            x += width
        y += _BAR + 3
    x = _BARS_LEFT
    for label, (fill, _) in zip(quality.judgements, _JUDGEMENTS, strict=False):
        drawing.box((x, y + 6), 12, 12, fill)
        drawing.text((x + 17, y + 12), label)
        x += text_width(label) + 35
    return drawing


def _studies(
    plot: Plot, test: PlottedTest, colour: str, among: Sequence[PlottedTest], filled: bool = False
) -> None:
    """Draw each study with an area that grows with its patients."""
    sizes = [study.patients for each in among for study in each.studies]
    most, reach = max(sizes), 3 if len(sizes) > 50 else 7
    for study in sorted(test.studies, key=lambda x: -x.patients):
        for point in _place(study):
            plot.dot(point, colour, 2 + reach * (study.patients / most) ** 0.5, hollow=not filled)


def _place(study: RatePair) -> list[Point]:
    """Give the study's point in ROC space, unless it lacks a group."""
    se, sp = study.sensitivity.value, study.specificity.value
    return [] if se is None or sp is None else [(1 - sp, se)]


def _points(outline: RocOutline) -> list[Point]:
    return [(1 - sp, se) for se, sp in zip(*outline, strict=True)]
