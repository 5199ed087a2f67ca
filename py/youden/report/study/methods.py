"""The Methods section: only what this study did."""

from collections.abc import Iterable

from youden import __version__
from youden.cohort.criteria import CRITERIA
from youden.cohort.study import Study
from youden.cohort.subgroups import ALL_PAIRS_UP_TO
from youden.language import t, tn
from youden.reading.numbers import quoted
from youden.report import references
from youden.report.document import Draft
from youden.report.study.models import models_methods
from youden.wording.criteria import CRITERION_WORDS
from youden.wording.figures import given_percent
from youden.wording.sentences import listed, sentences
from youden.wording.study.cutoffs import settings_sentences


def add_methods(draft: Draft, study: Study, source: str) -> None:
    _add_patients(draft, study, source)
    if study.markers:
        draft.paragraph(
            _areas(draft), _directions(study), _risks(study), _further_areas(draft, study)
        )
    draft.paragraph(_cutoffs(draft, study), _yes_no(draft, study), _measures(draft, study))
    draft.paragraph(models_methods(draft, study))
    draft.paragraph(
        _comparisons(draft, study),
        t(
            "All intervals are {level} confidence intervals (CI). The analysis was done with "
            "Youden, version {version}.",
            level=given_percent(study.level),
            version=__version__,
        ),
    )


def _add_patients(draft: Draft, study: Study, source: str) -> None:
    cohort, said = study.cohort, [source and t("The data came from {source}.", source=source)]
    if cohort.subgroup:
        said.append(t("Only one subgroup was analysed ({name}).", name=cohort.subgroup))
    if (diagnosis := cohort.diagnosis) and diagnosis.column:
        said.append(
            t(
                "The final diagnosis was that recorded in {column}: {diseased} was counted as the "
                "disease, and {healthy} as its absence.",
                column=quoted(diagnosis.column),
                diseased=" / ".join(map(quoted, diagnosis.diseased)),
                healthy=" / ".join(map(quoted, diagnosis.healthy)),
            )
        )
    said.append(
        t(
            "Each index test was analysed in the patients who had both its result and a final "
            "diagnosis; missing values were not imputed."
        )
    )
    if cohort.held_out_by and study.markers:
        column, labels = cohort.held_out_by
        said.append(
            t(
                "Patients with {labels} in {column} were held out for validation; ROC curves and "
                "cut-offs came from the others (the derivation set).",
                labels=" / ".join(map(quoted, labels)),
                column=quoted(column),
            )
        )
    draft.paragraph(*said)


def _areas(draft: Draft) -> str:
    return t(
        "Discrimination was measured by the area under the receiver operating characteristic (ROC) "
        "curve (AUC), with ties counted as half. Its interval was the union of DeLong's {delong}, "
        "on the logit scale, and a score interval {newcombe}; DeLong's usual interval, which can "
        "be too narrow in small samples, is given beside it. The AUC was tested against 0.5 by the "
        "two-sided Mann–Whitney test. The greatest Youden's J (sensitivity + specificity − 1) "
        "{youden} was tested against chance by the one-sided Kolmogorov–Smirnov test, which allows "
        "for the search over cut-offs.",
        delong=draft.cite(references.DELONG),
        newcombe=draft.cite(references.NEWCOMBE),
        youden=draft.cite(references.YOUDEN),
    )


def _directions(study: Study) -> str:
    lower = [x.name for x in study.markers if x.roc.direction == "lower"]
    if not lower:
        said = t("Higher values were taken to indicate the disease.")
    elif len(lower) == len(study.markers):
        said = t("Lower values were taken to indicate the disease.")
    else:
        said = t(
            "Higher values were taken to indicate the disease, except for {names}.",
            names=listed(lower),
        )
    if flipped := [x.name for x in study.markers if x.roc.flipped]:
        return sentences(
            said,
            t(
                "For {names} this direction was set after the data had been seen, so the p-value "
                "of the greatest J was at least doubled.",
                names=listed(flipped),
            ),
        )
    return said


def _risks(study: Study) -> str:
    names = listed(quoted(x.name) for x in study.markers if x.column.modelled)
    return names and t(
        "For {names}, the value analysed was the model's cross-validated risk, whose AUC was not "
        "compared with the markers'.",
        names=names,
    )


def _further_areas(draft: Draft, study: Study) -> str:
    plan, said = study.plan, []
    if plan.partial:
        low, high = map(given_percent, plan.partial)
        said.append(
            t(
                "The partial AUC, for specificities from {low} to {high}, was also standardised so "
                "that chance gives 0.5 {mcclish}.",
                low=low,
                high=high,
                mcclish=draft.cite(references.MCCLISH),
            )
        )
    if plan.binormal:
        said.append(
            t("A binormal curve was fitted after one Box–Cox transformation (λ) of both groups.")
            if plan.box_cox
            else t("A binormal curve was fitted to the untransformed values.")
        )
    return sentences(*said)


def _cutoffs(draft: Draft, study: Study) -> str:
    typed = [x.name for x in study.markers if x.choice is None]
    said = [_criterion(study) if len(typed) < len(study.markers) else ""]
    checks = (x.cutoff.cutoff.validation for x in study.markers if x.cutoff)
    if check := next(filter(None, checks), None):
        resamples = tn("{n} resample", "{n} resamples", check.resamples)
        how = {"resamples": resamples, "seed": str(check.seed)}
        if any(x.cutoff and x.cutoff.basis == "corrected" for x in study.markers):
            said.append(
                t(
                    "Sensitivity and specificity were corrected for the optimism of that choice by "
                    "bootstrap {harrell}, choosing the cut-off anew in each of {resamples} (seed "
                    "{seed}), which also gave the cut-off's interval. Corrected figures have the "
                    "limits of a study of the same size, widened for a group of under ten.",
                    harrell=draft.cite(references.HARRELL),
                    **how,
                )
            )
        else:
            said.append(
                t(
                    "The cut-off's interval came from a bootstrap of {resamples} (seed {seed}).",
                    **how,
                )
            )
    if typed:
        said.append(
            t(
                "For {names}, the cut-off was set by the analyst, and no allowance was made for "
                "any part that these data had in its choice.",
                names=listed(typed),
            )
        )
    return sentences(*said)


