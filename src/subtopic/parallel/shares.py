"""Input files in shares, which each worker reads for itself."""

import codecs
import io
import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from subtopic.document import Document
from subtopic.errors import InputError
from subtopic.parallel.batches import Share
from subtopic.readers import jsonl, limits, read_bytes
from subtopic.readers.formats import BY_EXTENSION, format_named
from subtopic.readers.records import read_record
from subtopic.readers.source import HEAD_SIZE, Source

SHARE_SIZE = 1 << 16  # bytes
_OF_RECORDS = ("jsonl", "json", "csv", "spreadsheet")

log = logging.getLogger("subtopic")


@dataclass
class FileShare(Share):
    """A whole file. What cannot be read is logged as an error."""

    name: str  # as the user gave it, for ids and messages
    path: str  # absolute, as a worker has its own working folder
    options: Mapping[str, Any]  # those of `read`
    size: int
    start: int = 0

    def documents(self) -> Iterator[Document]:
        return until_failure(self._read(), self.name)

    def _read(self) -> Iterator[Document]:
        yield from read_bytes(self._data(), self.name, **self.options, on_error=log.error)

    def _data(self) -> bytes:
        try:
            with open(self.path, "rb") as file:
                file.seek(self.start)
                data = file.read(self.size)
        except OSError as error:
            raise self._lost(error.strerror) from error
        if len(data) < self.size:
            raise self._lost("it is shorter than it was")
        return data

    def _lost(self, cause: str | None) -> InputError:
        return InputError(
            f"{self.path}: a worker cannot read it ({cause}). "
            "Every worker must see the same file at this path; or pipe the records in."
        )


@dataclass
class LinesShare(FileShare):
    """Whole lines of a JSONL file in UTF-8, numbered as they are in the file."""

    lines_before: int = 0
    records_before: int = 0

    def _read(self) -> Iterator[Document]:
        column, id_column = self.options["column"], self.options["id_column"]
        source = Source(self.name, io.BytesIO(self._data()), "utf-8", column, id_column)
        for count, (line, record) in enumerate(jsonl.objects(source.lines()), 1):
            place = f"line {self.lines_before + line}"
            if isinstance(record, InputError):
                log.error(source.error_at(place, record))
                continue
            document = read_record(source, record, self.records_before + count, place)
            if isinstance(document, InputError):
                log.error(document)
            else:
                yield document


def until_failure(documents: Iterator[Document], name: str) -> Iterator[Document]:
    """Whatever stops a reader is logged, and costs only the rest of that file."""
    try:
        yield from documents
    except InputError as error:
        log.error(error)
    except Exception as error:
        log.error("%s: cannot be read (%r). Save it again, or in another format.", name, error)


def shares_of(name: str, options: Mapping[str, Any]) -> Iterator[Share] | None:
    """Divide a file, or return None if the caller must read it and hand out the documents.

    That is so for a stream, for a large table, and for a file that needs the reader's refusal.
    """
    if name == "-" or not os.path.isfile(name) or not os.access(name, os.R_OK):
        return None
    share = LinesShare(name, os.path.abspath(name), options, os.path.getsize(name))
    given = options["input_format"]
    kind = format_named(given) if given else BY_EXTENSION.get(os.path.splitext(name)[1].lower())
    if kind == "jsonl" and share.size > SHARE_SIZE and _is_utf8(name, options["encoding"]):
        return _line_shares(share)
    largest = SHARE_SIZE if kind is None or kind in _OF_RECORDS else limits.DOCUMENT_SIZE
    if 0 < share.size <= largest:
        return iter([FileShare(name, share.path, options, share.size)])
    return None


def _is_utf8(path: str, encoding: str | None) -> bool:
    """Only then is it safe to start reading after any newline byte."""
    if encoding is not None:
        return codecs.lookup(encoding).name == "utf-8"
    with open(path, "rb") as file:
        head = file.read(HEAD_SIZE)
    try:
        return "\0" not in codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeError:
        return False


def _line_shares(share: LinesShare) -> Iterator[LinesShare]:
    """Lines are counted here but not parsed, which is hundreds of times quicker than the work."""
    with open(share.path, "rb") as file:
        while data := file.read(SHARE_SIZE):
            data += file.readline()
            yield replace(share, size=len(data))
            lines = data.splitlines()
            share.start += len(data)
            share.lines_before += len(lines)
            share.records_before += sum(map(_is_record, lines))


def _is_record(line: bytes) -> bool:
    if line.startswith(b"{"):
        return True
    return bool(line.decode("utf-8-sig", errors="replace").strip())
