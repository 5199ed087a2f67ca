"""Long work as a generator, since a page cannot interrupt Python.

Such work yields the share done, from 0 to 1, at least every few hundredths of a second, and
returns its result. Between steps the page shows progress, answers other questions or drops it.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[float, None, T]


def finish(steps: Steps[T]) -> T:
    """Run to the end without pausing."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result


def portion(steps: Steps[T], start: float, end: float) -> Steps[T]:
    """Run `steps` as the part of a larger job that lies between two shares of it."""
    while True:
        try:
            share = next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield start + share * (end - start)
