"""The Python that goes into the page: the runtime, a pruned and compiled library, and packs."""

import gzip
import io
import lzma
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from bundler import tools
from bundler.tools import BUNDLER, CACHE, PYODIDE, ROOT

INSIDE = BUNDLER / "inside"
RUNTIME = {"loader": "pyodide.mjs", "module": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}


def payloads(stock: bool = False) -> dict[str, bytes]:
    """Compressed assets by name. `stock` leaves the library and wheels as published, to compare."""
    library, packs = _stock() if stock else _compiled()
    core = {name: (PYODIDE / file).read_bytes() for name, file in RUNTIME.items()}
    core["library"] = library
    # Browsers unpack gzip, and Python unpacks xz, which is smaller.
    return {name: _remembered(name, data, stock, gzipped) for name, data in core.items()} | {
        f"pack:{name}": _remembered(name, data, stock, _xz) for name, data in packs.items()
    }


def installed() -> Path:
    """site-packages, as micropip leaves it."""
    folder, wheels = CACHE / "installed", tools.wheels()
    inputs = [BUNDLER / "wheels.txt", INSIDE / "install.py", ROOT / "package-lock.json"]
    tools.fresh(folder, inputs, lambda: _inside("install.py", wheels=wheels, out=folder))
    return folder / "site"


def gzipped(data: bytes) -> bytes:
    packed = gzip.compress(data, 9, mtime=0)
    return packed[:9] + b"\xff" + packed[10:]  # That byte would name the operating system.


def _compiled() -> tuple[bytes, dict[str, bytes]]:
    folder, site = CACHE / "compiled", installed()
    inputs = [site.parent / ".inputs", *sorted(INSIDE.glob("*.py")), *_sources().values()]
    mounts = {"py": ROOT / "py", "site": site, "inside": INSIDE, "examples": ROOT / "web/examples"}
    tools.fresh(folder, inputs, lambda: _inside("compile.py", out=folder, **mounts))
    packs = {
        pack.name: _zipped(_files(pack, pack.parent))
        for pack in sorted((folder / "packs").iterdir())
    }
    return _zipped(_files(folder / "library", folder / "library")), packs


def _stock() -> tuple[bytes, dict[str, bytes]]:
    wheels = {wheel.name.split("-")[0]: wheel for wheel in sorted(tools.wheels().glob("*.whl"))}
    tools.node("--eval", "")  # Installs Pyodide's package.
    library = _zipped(_sources(), (PYODIDE / "python_stdlib.zip").read_bytes())
    return library, {
        name: wheel.read_bytes() for name, wheel in wheels.items() if name != "micropip"
    }


def _inside(script: str, **mounts: Path) -> None:
    folders = (f"/{name}={folder}" for name, folder in mounts.items())
    tools.node(BUNDLER / "pyodide.ts", INSIDE / script, *folders)


def _sources() -> dict[str, Path]:
    return _files(ROOT / "py", ROOT / "py", "*.py")


def _files(folder: Path, base: Path, pattern: str = "*") -> dict[str, Path]:
    found = (path for path in folder.rglob(pattern) if path.is_file())
    return dict(sorted((path.relative_to(base).as_posix(), path) for path in found))


def _zipped(files: Mapping[str, Path], onto: bytes = b"") -> bytes:
    """Stored, so that the whole compresses as one and Python imports without unpacking."""
    buffer = io.BytesIO(onto)
    with zipfile.ZipFile(buffer, "a") as archive:
        for name, path in files.items():
            entry = zipfile.ZipInfo(name)  # Dated 1980, whenever it is built.
            entry.create_system = 3
            archive.writestr(entry, path.read_bytes())
    return buffer.getvalue()


def _xz(data: bytes) -> bytes:
    return lzma.compress(data, preset=6 | lzma.PRESET_EXTREME)


def _remembered(name: str, data: bytes, stock: bool, compress: Callable[[bytes], bytes]) -> bytes:
    file = CACHE / "packed" / (f"stock-{name}" if stock else name) / "data"
    tools.fresh(file.parent, [data, Path(__file__)], lambda: file.write_bytes(compress(data)))
    return file.read_bytes()
