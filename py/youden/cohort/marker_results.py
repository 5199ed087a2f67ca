"""A study's markers: each one's area, the cut-off that it is read at, and its ranges."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import field, replace
from typing import Literal, NamedTuple

from youden.cohort.added_value import AddedValue, allow_for_fitting
from youden.cohort.area import PartialArea, partial_area
from youden.cohort.binormal import Binormal
from youden.cohort.bootstrap import Resamples
from youden.cohort.criteria import CRITERIA, Settings
from youden.cohort.cutoffs import (
    Cutoff,
    CutoffChoice,
    RangeRatio,
    choose_cutoffs,
    range_ratios,
    typed_cutoff,
)
from youden.cohort.decision_curves import NetBenefit
from youden.cohort.estimates import Estimates, estimates_of
from youden.cohort.plan import Plan
from youden.cohort.predictive import CurveArea, Profile, index_areas
from youden.cohort.roc import Roc, analyse_marker
from youden.cohort.rows import Cohort, MarkerValues, cached
from youden.cohort.scale import Scale
from youden.cohort.zones import ZoneRow, Zones
from youden.estimate import Estimate
from youden.results import Result, WrapperResult
from youden.steps import Steps, portion
from youden.tables.chance import passes
from youden.tables.ranking import holm
from youden.tables.table import Table

Basis = Literal["held_out", "corrected", "pending", "uncorrected", "typed"]


class CutoffResult(Result):
    """A cut-off, and the `estimates` to expect of it in new patients.

    `basis` says where those come from, and `table` has their counts; while the correction is
    "pending" there are neither. `apparent` are the plain figures of the rows that are not held
    out. The `criterion` of a typed cut-off is None. PPV and NPV are at `prevalence` or, where
    that is None, at each set of patients' own.
    """

    cutoff: Cutoff
    criterion: str | None
    basis: Basis
    table: Table | None
    estimates: Estimates | None
    apparent: Estimates
    held_out: Estimates | None
    prevalence: float | None
    level: float
    beats_chance: bool

    _shown = ("cutoff", "basis", "estimates")

    @property
    def finding(self) -> bool:
        """Whether its figures cannot be the work of the search for a cut-off alone."""
        return self.beats_chance or self.basis in ("typed", "held_out")


class Ranges(NamedTuple):
    """A marker's values, parted into ranges.

    `cutoffs` are the edges. `ratios` and `estimates` count the `held_out` rows, if they can.
    """

    cutoffs: tuple[Cutoff, ...]
    estimates: tuple[tuple[Table, Estimates], ...]
    ratios: tuple[RangeRatio, ...]
    held_out: bool


class MarkerResult(WrapperResult):
    """One of a study's markers. It also has the attributes of `roc`, such as `auc` and `cutoffs`.

    `beats_chance` follows Holm's `p_adjusted` across the markers. `cutoff` is the one that the
    study reads it at: the user's own, or one of the criterion's `choice`. `zones` are the three
    rows of `zone_measures`. What was not asked for is None.
    """

    place: int
    name: str
    roc: Roc
    p_adjusted: float
    beats_chance: bool
    column: MarkerValues = field(compare=False)
    scale: Scale = field(compare=False)
    choice: CutoffChoice | None = field(default=None, compare=False)
    cutoff: CutoffResult | None = None
    ranges: Ranges | None = None
    criteria: dict[str, CutoffChoice] | None = None
    binormal: Binormal | None = None
    partial_auc: PartialArea | None = None
    index_areas: dict[str, CurveArea] | None = None
    added: AddedValue | None = None
    net_benefit: tuple[NetBenefit, ...] | None = None
    zones: tuple[ZoneRow, ...] | None = None
    zone_measures: Zones | None = None

    _shown = ("name", "beats_chance")
    _inner = "roc"

    @property
    def auc(self) -> Estimate:
        return self.roc.auc

    @property
    def rule(self) -> str:
        """Who is positive at its cut-off, if it has one: "≥ 20"."""
        return self.scale.rule(self.cutoff.cutoff.shortest) if self.cutoff else ""

    @property
    def positive(self) -> str:
        """Its name, with that rule."""
        return f"{self.name} {self.rule}".rstrip()


@cached(most=2)
def marker_areas(cohort: Cohort, level: float) -> Steps[dict[int, MarkerResult]]:
    """Give each marker its area and its test against chance, by its place.

    In a subgroup, a marker that lacks a group is left out and stops no other.
    """
    found = {}
    for place in range(len(cohort.markers)):
        if not (cohort.subgroup and cohort.lack(place)):
            marker, done = cohort.marker(place), place / len(cohort.markers)
            yield done
            steps = analyse_marker(marker, "youden", Settings(level=level), None, most=1)
            roc = yield from portion(steps, done, done)
            found[place] = allow_for_fitting(roc) if cohort.markers[place].modelled else roc
    adjusted = holm([roc.p for roc in found.values()])
    return {
        n: MarkerResult(n, roc.name or "", roc, p, passes(p), cohort.markers[n], cohort.scale(n))
        for (n, roc), p in zip(found.items(), adjusted, strict=True)
    }


def marker_results(cohort: Cohort, plan: Plan) -> Steps[list[MarkerResult]]:
    """Give each marker all that the plan asks of it."""
    areas, found = (yield from portion(marker_areas(cohort, plan.level), 0, 0.2)), []
    for done, marker in enumerate(areas.values()):
        start, end = (0.2 + 0.8 * n / len(areas) for n in (done, done + 1))
        found.append((yield from portion(_completed(cohort, marker, plan), start, end)))
    return found


def cutoffs_by(
    cohort: Cohort, place: int, criteria: Sequence[str], plan: Plan
) -> Steps[dict[str, CutoffChoice]]:
    """Find each criterion's cut-offs. A change of setting redoes only the criteria that use it."""
    passed = (yield from portion(marker_areas(cohort, plan.level), 0, 0))[place].beats_chance
    draws = (plan.resamples, plan.seed) if plan.resample else None
    alike, found = defaultdict(list), dict[str, CutoffChoice]()
    for name in criteria:
        alike[tuple(key for key in CRITERIA[name].needs if key != "auc")].append(name)
    for needs, names in alike.items():
        used = Settings(level=plan.level, **{key: getattr(plan.settings, key) for key in needs})
        steps = _chosen(cohort, place, tuple(names), used, draws, plan.most_ties, passed)
        done = len(found) / len(criteria)
        found |= yield from portion(steps, done, done + len(names) / len(criteria))
    return {name: found[name] for name in criteria}


