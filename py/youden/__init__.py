"""Youden: what a diagnostic test's result means, and how good the test is.

>>> round(evaluate(9, 2, 1, 8, prior=0.01).after_positive.value, 4)
0.0435
"""

from importlib import import_module
from typing import TYPE_CHECKING

from youden.errors import InputError
from youden.estimate import Estimate
from youden.tables.evaluation import Evaluation, evaluate

if TYPE_CHECKING:
    from youden.cohort.accuracy import Accuracy, accuracy
    from youden.cohort.cutoffs import Cutoff, Validation
    from youden.cohort.frame import study
    from youden.cohort.panel import MarkerPanel, compare_markers
    from youden.cohort.roc import Roc, roc
    from youden.cohort.study import Study
    from youden.library.posttest import PostTest, posttest
    from youden.library.search import LibraryCondition, LibraryScore, LibraryTest, Matches, find
    from youden.pooling.analysis import Pooled
    from youden.pooling.comparison import PooledComparison
    from youden.questions.pool.notebook import pool
    from youden.simulation.criteria import simulate_criteria
    from youden.simulation.planning import StudyPlan, plan
    from youden.simulation.prevalence import simulate_prevalence
    from youden.tables.comparison import Comparison, compare, compare_paired
    from youden.tables.ranking import Ranking, rank

__version__ = "0.2.0"

# Imported on first use, so that a bedside answer never waits for NumPy.
_HOMES = {
    "cohort.accuracy": "Accuracy accuracy",
    "cohort.cutoffs": "Cutoff Validation",
    "cohort.frame": "study",
    "cohort.panel": "MarkerPanel compare_markers",
    "cohort.roc": "Roc roc",
    "cohort.study": "Study",
    "library.posttest": "PostTest posttest",
    "library.search": "LibraryCondition LibraryScore LibraryTest Matches find",
    "pooling.analysis": "Pooled",
    "pooling.comparison": "PooledComparison",
    "questions.pool.notebook": "pool",
    "simulation.criteria": "simulate_criteria",
    "simulation.planning": "StudyPlan plan",
    "simulation.prevalence": "simulate_prevalence",
    "tables.comparison": "Comparison compare compare_paired",
    "tables.ranking": "Ranking rank",
}

__all__ = [
    "Accuracy",
    "Comparison",
    "Cutoff",
    "Estimate",
    "Evaluation",
    "InputError",
    "LibraryCondition",
    "LibraryScore",
    "LibraryTest",
    "MarkerPanel",
    "Matches",
    "Pooled",
    "PooledComparison",
    "PostTest",
    "Ranking",
    "Roc",
    "Study",
    "StudyPlan",
    "Validation",
    "accuracy",
    "compare",
    "compare_markers",
    "compare_paired",
    "evaluate",
    "find",
    "plan",
    "pool",
    "posttest",
    "rank",
    "roc",
    "simulate_criteria",
    "simulate_prevalence",
    "study",
]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"youden.{home}"), name)
    raise AttributeError(f"module 'youden' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
