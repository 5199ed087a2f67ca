"""Combines several results into one probability and its range.

Findings of one kind err together, so the plain product of their ratios is too sure. Within a kind,
the ratios that point one way count at weights 1, 1/2, 1/3 … on the log scale, the strongest first.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from youden.bedside.patient import Prior
from youden.bedside.performance import Level
from youden.bedside.test import Finding
from youden.estimate import Estimate
from youden.tables.posttest import Leading, after, ratio_of, update

# The share of all evidence beyond the strongest result that dependence may add or take away.
DEPENDENCE = 0.75


class Span(NamedTuple):
    """A least and a greatest value."""

    low: float
    high: float


def weights(findings: Sequence[Finding]) -> list[float]:
    """Give each result's weight. One with no kind is a kind of its own, and has weight 1."""
    found = [1.0] * len(findings)
    alike: dict[tuple[str, bool], list[int]] = {}
    for n, finding in enumerate(findings):
        if finding.test.kind and finding.ratio != 1:
            alike.setdefault((finding.test.kind, finding.ratio > 1), []).append(n)
    for places in alike.values():
        if len(places) > 1:
            places.sort(key=lambda n: _strength(findings[n]), reverse=True)
            for rank, n in enumerate(places, 1):
                found[n] = 1 / rank
    return found


def combined(prior: float, findings: Sequence[Finding], *, plain: bool = False) -> Leading | None:
    """Give the probability after all results; with `plain`, by the textbook's product.

    It is None where the results contradict each other's certainty, or where empty cells leave only
    limits that point in opposite directions.
    """
    if not findings:
        return Leading(prior)
    leads = [lead for finding in findings if (lead := finding.level.lead)]
    bounds = {lead.bound for lead in leads if lead.bound}
    if len(leads) < len(findings) or len(bounds) > 1:
        return None
    powers = [1.0] * len(leads) if plain else weights(findings)
    # Sorted, so that the order of entry does not change even the last bit.
    ratio = math.prod(sorted(x.figure**power for x, power in zip(leads, powers, strict=True)))
    impossible = (prior, ratio) in ((0, math.inf), (1, 0)) and any(x.figure == ratio for x in leads)
    if math.isnan(ratio) or impossible:
        return None
    return Leading(update(prior, ratio), next(iter(bounds), None))


def with_range(prior: Prior, findings: Sequence[Finding], lead: Leading) -> Estimate:
    """Give the combined probability with its range, which needs limits for every ratio.

    The margins of the ratios, of the prior and of dependence add in squares on the log-odds scale,
    each side apart (MOVER; Zou and Donner 2008).
    """
    figure, bound = lead
    if bound:
        return Estimate(figure, figure, 1.0) if bound == "lower" else Estimate(figure, 0.0, figure)
    if not findings:
        return Estimate(figure, prior.low, prior.high)
    below, above, terms = [], [], []
    for finding, weight in zip(findings, weights(findings), strict=True):
        ratio = finding.level.ratio
        if ratio is None or not ratio.value or ratio.low is None or ratio.high is None:
            return Estimate(figure)
        if len(findings) == 1 and prior.low is None:
            return after(prior.value, ratio)
        terms.append(weight * math.log(ratio.value))
        below.append(weight * math.log(ratio.value / ratio.low) if ratio.low else math.inf)
        above.append(weight * math.log(ratio.high / ratio.value))
    if prior.low is not None and prior.high is not None:
        below.append(_log_odds(prior.value) - _log_odds(prior.low))
        above.append(_log_odds(prior.high) - _log_odds(prior.value))
    dependence = DEPENDENCE * (math.fsum(map(abs, terms)) - max(map(abs, terms)))
    down, up = (math.hypot(dependence, *sorted(side)) for side in (below, above))
    low, high = (update(prior.value, math.exp(min(math.fsum(terms) + x, 700))) for x in (-down, up))
    return Estimate(figure, min(low, figure), max(high, figure))


def any_dependence(prior: float, results: Sequence[Level]) -> Span:
    """Give the least and greatest probability that any dependence between the tests allows."""
    spans = [_chance_spans(result) for result in results]
    diseased, healthy = (_together([span[group] for span in spans]) for group in (0, 1))
    least = ratio_of(diseased.low, healthy.high).value
    greatest = ratio_of(diseased.high, healthy.low).value
    # A ratio is 0/0 where one group never has the results; the other end then decides.
    if least is None:
        least = math.inf if diseased.high else 0.0
    if greatest is None:
        greatest = 0.0 if healthy.high else math.inf
    return Span(update(prior, least), update(prior, greatest))


def _strength(finding: Finding) -> tuple[float, float, float]:
    """Order like results. Of equal ratios, the less sure is first, whichever was entered first."""
    ratio, limits = finding.ratio, finding.level.ratio or Estimate(None)
    return ratio if ratio > 1 else -ratio, limits.high or 0, -(limits.low or 0)


def _log_odds(p: float) -> float:
    return math.log(p / (1 - p)) if p else -math.inf


def _chance_spans(result: Level) -> tuple[Span, Span]:
    """Give the result's chance in each group: as observed or, past an empty cell, to the limit."""
    if result.observed is None or result.drawn is None:
        return Span(0, 1), Span(0, 1)
    both = zip(result.observed, result.drawn, strict=True)
    diseased, healthy = (Span(min(pair), max(pair)) for pair in both)
    return diseased, healthy


def _together(chances: Sequence[Span]) -> Span:
    """Give Fréchet's bounds on the chance that all occur."""
    least = 1 - sum(1 - chance.low for chance in chances)
    return Span(least if least > 1e-15 else 0.0, min(chance.high for chance in chances))