def _criterion(study: Study) -> str:
    name, settings = study.plan.criterion, study.plan.settings
    target = given_percent(settings.target)
    rules = {
        "youden": t("The cut-off was the value with the greatest J in the data."),
        "closest": t(
            "The cut-off was the value in the data that lay nearest to a perfect test on the ROC "
            "plot."
        ),
        "rule-out": t(
            "The cut-off was the most specific value in the data at which the lower confidence "
            "limit of sensitivity reached {target}.",
            target=target,
        ),
        "rule-in": t(
            "The cut-off was the most sensitive value in the data at which the lower confidence "
            "limit of specificity reached {target}.",
            target=target,
        ),
        "sp-at-se": t(
            "The cut-off was the most specific value in the data at which the observed sensitivity "
            "reached {target}.",
            target=target,
        ),
        "se-at-sp": t(
            "The cut-off was the most sensitive value in the data at which the observed "
            "specificity reached {target}.",
            target=target,
        ),
    }
    if name in rules:
        return rules[name]
    words = CRITERION_WORDS[name]
    chosen = t(
        "The cut-off was chosen from the data by the criterion “{name}”: {rule}",
        name=words.label(),
        rule=words.rule(),
    )
    return sentences(chosen, criteria_settings(study, [name]))


def criteria_settings(study: Study, criteria: Iterable[str]) -> str:
    """Say what these criteria were given. Without a prevalence, each marker has its own."""
    settings, needs = study.plan.settings, {x for name in criteria for x in CRITERIA[name].needs}
    own = {"prevalence"} & needs if settings.prevalence is None else set()
    return sentences(
        t("The prevalence was that of the patients who had the marker.") * bool(own),
        *settings_sentences(needs - own, settings, study.markers[0].roc.curve),
    )


def _yes_no(draft: Draft, study: Study) -> str:
    if not study.tests:
        return ""
    return sentences(
        t(
            "Each test with a positive or negative result was tested against chance by a one-sided "
            "score test of Youden's J."
        ),
        ""
        if study.markers
        else t(
            "J is sensitivity + specificity − 1 {youden}.", youden=draft.cite(references.YOUDEN)
        ),
        t(
            "Indeterminate results were left out of the main analysis, counted as errors in a "
            "worst case, and given a likelihood ratio of their own."
        )
        if any(test.accuracy.indeterminate for test in study.tests)
        else "",
    )


def _measures(draft: Draft, study: Study) -> str:
    if not study.tests and not any(x.cutoff for x in study.markers):
        return ""
    limits = t(
        "Intervals were Wilson's for proportions {wilson}, Mee's for J {mee} and Koopman's for "
        "likelihood ratios {koopman}.",
        wilson=draft.cite(references.WILSON),
        mee=draft.cite(references.MEE),
        koopman=draft.cite(references.KOOPMAN),
    )
    if (prevalence := study.plan.settings.prevalence) is None:
        return sentences(
            limits,
            t("Predictive values were those of the sample, and were treated as proportions."),
        )
    return sentences(
        limits,
        t(
            "Predictive values were calculated for a prevalence of {p}, taken as known, with "
            "limits from those of the likelihood ratios.",
            p=given_percent(prevalence),
        ),
    )


def _comparisons(draft: Draft, study: Study) -> str:
    said, grouping = [], study.cohort.grouping
    if study.auc_differences:
        said.append(
            t(
                "AUCs were compared in the patients who had both markers, by DeLong's paired "
                "statistic referred to Student's t."
            )
        )
    if study.j_differences:
        said.append(
            t(
                "Positive and negative results were compared in the patients with a clear result "
                "on both tests, by a two-sided score test of the paired difference in J."
            )
        )
    if study.subgroups and grouping:
        said.append(
            t(
                "Subgroups by {column} were compared as independent samples, with each marker at "
                "one cut-off for all.",
                column=quoted(grouping.name),
            )
            if study.markers
            else t(
                "Subgroups by {column} were compared as independent samples.",
                column=quoted(grouping.name),
            )
        )
        if any(x.corrected for x in study.subgroups):
            said.append(
                t(
                    "Their sensitivities and specificities were corrected by the whole study's "
                    "bootstrap estimate of optimism {harrell}, with limits that take in those of "
                    "the plain counts.",
                    harrell=draft.cite(references.HARRELL),
                )
            )
        if any(gap.first is None for x in study.subgroups for gap in x.differences):
            said.append(
                t(
                    "Where over {most} could be compared, each was set against all the others.",
                    most=ALL_PAIRS_UP_TO,
                )
            )
    families = {
        t("across the markers"): len(study.markers) > 1,
        t("across the pairs of index tests"): max(
            len(study.auc_differences), len(study.j_differences)
        )
        > 1,
        t("within each subgroup analysis"): any(
            gap.p_adjusted != gap.p for x in study.subgroups for gap in x.differences
        ),
    }
    if adjusted := listed(family for family, tested in families.items() if tested):
        said.append(
            t(
                "P-values were adjusted by Holm's method {holm} {families}.",
                holm=draft.cite(references.HOLM),
                families=adjusted,
            )
        )
    return sentences(*said)
