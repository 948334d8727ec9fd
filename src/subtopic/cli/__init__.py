"""The `subtopic` command: a file for each subcommand, and beside them what they share.

A command imports the library inside its function, so that `--help` starts at once.
"""

import sys
from typing import NoReturn

FAILED, WRONG_USAGE = 1, 2
INTERRUPTED, PIPE_CLOSED, TERMINATED = 130, 141, 143  # as shells report the signals


def main() -> NoReturn:
    try:
        from subtopic.cli.app import run_process  # here, so that an early Ctrl-C is quiet too

        sys.exit(run_process())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
