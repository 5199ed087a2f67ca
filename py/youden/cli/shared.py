"""What the commands have in common: two options, and how a result is printed."""

import argparse
import json
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from youden.requests.encode import jsonable
from youden.requests.form import Raw, Result
from youden.steps import Steps, finish

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_question(
    commands: Commands,
    name: str,
    summary: str,
    ask: Callable[[Raw], Result | Steps[Result]],
    report: Callable[[Result], Iterable[str]],
) -> argparse.ArgumentParser:
    """A command that prints `ask`'s numbers with --json, and otherwise `report`'s paragraphs."""

    def run(arguments: argparse.Namespace) -> str:
        asked = ask(vars(arguments))
        result = asked if isinstance(asked, dict) else finish(asked)
        if not arguments.json:
            return "\n\n".join(paragraph for paragraph in report(result) if paragraph)
        numbers = {key: item for key, item in result.items() if key != "words"}
        return json.dumps(jsonable(numbers), indent=2, allow_nan=False)

    parser = commands.add_parser(name, help=summary, description=summary)
    parser.add_argument("--level", metavar="P", help="confidence level (default 95%%)")
    parser.add_argument("--json", action="store_true", help="print the numbers as JSON")
    parser.set_defaults(run=run)
    return parser


def printable(text: str) -> str:
    """Control characters in users' text never reach the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def prose(*sentences: str) -> str:
    return textwrap.fill(printable(" ".join(filter(None, sentences))), 96, break_on_hyphens=False)


def columns(rows: Iterable[Sequence[str]]) -> str:
    """Rows of text, aligned."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
