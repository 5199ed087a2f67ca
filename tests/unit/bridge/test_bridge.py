"""Typed questions, and the work that they share."""

import json

import msgspec
import pytest

from support import ask
from youden.bridge.jobs import Jobs
from youden.bridge.open_files import OpenFiles, Source, cached_per_file
from youden.bridge.registry import every_question
from youden.errors import InputError
from youden.language import Locale, in_language
from youden.plain import plain
from youden.steps import finish


@pytest.mark.parametrize("name", every_question())
def test_a_question_answers_its_example_and_refuses_an_unknown_key(name):
    request = plain(every_question()[name].examples[0])
    assert set(ask(name, **request)) != {"problems"}
    with pytest.raises(msgspec.ValidationError, match="unknown field `directionz`"):
        ask(name, **request, directionz=[])


def test_a_cancelled_job_is_gone():
    jobs = Jobs()
    assert "progress" in json.loads(jobs.start(1, "learn.criteria", '{"seed":"1","size":"900"}'))
    jobs.cancel(1)
    with pytest.raises(KeyError):
        jobs.step(1)


@pytest.fixture
def doubling():
    @cached_per_file(most=2)
    def double(open_files, source, x):
        double.runs.append(x)
        yield 0.3
        yield 0.6
        if x < 0:
            raise InputError("negative")
        return 2 * x

    double.runs = []
    return double


def test_work_is_kept_by_every_argument_file_and_language(doubling):
    open_files, one, two = OpenFiles(), Source("one"), Source("two")
    asked = [(one, 1), (one, 2), (two, 1), (one, 1), (one, 3), (one, 1), (one, 2)]
    assert [finish(doubling(open_files, *each)) for each in asked] == [2, 4, 2, 2, 6, 2, 4]
    assert doubling.runs == [1, 2, 1, 3, 2]
    open_files.close("one")
    finish(doubling(open_files, two, 1))
    finish(doubling(open_files, one, 2))
    with in_language(Locale("es", ",", ".")):
        finish(doubling(open_files, two, 1))
    assert doubling.runs[5:] == [2, 1]


def test_questions_share_unfinished_work_even_if_one_is_dropped(doubling):
    open_files = OpenFiles()
    first, second = (doubling(open_files, Source("file"), 4) for _ in range(2))
    assert (next(first), next(second)) == (0.3, 0.6)
    first.close()
    assert (finish(second), doubling.runs) == (8, [4])


def test_bad_input_is_found_once_and_told_each_time(doubling):
    open_files = OpenFiles()
    for _ in range(2):
        with pytest.raises(InputError, match="negative"):
            finish(doubling(open_files, Source("file"), -1))
    assert doubling.runs == [-1]
