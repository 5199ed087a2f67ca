"""Benchmarks of the sources and the page built from them."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "py"))
