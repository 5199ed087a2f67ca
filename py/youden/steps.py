"""Long work as a generator, since a page cannot interrupt Python.

Such work yields the share done, from 0 to 1, at least every few hundredths of a second, and
returns its result. Between steps the page shows progress, answers other questions or drops it.
"""

from collections.abc import Callable, Generator, Hashable
from typing import Any, TypeVar

from youden.errors import InputError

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


class SharedSteps:
    """Steps that several jobs share: whichever of them has its turn takes the next."""

    def __init__(self, steps: Steps[Any]) -> None:
        self._steps = steps
        self._outcome: StopIteration | InputError | None = None
        self.broken = False

    def follow(self) -> Steps[Any]:
        while self._outcome is None:
            try:
                share = next(self._steps)
            except (StopIteration, InputError) as outcome:
                # A traceback would keep alive all that the work had read.
                self._outcome = outcome.with_traceback(None)
            except Exception:
                self.broken = True
                raise
            else:
                yield share
            if self.broken:
                raise RuntimeError("the work that this depends on has failed")
        if isinstance(self._outcome, InputError):
            raise self._outcome
        return self._outcome.value


Cache = dict[Hashable, SharedSteps]


def cached_steps(cache: Cache, key: Hashable, most: int, start: Callable[[], Steps[T]]) -> Steps[T]:
    """Follow the work that is under `key`, or else `start` it. The last `most` are kept."""
    found = cache.pop(key, None)
    if found is None or found.broken:
        found = SharedSteps(start())
    if len(cache) == most:  # Free the oldest one's memory before the new work starts.
        del cache[next(iter(cache))]
    cache[key] = found
    return found.follow()
