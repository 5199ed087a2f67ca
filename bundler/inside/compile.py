"""Runs in Pyodide: ask every question once, then compile the modules that this imported.

/out/library gets the standard library's share and our package; /out/packs gets the wheels' share.
Compiling must happen here, as bytecode belongs to one version of Python.
"""

import sys
from types import CodeType

COMMAND_LINE_ONLY = ("youden/cli", "youden/__main__", "youden/page")
LINES_RUN: set[tuple[str, int]] = set()


def trace() -> list[str]:
    """The file of every module in use. Nothing else is imported until this has been taken."""
    import importlib
    import os

    sys.path += ["/py", "/site", "/inside"]
    watch_lines()
    for folder, _, files in os.walk("/py/youden"):
        for file in sorted(files):
            name = f"{folder}/{file}"[len("/py/") :].removesuffix(".py").removesuffix("/__init__")
            if file.endswith(".py") and not name.startswith(COMMAND_LINE_ONLY):
                importlib.import_module(name.replace("/", "."))
    importlib.import_module("workload").run()
    return sorted({getattr(module, "__file__", None) or "" for module in sys.modules.values()})


def watch_lines() -> None:
    def note(code: CodeType, line: int) -> object:
        LINES_RUN.add((code.co_filename, line))
        return monitoring.DISABLE

    monitoring = vars(sys)["monitoring"]  # Newer than the Python that type-checks this file.
    monitoring.use_tool_id(monitoring.COVERAGE_ID, "trace")
    monitoring.register_callback(monitoring.COVERAGE_ID, monitoring.events.LINE, note)
    monitoring.set_events(monitoring.COVERAGE_ID, monitoring.events.LINE)


def check_numpy_calls(files: list[str]) -> None:
    """NumPy imports parts of itself inside functions, so each of our calls to it must have run."""
    import re
    from pathlib import Path

    missed = [
        f"{file}:{number}"
        for file in files
        if file.startswith("/py/")
        for number, line in enumerate(Path(file).read_text("utf-8").splitlines(), 1)
        if re.search(r"\bnp\.[\w.]+\(", line) and (file, number) not in LINES_RUN
    ]
    if missed:
        raise RuntimeError(f"workload.py does not reach these calls to NumPy: {', '.join(missed)}")


def write(files: list[str]) -> None:
    import marshal
    import zipfile
    from importlib.util import MAGIC_NUMBER
    from pathlib import Path

    archive = next(entry for entry in sys.path if entry.endswith(".zip"))
    stock = zipfile.ZipFile(archive)
    homes = {f"{archive}/": "library", "/py/": "library", "/site/": "packs"}
    for file in files:
        home = next((home for home in homes if file.startswith(home)), None)
        if home is None:
            continue
        name = file.removeprefix(home)
        content = stock.read(name) if home.startswith(archive) else Path(file).read_bytes()
        if name.endswith(".py"):
            # Pyodide reads its own docstrings, and ours keep their assertions.
            whole = name.startswith(("youden/", "pyodide/", "_pyodide/"))
            code = compile(content, name, "exec", dont_inherit=True, optimize=0 if whole else 2)
            name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        target = Path("/out", homes[home], name)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)


used = trace()
check_numpy_calls(used)
write(used)
