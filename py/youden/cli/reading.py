"""The options that say how a table is read, and the message that names the one a doubt needs."""

import argparse
import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from youden.bridge.open_files import Source
from youden.errors import InputError
from youden.reading.choices import (
    NEXT_GRADE,
    SAME_GRADE,
    PatientColumns,
    ReadingChoices,
    Ruling,
    Topic,
)
from youden.reading.doubts import Doubt, OpenDoubtsError

# Options that are named for their topic, with their values.
_WORDED: dict[Topic, tuple[tuple[str, ...], str]] = {
    "decimal": (("point", "comma"), "the decimal mark, where 1,234 reads two ways"),
    "quotes": (("rows", "cell"), "what the lines between stray quotation marks are"),
    "uneven-rows": (("keep", "drop"), "rows whose cells may have shifted"),
    "blank-status": (("healthy", "unknown"), "what a blank status means"),
    "summary-rows": (("drop", "keep"), "rows that sum up others, such as Mean or Total"),
    "repeats": (("first", "keep"), "rows with one identifier: use the first result, or all"),
    "units": (
        ("convert", "same", "fractions", "powers", "drop"),
        "values that are not written in one unit",
    ),
    "other-text": (("missing",), "all text among a marker's values"),
}
_FOR_LISTS: tuple[Topic, ...] = ("decimal", "quotes", "uneven-rows", "summary-rows")
_CODES = {
    "missing": "these cells are missing: --missing=-999",
    "real": "this value is no code for a missing one",
    "lowest": "this text or number is below all of a marker's results",
    "highest": "this one is above all of them",
}
_OPTION_FOR = {
    "encoding": "Name another encoding with --encoding NAME.",
    "header": "Use --header ROW.",
    "healthy": "Use --healthy LABEL.",
    "negative": "Use --positive LABEL and --negative LABEL.",
    "sheet": "Use --sheet NAME.",
    "status": "For a column of diagnoses, use --status COLUMN.",
}


def add_list_options(parser: argparse.ArgumentParser) -> None:
    summary = "CSV, TSV or a workbook: a row for each, with columns TP, FP, FN and TN"
    parser.add_argument("file", metavar="FILE", help=summary)
    _add_shared(parser, _FOR_LISTS)


def add_patient_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="CSV, TSV, xlsx, xls or ods, one patient a row")
    add(
        "--status",
        metavar="COLUMN",
        default="",
        help="the column of diagnoses; without it, "
        "--diseased and --healthy name a column for each group",
    )
    add("--diseased", metavar="LABEL", required=True, action="append", help="means disease")
    add("--healthy", metavar="LABEL", action="append", help="means none, among over two labels")
    group = _add_shared(parser, tuple(_WORDED))
    group.add_argument("--header", metavar="ROW", default="", help="the headings' row; 0 for none")
    for value, summary in _CODES.items():
        _add(group, f"--{value}", "CODE", summary, lambda text, value=value: _code(value, text))
    _add(
        group,
        "--count",
        "COLUMN",
        "each row stands for this many patients",
        lambda name: Ruling("count", name),
    )
    _add(group, "--order", "A,B,C", "a marker's grades, lowest first; A|a are one grade", _order)
    for option, ruling, summary in (
        ("--no-count", Ruling("count", ""), "each row is one patient"),
        ("--tie-limits", Ruling("limits", "tie"), "tie values beyond a limit such as <0.1 with it"),
        ("--drop-limits", Ruling("limits", "drop"), "or treat such limits as missing"),
    ):
        group.add_argument(
            option, action="append_const", const=ruling, dest="rulings", help=summary
        )


def source_of(arguments: argparse.Namespace) -> Source:
    return Source(file=arguments.file)


def choices_of(arguments: argparse.Namespace) -> ReadingChoices:
    header, rulings = getattr(arguments, "header", ""), tuple(arguments.rulings or ())
    return ReadingChoices(arguments.sheet, header, arguments.encoding, rulings, from_command=True)


def columns_of(
    arguments: argparse.Namespace,
    markers: Sequence[str] | None = (),
    labelled: Sequence[str] | None = (),
) -> PatientColumns:
    groups = tuple(arguments.diseased), tuple(arguments.healthy or ())
    return PatientColumns(arguments.status, *groups, tuple(markers or ()), tuple(labelled or ()))


