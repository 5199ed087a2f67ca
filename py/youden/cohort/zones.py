"""Rule out, observe, rule in: two cut-offs of one marker as one result."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from youden.cohort.bootstrap import SEED, Resamples
from youden.cohort.criteria import Settings
from youden.cohort.cutoffs import Cutoff, NoCutoff, choose_cutoffs, typed_cutoff
from youden.cohort.estimates import estimates_of
from youden.cohort.rows import Cohort, cached
from youden.cohort.separation import best_j_p
from youden.errors import InputError
from youden.estimate import UNDEFINED, Estimate
from youden.language import t
from youden.results import TabularResult
from youden.steps import Steps, portion
from youden.tables import posttest
from youden.tables.chance import passes
from youden.tables.proportions import wilson
from youden.tables.ratios import likelihood_ratio
from youden.tables.table import Table

ZoneName = Literal["rule_out", "observe", "rule_in"]
Basis = Literal["held_out", "corrected", "uncorrected", "typed"]
ZONE_NAMES: tuple[ZoneName, ...] = ("rule_out", "observe", "rule_in")
_FEWEST_PATIENTS, _LEAST_SHARE = 5, 0.02


class ZoneRow(NamedTuple):
    """The values that are positive at the cut-off `start` but not at `end`. None is no bound."""

    name: ZoneName
    start: float | None
    end: float | None
    diseased: int
    healthy: int
    share: float
    risk: Estimate
    lr: Estimate


class Zones(TabularResult):
    """Three zones, from rule-out to rule-in, and the rates at their edges.

    `sensitivity` and `npv` are the rule-out cut-off's, and `specificity` and `ppv` the rule-in
    one's. The counts are the held-out patients' if that is the `basis`, and else the sample's;
    `corrected` allows for the choice of cut-offs in the other figures of the outer zones.

    Cut-offs chosen to meet `targets` give no zones where one of them cannot be met (`unmet`), or
    where a zone would be `nearly_empty`. Typed cut-offs always give three.
    """

    name: str
    level: float
    prevalence: float | None
    targets: tuple[float, float] | None
    unmet: dict[ZoneName, NoCutoff]
    nearly_empty: tuple[ZoneName, ...] = ()
    basis: Basis | None = None
    zones: tuple[ZoneRow, ...] = ()
    sensitivity: Estimate = UNDEFINED
    npv: Estimate = UNDEFINED
    specificity: Estimate = UNDEFINED
    ppv: Estimate = UNDEFINED

    _shown = ("name", "basis", "sensitivity", "npv", "specificity", "ppv")

    def _rows(self) -> Iterator[Mapping[str, object]]:
        return (zone._asdict() for zone in self.zones)


def typed_zones(cohort: Cohort, n: int, low: float, high: float, settings: Settings) -> Zones:
    """Part the patients at two cut-offs in the nth marker's units, whichever its direction."""
    if low >= high:
        raise InputError(t("The range must run from a lower cut-off to a higher."), "zone_low")
    marker = cohort.marker(n)
    edges = (low, high) if marker.curve.direction == "higher" else (high, low)
    out, rule_in = (typed_cutoff(marker, edge) for edge in edges)
    return _zones(marker.name, out, rule_in, None, settings)


@cached(most=40)
def chosen_zones(
    cohort: Cohort,
    n: int,
    sensitivity: float,
    specificity: float,
    settings: Settings,
    resamples: int | None = None,
    seed: int = SEED,
) -> Steps[Zones]:
    """Part the patients at the cut-offs whose lower confidence limits meet these two targets."""
    marker, targets = cohort.marker(n), (sensitivity, specificity)
    if not passes(best_j_p(marker.curve)):  # Noise too has cut-offs that meet both targets.
        neither: dict[ZoneName, NoCutoff] = dict.fromkeys(ZONE_NAMES[::2], "none_useful")
        return Zones(marker.name, settings.level, settings.prevalence, targets, neither)
    draws, ends, unmet = Resamples(marker.curve, resamples, seed), [], dict[ZoneName, NoCutoff]()
    for done, (name, target) in enumerate(zip(ZONE_NAMES[::2], targets, strict=True)):
        criterion = name.replace("_", "-")
        steps = choose_cutoffs(marker, [criterion], settings._replace(target=target), draws)
        choice = (yield from portion(steps, done / 2, (done + 1) / 2))[criterion]
        if choice.lack:
            unmet[name] = choice.lack
        ends.append(choice.leading)
    (out, rule_in), empty = ends, tuple[ZoneName, ...]()
    if out and rule_in and not (empty := _nearly_empty(_counts(out.table, rule_in.table))):
        return _zones(marker.name, out, rule_in, targets, settings)
    return Zones(marker.name, settings.level, settings.prevalence, targets, unmet, empty)


def _zones(
    name: str, out: Cutoff, rule_in: Cutoff, targets: tuple[float, float] | None, settings: Settings
) -> Zones:
    level, prevalence = settings.level, settings.prevalence
    basis: Basis = "uncorrected" if targets else "typed"
    tables = out.table, rule_in.table
    if out.held_out and rule_in.held_out and out.held_out.n1 and out.held_out.n0:
        basis, tables = "held_out", (out.held_out, rule_in.held_out)
    counts, n1, n0 = _counts(*tables), tables[0].n1, tables[0].n0
    lower, upper = (estimates_of(table, prevalence, level) for table in tables)
    if basis == "uncorrected" and out.validation and rule_in.validation:
        basis = "corrected"
        lower, upper = (x.estimates(prevalence) for x in (out.validation, rule_in.validation))
    (sick, well), npv = counts[1], lower["npv"]
    middle = likelihood_ratio(sick, n1, well, n0, level)
    ratios = lower["lr_negative"], middle, upper["lr_positive"]
    risks = (
        npv.subtracted_from(1),
        posttest.after(prevalence, middle) if prevalence else wilson(sick, sick + well, level),
        upper["ppv"],
    )
    edges, p, zones = (None, out.shortest, rule_in.shortest, None), prevalence or n1 / (n1 + n0), []
    for at, (sick, well) in enumerate(counts):
        share, (start, end) = p * sick / n1 + (1 - p) * well / n0, edges[at : at + 2]
        zones.append(ZoneRow(ZONE_NAMES[at], start, end, sick, well, share, risks[at], ratios[at]))
    rates = lower["sensitivity"], npv, upper["specificity"], upper["ppv"]
    empty = _nearly_empty(counts)
    return Zones(name, level, prevalence, targets, {}, empty, basis, tuple(zones), *rates)


def _counts(out: Table, rule_in: Table) -> list[tuple[int, int]]:
    """Count each zone's diseased and healthy. Crossed cut-offs make some negative."""
    cells = (out.c, out.d), (out.a - rule_in.a, out.b - rule_in.b), (rule_in.a, rule_in.b)
    return [(int(sick), int(well)) for sick, well in cells]


def _nearly_empty(counts: list[tuple[int, int]]) -> tuple[ZoneName, ...]:
    sizes = list(map(sum, counts))
    fewest = max(_FEWEST_PATIENTS, _LEAST_SHARE * sum(sizes))
    return tuple(name for name, size in zip(ZONE_NAMES, sizes, strict=True) if size < fewest)
