"""The two simulations of the Learn view."""

from youden.reading import numbers
from youden.requests.form import Form, Raw, Result
from youden.simulation import criteria as criteria_simulation
from youden.simulation import prevalence as prevalence_simulation
from youden.simulation.prevalence import PrevalenceSimulation
from youden.steps import Steps
from youden.wording.criteria import CRITERION_WORDS
from youden.wording.figures import significant


def prevalence(raw: Raw) -> Steps[PrevalenceSimulation]:
    form = Form(raw)
    seed = form.read("seed", numbers.count, "The seed")
    form.check()
    assert seed is not None
    return prevalence_simulation.prevalence_steps(seed, prevalence_simulation.TABLES)


def criteria(raw: Raw) -> Steps[Result]:
    form = Form(raw)
    seed, size = (
        form.read("seed", numbers.count, "The seed"),
        form.read("size", numbers.count, "The group size"),
    )
    form.check()
    assert seed is not None and size is not None
    results = yield from criteria_simulation.criteria_steps(size, seed)
    return {
        "runs": criteria_simulation.RUNS,
        "results": results,
        "words": [
            [
                CRITERION_WORDS[r.criterion].label,
                *map(significant, (r.true_cutoff, r.bias, r.spread)),
            ]
            for r in results
        ],
    }
