"""What is asked of a study, as checked numbers."""

from typing import NamedTuple

from youden.cohort.bootstrap import SEED
from youden.cohort.criteria import Settings


class MarkerPlan(NamedTuple):
    """One marker's own `cutoff` or, without it, the `position` of one of the criterion's ties.

    `edges` are further cut-offs, which part its values into ranges. `zones` are the lower and the
    higher cut-off of rule out, observe, rule in.
    """

    cutoff: float | None = None
    position: int | None = None
    edges: tuple[float, ...] = ()
    zones: tuple[float, float] | None = None


class Plan(NamedTuple):
    """What is asked of a cohort. `markers` may stop short, and no `resamples` is the default.

    Without `resample`, chosen cut-offs come at once and their corrections are left pending. At
    `most_ties` so many tied cut-offs are listed. `thresholds` ask for decision curves. A marker
    with no zones of its own gets those that meet `zone_targets`, a sensitivity and a specificity.
    The rest asks for what few readers want: every criterion's cut-off, the areas under the index
    curves, the `partial` area between two specificities, and the `binormal` fit.
    """

    criterion: str = "youden"
    settings: Settings = Settings()
    resamples: int | None = None
    seed: int = SEED
    markers: tuple[MarkerPlan, ...] = ()
    resample: bool = True
    most_ties: int | None = None
    thresholds: tuple[float, ...] = ()
    zone_targets: tuple[float, float] | None = None
    all_criteria: bool = False
    index_areas: bool = False
    partial: tuple[float, float] | None = None
    binormal: bool = False
    box_cox: bool = True

    @property
    def level(self) -> float:
        return float(self.settings.level)

    def marker(self, place: int) -> MarkerPlan:
        return self.markers[place] if place < len(self.markers) else MarkerPlan()
