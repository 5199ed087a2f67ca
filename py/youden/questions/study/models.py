"""Who the patients were, what a marker adds, its three zones, and decision curves."""

from youden.bridge.open_files import OpenFiles
from youden.bridge.registry import Reply, Request, question
from youden.cohort.added_value import RiskGroup, added_value
from youden.cohort.characteristics import describe
from youden.cohort.decision_curves import decision_curves
from youden.cohort.marker_results import marker_areas
from youden.cohort.plan import MarkerPlan
from youden.cohort.study import marker_zones
from youden.errors import InputError
from youden.language import t
from youden.questions.study.bedside import SentTest, levels_entry, sent_marker
from youden.questions.study.example import STUDY
from youden.questions.study.opening import open_study
from youden.questions.study.planning import (
    read_marker_plan,
    read_plan,
    read_thresholds,
    read_zone_targets,
)
from youden.questions.study.points import field_text
from youden.questions.study.requests import CutoffPick, CutoffSettings, MarkerRequest, StudyRequest
from youden.steps import Steps, portion
from youden.tables.table import Table
from youden.wording.notice import Notice
from youden.wording.sentences import sentences
from youden.wording.study import added_value as added_words
from youden.wording.study import characteristics
from youden.wording.study import decision_curves as benefit_words
from youden.wording.study import zones as zone_words
from youden.wording.study.decision_curves import BenefitPlot
from youden.wording.table import WordedTable


class PatientsDescribed(Reply):
    table: WordedTable | None


@question(STUDY)
def patients(request: StudyRequest, open_files: OpenFiles) -> Steps[PatientsDescribed]:
    found = yield from describe((yield from portion(open_study(open_files, request), 0, 0)).rows)
    return PatientsDescribed(characteristics.table(found) if found else None)


class ModelsCompared(Reply):
    verdict: Notice
    notes: list[str]
    p: float
    models: WordedTable
    odds_ratios: WordedTable
    groups: list[RiskGroup]
    calibration: WordedTable


class MarkerAdds(Reply):
    """What a marker adds: nothing for a model's risk, or if it is the only covariate."""

    found: ModelsCompared | None


@question(MarkerRequest(STUDY, 0, CutoffSettings(bootstrap="0")), MarkerRequest(STUDY, 1))
def added(request: MarkerRequest, open_files: OpenFiles) -> Steps[MarkerAdds]:
    opened = yield from portion(open_study(open_files, request.study), 0, 0)
    plan = read_plan(request.settings, ())
    refits = 0 if plan.resamples == 0 else None
    found = yield from added_value(opened.rows, request.marker, plan.level, refits, plan.seed)
    if found is None:
        return MarkerAdds(None)
    unlog = t("A log can be turned off under Names and units.")
    return MarkerAdds(
        ModelsCompared(
            added_words.notice(found),
            [*added_words.notes(found), unlog] if found.logged else added_words.notes(found),
            found.p,
            added_words.models_table(found),
            added_words.odds_ratios_table(found),
            list(found.calibration),
            added_words.calibration_table(found),
        )
    )


class BenefitRequest(Request):
    """Decision curves, with the plot of the marker or test of this `name` and its like."""

    study: StudyRequest
    settings: CutoffSettings
    name: str = ""


class NetBenefits(Reply):
    """Decision curves. With no thresholds there is no `table`, and no `answer` in words."""

    plot: BenefitPlot
    answer: str
    table: WordedTable | None


@question(BenefitRequest(STUDY, CutoffSettings(thresholds="10; 20")))
def benefit(request: BenefitRequest, open_files: OpenFiles) -> Steps[NetBenefits]:
    opened = yield from portion(open_study(open_files, request.study), 0, 0)
    plan, thresholds = read_plan(request.settings, ()), read_thresholds(request.settings)
    found = yield from decision_curves(opened.rows, thresholds, plan.settings.prevalence, plan.seed)
    if not found.curves:
        raise InputError(t("A decision curve needs patients with and without the disease."))
    table = benefit_words.table(found) if thresholds else None
    return NetBenefits(
        benefit_words.plot(found, request.name),
        benefit_words.results(found) if table else "",
        table,
    )


class MarkerZones(Reply):
    """A marker's three zones. `low` and `high` are the cut-offs as they would be typed."""

    verdict: Notice
    table: WordedTable | None = None
    notes: tuple[str, ...] = ()
    low: str = ""
    high: str = ""
    bedside: SentTest | None = None


@question(
    MarkerRequest(STUDY, 0), MarkerRequest(STUDY, 0, pick=CutoffPick(zone_low="5", zone_high="9"))
)
def zones(request: MarkerRequest, open_files: OpenFiles) -> Steps[MarkerZones]:
    """Give the zones at the user's two cut-offs, or else at those that meet the targets."""
    opened, place = (
        (yield from portion(open_study(open_files, request.study), 0, 0)),
        request.marker,
    )
    own, scale = read_marker_plan(opened, place, request.pick), opened.scale(place)
    plan = read_plan(request.settings, ())._replace(
        markers=(*[MarkerPlan()] * place, own),
        zone_targets=None if own.zones else read_zone_targets(request.settings),
    )
    found = yield from marker_zones(opened.rows, place, plan)
    assert found
    if not found.basis:
        return MarkerZones(zone_words.notice(found, scale))
    marker = (yield from portion(marker_areas(opened.rows, plan.level), 1, 1))[place]
    everyone = Table(
        sum(x.diseased for x in found.zones), sum(x.healthy for x in found.zones), 0, 0
    )
    names = [label() for label in zone_words.ZONE_LABELS.values()]
    entry = levels_entry(found.zones, scale, found.basis == "corrected", names)
    how, cautions = zone_words.BASIS_NOTES[found.basis](), zone_words.cautions(found)
    low, high = sorted(x.end for x in found.zones if x.end is not None)
    return MarkerZones(
        zone_words.notice(found, scale),
        zone_words.zones_across(found, scale),
        (how,) if found.basis == "typed" else (),
        field_text(scale, low),
        field_text(scale, high),
        sent_marker(marker, request.title, "", entry, everyone, sentences(how, cautions)),
    )
