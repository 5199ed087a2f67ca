"""The first code that the page's Python runs, to shorten the imports that follow."""

import gc
import zipimport
from typing import Any


def _filename(importer: Any, name: str) -> str:
    """Name a module's file. zipimport's own would unmarshal the whole module to learn it."""
    path = importer.prefix + name.rpartition(".")[2] + "/__init__" * importer.is_package(name)
    return f"{importer.archive}/{path}.pyc"


setattr(zipimport.zipimporter, "get_filename", _filename)  # noqa: B010
gc.set_threshold(50_000)  # Imports make many objects, and little garbage.
