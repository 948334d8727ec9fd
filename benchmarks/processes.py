"""The cost of a whole process."""

import json
import os
import platform
import resource
import subprocess
import sys
import time
from typing import NamedTuple

ONE_THREAD = dict.fromkeys(
    ["MKL_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"], "1"
)


class Cost(NamedTuple):
    wall: float  # seconds
    processor: float  # seconds
    megabytes: float  # the peak of the largest process


def python(*arguments):
    # A child starts with its parent's peak memory, so a small process stands in between.
    command = [sys.executable, __file__, *map(str, arguments)]
    return Cost(*json.loads(subprocess.check_output(command, env=os.environ | ONE_THREAD)))


def command(*arguments):
    return python("-m", "subtopic", *arguments)


def machine():
    system = f"{platform.system()} {platform.machine()}"
    return f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}"


def _measure(arguments):
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    wall = time.perf_counter() - start
    if done.returncode:
        raise SystemExit(done.stderr)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(wall, used.ru_utime + used.ru_stime, used.ru_maxrss * unit / 1e6)


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1:])))
