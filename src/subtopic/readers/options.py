"""What the user said about the input."""

from dataclasses import dataclass

from subtopic.errors import UsageError
from subtopic.readers.formats import FORMATS, format_named


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    input_format: str | None = None
    column: str | None = None
    id_column: str | None = None
    boundaries: bool = True  # False leaves those of records unread, so bad ones do no harm
    roster: bool = False  # a table lists people: an empty text is kept, and a row named by place

    def __post_init__(self) -> None:
        if self.input_format and not format_named(self.input_format):
            raise UsageError(
                "unknown_value",
                "Unknown {--input-format} {value!r}. Use {choices}.",
                value=self.input_format,
                choices=", ".join(FORMATS),
            )
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise UsageError(
                "unknown_encoding",
                "Unknown {--encoding} {value!r}. Use one such as utf-8, big5, gb18030 or cp1252.",
                value=self.encoding,
            ) from error
