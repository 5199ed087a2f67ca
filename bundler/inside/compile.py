"""Runs in Pyodide: find every module that the page can need, and compile just those.

/out/library gets the standard library's share and our package; /out/packs gets the wheels' share.
Compiling must happen here, as bytecode belongs to one version of Python.
"""

import ast
import importlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

NOT_IN_THE_PAGE = tuple(
    f"/py/youden/{name}" for name in ("cli/", "built/", "__main__.", "page.", "plotting.")
)
# NumPy's files that are not modules are for compiling against it. The other wheels go whole.
PRUNED_WHEELS = ("numpy",)
NOT_DATA = (".pyi", ".typed", ".yaml", ".pyc")


def package_files(folder: Path) -> list[Path]:
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [p for p in found if p.suffix not in NOT_DATA and not str(p).startswith(NOT_IN_THE_PAGE)]


def needed() -> list[str]:
    """List our whole package with its data, and whatever it and the workload import."""
    sys.path += ["/py", "/site", "/inside"]
    reach, ours = importlib.import_module("reach"), package_files(Path("/py/youden"))
    for path in (path for path in ours if path.suffix == ".py"):
        name = ".".join(path.with_suffix("").parts[2:]).removesuffix(".__init__")
        code = compile(path.read_bytes(), path, "exec")
        reach.import_late_ones(importlib.import_module(name), code)
    importlib.import_module("workload").run()
    used = {getattr(module, "__file__", None) or "" for module in sys.modules.values()}
    wheels = {Path(file).parts[2] for file in used if file.startswith("/site/")}
    whole = (package_files(Path("/site", name)) for name in wheels if name not in PRUNED_WHEELS)
    return sorted(used | {str(path) for files in (ours, *whole) for path in files})


def bytecode(source: bytes, name: str) -> bytes:
    """Compile with assertions. Docstrings go, but for Pyodide's, which it reads."""
    tree = ast.parse(source)
    if name.startswith("youden/"):
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):  # A dataclass with none takes time to write its own.
                node.body[: bool(ast.get_docstring(node))] = ast.parse(repr(node.name)).body
            elif isinstance(node, ast.Module | ast.FunctionDef):
                node.body[: bool(ast.get_docstring(node))] = [ast.Pass(lineno=1, col_offset=0)]
    level = 0 if name.startswith(("youden/", "pyodide/", "_pyodide/")) else 2
    code = compile(tree, name, "exec", dont_inherit=True, optimize=level)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def write(files: list[str]) -> None:
    archive = next(entry for entry in sys.path if entry.endswith(".zip"))
    stock = zipfile.ZipFile(archive)
    homes = {f"{archive}/": "library", "/py/": "library", "/site/": "packs"}
    for file in files:
        home = next((home for home in homes if file.startswith(home)), None)
        if home is None:
            continue
        name = file.removeprefix(home)
        if home.startswith(archive):  # sitecustomize.py names every module there as compiled.
            name = name.removesuffix("c")
        content = stock.read(name) if home.startswith(archive) else Path(file).read_bytes()
        if name.endswith(".py"):
            name, content = f"{name}c", bytecode(content, name)
        target = Path("/out", homes[home], name)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)


write(needed())