def selected_cutoff(cohort: Cohort, place: int, plan: Plan) -> Steps[CutoffResult | None]:
    """Find the cut-off that a marker is read at: None if none is typed and the criterion has none.

    A typed cut-off is never taken for a chosen one, even where they sort the patients alike.
    """
    marker, own = cohort.marker(place), plan.marker(place)
    passed = (yield from portion(marker_areas(cohort, plan.level), 0, 0))[place].beats_chance
    if own.cutoff is not None:
        return cutoff_result(typed_cutoff(marker, own.cutoff), None, plan, passed)
    choice = (yield from cutoffs_by(cohort, place, [plan.criterion], plan))[plan.criterion]
    tied = (best for best in choice.cutoffs if marker.curve.position(best.cutoff) == own.position)
    best = next(tied, choice.leading)
    return cutoff_result(best, plan.criterion, plan, passed) if best else None


def cutoff_result(
    cutoff: Cutoff, criterion: str | None, plan: Plan, beats_chance: bool
) -> CutoffResult:
    """Decide which of a cut-off's figures to lead with: held out, else corrected, else plain."""
    prevalence, level, apart = plan.settings.prevalence, plan.level, cutoff.held_out
    apparent = estimates_of(cutoff.table, prevalence, level)
    held_out = None if apart is None else estimates_of(apart, prevalence, level)
    leading: tuple[Basis, Table | None, Estimates | None]
    if apart and apart.n1 and apart.n0:
        leading = "held_out", apart, held_out
    elif criterion is None:
        leading = "typed", cutoff.table, apparent
    elif check := cutoff.validation:
        leading = "corrected", check.table, check.estimates(prevalence)
    elif plan.resample:
        leading = "uncorrected", cutoff.table, apparent
    else:
        leading = "pending", None, None
    basis, table, estimates = leading
    return CutoffResult(
        cutoff,
        criterion,
        basis,
        table,
        estimates,
        apparent,
        held_out,
        prevalence,
        level,
        beats_chance,
    )


