"""Comparisons in words. "No difference shown" never reads as "equal"."""

from functools import partial

from youden.estimate import Estimate
from youden.language import Phrase, later, t
from youden.tables import published
from youden.tables.comparison import Comparison, Design, PairVerdict, published_difference
from youden.tables.evaluation import Evaluation
from youden.tables.pairing import Agreement
from youden.tables.rules import Rule, RuleResult
from youden.wording import figures
from youden.wording.figures import MeasureRow, index, p_value, percent, row
from youden.wording.measures import MEASURE_LABELS, MEASURE_WORDS, METHOD_NAMES, RATES
from youden.wording.notice import Notice

Names = tuple[str, str]

VERDICT_LABELS: dict[PairVerdict, Phrase] = {
    "better": later("Better"),
    "worse": later("Worse"),
    "no_difference_shown": later("No difference shown"),
    "depends_on_overlap": later("Depends on the overlap"),
    "not_comparable": later("Not comparable"),
}
INDIRECT = later(
    "A comparison in different patients is indirect: the patients and the definition of disease "
    "may differ as well as the tests."
)
RULE_NAMES: dict[Rule, Phrase] = {
    "both": later("Both positive"),
    "either": later("Either positive"),
}
_METHODS: dict[Design, Phrase] = {
    "independent": later("This is a two-sided score test for independent groups."),
    "paired": later("This is a two-sided score test for paired results."),
    "paired_unknown_overlap": later(
        "This is a two-sided score test for paired results, bounded over every overlap that the "
        "two tables allow."
    ),
}
_AGREEMENT_NAMES = (later("Gwet's AC1"), later("Holley and Guilford's G"), later("Cohen's kappa"))


def p_span(p: float | None, p_range: tuple[float, float] | None) -> str:
    ends = [figures.p_figure(end) for end in p_range or [p]]
    return (
        p_value(p)
        if ends[0] == ends[-1]
        else t("p from {low} to {high}", low=ends[0], high=ends[1])
    )


def p_figures(p: float | None, p_range: tuple[float, float] | None) -> str:
    return _range(*(figures.p_figure(end) for end in p_range or (p, p)))


def points(difference: float) -> str:
    """Write a difference of two proportions, in percentage points."""
    return f"{'+' if difference > 1e-12 else ''}{figures.significant(round(100 * difference, 10))}"


def notice(result: Comparison, names: Names) -> Notice:
    """Word the verdict, led by any test that fails against chance."""
    tests = zip(names, (result.first, result.second), strict=True)
    failed = [name for name, test in tests if not test.beats_chance]
    headline, detail, tone = _conclusion(result, names)
    if len(failed) == 1:
        detail = " ".join([t("{name} is not shown to beat chance.", name=failed[0]), detail])
    elif failed:
        detail = " ".join([t("Neither test is shown to beat chance."), detail])
    return Notice(headline, detail, tone)


def _conclusion(result: Comparison, names: Names) -> Notice:
    first, second = names
    match result.verdict:
        case "better" | "worse":
            headline = (
                t("{second} is better than {first}", first=first, second=second)
                if result.verdict == "better"
                else t("{second} is worse than {first}", first=first, second=second)
            )
            sentences = [
                t(
                    "This is by J, which weighs a missed case and a false alarm by their rates "
                    "alone, so see sensitivity and specificity too."
                )
            ]
            if result.design == "paired_unknown_overlap":
                sentences.insert(0, t("That holds whatever the overlap."))
            return Notice(headline, " ".join(sentences), "good")
        case "not_comparable":
            detail = t("Neither test can be called the better one on these data.")
            return Notice(t("Not comparable"), detail, "caution")
        case "depends_on_overlap":
            assert result.p_range
            detail = t(
                "If as many patients were positive on both tests as the tables allow, {name} is "
                "the better test ({boldest}); if as few, that is not shown ({safest}). "
                "The study's cross-tables would settle it.",
                name=names[result.second.table.j > result.first.table.j],
                boldest=p_value(result.p_range[0]),
                safest=p_value(result.p_range[1]),
            )
            return Notice(t("It depends on the overlap"), detail, "caution")
    detail = t(
        "This does not show that the tests are equal: the difference in J may be from {range}.",
        range=figures.interval(result.score_difference, index),
    )
    return Notice(t("No difference shown"), detail, "neutral")


