"""A whole study as one result, which the page, the commands, the notebook and the report read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from typing import TYPE_CHECKING, NamedTuple

from youden.cohort.accuracy import (
    YesNoAccuracy,
    YesNoComparison,
    adjusted,
    compare_with_marker,
    evaluate_tests,
)
from youden.cohort.added_value import added_value, cross_validated_risk, risk_name
from youden.cohort.characteristics import Characteristics, describe
from youden.cohort.criteria import Settings
from youden.cohort.decision_curves import DecisionCurves, NetBenefit, decision_curves
from youden.cohort.estimates import ESTIMATES, Estimates, estimates_of
from youden.cohort.marker_results import MarkerResult, marker_results
from youden.cohort.pairs import AreaDifference, compare_areas
from youden.cohort.plan import Plan
from youden.cohort.rows import (
    Cohort,
    MarkerValues,
)
from youden.cohort.subgroups import Contrast, marker_by_subgroup, yes_no_by_subgroup
from youden.cohort.zones import Zones, chosen_zones, typed_zones
from youden.errors import InputError, naming
from youden.estimate import UNDEFINED
from youden.results import TabularResult, WrapperResult
from youden.steps import Steps, portion

if TYPE_CHECKING:
    from os import PathLike

    from matplotlib.axes import Axes


class Flow(NamedTuple):
    """Where the patients went. Those `held_out` are among the `diseased` and the `healthy`."""

    total: int
    no_diagnosis: int
    other_diagnosis: int
    diseased: int
    healthy: int
    held_out: int

    @classmethod
    def of(cls, cohort: Cohort) -> "Flow":
        diseased, healthy, neither = sizes = cohort.sizes()
        other, apart = cohort.other_diagnosis, cohort.held_out
        others = 0 if other is None else cohort.patients(other)
        held_out = 0 if apart is None else cohort.patients(apart & (cohort.status >= 0))
        return cls(sum(sizes), neither - others, others, diseased, healthy, held_out)


class YesNoResult(WrapperResult):
    """One of a study's yes/no tests. It also has the attributes of `accuracy`, such as `a` to `d`.

    `estimates` are of the clear results, and `worst_estimates` take each indeterminate one as an
    error. PPV and NPV are at `prevalence` or, where that is None, at each table's own.
    """

    name: str
    accuracy: YesNoAccuracy
    estimates: Estimates | None
    worst_estimates: Estimates | None
    prevalence: float | None
    level: float
    net_benefit: tuple[NetBenefit, ...] | None = None

    _inner = "accuracy"


class Study(TabularResult):
    """A whole diagnostic accuracy study. As a table, it has a row for each marker and each test.

    `auc_differences` compare each pair of markers. `j_differences` compare each yes/no test with
    the others, and with each marker at its cut-off. `subgroups` has each marker, and then each
    test, across the subgroups. `description` says who the patients were.
    """

    level: float
    flow: Flow
    markers: tuple[MarkerResult, ...]
    tests: tuple[YesNoResult, ...]
    auc_differences: tuple[AreaDifference, ...]
    j_differences: tuple[YesNoComparison, ...]
    subgroups: tuple[Contrast, ...]
    description: Characteristics | None
    decision_curves: DecisionCurves | None
    cohort: Cohort = field(compare=False)
    plan: Plan = field(compare=False)

    _shown = ("flow",)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw each marker's ROC curve and each test's point, and return the Matplotlib axes."""
        from youden.plotting import roc_axes, roc_point

        ax = roc_axes(ax)
        for marker in self.markers:
            marker.roc.draw(ax, [marker.cutoff.cutoff] if marker.cutoff else [], marker.scale)
        for test in self.tests:
            if test.estimates:
                table = test.accuracy.table
                roc_point(test.name, int(sum(table)), table.sensitivity, table.specificity, ax)
        return ax

    def report(
        self, path: "str | PathLike[str]", title: str = "", notes: Sequence[str] = ()
    ) -> None:
        """Write the draft of a manuscript, as one HTML file. It replaces only an earlier report.

        `title` says where the data are from, and `notes` how they were read.
        """
        from youden.report.study import write_manuscript

        write_manuscript(self, title, notes).save(path)

    def _rows(self) -> Iterator[Mapping[str, object]]:
        nothing = dict.fromkeys(ESTIMATES, UNDEFINED)
        for marker in self.markers:
            at = marker.cutoff
            yield {
                "name": marker.name,
                "n": marker.roc.n,
                "auc": marker.auc,
                "beats_chance": marker.beats_chance,
                "cutoff": at and marker.scale.cell(at.cutoff.cutoff),
                "basis": at and at.basis,
                **((at and at.estimates) or nothing),
            }
        for test in self.tests:
            found = test.accuracy.evaluation
            yield {
                "name": test.name,
                "n": int(sum(test.accuracy.table)),
                "auc": UNDEFINED,
                "beats_chance": bool(found and found.beats_chance),
                "cutoff": None,
                "basis": "counts",
                **(test.estimates or nothing),
            }


