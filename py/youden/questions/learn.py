"""The two simulations of the Learn view."""

from youden.bridge.registry import Reply, Request, question
from youden.language import t
from youden.questions.fields import Fields
from youden.reading import numbers
from youden.simulation import criteria as criteria_simulation
from youden.simulation import prevalence as prevalence_simulation
from youden.simulation.criteria import CriterionResult
from youden.steps import Steps
from youden.wording.criteria import CRITERION_WORDS
from youden.wording.figures import significant


class PrevalenceRequest(Request):
    seed: str


class PrevalenceReply(Reply):
    """A `PrevalenceSimulation`, as lists."""

    tables: int
    patients: int
    prevalence_edges: list[float]
    counts: dict[str, list[list[list[int]]]]
    means: dict[str, list[list[float | None]]]


class CriteriaRequest(Request):
    seed: str
    size: str


class CriteriaReply(Reply):
    """The criteria's errors. A row of `words` is criterion, true cut-off, bias and spread."""

    runs: int
    results: list[CriterionResult]
    words: list[list[str]]


@question(PrevalenceRequest("1"))
def prevalence(request: PrevalenceRequest) -> Steps[PrevalenceReply]:
    fields = Fields()
    seed = fields.read("seed", request.seed, numbers.count, t("The seed"))
    fields.check()
    assert seed is not None
    found = yield from prevalence_simulation.prevalence_steps(seed, prevalence_simulation.TABLES)
    return PrevalenceReply(
        found.tables,
        found.patients,
        found.prevalence_edges.tolist(),
        {measure: bins.tolist() for measure, bins in found.counts.items()},
        {measure: means.tolist() for measure, means in found.means.items()},
    )


@question(CriteriaRequest("1", "5"))
def criteria(request: CriteriaRequest) -> Steps[CriteriaReply]:
    fields = Fields()
    seed = fields.read("seed", request.seed, numbers.count, t("The seed"))
    size = fields.read("size", request.size, numbers.count, t("The group size"))
    fields.check()
    assert seed is not None and size is not None
    results = yield from criteria_simulation.criteria_steps(size, seed)
    words = [
        [
            CRITERION_WORDS[result.criterion].label(),
            *map(significant, (result.true_cutoff, result.bias, result.spread)),
        ]
        for result in results
    ]
    return CriteriaReply(criteria_simulation.RUNS, results, words)
