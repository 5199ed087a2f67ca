"""A test's two results, and how often each occurs."""

from typing import Literal, NamedTuple

Outcome = Literal["positive", "negative"]
OUTCOMES: tuple[Outcome, Outcome] = ("positive", "negative")


class Rates(NamedTuple):
    sensitivity: float
    specificity: float

    @property
    def j(self) -> float:
        return self.sensitivity + self.specificity - 1

    def chances(self, outcome: Outcome) -> tuple[float, float]:
        """Say how often the result occurs with the disease, and without it."""
        if outcome == "positive":
            return self.sensitivity, 1 - self.specificity
        return 1 - self.sensitivity, self.specificity
