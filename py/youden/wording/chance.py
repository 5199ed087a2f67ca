"""The verdict on whether a test beats chance."""

import math
from typing import Literal, NamedTuple

from youden.tables.evaluation import Evaluation
from youden.wording import figures

SWAPPED = (
    "J is below zero, so positives are commoner without the disease than with it: "
    "check whether rows or columns are swapped."
)


class Verdict(NamedTuple):
    """A short headline, the sentences behind it, and how loudly to show it."""

    headline: str
    detail: str
    tone: Literal["good", "neutral", "caution"]


def chance_verdict(test: Evaluation) -> Verdict:
    p = f"one-sided {figures.p_value(test.score_p)}"
    if test.j_at_least is not None:
        bound = _rounded_down(test.j_at_least)
        return Verdict("Beats chance", f"J is at least {bound}, with 95% confidence ({p}).", "good")
    if test.table.j < 0:
        detail = f"{SWAPPED} As entered, {p}."
    elif test.sparse and (test.score_j.low or 0) > 0:
        detail = f"The study has too few patients to tell ({p})."
    else:
        detail = f"These counts could come from a test that is no better than a coin ({p})."
    return Verdict("Not shown to beat chance", detail, "caution")


def _rounded_down(bound: float) -> str:
    if bound <= 0:
        return "0"
    places = max(2, -math.floor(math.log10(bound)))
    return f"{math.floor(bound * 10**places) / 10**places:.{places}f}"
