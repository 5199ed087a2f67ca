"""How often a planned study succeeds, when who has the disease is left to chance.

A study succeeds if Youden's own verdict on it is "beats chance", or "better" for the better test.
One that recruits no one with the disease, or no one without, fails.
"""

import math
from typing import NamedTuple

import numpy as np

from youden.numerics.distributions import critical_z
from youden.simulation.verdicts import Flags, Floats, beats_chance, sum_exceeds
from youden.steps import Steps, portion
from youden.tables.pairing import Cross, Pairing
from youden.tables.planning import Hypothesis, approximate_recruits, within_limit
from youden.tables.rates import Rates
from youden.tables.table import Table

RUNS = 20_000
SEED = 1950
_BATCHES = 4
_MOST_TABLES = 150_000
# A simulated power has to clear the goal by this many of its standard errors.
_ALLOWANCE = 1.645


class Power(NamedTuple):
    """The power of so many recruits, from `runs` simulated studies or, with None, exact."""

    recruits: int
    power: float
    runs: int | None

    @property
    def error(self) -> float:
        return math.sqrt(self.power * (1 - self.power) / self.runs) if self.runs else 0.0

    @property
    def assured(self) -> float:
        return self.power - _ALLOWANCE * self.error


def fewest_recruits(hypothesis: Hypothesis, goal: float) -> Steps[Power]:
    """Narrow down from the formula's guess: to one patient, or to the simulation's own error."""
    aim = goal + (_ALLOWANCE + 1) * math.sqrt(goal * (1 - goal) / RUNS)
    recruits, tries = approximate_recruits(hypothesis, aim), 0
    short: int | None = None
    enough: Power | None = None
    while True:
        tried = yield from portion(
            power_of(hypothesis, recruits), tries / (tries + 2), (tries + 1) / (tries + 3)
        )
        if tried.assured < goal:
            short = recruits
        else:
            enough = tried
        if enough and (enough.recruits - 1 == short or enough.assured < goal + 2 * enough.error):
            return enough
        # The guess can be poor where a group is tiny, so each step must gain ground.
        guess, stride = _next_guess(hypothesis, tried, goal), 2**tries
        if enough and short:
            quarter = max(1, (enough.recruits - short) // 4)
            recruits = min(max(guess, short + quarter), enough.recruits - quarter)
        elif enough:
            recruits = max(1, min(guess, recruits - stride))
        else:
            recruits = within_limit(max(guess, recruits + stride))
        tries += 1


def power_of(hypothesis: Hypothesis, recruits: int) -> Steps[Power]:
    """Sum the power over every likely table if those are few enough, and else simulate it."""
    if hypothesis.design == "chance":
        shares = np.array(hypothesis.expected_tables(*_shares(hypothesis))[0])
        listed = _likely_tables(recruits, shares)
        if listed is not None:
            yield 0.5
            tables, chances = listed
            return Power(recruits, min(1.0, float(chances[beats_chance(*tables)].sum())), None)
    rng, successes = np.random.default_rng(SEED), 0
    for batch in range(_BATCHES):
        successes += int(_simulated(hypothesis, recruits, RUNS // _BATCHES, rng).sum())
        yield (batch + 1) / _BATCHES
    return Power(recruits, successes / RUNS, RUNS)


def _next_guess(hypothesis: Hypothesis, tried: Power, goal: float) -> int:
    """Guess the recruits anew, as the power's normal score grows with their root."""
    critical = critical_z(0.9 if hypothesis.design == "chance" else 0.95)
    have, want = (critical + _probit(x) for x in (tried.assured, goal + tried.error))
    return math.ceil(tried.recruits * min(2.0, max(0.5, want / max(have, 0.1)) ** 2))


def _probit(p: float) -> float:
    return math.copysign(critical_z(min(abs(2 * p - 1), 0.9999)), p - 0.5)


def _shares(hypothesis: Hypothesis) -> tuple[float, float]:
    return hypothesis.prevalence, 1 - hypothesis.prevalence


def _likely_tables(recruits: int, shares: Floats) -> tuple[Floats, Floats] | None:
    """Give each table's four cells and its multinomial chance. Under 1e-6 is left out in all."""
    windows = []
    for share in shares:
        mean, reach = recruits * share, 5.5 * math.sqrt(recruits * share * (1 - share)) + 4
        last = min(recruits, int(mean + reach)) if share else 0
        windows.append(range(max(0, int(mean - reach)), last + 1))
    *free, widest = sorted(range(4), key=lambda cell: len(windows[cell]))
    if math.prod(len(windows[cell]) for cell in free) > _MOST_TABLES:
        return None
    places = dict(zip(free, np.indices([len(windows[cell]) for cell in free]), strict=True))
    places[widest] = recruits - sum(window.start for window in windows) - sum(places.values())
    inside = (places[widest] >= 0) & (places[widest] < len(windows[widest]))
    cells, logs = [], math.lgamma(recruits + 1)
    for cell, (window, share) in enumerate(zip(windows, shares, strict=True)):
        terms = [x * math.log(share or 1) - math.lgamma(x + 1) for x in window]
        place = places[cell][inside]
        cells.append(place + float(window.start))
        logs = logs + np.array(terms)[place]
    likely = logs > math.log(1e-12)
    return np.array(cells)[:, likely], np.exp(np.array(logs)[likely])


def _simulated(hypothesis: Hypothesis, recruits: int, runs: int, rng: np.random.Generator) -> Flags:
    """Tell whether each study succeeds, of those that have both groups."""

    def table(rates: Rates) -> Floats:
        shares = Table.from_rates(*rates, *_shares(hypothesis))
        return rng.multinomial(recruits, shares, runs).T.astype(float)

    if hypothesis.second is None:
        return beats_chance(*table(hypothesis.first))
    worse, better = sorted((hypothesis.first, hypothesis.second), key=lambda rates: rates.j)
    if hypothesis.design == "independent":
        (a, b, c, d), (e, f, g, h) = table(better), table(worse)
        # The better test's right results and the worse one's errors: these sum to 2 + the gain.
        groups, null = [np.array(x) for x in ((a, c), (d, b), (g, e), (f, h))], 2
    else:
        ordered = hypothesis._replace(first=worse, second=better)
        diseased, healthy = ordered.expected_pairing(*_shares(hypothesis))
        counts = rng.multinomial(recruits, diseased + healthy, runs).T.astype(float)
        ill, well = Cross(*counts[:4]), Cross(*counts[4:])
        a, b, c, d = Pairing(ill, well).tables()[1]
        gains = (ill.second, ill.both + ill.neither, ill.first)
        savings = (well.first, well.both + well.neither, well.second)
        groups, null = [np.array(gains), np.array(savings)], 0
    whole = np.all([group.sum(axis=0) > 0 for group in groups], axis=0) & beats_chance(a, b, c, d)
    return sum_exceeds([group[:, whole] for group in groups], null)
