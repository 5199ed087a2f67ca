"""Post-test curves as points to draw."""

import math
from functools import lru_cache

from youden.bedside.performance import Level, Performance
from youden.bridge.registry import Reply
from youden.estimate import Estimate
from youden.tables.posttest import Bound, Leading, after, update
from youden.wording import figures
from youden.wording.bedside import probability, results
from youden.wording.bedside.results import Side

# Even steps of log odds follow a curve's bend on either axis. They are finer in the middle.
_LOG_ODDS = [*range(-22, -8), *(k / 8 for k in range(-64, 65)), *range(9, 23)]
PRIORS = [0.0, *(1 / (1 + math.exp(-x)) for x in _LOG_ODDS), 1.0]
# The same curves as a short table of text.
_TABULATED = (0.0001, 0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99)


class ResultCurve(Reply):
    """The leading line and the band's edges at each prior. With a `bound` the line is a limit."""

    key: str
    label: str
    side: Side
    bound: Bound | None
    line: list[float]
    low: list[float] | None
    high: list[float] | None
    texts: list[str]


class Curves(Reply):
    """One curve for each result that has a ratio. `texts` are the priors of their `texts`."""

    priors: list[float]
    texts: list[str]
    results: list[ResultCurve]


def curves(test: Performance) -> Curves:
    return Curves(
        PRIORS,
        [figures.given_percent(prior) for prior in _TABULATED],
        [curve for level in test.levels if (curve := _curve(test, level))],
    )


def _curve(test: Performance, level: Level) -> ResultCurve | None:
    ratio, lead = level.ratio, level.lead
    if ratio is None or lead is None:
        return None
    return ResultCurve(
        level.key,
        results.label(test, level),
        results.side(level),
        lead.bound,
        _line(lead.figure),
        None if ratio.low is None else _line(ratio.low),
        None if ratio.high is None else _line(ratio.high),
        [_cell(prior, lead, ratio) for prior in _TABULATED],
    )


def _cell(prior: float, lead: Leading, ratio: Estimate) -> str:
    """Write a probability with its limits. One that is itself a limit stands alone."""
    words = probability.headline(Leading(update(prior, lead.figure), lead.bound), prior)
    limits = "" if lead.bound else probability.limits(after(prior, ratio))
    return " ".join([*words, limits and f"({limits})"]).strip()


@lru_cache(maxsize=64)
def _line(ratio: float) -> list[float]:
    return [update(prior, ratio) for prior in PRIORS]
