"""In the page, what the bedside does not open with stays packed until something imports it."""

import marshal
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from typing import Any
from zipimport import zipimporter


class _Unpacker:
    """An import finder. A wheel it unpacks for the ordinary finders.

    The modules of the standard library and of Youden that are `later` share one pack, a zip file.
    """

    def __init__(self, take: Callable[[str], Any], folder: str, later: set[str]) -> None:
        self._take, self._folder, self._later = take, folder, later

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self._later:
            self._unpack("later")
            package = name.rpartition(".")[0].replace(".", "/")
            return zipimporter(f"{self._folder}/later.zip/{package}").find_spec(name)
        if path is None:
            self._unpack(name)
        return None

    def _unpack(self, name: str) -> None:
        if pack := self._take(name):
            # New in Python 3.14, which the page has.
            from compression import zstd  # type: ignore[import-not-found]

            for file, content in marshal.loads(zstd.decompress(pack.to_bytes())).items():
                _write(f"{self._folder}/{file}", content)
            sys.path_importer_cache.pop(self._folder, None)  # It lists the folder as it was.


def _write(path: str, content: bytes) -> None:
    """Write a file without pathlib, whose import would delay the first answer."""
    os.makedirs(path.rpartition("/")[0], exist_ok=True)  # noqa: PTH103
    with open(path, "wb") as file:  # noqa: PTH123
        file.write(content)


def install(take: Callable[[str], Any]) -> None:
    """Unpack on import. `take(name)` gives that pack, marshalled and compressed, once."""
    folder = next(entry for entry in sys.path if entry.endswith("site-packages"))
    index = zipimporter(__file__.rpartition("/")[0]).get_data("youden/later.txt")
    sys.meta_path.insert(0, _Unpacker(take, folder, set(index.decode().split())))
