"""Checks on the options of a marker's analysis."""

from collections.abc import Callable, Collection, Iterable, Mapping

from youden import checks
from youden.cohort.bootstrap import MAX_RESAMPLES
from youden.cohort.criteria import CRITERIA, Settings
from youden.errors import InputError
from youden.language import t

OUTCOMES = ("fn", "fp", "tp", "tn")
_MOST_COST = 10**12


def checked_settings(
    prevalence: float | None,
    target: float | None,
    weight: float | None,
    costs: Mapping[str, float],
    level: float,
) -> Settings:
    """Check a criterion's settings. What is None or absent takes its default."""
    settings = Settings(level=checks.level(level))
    if prevalence is not None:
        settings = settings._replace(prevalence=checks.uncertain(prevalence, t("The prevalence")))
    if target is not None:
        settings = settings._replace(target=checks.probability(target, t("The target")))
    if weight is not None:
        settings = settings._replace(weight=checks.probability(weight, t("The weight")))
    for outcome, cost in costs.items():
        name = f"cost_{checks.choice(outcome, OUTCOMES, 'The outcome of a cost')}"
        if abs(checks.number(cost, t("A cost"))) > _MOST_COST:
            message = t("{name} can be at most {most}.", name=t("A cost"), most=_MOST_COST)
            raise InputError(message, name)
        settings = settings._replace(**{name: float(cost)})
    if settings.cost_fn <= settings.cost_tp:
        raise InputError(t("A false negative must cost more than a true positive."), "cost_fn")
    if settings.cost_fp <= settings.cost_tn:
        raise InputError(t("A false positive must cost more than a true negative."), "cost_fp")
    return settings


def checked_criterion(
    criterion: str,
    prevalence: float | None,
    target: float | None,
    weight: float | None,
    costs: Mapping[str, float] | None,
    level: float,
    used_anyway: Collection[str] = (),
) -> Settings:
    """Check a function's arguments for a criterion, and refuse those that would be ignored."""
    checks.choice(criterion, CRITERIA, "The criterion")
    settings = checked_settings(prevalence, target, weight, costs or {}, level)
    given = {"prevalence": prevalence, "target": target, "weight": weight}
    given |= {f"cost_{outcome}": cost for outcome, cost in (costs or {}).items()}
    names = (name for name, x in given.items() if x is not None and name not in used_anyway)
    refuse_unused(criterion, names, _as_argument)
    return settings


def refuse_unused(criterion: str, given: Iterable[str], spell: Callable[[str], str] = str) -> None:
    """Refuse a setting that the criterion ignores: it would look as if it had been allowed for."""
    for name in given:
        if name not in CRITERIA[criterion].needs:
            users = [other for other, each in CRITERIA.items() if name in each.needs]
            raise InputError(
                f"The criterion {criterion} does not use {spell(name)}. "
                f"Leave it out, or choose a criterion that does: {', '.join(users)}."
            )


def check_names(names: Mapping[str, str], columns: Iterable[str]) -> None:
    """Refuse display `names` under which two of these columns could not be told apart."""
    shown = [names.get(column, "").strip() or column for column in dict.fromkeys(columns)]
    if twice := [name for name in shown if shown.count(name) > 1]:
        raise InputError(t("Two columns are both called “{name}”.", name=twice[0]))


def checked_range(low: float, high: float) -> tuple[float, float]:
    low, high = (checks.probability(end, t("A specificity")) for end in (low, high))
    if high - low < 1e-6:
        raise InputError(t("The range must run from a lower specificity to a higher."))
    return low, high


def checked_resamples(resamples: int | None) -> int | None:
    if resamples is None:
        return None
    count = checks.count(resamples, "The number of resamples")
    if count > MAX_RESAMPLES:
        raise InputError(f"The number of resamples can be at most {MAX_RESAMPLES:,}.")
    return count


def _as_argument(setting: str) -> str:
    kind, _, outcome = setting.partition("_")
    return f'`costs["{outcome}"]`' if outcome else f"`{kind}`"
