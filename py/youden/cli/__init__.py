"""The `youden` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from youden import __version__
from youden.cli import compare, one_test, page, roc
from youden.cli.shared import printable
from youden.errors import InputError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Bad input gives one message on standard error and status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Reports hold −, ≥ and users' own names.
    parser: argparse.ArgumentParser = _Parser("youden", description="A diagnostic-test calculator.")
    parser.add_argument("--version", action="version", version=f"youden {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (page, one_test, compare, roc):
        module.register(commands)
    try:
        arguments = parser.parse_args(argv)
        print(arguments.run(arguments), flush=True)
    except InputError as error:
        print(printable(f"youden: {error}"), file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
