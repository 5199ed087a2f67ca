"""`youden page`."""

import argparse
from pathlib import Path

from youden import page
from youden.cli.shared import Commands
from youden.errors import InputError


def register(commands: Commands) -> None:
    summary = "Write the calculator as one offline page, or as a folder to host."
    parser = commands.add_parser("page", help=summary, description=summary)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default youden.html")
    parser.add_argument("--site", type=Path, metavar="DIR", help="write the installable web app")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> str:
    written = []
    try:
        if arguments.file or not arguments.site:
            written.append(page.write_page(arguments.file or Path(page.FILE_NAME)))
        if arguments.site:
            written.append(page.write_site(arguments.site))
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return "\n".join(str(path.resolve()) for path in written)
