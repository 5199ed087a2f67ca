"""What the columns and keywords of a study's spreadsheets are called in the language in use."""

from collections.abc import Mapping

from youden.language import Phrase, later
from youden.tables.table import CELL_NAMES
from youden.wording.measures import MEASURE_LABELS
from youden.wording.sentences import labelled
from youden.wording.study.measures import RESULT_NAMES

DIRECTIONS = {"higher": later("Higher"), "lower": later("Lower")}
BASES = {
    "held_out": later("Held out"),
    "corrected": later("Corrected"),
    "pending": later("Corrected"),
    "uncorrected": later("In this sample"),
    "typed": later("In this sample"),
    "counts": later("In this sample"),
}


def _under(prefix: str, group: Phrase, names: Mapping[str, Phrase]) -> dict[str, Phrase]:
    def joined(name: Phrase) -> Phrase:
        return lambda: labelled(group(), name())

    return {prefix + key: joined(name) for key, name in names.items()}


HEADINGS: dict[str, Phrase] = {
    **_under("corrected_", BASES["corrected"], MEASURE_LABELS),
    **_under("held_out_", BASES["held_out"], {**MEASURE_LABELS, **CELL_NAMES}),
    **_under("worst_case_", later("Worst case"), MEASURE_LABELS),
    **_under("three_level_lr_", later("LR"), RESULT_NAMES),
    **_under(
        "indeterminate_",
        RESULT_NAMES["indeterminate"],
        {"diseased": later("Disease"), "healthy": later("No disease")},
    ),
    "auc": later("AUC"),
    "auc_delong": later("AUC (DeLong)"),
    "auc_p": later("p against an AUC of 0.5"),
    "auc_se": later("Standard error of the AUC"),
    "basis": later("Source of the figures"),
    "beats_chance": later("Beats chance"),
    "by": later("Split by"),
    "corrected": BASES["corrected"],
    "cost_fn": later("Cost of a missed case"),
    "cost_fp": later("Cost of a false alarm"),
    "cost_tn": later("Cost of a true negative"),
    "cost_tp": later("Cost of a true positive"),
    "criterion": later("Criterion"),
    "cutoff": later("Cut-off"),
    "difference": later("Difference, second minus first"),
    "differs": later("The subgroups differ"),
    "direction": later("Values that mean disease"),
    "diseased": later("Disease"),
    "dropped": later("Without a result or a diagnosis"),
    "first": later("First"),
    "flipped": later("Direction changed after seeing the data"),
    "given_prevalence": later("Prevalence given for PPV and NPV"),
    "healthy": later("No disease"),
    "held_out": BASES["held_out"],
    "label": later("Subgroup"),
    "lack": later("Why figures are missing"),
    "level": later("Confidence level"),
    "lr": later("LR"),
    "marker": later("Marker"),
    "measure": later("Measure"),
    "n": later("Patients"),
    "n_diseased": later("Disease"),
    "n_healthy": later("No disease"),
    "p": lambda: "p",
    "p_adjusted": later("Holm p"),
    "p_normal": later("DeLong's own p"),
    "positive_when": later("Positive when"),
    "prevalence": later("Prevalence"),
    "range": later("Range"),
    "resamples": later("Resamples"),
    "rule": later("Positive when"),
    "second": later("Second"),
    "seed": later("Seed"),
    "sensitivity_difference": later("Difference in sensitivity"),
    "specificity_difference": later("Difference in specificity"),
    "target": later("Rule-in, rule-out target"),
    "weight": later("Weight on sensitivity"),
}
