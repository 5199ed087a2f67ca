"""The page's way in: JSON text in, JSON text out, and long work one step at a time.

The question "module.function" is that function in `youden.requests.module`. Its module is imported
when it is first asked, so that a question loads no more than it needs.
"""

import json
import time
from collections.abc import Generator
from importlib import import_module
from typing import Any

from youden.errors import InputError
from youden.requests.encode import jsonable
from youden.requests.form import problems
from youden.steps import Steps

SLICE_SECONDS = 0.015

_jobs: dict[int, Steps[Any]] = {}


def start(job: int, question: str, raw: str) -> str:
    """Begin a job and take its first step."""
    _jobs[job] = _answer(question, raw)
    return step(job)


def step(job: int) -> str:
    """One of {"progress": share}, {"result": …} and {"problems": […]}. The last two end the job."""
    steps = _jobs.pop(job)
    reply: dict[str, Any]
    try:
        pause = time.monotonic() + SLICE_SECONDS
        share = next(steps)
        while time.monotonic() < pause:
            share = next(steps)
        reply = {"progress": float(share)}
        _jobs[job] = steps
    except StopIteration as stop:
        reply = {"result": jsonable(stop.value)}
    except InputError as error:
        reply = {"problems": problems(error)}
    return json.dumps(reply, allow_nan=False)


def cancel(job: int) -> None:
    if job in _jobs:
        _jobs.pop(job).close()


def _answer(question: str, raw: str) -> Steps[Any]:
    module, function = question.split(".")
    result = getattr(import_module(f"youden.requests.{module}"), function)(json.loads(raw))
    return (yield from result) if isinstance(result, Generator) else result
