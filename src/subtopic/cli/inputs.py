"""The documents that a command line names."""

import glob
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import click

from subtopic.cli import FAILED
from subtopic.cli.messages import failures
from subtopic.cli.options import ReadFlags
from subtopic.errors import InputError, UsageError, log

if TYPE_CHECKING:
    from subtopic.document import Document
    from subtopic.parallel.batches import Share

SHELL_EXPANDS = os.name != "nt"

INPUTS = click.Argument(["paths"], nargs=-1, metavar="[INPUT]...")


def expanded(paths: Sequence[str]) -> list[str]:
    """Do what Windows' shells leave undone. Its names never hold * or ?, but may hold brackets."""
    if SHELL_EXPANDS:
        return list(paths)
    patterns = map(os.path.expanduser, paths)
    found = (sorted(glob.glob(p.replace("[", "[[]"), recursive=True)) or [p] for p in patterns)
    return [path for matches in found for path in matches]


class Inputs:
    """Files, folders or standard input. What cannot be read is reported, and the rest goes on."""

    def __init__(self, paths: Sequence[str], flags: ReadFlags, *, boundaries: bool = True) -> None:
        if not paths and sys.stdin.isatty():
            template = "Name a file or folder, or pipe text in. To type it, give - as input."
            raise UsageError("no_input", template)
        self.options, self._exclude = flags.options(boundaries=boundaries), flags.exclude
        paths = expanded(paths or ["-"])
        named = ["<stdin>" if path == "-" else path for path in paths]
        self.name = ", ".join(named[:3]) + ", ..." * (len(named) > 3)
        # Listed at once, so that --output is checked against them and never read as one of them.
        self.files = [file for path in paths for file in self._files_at(path)]

    def all_documents(self) -> list["Document"]:
        """Read them all at once, and end the run if nothing could be read."""
        documents = [document for file in self.files for document in self._read(file)]
        if not documents and failures():
            raise click.exceptions.Exit(FAILED)  # The cause has been shown.
        return documents

    def shares(self, advance: Callable[[float], None]) -> Iterator["Share | Document"]:
        """Yield the same documents for `subtopic.parallel`, unread wherever a worker can read them.

        `advance` is told of about as many bytes as are handed out.
        """
        from subtopic.parallel.batches import weight
        from subtopic.parallel.shares import shares_of

        for file in self.files:
            left = _size(file)
            items: Iterator[Share | Document] = shares_of(file, self.options) or self._read(file)
            for item in items:
                yield item
                advance(step := min(weight(item), left))
                left -= step
            advance(left)

    def size(self) -> int | None:
        """Return the total in bytes, unless there is a stream among the files."""
        return None if "-" in self.files else sum(map(_size, self.files))

    def _read(self, file: str) -> Iterator["Document"]:
        from subtopic.parallel.shares import until_failure
        from subtopic.readers import read_file

        return until_failure(read_file(file, self.options, log.error), file)

    def _files_at(self, path: str) -> list[str]:
        from subtopic.readers import find_files

        if not os.path.isdir(path):
            return [path]
        found = find_files(path, input_format=self.options.input_format, exclude=self._exclude)
        if not (files := list(map(str, found))):
            template = "the folder holds no documents. Check the path."
            log.error(InputError("empty_folder", template, source=path))
        return files


def _size(file: str) -> int:
    return os.path.getsize(file) if os.path.isfile(file) else 0
