"""Cut-offs in words: how each was chosen, and which of its figures to believe."""

from collections.abc import Iterable, Sequence

from youden.cohort.criteria import CRITERIA, Settings
from youden.cohort.curve import Curve
from youden.cohort.cutoffs import Cutoff, CutoffChoice, Validation
from youden.cohort.estimates import Estimates
from youden.cohort.limits import MEASURES
from youden.cohort.marker_results import Basis, CutoffResult, Ranges
from youden.cohort.scale import Scale
from youden.language import later, t, tn
from youden.tables.table import Table
from youden.wording import figures
from youden.wording.criteria import CRITERION_WORDS
from youden.wording.figures import cited, given_percent, percent
from youden.wording.measures import MEASURE_LABELS, RATES
from youden.wording.sentences import sentences
from youden.wording.study.headings import BASES
from youden.wording.study.markers import NONE_USEFUL
from youden.wording.study.measures import (
    NOT_ABOVE_ZERO,
    RESULT_NAMES,
    MeasureColumn,
    cited_measure,
    cross_table,
    measures_table,
    own_prevalence,
    predictive_note,
    results_of,
)
from youden.wording.table import WordedTable, with_interval

_CORRECTED = later(
    "A cut-off flatters itself on the patients who chose it. The corrected figures allow for "
    "that, and are the ones to expect."
)
BASIS_NOTES = {
    "held_out": later(
        "The held-out patients had no part in choosing the cut-off, so their figures need no "
        "correction."
    ),
    "corrected": _CORRECTED,
    "pending": _CORRECTED,
    "uncorrected": later("Without resamples these figures are not corrected, so they flatter it."),
    "typed": later(
        "These are the plain counts. If you picked the cut-off by looking at these data, they "
        "flatter it."
    ),
}
_SOURCES = {
    "held_out": later("These are the counts of held-out patients."),
    "corrected": later("The ratios are corrected for choosing the cut-off on these patients."),
}
_NO_FINDING = later(
    "The marker is not shown to beat chance, so this cut-off is no finding: noise gives figures "
    "like these, even after the correction."
)
WITHOUT_HELD_OUT = later("The held-out patients are left out.")


def settings_sentences(needs: Iterable[str], settings: Settings, curve: Curve) -> list[str]:
    """Say what criteria were given. The sample's prevalence is always named as such."""
    cost = {
        key: figures.typed(getattr(settings, f"cost_{key}")) for key in ("fn", "fp", "tp", "tn")
    }
    words = {
        "prevalence": t("The prevalence is the sample's own, {p}.", p=percent(curve.prevalence))
        if settings.prevalence is None
        else t("The prevalence is taken as {p}.", p=given_percent(settings.prevalence)),
        "target": t("The target is {p}.", p=given_percent(settings.target)),
        "weight": t("The weight on sensitivity is {p}.", p=given_percent(settings.weight)),
        "cost_fn": t("A false negative costs {fn}, and a false positive {fp}.", **cost),
        "cost_tp": t("A true positive costs {tp}, and a true negative {tn}.", **cost),
    }
    used = set(needs)
    return [sentence for key, sentence in words.items() if key in used]


def choice_notes(choice: CutoffChoice, settings: Settings, curve: Curve) -> list[str]:
    notes = [
        CRITERION_WORDS[choice.criterion].rule(),
        *settings_sentences(CRITERIA[choice.criterion].needs, settings, curve),
    ]
    if choice.lack:
        notes.append(no_cutoff(choice, settings))
    elif choice.ties > 1:
        notes.append(tn("{n} cut-off ties.", "{n} cut-offs tie.", choice.ties))
    return notes


def no_cutoff(choice: CutoffChoice, settings: Settings) -> str:
    target = given_percent(settings.target)
    match choice.lack:
        case "none_useful":
            return NONE_USEFUL()
        case "too_few_diseased":
            return t("There are too few patients with the disease to assure {p}.", p=target)
        case "too_few_healthy":
            return t("There are too few patients without the disease to assure {p}.", p=target)
    return t("No useful cut-off meets this criterion.")


def only_the_first(listed: int) -> str:
    return t("Only the {listed} most sensitive are listed.", listed=listed)


def cutoff_span(check: Validation, scale: Scale) -> str:
    ends = (scale.marker.shortest(end) for end in (check.cutoff_low, check.cutoff_high))
    return figures.span(*map(scale.text, ends))


def stability_sentence(check: Validation, scale: Scale, level: float) -> str:
    return tn(
        "The best cut-off's {level} interval is {span}, from {n} resample.",
        "The best cut-off's {level} interval is {span}, from {n} resamples.",
        check.used,
        level=given_percent(level),
        span=cutoff_span(check, scale),
    )


def counts_table(name: str, cutoff: Cutoff) -> WordedTable:
    counts = [(RESULT_NAMES[key](), *cells) for key, cells in results_of(cutoff.table).items()]
    if cutoff.held_out is not None:
        labels = t("Positive, held out"), t("Negative, held out")
        apart = zip(labels, results_of(cutoff.held_out).values(), strict=True)
        counts += [(label, *cells) for label, cells in apart]
    return cross_table(t("Counts: {name}", name=name), counts)


