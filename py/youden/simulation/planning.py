"""Plan a study: the patients to recruit for a margin, or for the power to show something."""

from collections.abc import Sequence
from typing import Literal

from youden import checks
from youden.errors import InputError
from youden.language import t
from youden.results import Result
from youden.steps import Steps, finish
from youden.tables import planning
from youden.tables.planning import GroupNeed, Hypothesis
from youden.tables.rates import Rates

DEFAULT_POWER = 0.8
PlanDesign = Literal["margin", "chance", "independent", "paired"]


class StudyPlan(Result):
    """The `patients` to recruit, for each test if the `design` is "independent".

    `power` is the chance that they meet the goal: exact, or the share of `runs` simulated studies.
    `diseased` of them are expected to have the disease, and in at least 95% of studies that number
    is within `diseased_range`. For a margin, `needs` has what sensitivity and specificity take.
    """

    design: PlanDesign
    patients: int
    power: float
    runs: int | None
    diseased: float
    healthy: float
    diseased_range: tuple[int, int]
    needs: dict[str, GroupNeed] | None

    _shown = ("design", "patients", "power", "diseased", "needs")


def plan(
    sensitivity: float,
    specificity: float,
    prevalence: float,
    power: float = DEFAULT_POWER,
    *,
    margin: float | None = None,
    second: Sequence[float] | None = None,
    paired: bool = False,
    patients: int | None = None,
) -> StudyPlan:
    """Work out how many patients to recruit. By default, to show that Youden's J is above 0.

    The number with the disease among the recruits is binomial, and the power allows for that.

    Parameters
    ----------
    sensitivity, specificity : float
        What you expect of the test.
    prevalence : float
        The chance that a recruit has the disease.
    power : float
        The chance of meeting the goal, from 0.51 to 0.99.
    margin : float, optional
        Instead, recruit enough in each group that, at the expected rates, no 95% Wilson limit is
        further than this from its estimate.
    second : (sensitivity, specificity), optional
        Instead, show that this test's J differs from the first's.
    paired : bool
        The same patients take both tests, which are taken to err independently.
    patients : int, optional
        Give the power that this many recruits have.

    Returns
    -------
    StudyPlan

    References
    ----------
    Buderer NM (1996). Statistical methodology: I. Incorporating the prevalence of disease into the
    sample size calculation for sensitivity and specificity. Academic Emergency Medicine 3, 895-900.

    Examples
    --------
    >>> found = plan(0.8, 0.9, prevalence=0.1)
    >>> found.patients, round(found.power, 3), round(found.diseased, 1)
    (38, 0.802, 3.8)
    """
    first = _rates((sensitivity, specificity), "The")
    other = None if second is None else _rates(second, "The second test's")
    return finish(
        plan_steps(
            first,
            checks.uncertain(prevalence, "The prevalence"),
            checked_power(power),
            margin=None if margin is None else checked_margin(margin),
            second=other,
            paired=paired,
            patients=None if patients is None else checked_patients(patients),
        )
    )


def plan_steps(
    first: Rates,
    prevalence: float,
    power: float,
    *,
    margin: float | None,
    second: Rates | None,
    paired: bool,
    patients: int | None,
) -> Steps[StudyPlan]:
    """Plan a study from figures that have been checked."""
    if margin is not None and second is not None:
        raise InputError("Plan for a margin or for a second test, not for both.")
    if paired and second is None:
        raise InputError("A paired study needs a second test.")
    design: PlanDesign = "margin"
    needs = runs = None
    if margin is not None:
        shares = prevalence, 1 - prevalence
        needs = {
            name: planning.for_margin(rate, share, margin)
            for name, rate, share in zip(Rates._fields, first, shares, strict=True)
        }
        diseased, healthy = (need.patients for need in needs.values())
        patients = patients or planning.recruits_for_groups(prevalence, diseased, healthy, power)
        reached = planning.chance_of_groups(patients, prevalence, diseased, healthy)
    else:
        design = "chance" if second is None else "paired" if paired else "independent"
        hypothesis = Hypothesis(design, prevalence, first, second)
        hypothesis.check()
        from youden.simulation.power import fewest_recruits, power_of  # A margin needs no NumPy.

        patients, reached, runs = yield from (
            power_of(hypothesis, patients) if patients else fewest_recruits(hypothesis, power)
        )
    return StudyPlan(
        design,
        patients,
        reached,
        runs,
        patients * prevalence,
        patients * (1 - prevalence),
        planning.likely_diseased(patients, prevalence),
        needs,
    )


def checked_power(power: object) -> float:
    result = checks.number(power, t("The power"))
    if not 0.51 <= result <= 0.99:
        raise InputError(t("The power must be from 51% to 99%."))
    return result


def checked_margin(margin: object) -> float:
    result = checks.number(margin, t("The margin"))
    if not 0.001 <= result <= 0.5:
        raise InputError(t("The margin must be from 0.1% to 50%."))
    return result


def checked_patients(patients: object) -> int:
    result = checks.count(patients, "The number of patients")
    if not 2 <= result <= planning.MAX_PATIENTS:
        raise InputError(f"The number of patients must be from 2 to {planning.MAX_PATIENTS:,}.")
    return result


def _rates(rates: Sequence[float], whose: str) -> Rates:
    if len(rates) != 2:
        raise InputError("The second test needs a sensitivity and a specificity.")
    named = zip(rates, Rates._fields, strict=True)
    return Rates(*(checks.probability(rate, f"{whose} {name}") for rate, name in named))
