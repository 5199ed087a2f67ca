"""What the commands have in common: two options, and how a reply is printed."""

import argparse
import json
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from youden.plain import plain

PRIOR_HELP = "pre-test probability, as 0.24%% or 0.0024"
R = TypeVar("R")
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_question(
    commands: Commands,
    name: str,
    summary: str,
    ask: Callable[[argparse.Namespace], R],
    report: Callable[[R], Iterable[str]],
    numbers: Callable[[R], object],
    *,
    level: bool = True,
) -> argparse.ArgumentParser:
    """Add a command that prints a reply's `numbers` with --json, and otherwise its `report`."""

    def run(arguments: argparse.Namespace) -> str:
        reply = ask(arguments)
        if arguments.json:
            return json.dumps(plain(numbers(reply), strict=True), indent=2, allow_nan=False)
        return "\n\n".join(filter(None, report(reply)))

    parser = commands.add_parser(name, help=summary, description=summary)
    if level:
        parser.add_argument("--level", default="", metavar="P", help="confidence (default 95%%)")
    parser.add_argument("--json", action="store_true", help="print the numbers as JSON")
    parser.set_defaults(run=run)
    return parser


def printable(text: str) -> str:
    """Blank out control characters, so that users' text cannot command the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def prose(*sentences: object) -> str:
    text = " ".join(map(str, filter(None, sentences)))
    return textwrap.fill(printable(text), 96, break_on_hyphens=False)


def columns(rows: Iterable[Sequence[str]]) -> str:
    """Align rows of text in columns."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
