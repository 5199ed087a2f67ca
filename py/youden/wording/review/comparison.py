"""Two tests compared across a review's studies, in words."""

from typing import NamedTuple

from youden.estimate import Estimate
from youden.language import t
from youden.pooling.comparison import PooledComparison, strict_level
from youden.pooling.summaries import side_of_zero
from youden.wording import figures
from youden.wording.figures import given_percent
from youden.wording.notice import Notice
from youden.wording.review import estimates, pooled
from youden.wording.review.estimates import PooledFigure, measures
from youden.wording.sentences import labelled, minus, sentences

Names = tuple[str, str]


class ComparedRow(NamedTuple):
    """Sensitivity, specificity and J: of a test, or of the difference or ratio between two."""

    name: str
    words: list[PooledFigure]


class ComparedTable(NamedTuple):
    caption: str
    rows: list[ComparedRow]


def notice(found: PooledComparison, names: Names) -> Notice:
    """Word the verdict, and the differences that it rests on, in favour of the higher test."""
    gaps = _differences(found)
    leaders = [names[side_of_zero(gap) > 0] for gap in gaps]
    se, sp, j = map(str, estimates.differences(*map(_unsigned, gaps)))
    sensitive = t(
        "Sensitivity is higher with {name} by {difference} points.", name=leaders[0], difference=se
    )
    specific = t(
        "Specificity is higher with {name} by {difference} points.", name=leaders[1], difference=sp
    )
    overall = t("Neither is shown to have the higher Youden's J.")
    match found.verdict:
        case "better" | "worse":
            headline = t("{name} is the more accurate test", name=leaders[2])
            said = [t("Its Youden's J is higher by {difference}.", difference=j)]
        case "trade_off":
            both = {"first": leaders[0], "second": leaders[1]}
            headline = t("{first} is more sensitive, and {second} more specific", **both)
            said = [sensitive, specific, overall]
        case "sensitivity_differs":
            headline = t("{name} is the more sensitive test", name=leaders[0])
            said = [sensitive, overall]
        case "specificity_differs":
            headline = t("{name} is the more specific test", name=leaders[1])
            said = [specific, overall]
        case "no_difference_shown":
            headline = t("No difference shown")
            said = [t("That does not show that the tests are alike.")]
            if any(map(side_of_zero, gaps)):
                said = [t("An interval excludes 0, but among this many that may be chance.")]
    return Notice(
        headline, sentences(*said, basis(found)), "caution" if found.indirect else "neutral"
    )


def basis(found: PooledComparison) -> str:
    if found.indirect:
        return t(
            "Too few studies did both tests, so this compares different patients, and other "
            "differences between the studies may explain it."
        )
    return t("This rests on the {studies} studies that did both tests.", studies=found.studies)


def heterogeneity(found: PooledComparison, names: Names) -> list[Notice]:
    """Say how much each test's studies differ."""
    notices = zip(names, map(pooled.heterogeneity, found.alone), strict=True)
    return [Notice(labelled(name, x.headline), x.detail, x.tone) for name, x in notices]


def tables(found: PooledComparison, names: Names) -> list[ComparedTable]:
    """Give the leading analysis and, if there is one, that of all the studies."""
    analyses = filter(None, (found, found.all_studies))
    return [ComparedTable(_caption(each), _rows(each, names)) for each in analyses]


def table_note(level: float) -> str:
    within = t(
        "The differences and ratios come from one model of both tests, so they need not match "
        "the rows above exactly."
    )
    return sentences(estimates.differences_note(level), within)


def results(found: PooledComparison, names: Names, level: float) -> str:
    """Give the result as a paper would state it."""
    verdict, gap = notice(found, names), minus(*names)
    said = [
        str(verdict),
        t("The limits are {level} credible intervals.", level=given_percent(level)),
    ]
    for name, alone in zip(names, found.alone, strict=True):
        spread = pooled.heterogeneity(alone).headline
        said += [estimates.stated_rates(name, alone.average, alone.bounds), f"{spread}."]
    for each in filter(None, (found, found.all_studies)):
        cells = estimates.differences(*_differences(each))
        said.append(estimates.stated_difference(f"{_caption(each)} ({gap})", cells))
    return sentences(*said)


def method(level: float) -> str:
    return t(
        "Each test was pooled alone by that model. Their differences came from a second, with the "
        "test as a covariate: a study's two tests shared its random effects, and it had its own "
        "bivariate normal difference between them, with the same priors. A difference was taken as "
        "shown if the interval for Youden's J excluded 0, if both rates' did on opposite sides, or "
        "if one rate's {strict} interval did.",
        strict=given_percent(strict_level(level)),
    )


def _caption(found: PooledComparison) -> str:
    if not found.single:
        return t("The {studies} studies that did both tests", studies=found.studies)
    return t(
        "All {studies} studies, {single} of them with only one test",
        studies=found.studies + found.single,
        single=found.single,
    )


def _rows(found: PooledComparison, names: Names) -> list[ComparedRow]:
    relative = found.relative_sensitivity, found.relative_specificity
    ratios = [estimates.figure(x, lambda y, _: figures.significant(y), 1) for x in relative]
    return [
        *(
            ComparedRow(name, measures(alone.average, alone.bounds)[:3])
            for name, alone in zip(names, found.alone, strict=True)
        ),
        ComparedRow(minus(*names), estimates.differences(*_differences(found))),
        ComparedRow(f"{names[1]} ÷ {names[0]}", [*ratios, PooledFigure("", "")]),
    ]


def _differences(found: PooledComparison) -> tuple[Estimate, Estimate, Estimate]:
    return found.sensitivity_difference, found.specificity_difference, found.difference


def _unsigned(gap: Estimate) -> Estimate:
    return gap if side_of_zero(gap) > 0 else gap.subtracted_from(0)
