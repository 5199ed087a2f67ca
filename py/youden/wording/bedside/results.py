"""Names a test's results, their ratios and a score's total."""

import math
from typing import Literal

from youden.bedside.performance import Band, Level, Performance
from youden.bedside.score import Scored
from youden.bedside.test import DiagnosticTest, Finding
from youden.language import t, tc, tn
from youden.wording import figures
from youden.wording.sentences import labelled

Side = Literal["positive", "negative", "neutral"]


def label(test: Performance, level: Level) -> str:
    if level.key in ("positive", "negative"):
        positive = level.key == "positive"
        return tc("a test's result", "positive") if positive else tc("a test's result", "negative")
    if level.label:
        return level.label
    return with_unit(_band(level.band), test.unit) if level.band else tc("a finding", "present")


def test_name(finding: Finding) -> str:
    """Name what was done. A cut-off's name must not pass for the patient's own value."""
    test = finding.test
    if finding.scored:
        return finding.scored.score.name
    if finding.value is None or test.cutoff is None:
        return test.name
    first, *rest = test.name.split(", ")
    cutoff = figures.typed(test.cutoff.value)
    return test.quantity or ", ".join([first, *(part for part in rest if cutoff not in part)])


def found(finding: Finding) -> str:
    """Word a recorded result: "negative", or "30 µg/L (Over 18, up to 45)"."""
    test, cutoff = finding.test, finding.test.cutoff
    name = label(test.performance, finding.level)
    if finding.scored and finding.scored.total is not None:
        return f"{points(finding.scored.total)} ({finding.scored.band.label})"
    if finding.value is None:
        return name
    if cutoff and not finding.between_cutoffs:
        name = t("{result} at a cut-off of {cutoff}", result=name, cutoff=_figure(cutoff.value))
    return f"{with_unit(_figure(finding.value), shown_unit(test))} ({name})"


def shown_unit(test: DiagnosticTest) -> str:
    """Give the unit to write after a value. A bare number has none."""
    return "" if test.unit in ("points", "ratio", "index") else test.unit


def named(finding: Finding) -> str:
    """Word a result with its test, to stand in a sentence: "D-dimer (negative)"."""
    result = label(finding.test.performance, finding.level)
    return f"{test_name(finding)} ({result})"


def points(total: float) -> str:
    if total % 1 or total < 0:
        return t("{total} points", total=_figure(total))
    return tn("{n} point", "{n} points", int(total))


def items(scored: Scored) -> str:
    """List the items that scored, or nothing where only a total was given."""
    if not scored.answers:
        return ""
    named = [
        labelled(item.label, answer.label) or item.label
        for item, answer in scored.answered
        if answer.points
    ]
    return "; ".join(named) or t("no item scored")


def about_ratio(finding: Finding) -> str:
    """Say where a ratio is not that of the patient's own total or value."""
    if finding.between_cutoffs:
        return t("This ratio is derived from the two cut-offs around the value.")
    graded = finding.scored and finding.scored.band.high > finding.scored.band.low
    if finding.level.key != "positive":
        return ""
    if graded or (finding.scored and len(finding.scored.score.bands) > 2):
        return t("This ratio is the average over all totals from the cut-off up.")
    if finding.value is not None and finding.test.cutoff:
        return t("This ratio is the average over all values past the cut-off.")
    return ""


def with_unit(text: str, unit: str) -> str:
    return f"{text} {unit}".strip()


def side(level: Level) -> Side:
    """Pick a result's accent: its own name's, or that of the way it points."""
    if level.key in ("positive", "negative"):
        return "positive" if level.key == "positive" else "negative"
    value = level.ratio.value if level.ratio else None
    if value is None or value == 1:
        return "neutral"
    return "positive" if value > 1 else "negative"


def ratio(level: Level, digits: int = 3) -> str:
    """Write the ratio that is used: "0.0732", or "at least 2.78" past an empty cell."""
    lead = level.lead
    if lead is None:
        return ""
    digits = max(digits, 3) if 0.9 < lead.figure < 1.1 or lead.bound else digits
    figure = "∞" if math.isinf(lead.figure) else figures.trimmed(lead.figure, digits)
    if lead.bound == "lower":
        return t("at least {figure}", figure=figure)
    return t("at most {figure}", figure=figure) if lead.bound else figure


def _figure(value: float) -> str:
    return figures.typed(value).replace("-", "−")


def _band(band: Band) -> str:
    above, below = (">", "≤") if band.closed == "upper" else ("≥", "<")
    low, high = f"{above} {figures.typed(band.low)}", f"{below} {figures.typed(band.high)}"
    if math.isinf(band.low):
        return high
    return low if math.isinf(band.high) else figures.span(low, high)
