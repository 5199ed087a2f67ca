"""The gettext catalogues in locales/. This needs Babel, so the build runs it among its tools.

`python -m bundler.catalogues [TAG …]` brings each catalogue up to date with the sources, and starts
one for each new TAG. With `--compile FOLDER` it writes them as the page reads them.
"""

import argparse
import gettext
import json
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages import Catalog, Message, extract, pofile

from bundler.tools import ROOT, package_module

LOCALES = ROOT / "locales"
_CALLS: Any = {"t": None, "later": None, "tn": (1, 2), "tc": ((1, "c"), 2)}
_OPTIONS: Any = {"parse_template_string": True}
_SOURCES = {
    "python": ["py/youden/**/*.py", "bundler/not_running.py"],
    "javascript": ["web/**/*.ts", "web/**/*.tsx"],
}


def template() -> Catalog:
    """Give every message in the sources."""
    found = Catalog(project="Youden")
    for method, patterns in _SOURCES.items():
        for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
            with path.open("rb") as file:
                calls = list(extract.extract(method, file, _CALLS, options=_OPTIONS))
            place = path.relative_to(ROOT).as_posix()
            for _, message, _, context in calls:
                found.add(message, locations=[(place, 0)], context=context)
    library = package_module("library.files")
    for id in library.condition_ids():
        for text in library.prose(library.record(id)):
            found.add(text, locations=[("py/youden/library/conditions", 0)])
    for entry in found:
        entry.flags.discard("python-format")  # Our percent signs are no placeholders.
    return found


def catalogues() -> dict[str, Catalog]:
    found = {}
    for path in sorted(LOCALES.glob("*.po")):
        with path.open("rb") as file:
            found[path.stem] = pofile.read_po(file, abort_invalid=True)
    return found


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def key(message: Message) -> str:
    return "\x04".join([*filter(None, [message.context]), forms(message.id)[0]])


def compiled(catalogue: Catalog) -> dict[str, object]:
    """Compile a `youden.language.Catalogue`. What is not yet translated stays in English."""
    form = gettext.c2py(catalogue.plural_expr)
    done = (m for m in catalogue if m.id and all(forms(m.string)) and not m.fuzzy)
    return {
        "messages": {key(message): forms(message.string) for message in done},
        "plurals": [form(n) for n in range(200)],
    }


def update(new_tags: list[str]) -> None:
    source = template()
    started = {tag: Catalog(Locale.parse(tag, "-"), project="Youden") for tag in new_tags}
    for tag, catalogue in (started | catalogues()).items():
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        for entry in catalogue:
            entry.flags.discard("python-format")
        LOCALES.mkdir(exist_ok=True)
        with (LOCALES / f"{tag}.po").open("wb") as file:
            pofile.write_po(file, catalogue, 100, ignore_obsolete=True, include_lineno=False)


def write_compiled(folder: Path) -> None:
    for tag, catalogue in catalogues().items():
        name = Locale.parse(tag, "-").get_display_name() or tag
        content = {"name": name[0].upper() + name[1:], "catalogue": compiled(catalogue)}
        (folder / f"{tag}.json").write_text(json.dumps(content, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tags", nargs="*", metavar="TAG", help="a new language, such as fr-CA")
    parser.add_argument("--compile", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    if arguments.compile:
        write_compiled(arguments.compile)
    else:
        update(arguments.tags)
