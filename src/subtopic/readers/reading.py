"""Open each input, hand it to its format's reader, and report what goes wrong."""

import gc
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import Any, BinaryIO

from subtopic.document import Document
from subtopic.errors import InputError, MissingExtraError, SubtopicError
from subtopic.readers.folders import find_files
from subtopic.readers.formats import FORMATS, is_array
from subtopic.readers.options import ReadOptions
from subtopic.readers.records import jsonl, parse_json
from subtopic.readers.source import Source, line_place

OnError = Callable[[SubtopicError], object]

STANDARD_INPUT = "<stdin>"


def read(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    input_format: str | None = None,
    column: str | None = None,
    id_column: str | None = None,
    exclude: str | Iterable[str] = (),
    on_error: OnError | None = None,
) -> Iterator[Document]:
    """Yield the documents in a file, in a folder, or for "-" on standard input.

    A file or record that cannot be read raises a SubtopicError. Given `on_error`, the error is
    passed to it instead, and reading goes on.

    Args:
        path: A file, a folder, or "-".
        encoding: Such as "utf-8" or "big5". Detected unless given.
        input_format: Such as "markdown" or "csv". By default the extension or the content tells.
        column: A table's column of texts, or a record's field.
        id_column: The same for ids.
        exclude: Patterns, as in .gitignore, of the files and folders to pass over in a folder.
        on_error: A function that takes each error.
    """
    options = ReadOptions(encoding, input_format, column, id_column)
    is_folder = os.path.isdir(path)
    files = find_files(path, input_format=input_format, exclude=exclude) if is_folder else [path]
    return (each for file in files for each in read_file(os.fspath(file), options, on_error))


def read_bytes(
    data: bytes, name: str, *, on_error: OnError | None = None, **options: Any
) -> Iterator[Document]:
    """Read a file that is already in memory. Its `name` gives the format and is never opened."""
    return read_file(name, ReadOptions(**options), on_error, io.BytesIO(data))


def read_file(
    path: str, options: ReadOptions, on_error: OnError | None, stream: BinaryIO | None = None
) -> Iterator[Document]:
    """Read one file, from `stream` if it is already open."""
    for item in _items(path, options, stream):
        if isinstance(item, Document):
            yield item
        elif on_error is None:
            raise item
        else:
            on_error(item)


def json_objects(path: str | os.PathLike[str]) -> Iterator[Any]:
    """Yield the items of a JSONL file or a JSON array as they are, and raise at the first fault."""
    with _opened(os.fspath(path)) as (name, stream):
        source = Source(name, stream, ReadOptions())
        if is_array(source.head):
            yield from parse_json(source.text(), "Correct it there.")
            return
        for number, record in jsonl.objects(source.lines()):
            if isinstance(record, InputError):
                raise record.at(place=line_place(number))
            yield record


def _items(
    path: str, options: ReadOptions, stream: BinaryIO | None
) -> Iterator[Document | SubtopicError]:
    try:
        with _opened(path, stream) as (name, opened):
            source = Source(name, opened, options)
            reader = import_module(f"subtopic.readers.{FORMATS[source.format].module}")
            yield from reader.read(source)
    except SubtopicError as error:
        yield error
    # Some parsers leave megabytes in a few cycles, which Python would not get round to collecting.
    gc.collect(1)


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
        raise InputError(
            "no_file", "no such file or folder. Check the path.", source=name
        ) from error
    except OSError as error:
        raise InputError(
            "cannot_open",
            "{cause}. Check the path and its permissions.",
            source=name,
            cause=error.strerror or str(error),
        ) from error
    except MemoryError as error:
        raise InputError(
            "too_large", "there is too little memory to read it. Split it into parts.", source=name
        ) from error
    except (InputError, MissingExtraError) as error:
        raise error.at(source=name) from error
