"""Writing out the built page, alone or as a web app for a static host.

The build leaves the page and the web app's small files in `built/`. The hosted page is the same
page with another head, so the package carries its megabytes once.
"""

import re
from pathlib import Path

from youden.errors import InputError

FILE_NAME = "youden.html"
BUILT = Path(__file__).parent / "built"
_HEAD = re.compile(rb"<!--delivery-->.*?<!--/delivery-->", re.DOTALL)


def write_page(path: Path) -> Path:
    target = path / FILE_NAME if path.is_dir() else path
    _write({target: _page()})
    return target


def write_site(folder: Path) -> Path:
    page, head = _page(), (BUILT / "hosted-head.html").read_bytes()
    files = {folder / source.name: source.read_bytes() for source in (BUILT / "site").iterdir()}
    files[folder / "index.html"] = _HEAD.sub(lambda _: head, page, count=1)
    files[folder / FILE_NAME] = page
    _write(files)
    return folder


def _page() -> bytes:
    if not (BUILT / FILE_NAME).exists():
        raise InputError("The page is not built yet: run `python build.py` in the source folder.")
    return (BUILT / FILE_NAME).read_bytes()


def _write(files: dict[Path, bytes]) -> None:
    """Replace an earlier copy of our own files, and never anything else."""
    for path in files:
        if path.suffix != ".png" and path.is_file() and not _replaceable(path):
            raise InputError(
                f"{path} exists and is not Youden's: remove it or choose another place."
            )
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _replaceable(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(2000)
    return not start or b"Youden: a diagnostic-test calculator" in start
