"""`youden roc`."""

import argparse
from collections.abc import Iterator

from msgspec.structs import replace

from youden.bridge.open_files import OpenFiles
from youden.cli import study
from youden.cli.reading import add_patient_options, naming_options
from youden.cli.shared import Commands, add_question, prose
from youden.cli.study import Numbers, StudyAndGroups, table_text
from youden.cohort.criteria import CRITERIA
from youden.cohort.cutoffs import Cutoff
from youden.cohort.marker_results import MarkerResult, cutoff_result
from youden.cohort.options import refuse_unused
from youden.cohort.scale import Scale
from youden.cohort.study import Study
from youden.errors import InputError, naming
from youden.plain import attributes
from youden.questions.fields import Fields
from youden.questions.study.planning import MOST_TIES, read_partial
from youden.questions.study.requests import CutoffPick, CutoffSettings
from youden.wording.criteria import CRITERION_WORDS
from youden.wording.figures import cited, given_percent, index
from youden.wording.study import added_value, cutoffs, markers, zones
from youden.wording.study.exports import SETTING_NAMES


def register(commands: Commands) -> None:
    summary = "ROC curves and cut-offs from a table of patients."
    parser = add_question(commands, "roc", summary, _ask, _report, _numbers)
    add_patient_options(parser)
    add = parser.add_argument
    add("--marker", metavar="COLUMN", action="append", help="repeat for several")
    study.add_study_options(parser)
    names = f"{', '.join(CRITERIA)} (default youden)"
    add("--criterion", metavar="NAME", choices=list(CRITERIA), default="youden", help=names)
    for option, shown, summary in (
        ("cutoff", "[MARKER=]X", "also count at your own"),
        ("adjust", "COLUMN", "ask what each marker adds to this clinical variable"),
        ("as-is", "COLUMN", "never take this one's log in a model"),
        ("risk", "MARKER", "also analyse its model's cross-validated risk, as a marker"),
    ):
        add(f"--{option}", metavar=shown, action="append", default=[], help=summary)
    either = parser.add_mutually_exclusive_group().add_argument
    either("--zones", nargs=2, metavar=("LOW", "HIGH"), help="rule out, observe and rule in")
    either("--zone-targets", nargs=2, metavar=("SE", "SP"), help="or the zones that assure these")
    for option, shown, summary in (
        ("bootstrap", "N", "resamples (default 2,000, fewer for big tables); 0 skips"),
        ("seed", "N", "for the resamples (default 1950)"),
        ("prevalence", "P", "for criteria that need one (default the sample's)"),
        ("target", "P", "for rule-out, rule-in, sp-at-se, se-at-sp (default 95%%)"),
        ("weight", "P", "sensitivity's share in weighted-youden (default 50%%)"),
        ("cost-fn", "X", "the cost of a false negative (default 1)"),
        ("cost-fp", "X", "of a false positive (default 1)"),
        ("cost-tp", "X", "of a true positive (default 0)"),
        ("cost-tn", "X", "of a true negative (default 0)"),
        ("partial", "P", "add the partial AUC from this specificity to 100%%"),
    ):
        add(f"--{option}", metavar=shown, default="", help=summary)
    add("--binormal", choices=("box-cox", "untransformed"), help="add the binormal AUC")


def _ask(given: argparse.Namespace) -> StudyAndGroups:
    if given.status and not given.marker:
        raise InputError("Name a column to analyse with --marker COLUMN.")
    used = {name for name in SETTING_NAMES if getattr(given, name).strip()}
    if given.net_benefit or given.zones or given.zone_targets:
        used.discard("prevalence")
    refuse_unused(given.criterion, sorted(used), lambda name: f"--{name.replace('_', '-')}")
    typed = {name: getattr(given, name) for name in (*SETTING_NAMES, "bootstrap", "seed", "level")}
    se, sp = given.zone_targets or ("", "")
    settings = CutoffSettings(
        given.criterion,
        **typed,
        notation="proportion",
        partial_low=given.partial,
        partial_high=given.partial and "100%",
        binormal=bool(given.binormal),
        box_cox=given.binormal == "box-cox",
        zone_sensitivity=se,
        zone_specificity=sp,
    )
    with naming("--partial"):
        read_partial(fields := Fields("proportion"), settings.partial_low, settings.partial_high)
        fields.check()
    names, open_files, (low, high) = given.marker or [""], OpenFiles(), given.zones or ("", "")
    own = study.by_marker(given.cutoff, names)
    picks = [
        CutoffPick("", None, "".join(f"{x};" for at, x in own if at in (None, n)), low, high)
        for n in range(len(names))
    ]
    if given.risk and not given.adjust:
        raise InputError("--risk is a model's, and there is no --adjust.")
    with naming_options([*names, *given.adjust, *given.describe]):
        asked = study.study_of(given, open_files, adjust=given.adjust)
        known = [*names, *asked.adjust]
        asked = replace(
            asked,
            as_is=tuple(study.among(given.as_is, known, "--as-is", "--marker or --adjust")),
            risks=tuple(dict.fromkeys(study.among(given.risk, names, "--risk", "--marker"))),
        )
        return study.analyse(given, open_files, asked, settings, picks, bool(given.zone_targets))


