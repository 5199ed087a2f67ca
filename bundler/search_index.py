"""Writes what the page's search needs of the library. The rest stays with Python."""

import json

from bundler.tools import ROOT, package_module

TARGET = ROOT / "web" / "generated" / "library.ts"


def write() -> None:
    entries = package_module("library.matching").index()
    # A browser parses one string of JSON sooner than the same data as code.
    rows = [list(entry.values()) for entry in entries]
    text = json.dumps(rows, ensure_ascii=False, separators=(",", ":"))
    TARGET.parent.mkdir(exist_ok=True)
    head = "// Written by bundler/search_index.py from the library's files."
    literal = json.dumps(text, ensure_ascii=False)
    keys = f"export const KEYS = {json.dumps(list(entries[0]))};"
    TARGET.write_text(f"{head}\n{keys}\nexport const ENTRIES: string = {literal};\n", "utf-8")


if __name__ == "__main__":
    write()
