"""A clinical score: its items, and the band that a total falls in."""

from collections.abc import Sequence
from typing import NamedTuple

from youden.errors import InputError
from youden.language import local, t


class Choice(NamedTuple):
    """One answer to an item. An `alarm` forbids "stop"; a `group` tells whom the patient is of."""

    label: str
    points: float
    alarm: bool = False
    group: str = ""


class Item(NamedTuple):
    """A tick that is worth `points`, or a question with `choices`.

    With it present, the test that it `makes_positive` cannot be negative: it is one of its items.
    """

    label: str
    points: float = 0.0
    choices: tuple[Choice, ...] = ()
    makes_positive: str = ""

    @property
    def answers(self) -> tuple[Choice, ...]:
        """Its choices; for a tick, absent and then present."""
        return self.choices or (Choice("", 0.0), Choice("", self.points))


class ScoreBand(NamedTuple):
    """The totals from `low` to `high`, both included.

    They either set the prior at place `prior` of the condition's, or are a `test`'s `result`.
    """

    label: str
    low: float
    high: float
    prior: int | None = None
    test: str = ""
    result: str = ""


class Score(NamedTuple):
    id: str
    name: str
    condition: str
    items: tuple[Item, ...]
    bands: tuple[ScoreBand, ...]
    measures: frozenset[str] = frozenset()
    population: str = ""
    caution: str = ""
    source: str = ""

    @property
    def sets_prior(self) -> bool:
        return self.bands[0].prior is not None

    @property
    def totals(self) -> set[float]:
        """Every total that its items can add up to."""
        totals = {0.0}
        for item in self.items:
            totals = {total + answer.points for total in totals for answer in item.answers}
        return totals

    def band_of(self, total: float) -> ScoreBand | None:
        return next((band for band in self.bands if band.low <= total <= band.high), None)

    def with_total(self, total: float) -> "Scored":
        """Score a total whose items are not known."""
        band = self.band_of(total)
        if band is None or total not in self.totals:
            raise InputError(
                t(
                    "The items of {score} cannot add up to {total}.",
                    score=self.name,
                    total=local(f"{total:g}"),
                )
            )
        return Scored(self, band, total)

    def with_answers(self, places: Sequence[int | None]) -> "Scored":
        """Score each item's answer: the place of its choice, or for a tick 0 or 1."""
        if len(places) != len(self.items) or any(
            place not in range(len(item.answers))
            for item, place in zip(self.items, places, strict=True)
        ):
            raise InputError(t("Every item of {score} needs an answer.", score=self.name))
        answers = tuple(
            item.answers[place or 0] for item, place in zip(self.items, places, strict=True)
        )
        return self.with_total(sum(x.points for x in answers))._replace(answers=answers)


class Scored(NamedTuple):
    """A patient's band of a score, with their total and each item's answer as far as known."""

    score: Score
    band: ScoreBand
    total: float | None = None
    answers: tuple[Choice, ...] = ()

    @property
    def answered(self) -> list[tuple[Item, Choice]]:
        return list(zip(self.score.items, self.answers, strict=False))

    @property
    def alarms(self) -> list[tuple[Item, Choice]]:
        return [(item, answer) for item, answer in self.answered if answer.alarm]

    @property
    def unknown_alarms(self) -> list[Item]:
        """The items that may hide an alarm, where only the total or the band was given."""
        most = self.band.high if self.total is None else self.total
        return [
            item
            for item in self.score.items
            if not self.answers and any(x.alarm and x.points <= most for x in item.choices)
        ]

    def item_against(self, test: str) -> Item | None:
        """Find an item that is present, and with which this test cannot be negative."""
        present = (item for item, answer in self.answered if answer.points)
        return next((item for item in present if test and item.makes_positive == test), None)

    @property
    def group(self) -> str:
        return next((answer.group for answer in self.answers if answer.group), "")
