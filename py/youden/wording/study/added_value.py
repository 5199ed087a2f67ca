"""What a marker adds, in words and tables."""

import math
from collections.abc import Callable, Sequence

from youden.cohort.added_value import CASES_PER_COEFFICIENT, AddedValue, OddsRatio
from youden.cohort.risk_model import FOLDS, ModelPerformance
from youden.language import later, t
from youden.wording import figures
from youden.wording.figures import cited, index, percent
from youden.wording.notice import Notice
from youden.wording.sentences import listed, sentences
from youden.wording.table import WordedTable, with_interval

REFERENCES = (
    "Firth D. Bias reduction of maximum likelihood estimates. Biometrika. 1993;80:27–38.",
    "Heinze G, Schemper M. A solution to the problem of separation in logistic regression. "
    "Stat Med. 2002;21:2409–19.",
    "Puhr R, Heinze G, Nold M, Lusa L, Geroldinger A. Firth's logistic regression with rare "
    "events: accurate effect estimates and predictions? Stat Med. 2017;36:2302–17.",
)
CLINICAL = later("Clinical variables")
_LARGEST_RATIO = 1e6
_EQUATION_DIGITS = 5


def model_name(marker: str) -> str:
    return t("Clinical variables + {name}", name=marker)


def notice(found: AddedValue) -> Notice:
    detail = sentences(
        t(
            "Its odds ratio, {per}, is {ratio}, with {p}.",
            per=_per(found.odds_ratios[-1]),
            ratio=_cited_ratio(found.odds_ratios[-1]),
            p=figures.p_value(found.p),
        ),
        t("Corrected for testing several markers, {p}.", p=figures.p_value(found.p_adjusted))
        if figures.p_value(found.p_adjusted) != figures.p_value(found.p)
        else "",
        t(
            "The AUC goes from {first} to {second}.",
            first=figures.value(found.auc_without, index),
            second=figures.value(found.auc_with, index),
        ),
        t(
            "In the held-out patients it goes from {first} to {second}.",
            first=figures.value(before, index),
            second=figures.value(after, index),
        )
        if (before := found.model_without.held_out_auc) and (after := found.model_with.held_out_auc)
        else "",
        t(
            "The clinical variables alone part the groups perfectly: one may give away the "
            "diagnosis."
        )
        * (found.model_without.apparent == 1),
        _too_few(found),
    )
    if not found.adds:
        headline = t("{name} is not shown to add to the clinical variables", name=found.name)
        return Notice(headline, detail, "caution" if found.too_few else "neutral")
    headline = t("{name} adds to the clinical variables", name=found.name)
    return Notice(headline, detail, "caution" if found.too_few else "good")


def notes(found: AddedValue) -> list[str]:
    """Say who is in the models, and how their variables were entered."""
    patients = t(
        "Both models have the same {n} patients, {cases} with the disease.",
        n=found.n,
        cases=found.n_diseased,
    )
    dropped = t("Left out for a missing value: {n}.", n=found.dropped) if found.dropped else ""
    known = t("The clinical variables: {names}.", names=listed(found.covariates))
    return [x for x in (known, patients, dropped, *_entered([found]), _one_sided([found])) if x]


def models_table(found: AddedValue) -> WordedTable:
    measures: dict[str, Callable[[ModelPerformance], str]] = {
        with_interval(_auc_heading(found), found.level): lambda model: cited(model.auc, index)
    }
    if found.resamples:
        measures[t("AUC in this sample")] = lambda model: index(model.apparent)
        measures[t("Calibration slope")] = _slope
    if found.model_with.held_out_auc:
        measures[with_interval(t("Held-out AUC"), found.level)] = _held_out
    gain = t(
        "The gain in AUC is {gain}. No interval for it is reliable, so p is the test of it.",
        gain=index(found.gain),
    )
    return WordedTable(
        t("Models without and with {name}", name=found.name),
        [t("Measure"), CLINICAL(), model_name(found.name)],
        [[name, *map(x, (found.model_without, found.model_with))] for name, x in measures.items()],
        sentences(_corrected(found), gain),
    )


