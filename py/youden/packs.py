"""In the page, NumPy and the file readers stay packed until something imports them."""

import io
import lzma
import sys
import zipfile
from collections.abc import Callable
from typing import Any


class _Unpacker:
    """An import finder that finds nothing, but unpacks a package for the ordinary finders."""

    def __init__(self, take: Callable[[str], Any], folder: str) -> None:
        self._take, self._folder = take, folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if path is None and (pack := self._take(name)):
            with zipfile.ZipFile(io.BytesIO(lzma.decompress(pack.to_bytes()))) as archive:
                archive.extractall(self._folder)
            sys.path_importer_cache.pop(self._folder, None)  # It lists the folder as it was.


def install(take: Callable[[str], Any]) -> None:
    """`take(name)` gives that package's xz-compressed zip as a JavaScript array, once."""
    folder = next(entry for entry in sys.path if entry.endswith("site-packages"))
    sys.meta_path.insert(0, _Unpacker(take, folder))
