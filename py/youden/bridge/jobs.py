"""The page's way in: JSON in, JSON out, and long work one step at a time.

Replies are bytes, since Pyodide converts a string that is not ASCII one letter at a time.
"""

import time
from collections.abc import Generator
from typing import Any

import msgspec

from youden.bridge import registry
from youden.bridge.open_files import OpenFiles
from youden.bridge.problems import problems
from youden.errors import InputError
from youden.language import CATALOGUES, Catalogue, Locale, in_language
from youden.plain import plain
from youden.steps import Steps

SLICE_SECONDS = 0.015


class Jobs:
    def __init__(self) -> None:
        self._open_files = OpenFiles()
        self._running: dict[int, tuple[Steps[Any], Locale]] = {}

    def start(self, job: int, question: str, request: str, *locale: str) -> bytes:
        """Begin a job and take its first step. A request with an unknown key raises."""
        self._running[job] = self._answer(question, request), Locale(*locale)
        return self.step(job)

    def step(self, job: int) -> bytes:
        """Advance a job, and reply with its "progress", or its final "result" or "problems"."""
        steps, locale = self._running.pop(job)
        reply: dict[str, object]
        try:
            with in_language(locale):
                pause = time.monotonic() + SLICE_SECONDS
                share = next(steps)
                while time.monotonic() < pause:
                    share = next(steps)
            reply = {"progress": float(share)}
            self._running[job] = steps, locale
        except StopIteration as stop:
            reply = {"result": stop.value}
        except InputError as error:
            reply = {"problems": problems(error)}
        return msgspec.json.encode(plain(reply, strict=True))

    def cancel(self, job: int) -> None:
        if job in self._running:
            self._running.pop(job)[0].close()

    def add_catalogue(self, tag: str, catalogue: str) -> None:
        CATALOGUES[tag] = Catalogue(**msgspec.json.decode(catalogue))

    def close(self, file: str) -> None:
        """Forget all that came from a file."""
        self._open_files.close(file)

    def _answer(self, name: str, text: str) -> Steps[Any]:
        question = registry.find(name)
        request = msgspec.json.decode(text, type=question.request)
        reply = question.function(request, *[self._open_files] * question.needs_open_files)
        return (yield from reply) if isinstance(reply, Generator) else reply
