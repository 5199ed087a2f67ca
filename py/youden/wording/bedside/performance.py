"""Words how good a test is, however it was reported."""

from youden.bedside.performance import Performance
from youden.bedside.test import DiagnosticTest
from youden.estimate import Estimate
from youden.language import t
from youden.tables.rates import OUTCOMES
from youden.wording import figures, measures
from youden.wording.bedside import results
from youden.wording.chance import SWAPPED, chance_notice
from youden.wording.figures import MeasureRow
from youden.wording.notice import Notice


def rows(test: Performance) -> list[MeasureRow]:
    if test.study:
        return measures.headline_rows(test.study)
    if not test.binary:
        note = t("this result multiplies the odds by this")
        return [
            figures.row(
                t("LR, {result}", result=results.label(test, level)), ratio, figures.ratio, note
            )
            for level in test.levels
            if (ratio := level.ratio)
        ]
    found = []
    if test.rates:
        se, sp = test.printed or map(Estimate, test.rates)
        found = measures.rate_rows(se, sp, Estimate(test.rates.j))
    return found + [measures.ratio_row(x, ratio) for x in OUTCOMES if (ratio := test.ratio(x))]


def summary(test: Performance) -> str:
    """Sum a test up: "97% / 41%", or the ratios where no rates were reported."""
    if test.rates and (test.study or test.printed):
        return " / ".join(_short(rate) for rate in test.rates)
    ratios = [level.lead.figure for level in test.levels if level.lead]
    texts = ["∞" if x == float("inf") else figures.trimmed(x) for x in ratios]
    return t("LR {ratios}", ratios=" / ".join(texts))


def role(test: DiagnosticTest) -> str:
    """Say what the test's results may be used for."""
    if test.role == "clue":
        return t("A clue: it neither rules out nor confirms")
    if test.role == "rule-in":
        return t("Confirming, but not ruling out")
    limit = figures.given_percent(test.rules_out_up_to)
    if test.role == "rule-out":
        return t("Ruling out from up to {limit}, but not confirming", limit=limit)
    if test.max_prior:
        return t("Confirming, and ruling out from up to {limit}", limit=limit)
    return t("Ruling out and confirming")


def notice(test: Performance) -> Notice:
    if test.study:
        return chance_notice(test.study)
    if doubt := warning(test):
        return doubt
    if any(level.ratio and level.ratio.low is not None for level in test.levels):
        ratios = [x.ratio for x in test.levels if x.ratio and x.ratio.low is not None]
        if any(not (ratio.low or 0) <= 1 <= (ratio.high or 0) for ratio in ratios):
            detail = t("The limits of at least one likelihood ratio exclude 1.")
            return Notice(t("A result changes the odds"), detail, "neutral")
        detail = t("The limits of every likelihood ratio include 1.")
        return Notice(t("Not shown to beat chance"), detail, "caution")
    detail = t("That takes the study's counts, its group sizes or its limits.")
    return Notice(t("Not tested against chance"), detail, "neutral")


def warning(test: Performance) -> Notice | None:
    """Warn of figures that look wrongly entered. One ratio alone may point either way."""
    ratios = [level.lead.figure for level in test.levels if level.lead]
    if len(ratios) < 2 or test.at_limit:
        return None
    if test.binary:
        backward = ratios[0] < 1 or ratios[1] > 1
        return Notice(t("Points the wrong way"), SWAPPED(), "caution") if backward else None
    if len(ratios) == len(test.levels) and (min(ratios) > 1 or max(ratios) < 1):
        detail = t("If some results raise the odds, another must lower them. Is a level missing?")
        return Notice(t("Every level points the same way"), detail, "caution")
    return None


def _short(rate: float) -> str:
    return figures.given_percent(rate if rate > 0.999 else figures.rounded(rate))
