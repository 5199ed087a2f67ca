"""Pooling several studies of one test."""

import math
from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import field
from typing import TYPE_CHECKING

import numpy as np

from youden import checks
from youden.errors import InputError
from youden.estimate import Estimate
from youden.language import t
from youden.pooling.funnel import funnel
from youden.pooling.likelihood import Floats, Trials
from youden.pooling.one_test import OneTestModel
from youden.pooling.posterior import Posterior, sample
from youden.pooling.summaries import (
    Bounds,
    Heterogeneity,
    Logits,
    Per1000,
    PooledRates,
    RocOutline,
    bounds_of,
    differences,
    heterogeneity,
    per_1000,
    side_of_zero,
    summary_curve,
    widened,
)
from youden.results import Result, TabularResult
from youden.steps import Steps, finish, portion
from youden.tables.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SEED = 1
LEAST_STUDIES = 3
MAX_STUDIES = 1000
MAX_GROUPS = 10


class PooledGroup(Result):
    """The studies that share a label. With too few of them, the last three fields are None."""

    label: str
    studies: int
    bounds: Bounds
    average: PooledRates | None = None
    new_setting: PooledRates | None = None
    heterogeneity: Heterogeneity | None = None

    _shown = ("label", "studies", "average", "new_setting", "bounds")


class PooledDifference(Result):
    """The second group's average study less the first's.

    It is `shown` if an interval excludes 0 even with Bonferroni's allowance for all of them.
    """

    first: str
    second: str
    sensitivity: Estimate
    specificity: Estimate
    j: Estimate
    shown: bool

    _shown = ("first", "second", "sensitivity", "specificity", "j")


