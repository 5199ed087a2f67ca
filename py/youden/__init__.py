"""Youden: what a diagnostic test's result means, and how good the test is.

>>> round(evaluate(9, 2, 1, 8, prior=0.01).after_positive.value, 4)
0.0435
"""

from youden.errors import InputError
from youden.estimate import Estimate
from youden.tables.evaluation import Evaluation, evaluate

__version__ = "0.1.0"

__all__ = [
    "Estimate",
    "Evaluation",
    "InputError",
    "evaluate",
]
