"""The Python that goes into the page: the runtime, a pruned and compiled library, and packs."""

import io
import marshal
import zipfile
from collections.abc import Mapping
from pathlib import Path

from bundler import tools
from bundler.tools import BUNDLER, CACHE, PYODIDE, ROOT

INSIDE = BUNDLER / "inside"
STAND_INS = BUNDLER / "stand_ins"
STANDARD = PYODIDE / "python_stdlib.zip"
SOURCES = ROOT / "py"


def assets(stock: bool = False) -> dict[str, bytes]:
    """Make the page's assets, in order of need. `stock` keeps them as published, to compare."""
    library, packs = _stock() if stock else _compiled()
    core = {"wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(), "library": library}
    return core | {f"pack:{name}": data for name, data in packs.items()}


def installed() -> Path:
    """Install the wheels with micropip, and give the files of site-packages."""
    folder, wheels = CACHE / "installed", tools.wheels()
    inputs = [BUNDLER / "wheels.txt", INSIDE / "install.py", ROOT / "package-lock.json"]
    tools.fresh(folder, inputs, lambda: _inside("install.py", wheels=wheels, out=folder))
    return folder / "site"


def prune(sources: Path, folder: Path) -> None:
    """Write library.zip, packs/ and start.txt for the package in `sources`, and prove them."""
    library, site = folder / "library.zip", installed()
    library.write_bytes(_zipped(_unzipped(STANDARD) | _files(STAND_INS)))
    _inside("compile.py", f"library={library}", py=sources, site=site, inside=INSIDE, out=folder)
    library.write_bytes(_zipped(_files(folder / "library")))
    _inside("replay.py", f"library={library}", site=folder / "packs", inside=INSIDE)
    _inside("start.py", f"library={library}", site=folder / "packs", out=folder)


def _compiled() -> tuple[bytes, dict[str, bytes]]:
    folder, ours = CACHE / "compiled", _sources() | _files(INSIDE) | _files(STAND_INS)
    inputs: list[Path | bytes] = [installed().parent / ".inputs", " ".join(ours).encode()]
    inputs += ours.values()
    tools.fresh(folder, inputs, lambda: prune(SOURCES, folder))
    packs = {
        pack.stem: _pack(_files(pack.parent, f"{pack.name}/**/*" if pack.is_dir() else pack.name))
        for pack in sorted((folder / "packs").iterdir())
    }
    start, later = _split(_files(folder / "library"), (folder / "start.txt").read_text().split())
    return start, packs | {"later": later}


def _split(files: dict[str, bytes], start: list[str]) -> tuple[bytes, bytes]:
    """Part the library that Python starts from and a pack of what is imported later."""

    def module(file: str) -> str:
        """Name the module that a file belongs to. Data goes with its package."""
        path = file.removesuffix(".pyc").removesuffix("/__init__")
        while path and not {f"{path}.pyc", f"{path}/__init__.pyc"} & files.keys():
            path = path.rpartition("/")[0]
        return path.replace("/", ".")

    later = {file: content for file, content in files.items() if module(file) not in start}
    first = {file: content for file, content in files.items() if file not in later}
    index = {"youden/later.txt": "\n".join(map(module, later)).encode()}
    return _zipped(first | index), _pack({"later.zip": _zipped(later)})


def _stock() -> tuple[bytes, dict[str, bytes]]:
    wheels = {wheel.name.split("-")[0]: wheel for wheel in sorted(tools.wheels().glob("*.whl"))}
    tools.node("--eval", "")  # Installs Pyodide's package.
    return _zipped(_sources() | {"youden/later.txt": b""}, STANDARD.read_bytes()), {
        name: _pack(_unzipped(wheel)) for name, wheel in wheels.items() if name != "micropip"
    }


def _inside(script: str, *options: str, **mounts: Path) -> None:
    folders = (f"/{name}={folder}" for name, folder in mounts.items())
    tools.node(BUNDLER / "pyodide.ts", INSIDE / script, *options, *folders)


def _sources() -> dict[str, bytes]:
    files = _files(SOURCES, "youden/**/*").items()
    return {name: content for name, content in files if not name.startswith("youden/built/")}


def _files(folder: Path, pattern: str = "**/*") -> dict[str, bytes]:
    found = (x for x in folder.glob(pattern) if x.is_file() and "__pycache__" not in x.parts)
    return dict(sorted((x.relative_to(folder).as_posix(), x.read_bytes()) for x in found))


def _unzipped(file: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _pack(files: dict[str, bytes]) -> bytes:
    """Pack files for `youden.packs`. Every Python reads this marshal version with no import."""
    return marshal.dumps(files, 2)


def _zipped(files: Mapping[str, bytes], onto: bytes = b"") -> bytes:
    """Zip uncompressed, so that the whole compresses as one and imports without unpacking."""
    buffer = io.BytesIO(onto)
    with zipfile.ZipFile(buffer, "a") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # Dated 1980, whenever it is built.
            entry.create_system = 3
            archive.writestr(entry, content)
    return buffer.getvalue()
