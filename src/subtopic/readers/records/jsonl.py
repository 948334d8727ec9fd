"""A JSON record on each line, streamed."""

from collections.abc import Iterable, Iterator
from typing import Any

from subtopic.document import Document
from subtopic.errors import InputError, Message
from subtopic.readers.records.record import parse_json, read_record
from subtopic.readers.source import Source, line_place

_REMEDY = 'Each line must be one JSON object, such as {"text": "..."}.'


def read(source: Source) -> Iterator[Document | InputError]:
    return documents(source, source.lines())


def documents(
    source: Source,
    lines: Iterable[str | InputError],
    lines_before: int = 0,
    records_before: int = 0,
) -> Iterator[Document | InputError]:
    for count, (number, record) in enumerate(objects(lines), records_before + 1):
        place = line_place(lines_before + number)
        if isinstance(record, InputError):
            yield source.error_at(place, record)
        elif "key" in record and ("stamp_sents" in record or "sentence_info" in record):
            yield from _funasr(source, record, count, place)
        else:
            yield read_record(source, record, count, place)


def _funasr(
    source: Source, record: dict[str, Any], count: int, place: Message
) -> Iterable[Document | InputError]:
    """FunASR's programs write a line for each recording."""
    from subtopic.readers.transcripts.services import transcripts

    try:
        spoken = transcripts(record, f"{source.name}:{count}")
    except InputError as error:
        return [source.error_at(place, error)]
    return spoken or [read_record(source, record, count, place)]


def objects(
    lines: Iterable[str | InputError],
) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
    """Yield the number of each line that is not blank, with its object or its fault."""
    for number, line in enumerate(lines, 1):
        if is_record(line):
            yield number, line if isinstance(line, InputError) else _parse(line)


def is_record(line: str | InputError) -> bool:
    return isinstance(line, InputError) or bool(line.strip())


def _parse(line: str) -> dict[str, Any] | InputError:
    try:
        record = parse_json(line.rstrip(), _REMEDY)
    except InputError as error:
        return error
    if isinstance(record, dict):
        return record
    return InputError("bad_record", "not an object. {remedy}", remedy=_REMEDY)
