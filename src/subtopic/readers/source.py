"""One open input, as bytes, as text or line by line."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO, TextIO, cast

from subtopic.errors import InputError, Message, note
from subtopic.readers import limits
from subtopic.readers.compression import Decompressed, compression_of
from subtopic.readers.formats import detect_format, format_named, media_refusal
from subtopic.readers.options import ReadOptions

HEAD_SIZE = 1 << 20

# chardet gives 0.02 or less to text that no encoding fits, and 0.05 or more to one short sentence.
LEAST_CONFIDENCE = 0.03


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
        """The first bytes, decompressed, which `data`, `text` and `lines` still include."""
        head = self.stream.read(HEAD_SIZE)
        if compression := compression_of(head):
            compressed = io.BufferedReader(_Rewound(head, self.stream))
            self.stream = cast(BinaryIO, Decompressed(compressed, compression))
            return self.stream.read(HEAD_SIZE)
        return head

    @property
    def is_compressed(self) -> bool:
        return self.head is not None and isinstance(self.stream, Decompressed)

    @cached_property
    def format(self) -> str:
        given = format_named(self.options.input_format or "")
        found = given or detect_format(self.name, self.head)
        has_columns = self.options.column or self.options.id_column
        return "csv" if found == "whisper-tsv" and has_columns and not given else found

    @cached_property
    def line_encoding(self) -> str:
        """The encoding of a file that is streamed, so that only its head can tell."""
        return self.options.encoding or self._detect(self.head)

    def data(self, limit: int = limits.BINARY_FILE_SIZE) -> bytes:
        chunks = [self.head]
        size = len(self.head)
        # A compressed file's short read may be followed by its fault.
        while len(chunks[-1]) == HEAD_SIZE or (chunks[-1] and self.is_compressed):
            if size + self._bytes_left() > limit:
                what = "what the file unpacks to" if self.is_compressed else "the file"
                raise limits.too_large(what, limit)
            chunks.append(self.stream.read(HEAD_SIZE))
            size += len(chunks[-1])
        return b"".join(chunks)

    def text(self, limit: int | None = None) -> str:
        """Return the whole text without its byte-order mark. Line ends stay as they are."""
        data = self.data(limit or limits.DOCUMENT_SIZE)
        encoding = self.options.encoding or self._detect(data)
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError as error:
            read = data[: getattr(error, "start", 0)].decode(encoding, "ignore")
            raise _not_valid(encoding).at(place=line_place(read.count("\n") + 1)) from error

    def lines(self) -> Iterator[str | BadLine]:
        """Yield each line with its line end, or the reason why it cannot be read."""
        stream = io.BufferedReader(_Rewound(self.head, self.stream), 1 << 16)
        return lines_of(as_text(stream, self.line_encoding))

    def error_at(self, place: Message | str, error: InputError) -> InputError:
        """Return the error of one record, which names the file and the place in it."""
        return InputError(error.code, error.template, **error.fields).at(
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
            prefer_superset=not data.isascii(),
            exclude_encodings=("hz", "utf-7"),  # they take ASCII such as "~{" for escapes
            no_match_encoding=None,
        )
        encoding, kind = found["encoding"], found["mime_type"] or "text/plain"
        if encoding is None and kind.startswith(("audio/", "video/")):
            raise media_refusal()
        if encoding is None and not kind.startswith("text/"):
            raise InputError(
                "unsupported",
                "it does not look like text, but like {kind}. "
                "If it is text, name its encoding, such as {--encoding:utf-8}. "
                "If it is a recording, transcribe it first.",
                kind=kind,
            )
        # Decoding is strict, so with no real answer, what is not UTF-8 is refused by its line.
        if encoding is None or encoding in ("ascii", "utf-8", "utf-8-sig"):
            return "utf-8"
        if found["confidence"] < LEAST_CONFIDENCE or _is_damaged_utf8(data):
            return "utf-8"
        note(
            "read_as",
            "read as {encoding} ({--encoding} overrides this).",
            source=self.name,
            encoding=encoding,
        )
        return encoding


def _is_damaged_utf8(data: bytes) -> bool:
    """Given one bad byte, chardet is sure that "cafÃ©" is cp1252."""
    sound = data.decode(errors="ignore")
    wide = len(sound) - len(sound.encode("ascii", "ignore"))
    return wide > len(data) - len(sound.encode())


def line_place(number: int) -> Message:
    return Message("line", "line {line}", line=number)


def _not_valid(encoding: str) -> InputError:
    return InputError(
        "encoding",
        "the text is not valid {encoding}: a byte is damaged, or its encoding is another. "
        "Name the right {--encoding}, or save it again as UTF-8.",
        encoding=encoding,
    )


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
