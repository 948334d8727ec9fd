"""The `subtopic` command: a file for each subcommand, and beside them what they share.

A command imports the library inside its function, so that `--help` starts at once.
"""

from subtopic.cli.app import main

__all__ = ["main"]
