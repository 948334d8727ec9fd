"""A JSON file: one record, an array of records, a transcript, or a converter's output."""

import re
from collections.abc import Iterator
from typing import Any

from subtopic.document import Document
from subtopic.errors import InputError, Message
from subtopic.readers import limits
from subtopic.readers.converters import converted
from subtopic.readers.records.jsonl import documents
from subtopic.readers.records.record import parse_json, read_record
from subtopic.readers.source import Source
from subtopic.readers.transcripts.services import transcripts

# A whole object on the first line and another after it: JSONL, which many tools save as .json.
_JSON_LINES = re.compile(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{")
# whisper.cpp writes UTF-8, but may put the halves of a character in two strings.
_WHISPER_CPP = re.compile(rb'"transcription"\s*:\s*\[\s*\{\s*"(?:timestamps|offsets)"')


def read(source: Source) -> Iterator[Document | InputError]:
    if _WHISPER_CPP.search(source.head):
        text = source.data(limits.DOCUMENT_SIZE).decode("utf-8-sig", "surrogateescape")
    else:
        # Docling embeds each page's picture, unless it is told not to.
        text = source.text(limits.UNPACKED_SIZE if b'"DoclingDocument"' in source.head else None)
    if _JSON_LINES.match(text):
        yield from documents(source, re.split(r"\r\n?|\n", text))
        return
    value = parse_json(text, "Correct it there.") if text.strip() else []
    if not source.options.column and (document := converted(value, source.name)):
        yield document
        return
    if (spoken := transcripts(value, source.name)) is not None:
        yield from spoken
        return
    records: list[Any] = value if isinstance(value, list) else [value]
    if not any(isinstance(record, dict) for record in records):
        records = records[:1]  # One error says it, however long the array is.
    for count, record in enumerate(records, 1):
        yield read_record(source, record, count, Message("record", "record {record}", record=count))