def equation(found: AddedValue) -> str:
    """Write out the model with the marker, so that a new patient's risk can be worked out."""
    parts, entered = [figures.trimmed(found.intercept, _EQUATION_DIGITS)], []
    for ratio in found.odds_ratios:
        term, size = ratio.term, figures.trimmed(abs(ratio.coefficient), _EQUATION_DIGITS)
        value = t("log₂({name})", name=term.name) if term.per == "doubling" else term.name
        if term.category is not None:
            value = t("(1 if {name} is {category})", name=term.name, category=term.category)
        parts.append(f"{'−' if ratio.coefficient < 0 else '+'} {size} × {value}")
        numbers = [(figures.count(0), term.zero_as)] if term.zero_as else term.grades
        if as_numbers := "; ".join(f"{text} = {figures.typed(x)}" for text, x in numbers):
            entered.append(t("For {name}, take {values}.", name=term.name, values=as_numbers))
    risk = t(
        "At this sample's prevalence, a patient's risk is 1 / (1 + exp(−L)), where L = {sum}.",
        sum=" ".join(parts),
    )
    return sentences(risk, *entered)


def odds_ratios_table(found: AddedValue) -> WordedTable:
    rows = [
        [f"{x.term.name}, {_per(x)}", _cited_ratio(x), figures.p_figure(x.p)]
        for x in found.odds_ratios
    ]
    columns = [t("Variable"), with_interval(t("Odds ratio"), found.level), "p"]
    caption = t("Odds ratios in the model with {name}", name=found.name)
    note = sentences(
        t("Each is adjusted for the other variables, by Firth's penalised likelihood."),
        equation(found),
    )
    return WordedTable(caption, columns, rows, note)


def calibration_table(found: AddedValue) -> WordedTable:
    rows = [
        [percent(x.predicted), cited(x.observed, percent), figures.count(x.n)]
        for x in found.calibration
    ]
    columns = [t("Predicted risk"), with_interval(t("Observed risk"), found.level), t("Patients")]
    caption = t("Calibration of the model with {name}", name=found.name)
    note = t(
        "Patients are grouped by their cross-validated risk. A well calibrated model's points lie "
        "on the diagonal."
    )
    if found.model_with.held_out_auc:
        note = t(
            "The held-out patients are grouped by their risk. A well calibrated model's points lie "
            "on the diagonal."
        )
    return WordedTable(caption, columns, rows, note)


def table(results: Sequence[AddedValue]) -> WordedTable:
    """Lay out all the markers, a row each."""
    first, several = results[0], any(x.p_adjusted != x.p for x in results)
    columns: dict[str, Callable[[AddedValue], str]] = {
        t("Marker"): lambda x: f"{x.name}, {_per(x.odds_ratios[-1])}",
        t("Patients"): lambda x: figures.count(x.n),
        t("Odds ratio"): lambda x: _cited_ratio(x.odds_ratios[-1]),
        "p": lambda x: figures.p_figure(x.p),
    }
    if several:
        columns[t("Adjusted p")] = lambda x: figures.p_figure(x.p_adjusted)
    columns[t("AUC without")] = lambda x: cited(x.auc_without, index)
    columns[t("AUC with")] = lambda x: cited(x.auc_with, index)
    if first.resamples:
        columns[t("Calibration slope")] = lambda x: _slope(x.model_with)
    if any(x.model_with.held_out_auc for x in results):
        columns[t("Held-out AUC without")] = lambda x: _held_out(x.model_without)
        columns[t("Held-out AUC with")] = lambda x: _held_out(x.model_with)
    return WordedTable(
        with_interval(t("What each marker adds to the clinical variables"), first.level),
        list(columns),
        [[cell(x) for cell in columns.values()] for x in results],
        _corrected(first),
    )


def methods(results: Sequence[AddedValue], cite: Callable[..., str]) -> str:
    fitted = t(
        "Logistic models of the clinical variables ({names}), without and with each marker, were "
        "fitted to the patients with no missing value by Firth's penalised likelihood {refs}. The "
        "marker was tested by the penalised likelihood ratio, and odds ratios have profile limits.",
        names=listed(name for x in results for name in x.covariates),
        refs=cite(*REFERENCES[:2]),
    )
    corrected = t(
        "Each model's AUC and calibration slope were corrected for optimism by Harrell's "
        "bootstrap, with a refit in each of {n} resamples (seed {seed}).",
        n=min(x.resamples for x in results),
        seed=str(results[0].seed),
    )
    risks = t(
        "Risks came from {folds}-fold cross-validation, with the intercept refitted {refs}.",
        folds=FOLDS,
        refs=cite(REFERENCES[2]),
    )
    if all(x.model_with.held_out_auc for x in results):
        risks = t(
            "Calibration was plotted in the held-out patients, with the intercept refitted in the "
            "others {refs}.",
            refs=cite(REFERENCES[2]),
        )
    return sentences(fitted, *_entered(results), corrected * bool(results[0].resamples), risks)


