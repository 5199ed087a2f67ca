"""The points and lines that several of the study's questions give for plots."""

from youden.bridge.registry import Reply
from youden.cohort import outline
from youden.cohort.curve import Curve
from youden.cohort.marker_results import CutoffResult
from youden.cohort.predictive import Profile
from youden.cohort.scale import Scale
from youden.reading.numbers import unmistakable


class ProfilePoint(Reply):
    """One cut-off, or one yes/no test, on the predictive plots."""

    sensitivity: float | None
    specificity: float | None
    ppv: float | None
    npv: float | None
    j: float | None
    psi: float | None
    nnd: float | None
    nnp: float | None


class CutoffPoint(Reply):
    """A cut-off on its marker's plots, in the rows on the curve. `rule` reads "≥ 4.1"."""

    position: int
    value: float
    rule: str
    point: ProfilePoint


class FittedCurve(Reply):
    sensitivity: list[float]
    specificity: list[float]


def point_of(profile: Profile) -> ProfilePoint:
    return ProfilePoint(*(float(getattr(profile, key)) for key in ProfilePoint.__struct_fields__))


def cutoff_point(at: CutoffResult, scale: Scale) -> CutoffPoint:
    cutoff, curve = at.cutoff, scale.marker.curve
    prevalence = at.prevalence or curve.prevalence
    point = point_of(Profile.of_rates(cutoff.sensitivity, cutoff.specificity, prevalence))
    position = curve.position(cutoff.cutoff)
    return CutoffPoint(position, cutoff.shortest, scale.rule(cutoff.shortest), point)


def outlined(curve: Curve) -> FittedCurve:
    counts = curve.counts_at(outline.drawn_positions(curve))
    return FittedCurve(counts.se.tolist(), counts.sp.tolist())


def field_text(scale: Scale, value: float) -> str:
    """Write a cut-off for the page to put in a field: it must read back in any language."""
    return scale.labels.get(value) or unmistakable(scale.text(value))
