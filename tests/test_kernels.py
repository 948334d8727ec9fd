import subprocess
import sys
from pathlib import Path

import pytest

import subtopic


def workout(*flags):
    command = [sys.executable, Path(__file__).with_name("workout.py"), *flags]
    *digests, suffixes = subprocess.check_output(command, text=True).splitlines()
    return digests, suffixes.split()


@pytest.mark.slow
@pytest.mark.skipif(not subtopic.is_compiled(), reason="there is nothing to compare with")
def test_every_kernel_gives_the_same_uncompiled():
    compiled, libraries = workout()
    plain, sources = workout("--uncompiled")
    kernels = list(Path(subtopic.__file__).parent.rglob("*kernel.py"))
    assert sources == [".py"] * len(kernels)
    assert ".py" not in libraries
    assert plain == compiled
