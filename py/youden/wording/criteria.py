"""What each cut-off criterion is called, what it seeks, and what it does at an empty cell."""

from typing import NamedTuple


class CriterionWords(NamedTuple):
    label: str
    rule: str


_EXTREME = "It runs to extreme cut-offs, where few patients decide it."
_PADDED = "among cut-offs with J > 0; an empty cell adds ½ to all four."

CRITERION_WORDS = {
    "youden": CriterionWords("Youden", "Greatest sensitivity + specificity."),
    "closest": CriterionWords(
        "Closest to the corner", "Nearest to a perfect test on the ROC plot."
    ),
    "cost": CriterionWords("Least cost", "Least expected cost per patient."),
    "rule-out": CriterionWords(
        "Rule out", "The lower confidence limit of sensitivity meets the target."
    ),
    "rule-in": CriterionWords(
        "Rule in", "The lower confidence limit of specificity meets the target."
    ),
    "weighted-youden": CriterionWords("Weighted Youden", "Greatest weighted J."),
    "product": CriterionWords("Product", "Greatest sensitivity × specificity."),
    "se-equals-sp": CriterionWords("Equal rates", "Sensitivity nearest to specificity."),
    "union": CriterionWords("Index of union", "Sensitivity and specificity nearest to the AUC."),
    "accuracy": CriterionWords("Accuracy", "Greatest share of right results."),
    "misdiagnose": CriterionWords(
        "Number needed to misdiagnose", "Most patients per wrong result; infinite with none."
    ),
    "weighted-misdiagnose": CriterionWords(
        "Cost-weighted number to misdiagnose",
        "Most patients per wrong result, each weighted by its cost; infinite with none.",
    ),
    "psi": CriterionWords(
        "Predictive summary index", "Greatest PPV + NPV, among cut-offs that give both results."
    ),
    "unified": CriterionWords("Unified", "Where J and PSI cross; of two crossings, the higher."),
    "lr-positive": CriterionWords("Greatest LR+", f"Greatest {_PADDED} {_EXTREME}"),
    "lr-negative": CriterionWords("Least LR−", f"Least {_PADDED} {_EXTREME}"),
    "odds-ratio": CriterionWords("Greatest odds ratio", f"Greatest {_PADDED} {_EXTREME}"),
    "min-p": CriterionWords(
        "Least p", "Greatest chi-square among cut-offs with J > 0. That p is no valid test."
    ),
    "sp-at-se": CriterionWords(
        "Best specificity at a sensitivity",
        "The observed sensitivity meets the target; the true one often will not.",
    ),
    "se-at-sp": CriterionWords(
        "Best sensitivity at a specificity",
        "The observed specificity meets the target; the true one often will not.",
    ),
}