def _numbers(whole: StudyAndGroups) -> Numbers:
    def own(found: Study) -> Numbers:
        each = [_marker_numbers(marker, found) for marker in found.markers]
        return {"markers": each, "comparisons": found.auc_differences}

    return study.whole_numbers(whole, own, ("markers", "comparisons"))


def _marker_numbers(marker: MarkerResult, found: Study) -> Numbers:
    """Give a marker's keys: the usual ones, and those whose option was given."""
    scale, plan, numbers = marker.scale, found.plan, attributes(marker.roc) or {}
    del numbers["groups"], numbers["group_differences"]
    best = [_cutoff_numbers(cutoff, scale) for cutoff in marker.roc.cutoffs]
    own = marker.ranges.cutoffs if marker.ranges else ()
    asked = {
        "binormal": plan.binormal,
        "partial_auc": plan.partial,
        "added": found.cohort.covariates,
        "net_benefit": plan.thresholds,
        "zones": marker.zone_measures,
        "zone_measures": marker.zone_measures,
    }
    return numbers | {
        "p_adjusted": marker.p_adjusted,
        "beats_chance": marker.beats_chance,
        "cutoffs": best,
        "validation": best[0]["validation"] if best else None,
        "own_cutoffs": [_cutoff_numbers(cutoff, scale) for cutoff in own],
        **{key: getattr(marker, key) for key, wanted in asked.items() if wanted},
    }


def _cutoff_numbers(cutoff: Cutoff, scale: Scale) -> Numbers:
    """Give a cut-off's keys, with a grade, a titre or a detection limit as its text."""
    check = cutoff.validation and attributes(cutoff.validation)
    if check:
        check |= {end: scale.cell(check[end]) for end in ("cutoff_low", "cutoff_high")}
    texts = {"cutoff": scale.cell(cutoff.cutoff), "shortest": scale.cell(cutoff.shortest)}
    return (attributes(cutoff) or {}) | texts | {"validation": check}


def _report(whole: StudyAndGroups) -> Iterator[str]:
    def own(found: Study) -> Iterator[str]:
        for marker in found.markers:
            yield from _marker_lines(marker, found)
        if found.plan.binormal or found.plan.partial:
            yield table_text(markers.areas_table(found.markers, found.plan))
        if found.auc_differences:
            yield table_text(markers.comparisons_table(found.auc_differences, found.level))

    return study.whole_lines(whole, own)


def _marker_lines(marker: MarkerResult, found: Study) -> Iterator[str]:
    roc, scale, plan, choice = marker.roc, marker.scale, found.plan, marker.choice
    assert choice
    area = f"{marker.name}: AUC {cited(roc.auc, index)}. Intervals are {given_percent(plan.level)}."
    yield prose(area, *markers.marker_notes(marker), markers.direction_doubt(roc))
    yield prose(markers.marker_notice(roc, marker.p_adjusted, len(found.markers)))
    notes = cutoffs.choice_notes(choice, plan.settings, roc.curve)
    notes += [cutoffs.only_the_first(MOST_TIES)] * (choice.ties > MOST_TIES)
    yield prose(f"{CRITERION_WORDS[plan.criterion].label()}:", *notes)
    for best in choice.most_sensitive_first[:MOST_TIES]:
        name = f"{marker.name} {scale.rule(best.shortest)}"
        at = cutoff_result(best, plan.criterion, plan, marker.beats_chance)
        yield table_text(cutoffs.counts_table(name, best))
        yield table_text(cutoffs.cutoff_measures(name, at))
    if marker.cutoff:
        yield prose(*cutoffs.cutoff_notes(marker.cutoff, scale))
    if marker.ranges:
        yield table_text(cutoffs.edges_table(marker.ranges, scale, plan.level))
        yield table_text(cutoffs.ranges_table(marker.ranges, scale, plan.level))
    if zoned := marker.zone_measures:
        yield from (
            prose(zones.notice(zoned, scale)),
            table_text(zones.table([(zoned, scale)])),
        )
    if added := marker.added:
        yield prose(added_value.notice(added), *added_value.notes(added))
        yield table_text(added_value.models_table(added))
        yield table_text(added_value.odds_ratios_table(added))
        yield table_text(added_value.calibration_table(added))
    elif found.cohort.covariates and not marker.column.modelled:
        yield prose(f"There is no other clinical variable for {marker.name} to add to.")
