"""Decision curves, in words, as a table, and as the lines of their plot."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from youden.cohort.added_value import risk_name
from youden.cohort.decision_curves import DecisionCurve, DecisionCurves, NetBenefit
from youden.cohort.risk_model import FOLDS
from youden.language import t
from youden.wording import figures
from youden.wording.figures import given_percent, index, percent
from youden.wording.sentences import listed, sentences
from youden.wording.study.added_value import CLINICAL, model_name
from youden.wording.table import WordedTable

REFERENCE = (
    "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction "
    "models. Med Decis Making. 2006;26:565–74."
)
_MOST_LINES = 6
_ALIKE = 0.025
_LEAST_GAIN = 0.02  # Of the prevalence, which is a perfect test's net benefit.


class BenefitLine(NamedTuple):
    label: str
    values: list[float]


class BenefitPlot(NamedTuple):
    """Net benefit against `thresholds`, from `low` to `high`. To treat none is 0.

    It is `complete` if it has all the study's curves.
    """

    thresholds: list[float]
    curves: list[BenefitLine]
    treat_all: BenefitLine
    low: float
    high: float
    complete: bool
    note: str


def plot(found: DecisionCurves, name: str = "") -> BenefitPlot:
    """Draw the curves of the marker or test of this name, or the first, and those that compare.

    Curves compare where their prevalences, and so their lines to treat all, look the same.
    """
    every = [curve for _, curve in _named(found)]
    chosen = next((x for x in every if name in (x.name, risk_name(x.name))), every[0])
    own = [x for x in found.curves if x.name == chosen.name]
    p = own[-1].prevalence
    others = [x for x in every if x.name != chosen.name]
    if len(every) > _MOST_LINES and len(own) > 1:  # Beside its models, other markers would tangle.
        others = [x for x in others if x.kind == "test"]
    alike = [x for x in (*own, *others) if abs(x.prevalence - p) <= _ALIKE * min(p, 1 - p)]
    drawn = _named(replace(found, curves=tuple(alike)))[:_MOST_LINES]
    lines = [BenefitLine(label, curve.values) for label, curve in drawn]
    everyone, complete = BenefitLine(t("Treat all"), own[-1].treat_all), len(drawn) == len(every)
    note = sentences(
        _prevalence(found, p),
        t("Not every curve is drawn beside those of {name}.", name=chosen.name) * (not complete),
    )
    return BenefitPlot(found.grid, lines, everyone, -0.15 * p, 1.05 * p, complete, note)


def table(found: DecisionCurves) -> WordedTable:
    """Lay out a row for each way to decide, and a column for each threshold."""
    alike = len({curve.prevalence for curve in found.curves}) == 1

    def cell(row: NetBenefit) -> str:
        return index(row.value) if alike else f"{index(row.value)} / {index(row.treat_all)}"

    rows = [[name, figures.count(x.n), *map(cell, x.net_benefit)] for name, x in _named(found)]
    if alike:
        rows.append(
            [t("Treat all"), "", *(index(x.treat_all) for x in found.curves[0].net_benefit)]
        )
    at = (t("At {p}", p=given_percent(threshold)) for threshold in found.thresholds)
    differ = t(
        "Missing values give the rows different patients. After the slash is the net benefit of "
        "treating all of a row's own."
    )
    about = (
        _prevalence(found, found.curves[0].prevalence)
        if alike
        else sentences(_patients(found), differ)
    )
    note = sentences(t("To treat none has a net benefit of 0."), about)
    return WordedTable(
        t("Net benefit at each threshold"), [t("Decided by"), t("Patients"), *at], rows, note
    )


def methods(found: DecisionCurves, cite: Callable[..., str]) -> str:
    benefit = t(
        "Net benefit {refs} was the true positives for each patient, less the false positives "
        "weighted by the odds of the threshold.",
        refs=cite(REFERENCE),
    )
    risks = t(
        "A marker or model was positive where its risk, by logistic regression in {folds}-fold "
        "cross-validation, reached the threshold.",
        folds=FOLDS,
    )
    if found.held_out:
        risks = t(
            "A marker or model was positive where its risk, by logistic regression in the other "
            "patients, reached the threshold."
        )
    modelled = any(curve.kind != "test" for curve in found.curves)
    least = t(
        "A gain of under {p} of the prevalence was taken as none.", p=given_percent(_LEAST_GAIN)
    )
    return sentences(benefit, _patients(found), risks * modelled, _reweighted(found), least)


def results(found: DecisionCurves) -> str:
    """Say at which thresholds each marker and test beat treating all or none, and at which its
    model beat those and the clinical variables too.
    """
    alike: dict[tuple[bool, str], list[str]] = {}
    for curve in (x for _, x in _named(found) if x.kind != "without"):
        added = curve.kind == "with"
        rivals = found.of("without", curve.place) if added else None
        least = _LEAST_GAIN * curve.prevalence
        at = listed(
            given_percent(x.threshold)
            for n, x in enumerate(curve.net_benefit)
            if x.value > max(0, x.treat_all, rivals[n].value if rivals else 0) + least
        )
        alike.setdefault((added, at), []).append(curve.name)
    told = sorted(alike.items(), key=lambda group: (group[0][0], not group[0][1]))
    return sentences(*(_result(added, at, names) for (added, at), names in told))


def _result(added: bool, thresholds: str, each: list[str]) -> str:
    names = listed(each)
    if added and len(each) > 1:
        names = t("{names} (each on its own)", names=names)
    if added and thresholds:
        return t(
            "At {thresholds}, adding {names} to the clinical variables raised net benefit.",
            thresholds=thresholds,
            names=names,
        )
    if added:
        return t("Adding {names} to the clinical variables gave no further benefit.", names=names)
    if thresholds:
        return t(
            "At {thresholds}, net benefit was above that of treating all or none for {names}.",
            thresholds=thresholds,
            names=names,
        )
    return t(
        "Net benefit was no better than treating all or none at these thresholds for {names}.",
        names=names,
    )


def _named(found: DecisionCurves) -> list[tuple[str, DecisionCurve]]:
    """Label each curve once: markers may share a clinical model, or be a model's own risk."""
    clinical: list[DecisionCurve] = []
    for curve in found.curves:
        if curve.kind == "without" and all(curve.values != x.values for x in clinical):
            clinical.append(curve)

    def label(curve: DecisionCurve) -> str:
        if curve.kind != "without":
            names = {
                "with": model_name(curve.name),
                "marker": t("Risk by {name} alone", name=curve.name),
            }
            return names.get(curve.kind, curve.name)
        several = len(clinical) > 1
        return t("Clinical variables, as for {name}", name=curve.name) if several else CLINICAL()

    risks = {risk_name(x.name) for x in found.curves if x.kind == "with"}
    once = (x for x in found.curves if x.kind != "without" or x in clinical)
    return [(label(x), x) for x in once if x.name not in risks]


def _reweighted(found: DecisionCurves) -> str:
    if found.prevalence is None:
        return ""
    return t("The groups are reweighted to a prevalence of {p}.", p=given_percent(found.prevalence))


def _prevalence(found: DecisionCurves, p: float) -> str:
    own = t("Their own prevalence is {p}.", p=percent(p))
    if not found.held_out:
        own = t("The prevalence is the sample's own, {p}.", p=percent(p))
    return sentences(_patients(found), _reweighted(found) or own)


def _patients(found: DecisionCurves) -> str:
    return t("Net benefit is that of the held-out patients.") * found.held_out
