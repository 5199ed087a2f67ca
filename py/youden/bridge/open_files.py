"""The open data sets, and what has been worked out from each."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from youden.bridge.registry import Request
from youden.language import locale
from youden.steps import Cache, Steps, cached_steps

T = TypeVar("T")
P = ParamSpec("P")


class Source(Request):
    """A table: the `file` at this path or, without one, `text` that was typed or pasted."""

    file: str | None = None
    text: str = ""


class OpenFiles:
    """The work cached on each open file: one for the page, or for a run of a command."""

    def __init__(self) -> None:
        self.caches: dict[str | None, dict[object, Cache]] = {}

    def close(self, file: str) -> None:
        self.caches.pop(file, None)


Worker = Callable[Concatenate[OpenFiles, Source, P], Steps[T]]


def cached_per_file(most: int = 1) -> Callable[[Worker[P, T]], Worker[P, T]]:
    """Keep the last `most` results of `f(open_files, source, …)` for each open file.

    The key is every argument and the language, so nothing that the work depends on is left out.
    """

    def decorate(work: Worker[P, T]) -> Worker[P, T]:
        @wraps(work)
        def keeping(
            open_files: OpenFiles, source: Source, /, *given: P.args, **named: P.kwargs
        ) -> Steps[T]:
            cache = open_files.caches.setdefault(source.file, {}).setdefault(work, {})
            key = source, given, tuple(named.items()), locale()
            return cached_steps(cache, key, most, lambda: work(open_files, source, *given, **named))

        return keeping

    return decorate
