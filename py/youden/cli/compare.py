"""`youden compare`."""

from argparse import Namespace
from collections.abc import Iterator

from msgspec.structs import replace

from youden.cli.shared import Commands, add_question, columns, prose
from youden.errors import InputError, InputErrors
from youden.questions.compare import two_tests
from youden.questions.compare.two_tests import CompareReply, CompareRequest, TypedCross
from youden.questions.fields import TypedCounts
from youden.tables.published import METHODS

_TABLE_NAMES = {
    "first": "The first test",
    "second": "The second test",
    "diseased": "--diseased",
    "healthy": "--healthy",
}


def register(commands: Commands) -> None:
    summary = "Is a second test better than a first?"
    two = add_question(commands, "compare", summary, _ask, _report, lambda reply: reply.result)
    two.add_argument("first", nargs="?", metavar="A,B,C,D", help="the first test's table")
    two.add_argument("second", nargs="?", metavar="A,B,C,D", help="the second test's table")
    two.add_argument("--paired", action="store_true", help="same patients, overlap unreported")
    cross = "positive on both, first only, second only, neither"
    two.add_argument("--diseased", metavar="W,X,Y,Z", help=f"with the disease: {cross}")
    two.add_argument("--healthy", metavar="W,X,Y,Z", help="the same for the others")
    two.add_argument(
        "--method", choices=METHODS, default="score", help="for the interval and p (default score)"
    )


def _ask(arguments: Namespace) -> CompareReply:
    given = {key for key in _TABLE_NAMES if getattr(arguments, key) is not None}
    if given == {"first", "second"}:
        first, second = (TypedCounts(*_four(text)) for text in (arguments.first, arguments.second))
        request = CompareRequest(
            "paired_unknown_overlap" if arguments.paired else "independent", first, second
        )
    elif given == {"diseased", "healthy"}:
        ill, well = (TypedCross(*_four(text)) for text in (arguments.diseased, arguments.healthy))
        request = CompareRequest("paired", diseased=ill, healthy=well)
    else:
        raise InputError("Give either two tables, or both --diseased and --healthy.")
    try:
        return two_tests.compared(
            replace(request, level=arguments.level, method=arguments.method, notation="proportion")
        )
    except InputErrors as faults:  # The page shows each at its table; here it needs the name.
        raise InputError(" ".join(map(_with_its_table, faults.errors))) from None


def _four(text: str) -> list[str]:
    counts = text.split(",")
    if len(counts) != 4:
        raise InputError(f"“{text}” must be four counts with commas between, and none inside.")
    return counts


def _with_its_table(error: InputError) -> str:
    table = _TABLE_NAMES.get((error.field or "").partition(".")[0])
    return f"{table}: {error}" if table else str(error)


def _report(reply: CompareReply) -> Iterator[str]:
    interval = f"{reply.level} CI"
    yield prose(reply.verdict, reply.caveat)
    for test in reply.tests:
        yield columns([(test.name, "", interval), *(row[:3] for row in test.measures)])
        yield prose(test.verdict)
    yield columns([("Test 2 minus Test 1", "", interval, ""), *reply.differences])
    if reply.agreement:
        yield columns([("Agreement", "With the disease", "Without it"), *reply.agreement])
    if reply.result.method != "score":
        yield columns([("Method", "Difference", interval, ""), *reply.methods])
        yield prose(reply.why_methods_differ)
    for rule in reply.rules:
        headings = ("", interval) if rule.entry else ("If independent", "Under any dependence")
        yield columns([(rule.title, *headings), *(row[:3] for row in rule.measures)])
    yield prose(reply.rules_note)
