"""Accuracy in prose: each marker at its cut-off, and each yes/no test."""

from youden.cohort.marker_results import MarkerResult
from youden.cohort.study import Study, YesNoResult
from youden.language import t, tn
from youden.report.document import Draft
from youden.report.study.accuracy_tables import add_accuracy_tables
from youden.wording.figures import cited, given_percent, in_prose, p_value, percent, ratio
from youden.wording.measures import RATES
from youden.wording.sentences import listed, sentences

_MOST_TIES = 5


def add_accuracy(draft: Draft, study: Study) -> None:
    draft.heading(t("Diagnostic accuracy"), 2)
    said = []
    if tables := add_accuracy_tables(draft, study):
        said += [
            t(
                "{first} gives the counts, sensitivity and specificity, and {second} the "
                "likelihood ratios and predictive values.",
                first=tables[0],
                second=tables[1],
            ),
            _best(study),
        ]
    said += [_withheld(study), *(_choice(marker, study) for marker in study.markers)]
    said += [_yes_no_findings(test) for test in study.tests]
    draft.paragraph(*said)


def _best(study: Study) -> str:
    """Give the rates of the index test with the greatest J, among those that beat chance."""
    bases = {
        "held_out": t("in the held-out patients"),
        "corrected": t("after correction for optimism"),
        "uncorrected": t("without correction for optimism"),
    }
    found = [
        (x.positive, x.cutoff.estimates, bases.get(x.cutoff.basis))
        for x in study.markers
        if x.cutoff and x.cutoff.estimates and x.beats_chance
    ]
    found += [
        (x.name, x.estimates, None)
        for x in study.tests
        if x.estimates and x.accuracy.evaluation and x.accuracy.evaluation.beats_chance
    ]
    if not found:
        return ""
    name, estimates, basis = max(found, key=lambda each: each[1]["j"].value or 0)
    rates = {key: in_prose(estimates[key], percent, study.level) for key in RATES[:2]}
    if len(found) == 1:
        said = t(
            "For {name}, sensitivity was {sensitivity} and specificity {specificity}",
            name=name,
            **rates,
        )
    else:
        said = t(
            "Of the tests that beat chance, {name} had the greatest J, with a sensitivity of "
            "{sensitivity} and a specificity of {specificity}",
            name=name,
            **rates,
        )
    return f"{said}, {basis}." if basis else f"{said}."


def _withheld(study: Study) -> str:
    """Name the chosen cut-offs that have no figures, since their markers did not beat chance."""
    rules = listed(
        f"{x.name} {x.scale.rule(x.choice.leading.shortest)}"
        for x in study.markers
        if x.cutoff is None and x.choice and x.choice.leading
    )
    return rules and t(
        "No accuracy is given where chance could account for the best cut-off ({rules}).",
        rules=rules,
    )


def _choice(marker: MarkerResult, study: Study) -> str:
    """Say that the criterion gave no cut-off, or several."""
    choice, at = marker.choice, marker.cutoff
    if choice is None or (choice.leading and (at is None or choice.ties == 1)):
        return ""
    if at is None:
        target = given_percent(study.plan.settings.target)
        if choice.lack in ("too_few_diseased", "too_few_healthy"):
            return t(
                "For {name}, the patients were too few for any cut-off to assure {target}.",
                name=marker.name,
                target=target,
            )
        return t("For {name}, no cut-off with J above 0 met the criterion.", name=marker.name)
    others = [marker.scale.rule(x.shortest) for x in choice.cutoffs if x.cutoff != at.cutoff.cutoff]
    rules = "; ".join(others[:_MOST_TIES]) + "; …" * (choice.ties - 1 > _MOST_TIES)
    return tn(
        "For {name}, {n} other cut-off met the criterion equally well ({rules}).",
        "For {name}, {n} other cut-offs met the criterion equally well ({rules}).",
        choice.ties - 1,
        name=marker.name,
        rules=rules,
    )


def _yes_no_findings(test: YesNoResult) -> str:
    found = test.accuracy
    if found.evaluation is None:
        return t(
            "The accuracy of {name} could not be estimated, as one group had no clear result.",
            name=test.name,
        )
    given = {"name": test.name, "p": p_value(found.evaluation.score_p)}
    said = (
        t("The J of {name} was more than chance would give ({p}).", **given)
        if found.evaluation.beats_chance
        else t("The J of {name} was not shown to be more than chance would give ({p}).", **given)
    )
    if not found.levels:
        return said
    return sentences(
        said,
        t(
            "With its indeterminate results ({share}) as a third level, the likelihood ratio was "
            "{positive} for a positive result, {indeterminate} for an indeterminate one and "
            "{negative} for a negative one.",
            share=percent(found.indeterminate / found.n),
            **{key: cited(lr, ratio) for key, lr in found.levels.items()},
        ),
    )
