"""A JSON file: one record, an array of records, or a Whisper transcript."""

import re
from collections.abc import Iterator
from typing import Any

from subtopic.document import Document
from subtopic.errors import InputError, Message
from subtopic.readers.captions import whisper
from subtopic.readers.records.jsonl import documents
from subtopic.readers.records.record import parse_json, read_record
from subtopic.readers.source import Source

# A whole object on the first line and another after it: JSONL, which many tools save as .json.
_JSON_LINES = re.compile(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{")


def read(source: Source) -> Iterator[Document | InputError]:
    text = source.text(errors="surrogateescape")  # whisper.cpp writes halves of characters
    if _JSON_LINES.match(text):
        source.check_bytes(text)
        yield from documents(source, re.split(r"\r\n?|\n", text))
        return
    value = parse_json(text, "Correct it there.") if text.strip() else []
    if (transcript := whisper.transcript(value, source.name)) is not None:
        yield transcript
        return
    source.check_bytes(text)
    records: list[Any] = value if isinstance(value, list) else [value]
    for count, record in enumerate(records, 1):
        yield read_record(source, record, count, Message("record", "record {record}", record=count))
