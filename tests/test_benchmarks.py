"""The benchmarks reach into the package, and are too slow to run here."""

import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "benchmarks"


@pytest.mark.slow
def test_every_benchmark_finds_what_it_imports():
    modules = ", ".join(path.stem for path in FOLDER.glob("*.py"))
    subprocess.run([sys.executable, "-c", f"import {modules}"], cwd=FOLDER, check=True)
