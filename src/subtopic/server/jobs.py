"""What a worker does with the body of POST /segment."""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from subtopic.errors import Message, Option, UsageError
from subtopic.llm import connect
from subtopic.model import Model
from subtopic.notes import sent_to
from subtopic.readers.records import to_document
from subtopic.segmenter import Segmenter
from subtopic.server.schema import MAX_FORCED_SEGMENTS, Options, SegmentRequest, parse
from subtopic.writers.json import to_json
from subtopic.writers.safe import one_line

MAX_HEADER_WARNINGS, MAX_WARNING_CHARS = 3, 200  # proxies refuse long headers
_RECORD_FIELDS = ("text", "sentences", "id", "lang", "metadata", "words", "speakers", "times")


@dataclass(frozen=True)
class Reply:
    body: bytes  # JSON
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Models:
    """What the server was started with, which no request can change."""

    trained: Model | None
    llm: Mapping[str, Any] = field(repr=False)  # the options that name a language model, if any

    def options(self, request: Options, replies: dict[str, str] | None = None) -> dict[str, Any]:
        """Return a request's options. Its text goes to the language model only if it asks.

        `replies` holds what that model has answered before, and takes its new answers.
        """
        given = request.model_dump(include=set(Options.model_fields), exclude_none=True)
        if request.method != "llm":
            return dict(given)
        if not self.llm:
            raise UsageError(
                "no_llm",
                "this server has no language model for {--method:llm}. "
                "Choose another method, or start it as: subtopic serve --llm URL",
            )
        return {**given, "llm": connect(**self.llm, replies=replies)}


def destination_of(llm: Mapping[str, Any]) -> str:
    """Name a language model as the page shows it."""
    address, name = connect(**llm).address, llm["llm_model"]
    return f"{address} ({name})" if name else address


class Heard(logging.Handler):
    """Gathers the library's warnings and notes with their levels, for use with `sent_to`."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[tuple[int, Message]] = []

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(record.msg, Message):
            self.messages.append((record.levelno, record.msg))


def segment_record(body: bytes, models: Models) -> Reply:
    request = parse(body, SegmentRequest)
    record = {name: getattr(request, name) for name in _RECORD_FIELDS}
    if request.keep_breaks == "given":  # otherwise they are not even checked
        record["boundaries"] = request.boundaries
    document = to_document(record, default_id="")
    if request.max_chars and len(document.text) > request.max_chars * MAX_FORCED_SEGMENTS:
        raise UsageError(
            "too_many_segments",
            "{--max-chars} would make over {most:,} segments. Raise it, or send the text in parts.",
            most=MAX_FORCED_SEGMENTS,
        )
    with sent_to(heard := Heard()):
        result = Segmenter(models.trained, **models.options(request)).segment(document)
    return Reply(to_json(result.to_dict()).encode(), _warning_headers(heard))


def for_client(message: Message) -> str:
    """Word a message on one line, with each option as the field of a request."""

    def as_field(option: Option) -> str:
        value = "" if option.value is None else f": {json.dumps(option.value, default=str)}"
        return f'"{option.name}"{value}'

    return one_line(message.worded(as_field))


def _warning_headers(heard: Heard) -> dict[str, str]:
    codes = {for_client(message)[:MAX_WARNING_CHARS]: message.code for _, message in heard.messages}
    if not codes:
        return {}
    return {
        "Subtopic-Warnings": json.dumps([*codes][:MAX_HEADER_WARNINGS]),
        "Subtopic-Warning-Codes": json.dumps([*codes.values()][:MAX_HEADER_WARNINGS]),
    }
