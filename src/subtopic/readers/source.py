"""One open input, as bytes, as text or line by line."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO, TextIO, cast

from subtopic.errors import InputError, Message, note, warn
from subtopic.readers import limits
from subtopic.readers.formats import JSON_FORMATS, WEB_FORMATS, detect_format, format_named
from subtopic.readers.options import ReadOptions
from subtopic.readers.packing import Unpacked, packing_of

# A text in an encoding that is not listed would be taken for one that is.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("big5", "gb18030", "cp1252", "cp1251", "cp932", "euc-jp", "cp949"),
)
HEAD_SIZE = 1 << 20

_WEAK_GUESS = 0.02  # chardet's confidence; UTF-8 with a damaged byte gets less in any encoding


class BadLine(InputError):
    """A line that cannot be read. Its quotes still tell a table where the next row begins."""

    stand_in = ""

    @classmethod
    def of(cls, error: InputError, stand_in: str) -> "BadLine":
        line = cls(error.code, error.template, **error.fields)
        line.stand_in = stand_in
        return line


@dataclass
class Source:
    """A stream that is read once, and what the user said about it."""

    name: str
    stream: BinaryIO
    options: ReadOptions

    @cached_property
    def head(self) -> bytes:
        """The first bytes, unpacked, which `data`, `text` and `lines` still include."""
        head = self.stream.read(HEAD_SIZE)
        if packing := packing_of(head):
            packed = io.BufferedReader(_Rewound(head, self.stream))
            self.stream = cast(BinaryIO, Unpacked(packed, packing))
            return self.stream.read(HEAD_SIZE)
        return head

    @property
    def is_packed(self) -> bool:
        return self.head is not None and isinstance(self.stream, Unpacked)

    @cached_property
    def format(self) -> str:
        given = format_named(self.options.input_format or "")
        return given or detect_format(self.name, self.head)

    @cached_property
    def line_encoding(self) -> str:
        """The encoding of a file that is streamed, so that only its head can tell."""
        return self.options.encoding or self._detect(self.head)

    def data(self, limit: int = limits.BINARY_FILE_SIZE) -> bytes:
        chunks = [self.head]
        size = len(self.head)
        # A packed file's short read may be followed by its fault.
        while len(chunks[-1]) == HEAD_SIZE or (chunks[-1] and self.is_packed):
            if size + self._bytes_left() > limit:
                what = "what the file unpacks to" if self.is_packed else "the file"
                raise limits.too_large(what, limit)
            chunks.append(self.stream.read(HEAD_SIZE))
            size += len(chunks[-1])
        return b"".join(chunks)

    def text(self, errors: str = "strict", limit: int | None = None) -> str:
        """Return the whole text without its byte-order mark. Line ends stay as they are."""
        data = self.data(limit or limits.DOCUMENT_SIZE)
        encoding = self.options.encoding or self._detect(data)
        try:
            return data.decode(encoding, errors).removeprefix("\ufeff")
        except UnicodeError as error:
            if self.options.encoding or encoding != "utf-8" or self.format in JSON_FORMATS:
                raise _not_valid(encoding) from error
        text = data.decode("utf-8-sig", "replace")
        line = text.count("\n", 0, text.find("\ufffd")) + 1
        warn(
            "bad_bytes",
            "some bytes, from line {line} on, are not UTF-8 and are read as U+FFFD.",
            source=self.name,
            line=line,
        )
        return text

    def check_bytes(self, text: str) -> None:
        """Refuse a text from `text(errors="surrogateescape")` that holds a bad byte."""
        if _has_bad_bytes(text):
            encoding = self.options.encoding or "utf-8"
            raise _not_valid(encoding)

    def lines(self) -> Iterator[str | BadLine]:
        """Yield each line with its line end, or the reason why it cannot be read."""
        stream = io.BufferedReader(_Rewound(self.head, self.stream), 1 << 16)
        return lines_of(as_text(stream, self.line_encoding))

    def error_at(self, place: Message | str, error: InputError | str) -> InputError:
        """Return the error of one record, which names the file and the place in it."""
        fault = InputError(error) if isinstance(error, str) else error
        return InputError(fault.code, fault.template, **fault.fields).at(
            source=self.name, place=place
        )

    def _bytes_left(self) -> int:
        """Return what is known to be unread, which for a pipe is nothing."""
        if not self.stream.seekable():
            return 0
        here, end = self.stream.tell(), self.stream.seek(0, io.SEEK_END)
        return end - self.stream.seek(here)

    def _detect(self, data: bytes) -> str:
        import chardet

        found = chardet.detect(
            data,
            max_bytes=len(data) or 1,
            compat_names=False,
            # A web page may declare any encoding, and a browser reads Latin-1 as cp1252.
            include_encodings=None if self.format in WEB_FORMATS else ENCODINGS,
            prefer_superset=self.format in WEB_FORMATS and not data.isascii(),
        )
        if (encoding := found["encoding"]) is None:
            raise InputError(
                "unsupported",
                "it does not look like text in a known encoding, but like {kind}. "
                "If it is text, name its encoding, such as {--encoding:utf-8}.",
                kind=found["mime_type"],
            )
        is_weak = found["confidence"] < _WEAK_GUESS
        is_damaged = is_weak and (self.format in JSON_FORMATS or _is_mostly_utf8(data))
        if encoding in ("ascii", "utf-8", "utf-8-sig") or is_damaged:
            return "utf-8"
        if is_weak:
            warn(
                "weak_encoding",
                "read as {encoding}, which is a weak guess. If it is wrong, set {--encoding}.",
                source=self.name,
                encoding=encoding,
            )
        else:
            note(
                "read_as",
                "read as {encoding} ({--encoding} overrides this).",
                source=self.name,
                encoding=encoding,
            )
        return encoding


def _not_valid(encoding: str) -> InputError:
    return InputError(
        "encoding",
        "the text is not valid {encoding}. Name the right {--encoding}, or save it as UTF-8.",
        encoding=encoding,
    )


def _is_mostly_utf8(data: bytes) -> bool:
    """Other encodings seldom form a character of UTF-8 by chance."""
    text = data.decode(errors="replace")
    faults = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - faults > 2 * faults


def as_text(stream: BinaryIO, encoding: str) -> TextIO:
    return io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")


def lines_of(text: TextIO) -> Iterator[str | BadLine]:
    """Yield the lines of a stream from `as_text`, and an error in place of each bad one."""
    invalid = _not_valid(text.encoding)
    try:
        while line := text.readline(limits.DOCUMENT_SIZE + 1):
            if len(line) > limits.DOCUMENT_SIZE:
                quotes = line.count('"')
                while line and not line.endswith(("\n", "\r")):
                    line = text.readline(HEAD_SIZE)
                    quotes += line.count('"')
                yield BadLine.of(limits.too_large("the line"), '"\n' if quotes % 2 else "\n")
            elif _has_bad_bytes(line):
                yield BadLine.of(invalid, line)
            else:
                yield line.removeprefix("\ufeff")  # on any line, as files get joined
    except UnicodeError as error:
        raise invalid from error


def _has_bad_bytes(line: str) -> bool:
    """They were decoded to surrogates, which encoding finds far sooner than a search does."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return True
    return False


class _Rewound(io.RawIOBase):
    """A stream with its head put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