def difference_rows(result: Comparison) -> list[MeasureRow]:
    p, unit = p_span(result.score_p, result.p_range), t("percentage points")
    return [
        row(t("Difference in J"), result.score_difference, index, p),
        row(t("Difference in sensitivity"), result.sensitivity_difference, points, unit),
        row(t("Difference in specificity"), result.specificity_difference, points, unit),
    ]


def method_rows(result: Comparison) -> list[MeasureRow]:
    """Give the published methods under the default. They exist for different patients only."""
    if result.design != "independent":
        return []
    tables = result.first.table, result.second.table
    results = {"score": (result.score_difference, result.score_p)} | {
        method: published_difference(*tables, method, result.level)
        for method in published.VARIANCES
    }
    return [row(METHOD_NAMES[name](), gap, index, p_value(p)) for name, (gap, p) in results.items()]


def agreement_rows(result: Comparison) -> list[list[str]]:
    """Give each measure's name, then its value among the diseased and among the others."""
    if result.agreement is None:
        return []
    groups = result.agreement.values()
    return [
        [name(), *(_agreement(ends, n) for ends in groups)]
        for n, name in enumerate(_AGREEMENT_NAMES)
    ]


def rule_name(rule: Rule, names: Names) -> str:
    first, second = names
    if rule == "both":
        return t("{first} and {second} both positive", first=first, second=second)
    return t("{first} or {second} positive", first=first, second=second)


def rule_rows(rule: RuleResult) -> list[MeasureRow]:
    return [row(MEASURE_LABELS[key](), getattr(rule, key), MEASURE_WORDS[key][1]) for key in RATES]


def rules_note(result: Comparison) -> str:
    if result.design == "paired":
        return t("The cross-tables give each rule's own counts, so nothing is assumed.")
    return t(
        "A rule's accuracy depends on how often the tests err in the same patients, which only "
        "cross-tables show. The ranges take each test's own rates as exact."
    )


def paragraph(result: Comparison, names: Names) -> str:
    """Write the estimates, intervals, method and verdict, for a report."""
    cite = partial(figures.in_prose, level=result.level)

    def describe(name: str, test: Evaluation) -> list[str]:
        p = p_value(test.score_p)
        return [
            t(
                "In {diseased} patients with the disease and {healthy} without, {name} had a "
                "sensitivity of {sensitivity}, a specificity of {specificity} "
                "and a Youden's J of {j}.",
                diseased=int(test.table.n1),
                healthy=int(test.table.n0),
                name=name,
                sensitivity=cite(test.sensitivity, percent),
                specificity=cite(test.specificity, percent),
                j=cite(test.score_j, index),
            ),
            t("It beat chance (one-sided {p}).", p=p)
            if test.beats_chance
            else t("It was not shown to beat chance (one-sided {p}).", p=p),
        ]

    return " ".join(
        [
            *describe(names[0], result.first),
            *describe(names[1], result.second),
            t(
                "The difference in J, {second} minus {first}, was {difference}, {p}.",
                first=names[0],
                second=names[1],
                difference=cite(result.score_difference, index),
                p=p_span(result.score_p, result.p_range),
            ),
            _METHODS[result.design](),
            t("All intervals are score intervals."),
            INDIRECT()
            if result.design == "independent"
            else t("The same patients took both tests."),
            str(notice(result, names)),
        ]
    )


def _agreement(ends: tuple[Agreement, Agreement], measure: int) -> str:
    return _range(*(figures.value(Estimate(end[measure]), index) for end in ends))


def _range(low: str, high: str) -> str:
    return low if low == high else figures.span(low, high)