def cutoff_measures(name: str, at: CutoffResult) -> WordedTable:
    """Set the figures to expect beside the others. Each set of patients has its own prevalence."""
    apart, doubtful = at.cutoff.held_out, not at.finding
    columns = [MeasureColumn(BASES[at.basis](), at.estimates, at.level, doubtful)]
    tables = [at.table or at.cutoff.table]
    if at.basis not in ("typed", "uncorrected"):
        heading = t("In this sample") if apart is None else t("Not held out")
        columns.append(MeasureColumn(heading, at.apparent))
        tables.append(at.cutoff.table)
    if apart and at.basis != "held_out":  # They lack a group, and so predictive values.
        columns.append(MeasureColumn(BASES["held_out"](), at.held_out, at.level))
    note = predictive_note(at.prevalence, *map(own_prevalence, tables))
    return measures_table(name, columns, note)


def cutoff_notes(at: CutoffResult, scale: Scale) -> list[str]:
    if not at.finding:
        return [_NO_FINDING()]
    notes = [BASIS_NOTES["typed" if at.criterion is None else at.basis]()]
    if check := at.cutoff.validation:
        notes.append(stability_sentence(check, scale, at.level))
    return notes


def how_chosen(criterion: str | None, basis: Basis) -> str:
    chosen = criterion and t("Criterion: {name}.", name=CRITERION_WORDS[criterion].label())
    return sentences(chosen or "", _SOURCES.get(basis, BASIS_NOTES[basis])())


def source_sentences(title: str, how: str, passed: bool) -> str:
    """Say where a test at the bedside came from."""
    caution = "" if passed else t("It is not shown to beat chance.")
    return sentences(title and t("From {title}.", title=title), how, caution)


def criterion_row(criterion: str, at: CutoffResult, scale: Scale) -> list[str]:
    cutoff, estimates = at.cutoff, at.estimates
    expected = ["…" if estimates is None else cited_measure(name, estimates) for name in RATES]
    if not at.finding:
        expected[RATES.index("j")] = NOT_ABOVE_ZERO()
    apparent = f"{percent(cutoff.sensitivity)} / {percent(cutoff.specificity)}"
    return [CRITERION_WORDS[criterion].label(), scale.rule(cutoff.shortest), *expected, apparent]


def criteria_notes(found: Sequence[CutoffResult], scale: Scale) -> list[str]:
    """Say how to read the rows of several criteria's cut-offs."""
    notes = list(dict.fromkeys(BASIS_NOTES[at.basis]() for at in found))
    corrected = [at.cutoff.cutoff for at in found if at.basis == "corrected"]
    if len(set(corrected)) < len(corrected):
        notes.append(
            t(
                "One cut-off can have different corrected figures under two criteria: the "
                "correction is for the search, and each criterion searches in its own way."
            )
        )
    notes += [_NO_FINDING()] * any(not at.finding for at in found)
    return notes + [WITHOUT_HELD_OUT()] * (scale.marker.held_out is not None)


def no_criterion_row(choice: CutoffChoice, settings: Settings) -> list[str]:
    return [CRITERION_WORDS[choice.criterion].label(), no_cutoff(choice, settings), *["–"] * 4]


def criteria_table(rows: list[list[str]], level: float, notes: Iterable[str]) -> WordedTable:
    measures = (with_interval(MEASURE_LABELS[name](), level) for name in RATES)
    columns = [t("Criterion"), t("Cut-off"), *measures, t("Rates in this sample")]
    return WordedTable(t("The cut-off by each criterion"), columns, rows, sentences(*notes))


def cutoffs_table(
    caption: str, cutoffs: Iterable[tuple[str, Table, Estimates]], level: float
) -> WordedTable:
    """Tabulate each cut-off's rule, with its plain counts and measures."""
    rows = [
        [rule, *map(figures.count, table), *(cited_measure(name, estimates) for name in MEASURES)]
        for rule, table, estimates in cutoffs
    ]
    cells = t("TP"), t("FP"), t("FN"), t("TN")
    columns = [t("Cut-off"), *cells, *(MEASURE_LABELS[name]() for name in MEASURES)]
    return WordedTable(with_interval(caption, level), columns, rows)


def edges_table(ranges: Ranges, scale: Scale, level: float) -> WordedTable:
    rules = (scale.rule(edge.cutoff) for edge in ranges.cutoffs)
    rows = [(rule, *figures) for rule, figures in zip(rules, ranges.estimates, strict=True)]
    return cutoffs_table(t("Your cut-offs"), rows, level)._replace(note=_counted(ranges))


def ranges_table(ranges: Ranges, scale: Scale, level: float) -> WordedTable:
    rows = [
        [scale.band(start, end), *map(figures.count, (sick, well)), cited(lr, figures.ratio)]
        for start, end, sick, well, lr in ranges.ratios
    ]
    columns = [t("Range"), t("Disease"), t("No disease"), with_interval(t("LR"), level)]
    caption = t("Likelihood ratios by range: {name}", name=scale.marker.name)
    return WordedTable(caption, columns, rows, _counted(ranges))


def _counted(ranges: Ranges) -> str:
    return _SOURCES["held_out"]() if ranges.held_out else ""
