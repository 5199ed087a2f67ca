"""Reads a result as it was given: by its name, as a measured value, or as a score's points."""

import math
import re

from youden.bedside.measured import finding_for
from youden.bedside.score import Score, Scored
from youden.bedside.test import DiagnosticTest, Finding, named_finding
from youden.errors import InputError
from youden.language import t
from youden.library.condition import load_condition
from youden.reading import numbers
from youden.units import same_unit

_FIGURE_AND_UNIT = re.compile(r"([+-]?[\d.,' ]*\d[.,]?(?:e[+-]?\d+)?)\s*(.*)", re.IGNORECASE)


def read_result(test: DiagnosticTest, given: str | float, age: float | None = None) -> Finding:
    """Give the result that a name, or a value with or without its unit, stands for."""
    if isinstance(given, str) and (found := named_finding(test, given)):
        return found
    scored = test.built_in and load_condition(test.condition).score_of(test)
    is_figure = not isinstance(given, str) or _FIGURE_AND_UNIT.match(numbers.signed(given)[1])
    if is_figure and (test.takes_value or scored):
        return read_value(test, given, age)
    if not test.built_in:
        raise InputError(t("{test} no longer has this result.", test=test.name))
    names = [repr(x.level.label or x.level.key) for x in test.findings()]
    names += ["a measured value"] * test.takes_value
    entry = next(x for x in load_condition(test.condition).record["tests"] if x["id"] == test.id)
    meaning = f" Positive means: {entry['positive_means']}." if "positive_means" in entry else ""
    raise InputError(f"The result of {test.id} must be {' or '.join(names)}.{meaning}")


def read_value(test: DiagnosticTest, given: str | float, age: float | None = None) -> Finding:
    """Give the result for a measured value, by all the cut-offs of the test's quantity.

    Where the cut-offs are for age groups and no `age` is given, `test` may name the group.
    """
    sign, value, unit = _parts(test, given) if isinstance(given, str) else ("", given, "")
    if not test.built_in:
        return finding_for([test], value, sign)
    condition = load_condition(test.condition)
    if (score := condition.score_of(test)) and not sign:
        outcome = condition.outcome(score.with_total(value))
        assert isinstance(outcome, Finding)
        return outcome
    cutoff = test.cutoff
    whole = cutoff and cutoff.unit == "points" and not cutoff.value % 1
    if not test.takes_value or (whole and value % 1):
        raise InputError(t("A score must be a whole number."))
    low, high = (cutoff and cutoff.plausible) or (value, value)
    if not unit and (0 <= value < low or high < value < math.inf):
        raise InputError(
            t(
                "{test} is measured in {unit}, and this number is unusual for that. If it is "
                "right, write the unit after it.",
                test=test.quantity or test.name,
                unit=test.unit,
            )
        )
    if age is None and cutoff and cutoff.ages:
        age = cutoff.ages[0]
    return finding_for(condition.cutoffs_with(test), value, sign, age)


def read_points(score: Score, given: str | float) -> Scored:
    """Score a total, or each item's points in order, as "0+1+0+2+0"."""
    if not isinstance(given, str):
        return score.with_total(given)
    points = [numbers.decimal(x, t("The score")) for x in re.split(r"(?<=\d)\s*\+", given)]
    if len(points) == 1:
        return score.with_total(points[0])
    if len(points) != len(score.items):
        raise InputError(f"{score.name} has {len(score.items)} items: give the points of each.")
    places = []
    for item, worth in zip(score.items, points, strict=True):
        fitting = [n for n, answer in enumerate(item.answers) if answer.points == worth]
        if not fitting:
            raise InputError(f"{score.name}: “{item.label}” cannot score {worth:g}.")
        places.append(fitting[0])
    return score.with_answers(places)


def _parts(test: DiagnosticTest, text: str) -> tuple[str, float, str]:
    """Split a typed value into its sign, its number and its unit, which must be the test's."""
    sign, text = numbers.signed(text)
    found = _FIGURE_AND_UNIT.fullmatch(text.strip()[:80])
    figure, unit = found.groups() if found else (text, "")
    value = numbers.decimal(figure.strip(), t("The measured value"))
    if unit and not same_unit(unit, test.unit):
        if not test.unit:
            raise InputError(t("{test} takes a number with no unit.", test=test.name))
        raise InputError(
            t(
                "{test} is measured in {unit}, which is not the same as {other}. Convert it first.",
                test=test.quantity or test.name,
                unit=test.unit,
                other=unit,
            )
        )
    return sign, value, unit