class Pooled(TabularResult):
    """What `youden.pool` returns. `groups` and `group_differences` are empty without `by`.

    `bounds` names the figures that are known only by their "lower" or "upper" limit, as where no
    study had a false negative. Quote that limit: their `value` is the prior's doing.
    `deeks_p` is None with under ten studies.
    """

    studies: int
    n_diseased: int
    n_healthy: int
    level: float
    seed: int
    effective_draws: int
    average: PooledRates
    new_setting: PooledRates
    heterogeneity: Heterogeneity
    bounds: Bounds
    deeks_p: float | None
    tables: tuple[Table, ...]
    _posterior: Posterior = field(compare=False)
    groups: tuple[PooledGroup, ...] = ()
    group_differences: tuple[PooledDifference, ...] = ()

    _shown = ("studies", "average", "new_setting", "bounds")

    def regions(self) -> tuple[RocOutline, RocOutline]:
        """Give the average's credible region and the prediction region, in ROC space."""
        return (
            Logits.of_average(self._posterior).region(self.level),
            Logits.of_new_setting(self._posterior).region(self.level),
        )

    def summary_curve(self) -> RocOutline:
        """Give the summary ROC curve over the studies' range. It is empty with any `bounds`."""
        if self.bounds:
            return RocOutline([], [])
        return summary_curve(self.average, self.heterogeneity, self.tables)

    def per_1000(self, prevalence: float) -> Per1000:
        """Count the average study's results in 1,000 people, of whom this share is diseased."""
        return per_1000(self.average, checks.uncertain(prevalence, "prevalence"))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the studies in ROC space, with their average, its regions and the summary curve."""
        from youden.plotting import summary_roc

        points = [(x.sensitivity, x.specificity, sum(x)) for x in self.tables if x.n1 and x.n0]
        average = self.average.sensitivity.value or 0, self.average.specificity.value or 0
        names = "Summary ROC curve", "Credible region", "Prediction region"
        lines = zip(names, (self.summary_curve(), *self.regions()), strict=True)
        return summary_roc(points, average, {x: line for x, line in lines if line[0]}, ax)

    def leave_one_out(self) -> list[PooledRates | None]:
        """Give the average without each study, in order: None where too few would be left."""
        return finish(self.leave_one_out_steps())

    def leave_one_out_steps(self) -> Steps[list[PooledRates | None]]:
        """Do `leave_one_out` in steps, reweighting the draws unless that halves their worth."""
        ordered, found = sorted(self.tables), {}
        enough = min(self._posterior.needed(), self._posterior.effective()) / 2
        for n, table in enumerate(ordered):
            yield n / len(ordered)
            rest = ordered[:n] + ordered[n + 1 :]
            if table in found or not can_pool(rest):
                continue
            posterior = self._posterior.without(n)
            if posterior.effective() < enough:
                shares = n / len(ordered), (n + 1) / len(ordered)
                posterior = yield from portion(_sampled(rest, self.seed), *shares)
            average = Logits.of_average(posterior).rates(self.level)
            found[table] = widened(average, average, rest, self.level)
        return [found.get(table) for table in self.tables]

    def _rows(self) -> Iterator[Mapping[str, object]]:
        parts: list[tuple[str | None, Pooled | PooledGroup]] = [(None, self)]
        for label, part in parts + [(group.label, group) for group in self.groups]:
            for name, rates in (("average", part.average), ("new_setting", part.new_setting)):
                if rates:
                    group = {"group": label} if self.groups else {}
                    yield {**group, "estimate": name, "studies": part.studies, **vars(rates)}


def can_pool(tables: Sequence[Table]) -> bool:
    """Tell whether three studies inform each rate."""
    informing = sum(table.n1 > 0 for table in tables), sum(table.n0 > 0 for table in tables)
    return min(informing) >= LEAST_STUDIES


def pool_studies(tables: Sequence[Table], level: float, seed: int) -> Steps[Pooled]:
    """Pool checked tables."""
    refuse_beyond_limits(tables, level)
    if len(tables) < LEAST_STUDIES:
        raise InputError(
            t("Pooling needs at least three studies: fewer cannot show how settings differ.")
        )
    if not can_pool(tables):
        raise InputError(
            t("Pooling needs three studies with diseased patients, and three with other patients.")
        )
    posterior = yield from _sampled(tables, seed)
    average = Logits.of_average(posterior).rates(level)
    spread = heterogeneity(posterior, level)
    yield 1.0
    return Pooled(
        studies=len(tables),
        n_diseased=int(sum(table.n1 for table in tables)),
        n_healthy=int(sum(table.n0 for table in tables)),
        level=level,
        seed=seed,
        effective_draws=round(posterior.effective()),
        average=widened(average, average, tables, level),
        new_setting=widened(Logits.of_new_setting(posterior).rates(level), average, tables, level),
        heterogeneity=spread,
        bounds=bounds_of(tables),
        deeks_p=asymmetry.p if (asymmetry := funnel(sorted(tables))) else None,
        tables=tuple(tables),
        _posterior=posterior,
    )


def pool_groups(
    tables: Sequence[Table], labels: Sequence[str], level: float, seed: int
) -> Steps[tuple[tuple[PooledGroup, ...], tuple[PooledDifference, ...]]]:
    """Pool each group alone, in the order of their labels, and compare every pair."""
    refuse_beyond_limits(tables, level)
    ordered = sorted(labels, key=lambda label: (label.casefold(), label))
    members: dict[str, list[Table]] = {label: [] for label in filter(None, ordered)}
    for table, label in zip(tables, labels, strict=True):
        members.get(label, []).append(table)
    if (count := sum(map(can_pool, members.values()))) > MAX_GROUPS:
        raise InputError(
            t(
                "That makes {count} groups to pool; the limit is {most}.",
                count=count,
                most=MAX_GROUPS,
            ),
            "by",
        )
    groups, gaps = [], []
    adjusted = 1 - (1 - level) / max(1, 3 * math.comb(count, 2))
    grids: dict[str, Floats] = {}
    for n, (label, own) in enumerate(members.items()):
        if not can_pool(own):
            groups.append(PooledGroup(label, len(own), bounds_of(own)))
            continue
        done = (n + 1) / len(members)
        part = yield from portion(pool_studies(own, level, seed), n / len(members), done)
        groups.append(
            PooledGroup(
                label, len(own), part.bounds, part.average, part.new_setting, part.heterogeneity
            )
        )
        grid = Logits.of_average(part._posterior).grid()
        for earlier, its_grid in grids.items():
            yield done
            (se, sp, j), strict = differences(its_grid, grid, level, adjusted)
            shown = any(map(side_of_zero, strict))
            gaps.append(PooledDifference(earlier, label, se, sp, j, shown))
        grids[label] = grid
    return tuple(groups), tuple(gaps)


def _sampled(tables: Sequence[Table], seed: int) -> Steps[Posterior]:
    """Draw the posterior, of sorted tables so that not even rounding depends on their order."""
    return sample(OneTestModel(Trials.of(np.array(sorted(tables), float))), seed)


def refuse_beyond_limits(studies: Sized, level: float) -> None:
    if len(studies) > MAX_STUDIES:
        raise InputError(t("Pooling takes at most {most} studies.", most=MAX_STUDIES))
    if not 0.5 <= level <= 0.99:  # Too few draws lie beyond wider limits to place them.
        raise InputError(t("For pooling, the level must be from 50% to 99%."), "level")