@contextmanager
def naming_options(markers: Sequence[str] | None = None) -> Iterator[None]:
    """Raise an open doubt, or an error that an option mends, again with that option's name.

    Unless all the `markers` share a doubt, its options name the column: 999 may be real in another.
    """
    try:
        yield
    except InputError as error:
        if isinstance(error, OpenDoubtsError) and error.open:
            times = Counter((doubt.topic, doubt.subject) for doubt in error.open)
            questions = (
                _with_options(doubt, times[doubt.topic, doubt.subject] < len(markers or ()))
                for doubt in error.open
            )
            raise InputError("\n\n".join(questions)) from None
        if error.field in _OPTION_FOR:
            raise InputError(f"{error} {_OPTION_FOR[error.field]}") from None
        raise


def _add_shared(
    parser: argparse.ArgumentParser, topics: Sequence[Topic]
) -> argparse._ArgumentGroup:
    group = parser.add_argument_group(
        "how the file is read",
        "Where a file reads two ways, the command stops and names the option to add. "
        "COLUMN=VALUE keeps an answer to one column.",
    )
    group.add_argument("--sheet", metavar="NAME", default="", help="a workbook's sheet")
    group.add_argument("--encoding", metavar="NAME", default="", help="such as cp1251")
    for topic in topics:
        values, summary = _WORDED[topic]
        _add(
            group,
            f"--{topic}",
            "|".join(values),
            summary,
            lambda text, topic=topic: _worded(topic, text),
        )
    return group


def _add(
    group: argparse._ArgumentGroup,
    option: str,
    shown: str,
    summary: str,
    read: Callable[..., Ruling],
) -> None:
    group.add_argument(
        option, metavar=shown, type=read, action="append", dest="rulings", help=summary
    )


def _scoped(text: str) -> tuple[str, str]:
    """Split off the column and the value. The = of "<=5" parts nothing."""
    found = re.fullmatch(r"([^=]*[^=<>])=(.*)", text, re.DOTALL)
    return (found[1], found[2]) if found else ("", text)


def _worded(topic: Topic, text: str) -> Ruling:
    column, _, value = text.rpartition("=")
    if value not in _WORDED[topic][0]:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(_WORDED[topic][0])}")
    return Ruling(topic, value, column)


def _code(value: str, text: str) -> Ruling:
    column, code = _scoped(text)
    if not code.strip():
        raise argparse.ArgumentTypeError("a blank cell is always missing")
    return Ruling("code", value, column, code)


def _order(text: str) -> Ruling:
    column, order = _scoped(text)
    between = ";" if re.search(r"(?<!\\);", order) else ","
    for mark, meaning in ((between, NEXT_GRADE), ("|", SAME_GRADE)):
        order = re.sub(rf"(?<!\\)[{mark}]", meaning, order)
    return Ruling("order", re.sub(r"\\([,;|])", r"\1", order), column)


def _with_options(doubt: Doubt, one_column: bool) -> str:
    options = [_option(doubt, answer.value, one_column) for answer in doubt.answers]
    width = max(map(len, options))
    lines = (
        f"  {option:{width}}  {answer.label}"
        for option, answer in zip(options, doubt.answers, strict=True)
    )
    return "\n".join([doubt.question, *lines])


def _option(doubt: Doubt, value: str, one_column: bool) -> str:
    def scoped(text: str) -> str:
        named = f"{doubt.column}={text}"
        wanted = one_column or _scoped(text)[0]
        return named if wanted and _scoped(named) == (doubt.column, text) else text

    match doubt.topic:
        case "code":
            return _spelled(value, scoped(doubt.subject))
        case "count":
            return _spelled("count", value) if value else "--no-count"
        case "limits":
            return f"--{value}-limits"
        case "order":
            grades = re.sub("[;|]", r"\\\g<0>", value).replace(SAME_GRADE, "|")
            between = ";" if "," in value else ","
            return _spelled("order", scoped(grades.replace(NEXT_GRADE, between)))
    return _spelled(doubt.topic, scoped(value))


def _spelled(option: str, value: str) -> str:
    return f"--{option}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
