"""`subtopic serve` as a real process on 127.0.0.1."""

import re
import subprocess
import sys
from contextlib import contextmanager

COMMAND = [sys.executable, "-P", "-m", "subtopic"]


@contextmanager
def served(*flags, command=COMMAND, **settings):
    """Give the server's address and its process."""
    line = [*command, "serve", "--port", "0", *map(str, flags)]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, **settings) as process:
        try:
            greeting = process.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", greeting)
            assert address, greeting
            yield address[0], process
        finally:
            process.terminate()
            _, complaints = process.communicate(timeout=60)
    assert "Traceback" not in complaints, complaints


def output_of(*arguments, status=0, **settings):
    line = [*COMMAND, *map(str, arguments)]
    ended = subprocess.run(line, capture_output=True, **settings)
    assert ended.returncode == status, ended.stderr
    return ended.stdout
