"""The `youden` command."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from youden import __version__
from youden.cli.shared import printable
from youden.errors import InputError

# Each is a module here with `register(commands)`. Only the one that is run is imported.
COMMANDS = (
    "page",
    "find",
    "posttest",
    "table",
    "compare",
    "rank",
    "pool",
    "plan",
    "roc",
    "accuracy",
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def _with_dashed_values(words: Sequence[str]) -> list[str]:
    """Join values such as -ve, -1,5 and -- to their options, or argparse would misread them."""
    joined: list[str] = []
    for word in words:
        follows = joined and re.fullmatch("--(?!json|paired)[a-z-]+", joined[-1])
        if follows and re.match("-(?!-|h$)", word):
            word = f"{joined.pop()}={word}"
        joined.append(f"{word} " if re.fullmatch("--[a-z-]+=--", word) else word)
    return joined


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Bad input gives one message on standard error and status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Reports hold −, ≥ and users' own names.
    words = sys.argv[1:] if argv is None else argv
    parser: argparse.ArgumentParser = _Parser("youden", description="A diagnostic-test calculator.")
    parser.add_argument("--version", action="version", version=f"youden {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        import_module(f"youden.cli.{name}").register(commands)
    try:
        arguments = parser.parse_args(_with_dashed_values(words))
        print(arguments.run(arguments), flush=True)
    except InputError as error:
        print(printable(f"youden: {error}"), file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
