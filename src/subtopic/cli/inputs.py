"""The documents that a command line names."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from subtopic.cli.messages import log
from subtopic.cli.options import ReadFlags
from subtopic.document import Document
from subtopic.errors import UsageError


class Inputs:
    """Files, folders or standard input. What cannot be read is reported, and the rest goes on."""

    def __init__(self, paths: Sequence[str] | None, flags: ReadFlags) -> None:
        if not paths and sys.stdin.isatty():
            raise UsageError("Name a file or folder, or pipe text in. To type it, give - as input.")
        self.options = asdict(flags)
        # Listed at once, so that --output is checked against them and never read as one of them.
        self.files = [file for path in paths or ["-"] for file in self._files_at(path)]

    def documents(self) -> Iterator[Document]:
        from subtopic.readers import read

        for file in self.files:
            yield from read(file, **self.options, on_error=log.error)

    def _files_at(self, path: str) -> list[str]:
        from subtopic.readers import find_files

        if not os.path.isdir(path):
            return [path]
        files = list(map(str, find_files(path, input_format=self.options["input_format"])))
        if not files:
            log.error("%s: the folder holds no documents. Check the path.", path)
        return files
