"""Input files in shares, which each worker reads for itself."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import BinaryIO

from subtopic.document import Document
from subtopic.errors import InputError, SubtopicError, log
from subtopic.parallel.batches import Share
from subtopic.readers import ReadOptions, limits, read_file
from subtopic.readers.formats import format_stated
from subtopic.readers.records import jsonl
from subtopic.readers.source import Source, as_text, lines_of

SHARE_SIZE = 1 << 16  # bytes
_OF_RECORDS = ("jsonl", "json", "csv", "spreadsheet")


@dataclass
class FileShare(Share):
    """A whole file. What cannot be read is logged as an error."""

    name: str  # as the user gave it, for ids and messages
    path: str  # absolute, as a worker has its own working folder
    file_size: int
    options: ReadOptions
    size: int

    def documents(self) -> Iterator[Document]:
        try:
            if os.path.getsize(self.path) < self.file_size:
                raise OSError(0, "it is shorter than it was")
            with open(self.path, "rb") as file:
                yield from until_failure(self._read(file), self.name)
        except OSError as error:
            log.error(
                InputError(
                    "worker_cannot_read",
                    "a worker cannot read it ({cause}). "
                    "Every worker must see the same file at this path; or pipe the records in.",
                    source=self.path,
                    cause=error.strerror,
                )
            )

    def _read(self, file: BinaryIO) -> Iterator[Document]:
        return read_file(self.name, self.options, log.error, file)


@dataclass
class LinesShare(FileShare):
    """Whole lines of a JSONL file, numbered as they are in the file."""

    start: int = 0  # as `tell` gives it
    lines: int | None = None  # None is all the rest
    lines_before: int = 0
    records_before: int = 0

    def _read(self, file: BinaryIO) -> Iterator[Document]:
        source = Source(self.name, file, self.options)
        with as_text(file, source.line_encoding) as text:
            text.seek(self.start)
            lines = islice(lines_of(text), self.lines)
            try:
                for item in jsonl.documents(source, lines, self.lines_before, self.records_before):
                    if isinstance(item, Document):
                        yield item
                    else:
                        log.error(item)
            except InputError as error:
                log.error(error.at(source=self.name))


def until_failure(documents: Iterable[Document], name: str) -> Iterator[Document]:
    """A reader that crashes is logged, and costs only the rest of that file."""
    try:
        yield from documents
    except Exception as error:
        log.error(
            InputError(
                "damaged",
                "cannot be read ({cause}). Save it again, or in another format.",
                source=name,
                cause=repr(error),
            )
        )


def shares_of(name: str, options: ReadOptions) -> Iterator[Share] | None:
    """Divide a file, or return None if the caller must read it and hand out the documents.

    That is so for a stream, a large table or compressed file, and a file that needs a refusal.
    """
    if name == "-" or not os.path.isfile(name) or not os.access(name, os.R_OK):
        return None
    path, size = os.path.abspath(name), os.path.getsize(name)
    kind = format_stated(name, options.input_format)
    largest = SHARE_SIZE if kind is None or kind in _OF_RECORDS else limits.DOCUMENT_SIZE
    if size <= largest:
        return iter([FileShare(name, path, size, options, size)])
    with suppress(SubtopicError), open(path, "rb") as file:
        source = Source(name, file, options)
        if source.format == "jsonl" and not source.is_compressed:
            encoding = source.line_encoding
            first = LinesShare(name, path, size, replace(options, encoding=encoding), size=0)
            return _line_shares(first, encoding)
    return None


def _line_shares(share: LinesShare, encoding: str) -> Iterator[LinesShare]:
    """Lines are counted here but not parsed, which is far quicker than the work."""
    records = 0
    # Whatever stops the count stops the last share too, which reports it.
    with suppress(InputError), as_text(open(share.path, "rb"), encoding) as text:
        for lines, line in enumerate(lines_of(text), 1):
            records += jsonl.is_record(line)
            if isinstance(line, str):
                share.size += len(line.encode())
                if share.size >= SHARE_SIZE:
                    yield replace(share, lines=lines - share.lines_before)
                    share.start, share.size = text.tell(), 0
                    share.lines_before, share.records_before = lines, records
    yield share
