"""The verdict on whether a test beats chance."""

import math

from youden.language import later, t
from youden.tables.evaluation import Evaluation
from youden.wording import figures
from youden.wording.notice import Notice

SWAPPED = later(
    "J is below zero, so positives are commoner without the disease than with it: "
    "check whether rows or columns are swapped."
)


def chance_notice(test: Evaluation) -> Notice:
    p = figures.p_value(test.score_p)
    if test.j_at_least is not None:
        bound = _rounded_down(test.j_at_least)
        detail = t("J is at least {bound}, with 95% confidence (one-sided {p}).", bound=bound, p=p)
        return Notice(t("Beats chance"), detail, "good")
    if test.table.j < 0:
        detail = " ".join([SWAPPED(), t("As entered, one-sided {p}.", p=p)])
    elif test.sparse and (test.score_j.low or 0) > 0:
        detail = t("The study has too few patients to tell (one-sided {p}).", p=p)
    else:
        detail = t(
            "These counts could come from a test that is no better than a coin (one-sided {p}).",
            p=p,
        )
    return Notice(t("Not shown to beat chance"), detail, "caution")


def _rounded_down(bound: float) -> str:
    if bound <= 0:
        return "0"
    places = max(2, -math.floor(math.log10(bound)))
    return figures.fixed(math.floor(bound * 10**places) / 10**places, places)