def without_held_out(at: CutoffResult, plan: Plan) -> CutoffResult:
    """Give the figures that the same cut-off has in the patients who are not held out."""
    return cutoff_result(replace(at.cutoff, held_out=None), at.criterion, plan, at.beats_chance)


def marker_ranges(cohort: Cohort, place: int, edges: Sequence[float], level: float) -> Ranges:
    """Count the patients between these cut-offs, and at each."""
    whole = counted = cohort.marker(place)
    if whole.held_out and all(whole.held_out.counts[2:]):
        counted = replace(whole, curve=whole.held_out, held_out=None)
    tables = [counted.curve.table(counted.curve.position(edge)) for edge in edges]
    return Ranges(
        tuple(typed_cutoff(whole, edge) for edge in edges),
        tuple((table, estimates_of(table, None, level)) for table in tables),
        tuple(range_ratios(counted, edges, level)),
        counted is not whole,
    )


def further_areas(cohort: Cohort, marker: MarkerResult, plan: Plan) -> Steps[MarkerResult]:
    """Add the binormal, partial and index areas that the plan asks for."""
    if plan.binormal:
        fit = yield from _binormal_fit(cohort, marker.place, plan.box_cox)
        marker = replace(marker, binormal=fit)
    if plan.index_areas:
        curve = marker.roc.curve
        profile = Profile.of(curve.counts, plan.settings.prevalence or curve.prevalence)
        marker = replace(marker, index_areas=index_areas(profile))
    if plan.partial:
        marker = replace(marker, partial_auc=partial_area(marker.roc.curve, plan.partial))
    return marker


@cached(most=80)
def _binormal_fit(cohort: Cohort, place: int, box_cox: bool) -> Steps[Binormal | None]:
    yield 0.0
    return cohort.marker(place).binormal(box_cox)


@cached(most=2)
def resamples_of(cohort: Cohort, place: int, count: int | None, seed: int) -> Steps[Resamples]:
    """Give one marker's resamples, which every criterion shares."""
    yield 0.0
    return Resamples(cohort.marker(place).curve, count, seed)


def _completed(cohort: Cohort, marker: MarkerResult, plan: Plan) -> Steps[MarkerResult]:
    place, own = marker.place, plan.marker(marker.place)
    cutoff = yield from selected_cutoff(cohort, place, plan)
    choice = None
    if own.cutoff is None:
        choice = (yield from cutoffs_by(cohort, place, [plan.criterion], plan))[plan.criterion]
    listed = choice or CutoffChoice(plan.criterion, (cutoff.cutoff,) if cutoff else (), 1, None)
    marker = replace(marker, roc=marker.roc.choosing(listed), choice=choice, cutoff=cutoff)
    if own.edges:
        marker = replace(marker, ranges=marker_ranges(cohort, place, own.edges, plan.level))
    if plan.all_criteria:
        every = yield from portion(cutoffs_by(cohort, place, list(CRITERIA), plan), 1, 1)
        marker = replace(marker, criteria=every)
    return (yield from portion(further_areas(cohort, marker, plan), 1, 1))


@cached(most=200)
def _chosen(
    cohort: Cohort,
    place: int,
    criteria: tuple[str, ...],
    settings: Settings,
    draws: tuple[int | None, int] | None,
    most: int | None,
    beats_chance: bool,
) -> Steps[dict[str, CutoffChoice]]:
    resamples = (yield from resamples_of(cohort, place, *draws)) if draws else None
    marker = cohort.marker(place)
    return (yield from choose_cutoffs(marker, criteria, settings, resamples, most, beats_chance))
