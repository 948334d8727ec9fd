"""Open each input, hand it to its format's reader, and report what goes wrong."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from importlib import import_module
from typing import Any, BinaryIO

from subtopic.document import Document
from subtopic.errors import InputError, MissingExtraError, SubtopicError, UsageError
from subtopic.readers import jsonl
from subtopic.readers.folders import find_files
from subtopic.readers.formats import FORMATS, detect_format, format_named
from subtopic.readers.source import Source

OnError = Callable[[SubtopicError], object]

STANDARD_INPUT = "<stdin>"


def read(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    input_format: str | None = None,
    column: str | None = None,
    id_column: str | None = None,
    on_error: OnError | None = None,
) -> Iterator[Document]:
    """Yield the documents in a file, in a folder, or for "-" on standard input.

    A file or record that cannot be read raises a SubtopicError. Given `on_error`, the error is
    passed to it instead, and reading goes on.
    """
    _check_options(encoding, input_format)
    source = partial(Source, encoding=encoding, column=column, id_column=id_column)
    files = find_files(path, input_format=input_format) if os.path.isdir(path) else [path]
    items = (item for file in files for item in _read_file(os.fspath(file), source, input_format))
    return _report(items, on_error)


def read_bytes(
    data: bytes,
    name: str,
    *,
    encoding: str | None = None,
    input_format: str | None = None,
    column: str | None = None,
    id_column: str | None = None,
    on_error: OnError | None = None,
) -> Iterator[Document]:
    """Read a file that is already in memory. Its `name` gives the format and is never opened."""
    _check_options(encoding, input_format)
    source = partial(Source, encoding=encoding, column=column, id_column=id_column)
    return _report(_read_file(name, source, input_format, io.BytesIO(data)), on_error)


def json_lines(path: str | os.PathLike[str]) -> Iterator[dict[str, Any]]:
    """Yield the objects in a JSONL file as they are, and raise at the first bad line."""
    with _opened(os.fspath(path)) as (name, stream):
        for number, record in jsonl.objects(Source(name, stream).lines()):
            if isinstance(record, InputError):
                raise InputError(f"line {number}: {record}")
            yield record


def _read_file(
    path: str,
    make_source: Callable[[str, BinaryIO], Source],
    input_format: str | None,
    upload: BinaryIO | None = None,
) -> Iterator[Document | SubtopicError]:
    try:
        with _opened(path, upload) as (name, stream):
            source = make_source(name, stream)
            kind = format_named(input_format) if input_format else detect_format(name, source.head)
            yield from import_module(f"subtopic.readers.{kind}").read(source)
    except SubtopicError as error:
        yield error


@contextmanager
def _opened(path: str, stream: BinaryIO | None = None) -> Iterator[tuple[str, BinaryIO]]:
    """Give an input's name and bytes, and put the name into any error met while it is open."""
    name = path
    if stream is None and path == "-":
        name, stream = STANDARD_INPUT, sys.stdin.buffer
    try:
        with nullcontext(stream) if stream else open(path, "rb") as opened:
            yield name, opened
    except FileNotFoundError as error:
        raise InputError(f"{name}: no such file or folder. Check the path.") from error
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"{name}: {cause}. Check the path and its permissions.") from error
    except (InputError, MissingExtraError) as error:
        raise type(error)(f"{name}: {error}") from error


def _report(
    items: Iterable[Document | SubtopicError], on_error: OnError | None
) -> Iterator[Document]:
    for item in items:
        if isinstance(item, Document):
            yield item
        elif on_error is None:
            raise item
        else:
            on_error(item)


def _check_options(encoding: str | None, input_format: str | None) -> None:
    if input_format and not format_named(input_format):
        raise UsageError(f"Unknown --input-format {input_format!r}. Use {', '.join(FORMATS)}.")
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise UsageError(
            f"Unknown --encoding {encoding!r}. Use a name such as utf-8, big5, gb18030 or cp1252."
        ) from error
