"""Post-test curves as points to draw."""

import math
from functools import lru_cache

from youden.estimate import Estimate
from youden.requests.form import Result
from youden.tables.performance import OUTCOMES, Performance
from youden.tables.posttest import leading, update

# Even steps of log odds follow a curve's bend on either axis. They are finer in the middle.
_LOG_ODDS = [*range(-22, -8), *(k / 8 for k in range(-64, 65)), *range(9, 23)]
PRIORS = [0.0, *(1 / (1 + math.exp(-x)) for x in _LOG_ODDS), 1.0]


def curves(test: Performance) -> Result:
    """For each result, the leading line and the band's edges at each of `priors`."""
    return {"priors": PRIORS} | {outcome: _curve(test.ratio(outcome)) for outcome in OUTCOMES}


@lru_cache(maxsize=32)
def _curve(ratio: Estimate | None) -> Result | None:
    lead = leading(ratio) if ratio else None
    if ratio is None or lead is None:
        return None
    ratios = {"line": lead.figure, "low": ratio.low, "high": ratio.high}
    return {"bound": lead.bound} | {
        name: None if r is None else [update(prior, r) for prior in PRIORS]
        for name, r in ratios.items()
    }