def analyse_study(cohort: Cohort, plan: Plan) -> Steps[Study]:
    """Put a study together. Each part is cached, so one that the page has shown costs nothing."""
    level, prevalence, curves = plan.level, plan.settings.prevalence, None
    markers = yield from portion(marker_results(cohort, plan), 0, 0.3)
    tests = yield from portion(yes_no_results(cohort, plan), 0.3, 0.3)
    for done, marker in enumerate(markers):
        start, end = (0.3 + 0.4 * n / len(markers) for n in (done, done + 1))
        with naming(marker.name):
            markers[done] = yield from portion(_with_models(cohort, marker, plan), start, end)
    if plan.thresholds:
        steps = decision_curves(cohort, plan.thresholds, prevalence, plan.seed)
        curves = yield from portion(steps, 0.7, 0.8)
        markers = [replace(x, net_benefit=curves.of("marker", x.place)) for x in markers]
        tests = [replace(x, net_benefit=curves.of("test", n)) for n, x in enumerate(tests)]
    return Study(
        level,
        Flow.of(cohort),
        tuple(markers),
        tuple(tests),
        tuple((yield from portion(compare_areas(cohort, level), 0.8, 0.85))),
        tuple((yield from portion(j_differences(cohort, markers, level), 0.85, 0.9))),
        tuple((yield from portion(subgroup_results(cohort, markers, level), 0.9, 0.95))),
        (yield from portion(describe(cohort), 0.95, 1)),
        curves,
        cohort,
        plan,
    )


def with_risks(cohort: Cohort, places: Sequence[int]) -> Steps[Cohort]:
    """Add, as further markers, the cross-validated risks of these markers' models."""
    risks = []
    for place in places:
        name = cohort.markers[place].name
        with naming(name):
            values = yield from cross_validated_risk(cohort, place)
        risks.append(MarkerValues(risk_name(name), values, modelled=True))
    return replace(cohort, markers=(*cohort.markers, *risks))


def marker_zones(cohort: Cohort, place: int, plan: Plan) -> Steps[Zones | None]:
    """Give a marker's three zones: at its own cut-offs, or else at those that meet the targets."""
    if own := plan.marker(place).zones:
        return typed_zones(cohort, place, *own, plan.settings)
    if targets := plan.zone_targets:
        settings = Settings(plan.settings.prevalence, level=plan.level)
        steps = chosen_zones(cohort, place, *targets, settings, plan.resamples, plan.seed)
        return (yield from steps)
    return None


def yes_no_results(cohort: Cohort, plan: Plan) -> Steps[list[YesNoResult]]:
    prevalence, level, found = plan.settings.prevalence, plan.level, []
    for test in (yield from evaluate_tests(cohort, level)).tests:
        clear, worst = (
            estimates_of(each.table, prevalence, level) if each else None
            for each in (test.evaluation, test.worst_case)
        )
        found.append(YesNoResult(test.name, test, clear, worst, prevalence, level))
    return found


def j_differences(
    cohort: Cohort, markers: Sequence[MarkerResult], level: float
) -> Steps[list[YesNoComparison]]:
    """Compare each yes/no test with the others, and with each marker at its cut-off."""
    pairs = list((yield from evaluate_tests(cohort, level)).comparisons)
    for marker in markers:
        if marker.cutoff is None:
            continue
        for test in range(len(cohort.tests)):
            pair = compare_with_marker(cohort, test, marker.place, marker.cutoff.cutoff, level)
            pairs.append(replace(pair, second=marker.positive))
            yield 1.0
    return adjusted(pairs)


def subgroup_results(
    cohort: Cohort, markers: Sequence[MarkerResult], level: float
) -> Steps[list[Contrast]]:
    """Give each marker, at its cut-off, and then each test, across the subgroups."""
    if cohort.grouping is None:
        return []
    found = []
    for marker in markers:
        cutoff = marker.cutoff.cutoff if marker.cutoff else None
        found.append((yield from marker_by_subgroup(cohort, marker.place, cutoff, level)))
    for place in range(len(cohort.tests)):
        found.append((yield from yes_no_by_subgroup(cohort, place, level)))
    return found


def _with_models(cohort: Cohort, marker: MarkerResult, plan: Plan) -> Steps[MarkerResult]:
    """Add what a marker adds to the covariates, and its zones.

    In a subgroup, a model that its few patients cannot give stops nothing else.
    """
    refits, added = 0 if plan.resamples == 0 else None, None
    try:
        added = yield from added_value(cohort, marker.place, plan.level, refits, plan.seed)
    except InputError:
        if not cohort.subgroup:
            raise
    zones = yield from portion(marker_zones(cohort, marker.place, plan), 1, 1)
    return replace(marker, added=added, zones=zones.zones if zones else None, zone_measures=zones)