def results(found: Sequence[AddedValue]) -> str:
    adding = listed(
        t(
            "{name} ({p}; change in AUC {gain})",
            name=x.name,
            p=_tested(x),
            gain=index(x.gain),
        )
        for x in found
        if x.adds
    )
    others, few = listed(x.name for x in found if not x.adds), [x for x in found if x.too_few]
    return sentences(
        adding
        and t(
            "After adjustment for the clinical variables, an association with the disease remained "
            "for {names}.",
            names=adding,
        ),
        others and t("No added value was shown for {names}.", names=others),
        t(
            "With under {least} patients in the smaller group for each coefficient, the estimates "
            "for {names} are unstable.",
            least=CASES_PER_COEFFICIENT,
            names=listed(x.name for x in few),
        )
        * bool(few),
        _one_sided(found),
    )


def _tested(found: AddedValue) -> str:
    p = figures.p_value(found.p_adjusted)
    return p if found.p_adjusted == found.p else t("adjusted {p}", p=p)


def _one_sided(results: Sequence[AddedValue]) -> str:
    names = listed(
        ratio.term.name for x in results for ratio in x.odds_ratios if ratio.term.separates
    )
    return names and t(
        "A category of {names} held patients of one group only, so its odds ratio is finite only "
        "by the penalty, and the limit nearer 1 is the figure to go by.",
        names=names,
    )


def _entered(results: Sequence[AddedValue]) -> list[str]:
    terms = [ratio.term for x in results for ratio in x.odds_ratios]
    logged = listed(x.name for x in terms if x.per == "doubling")
    zeros = listed(x.name for x in terms if x.zero_as)
    limited = listed(x.name for x in terms if x.at_limits)
    redundant = listed(name for x in results for name in x.redundant)
    each = (
        logged and t("Because of skew, log₂ was taken of {names}.", names=logged),
        zeros and t("Zeros of {names} were taken as half the least other value.", names=zeros),
        limited
        and t("Values of {names} beyond a detection limit were taken at it.", names=limited),
        redundant
        and t(
            "The models left out what was constant or followed from the rest: {names}.",
            names=redundant,
        ),
    )
    return list(filter(None, each))


def _too_few(found: AddedValue) -> str:
    if not found.too_few:
        return ""
    return t(
        "These estimates are unstable: the smaller group has {n} patients, and this many "
        "coefficients need {needed}.",
        n=min(found.n_diseased, found.n - found.n_diseased),
        needed=CASES_PER_COEFFICIENT * len(found.odds_ratios),
    )


def _corrected(found: AddedValue) -> str:
    if not found.resamples:
        return t("The figures are not corrected for optimism.")
    return t(
        "AUCs and slopes are corrected for fitting the models to these patients. A slope under 1 "
        "means that the risks are too extreme."
    )


def _auc_heading(found: AddedValue) -> str:
    return t("Corrected AUC") if found.resamples else t("AUC in this sample")


def _slope(model: ModelPerformance) -> str:
    return "–" if model.slope is None else figures.fixed(model.slope, 2)


def _held_out(model: ModelPerformance) -> str:
    return cited(model.held_out_auc, index) if model.held_out_auc else "–"


def _per(ratio: OddsRatio) -> str:
    term = ratio.term
    if term.category is not None and term.reference is not None:
        return t("{category} against {reference}", category=term.category, reference=term.reference)
    if term.per == "doubling":
        return t("per doubling")
    if term.per == "grade":
        return t("per grade")
    return t("per {step}", step=_step(ratio.step, term.unit))


def _step(step: float, unit: str) -> str:
    if step == 1:
        return t("unit ({unit})", unit=unit) if unit else t("unit")
    return f"{figures.trimmed(step)} {unit}".rstrip()


def _cited_ratio(ratio: OddsRatio) -> str:
    """Write a ratio with a further digit where it would read as 1, and no long row of zeros."""

    def form(x: float) -> str:
        if x < 1 / _LARGEST_RATIO:
            return f"<{figures.fixed(1 / _LARGEST_RATIO, 6)}"
        if _LARGEST_RATIO < x < math.inf:
            return f">{figures.count(_LARGEST_RATIO)}"
        return figures.fixed(x, 3) if figures.rounded(x) == 1 else figures.ratio(x)

    return cited(ratio.per_step, form)
