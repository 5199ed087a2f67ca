"""Install what the tests need, a browser included, then build, lint and test.

Arguments go to pytest, and skip the linters: `python check.py tests/unit -k score`.
"""

import subprocess
import sys

from bundler import tools

SOURCE_CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",))
WEB_CHECKS = (("@biomejs/biome/bin/biome", "ci", "--error-on-warnings"), ("typescript/bin/tsc",))


def main(pytest_arguments: list[str]) -> None:
    python = tools.environment(tools.ROOT / ".venv", tools.ROOT / "tests" / "requirements.txt")
    if tools.chromium() is None:
        tools.run(python, "-m", "playwright", "install", "chromium")
    tools.run(python, "build.py")
    if not pytest_arguments:
        for command in SOURCE_CHECKS:
            tools.run(python, "-m", *command)
        for script, *arguments in WEB_CHECKS:
            tools.node(f"node_modules/{script}", *arguments)
    tools.run(python, "-m", "pytest", *pytest_arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
