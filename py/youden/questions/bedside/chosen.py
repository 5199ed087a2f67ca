"""Reads a test that was chosen: one of the library's, or the user's own."""

from typing import Literal

from youden.bedside.performance import Performance
from youden.bedside.test import DiagnosticTest, Kind, Role
from youden.bridge.registry import Request
from youden.errors import InputError
from youden.estimate import DEFAULT_LEVEL
from youden.language import t
from youden.questions.bedside.read_test import read_test
from youden.questions.entry import TypedTest
from youden.questions.fields import Fields
from youden.wording import figures


class ChosenTest(Request):
    """The test with this `id` in the library's `condition` or, without one, `typed`.

    `saved` is a saved test's id. Own tests that have the same `measurement` count as one.
    """

    id: str = ""
    condition: str = ""
    typed: TypedTest | None = None
    saved: str = ""
    name: str = ""
    population: str = ""
    cutoff: str = ""
    source: str = ""
    caution: str = ""
    kind: Literal[""] | Kind = ""
    role: Literal[""] | Role = ""
    limits: Literal["", "prediction"] = ""
    measurement: str = ""


def read_chosen(
    fields: Fields, chosen: ChosenTest, path: str, level: float = DEFAULT_LEVEL
) -> DiagnosticTest | None:
    """Give the test or, where a fault is noted in `fields`, None."""
    if chosen.id:
        with fields.noting(path + "id"):
            return _from_library(chosen, level)
        return None
    typed = chosen.typed or TypedTest()
    performance = read_test(fields, typed, path, level)
    if performance is None:
        return None
    rebuilt = _rebuilt_counts(performance) if typed.mode == "rebuild" else ""
    test = DiagnosticTest(
        chosen.name.strip() or t("Unnamed test"),
        performance,
        chosen.saved,
        measures=frozenset([f"own {chosen.measurement}"] if chosen.measurement else []),
        defined_as="; ".join(filter(None, [chosen.cutoff.strip(), rebuilt])),
        caution=chosen.caution.strip(),
        source=chosen.source.strip(),
        new_setting=chosen.limits == "prediction",
    )
    if typed.based_on:
        from youden.library.condition import as_copy_of

        test = as_copy_of(typed.based_on, test)
    return test._replace(kind=chosen.kind or test.kind, role=chosen.role or test.role)


def _from_library(chosen: ChosenTest, level: float) -> DiagnosticTest:
    from youden.library.condition import load_condition, load_test

    if level != DEFAULT_LEVEL:
        raise InputError("The library's limits are 95% limits, as they were printed.")
    tests = load_condition(chosen.condition).tests if chosen.condition else {}
    return tests.get(chosen.id) or load_test(chosen.id)


def _rebuilt_counts(test: Performance) -> str:
    assert test.study is not None
    cells = (figures.fixed(x, 1 if x % 1 else 0) for x in test.study.table)
    return t("TP {a}, FP {b}, FN {c}, TN {d}", **dict(zip("abcd", cells, strict=True)))
