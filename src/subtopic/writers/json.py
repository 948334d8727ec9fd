"""Records as JSON that any strict parser reads and no terminal obeys."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from subtopic.chunks.records import RepeatedDocuments, chunk_records, repeat_id
from subtopic.results import Segmentation
from subtopic.text.character_kernel import CharacterSet

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)
# `json` itself escapes only the controls below U+0020.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ANY_UNSAFE = CharacterSet(_UNSAFE.match)


def to_json(value: Any) -> str:
    """Return JSON in which Chinese stays readable, and controls and surrogates are escaped."""
    text = _ENCODER.encode(value)
    if (text.isascii() and "\x7f" not in text) or not _ANY_UNSAFE.count(text):
        return text
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def record(result: Segmentation) -> str:
    return to_json(result.to_dict())


def record_line(result: Segmentation) -> str:
    return record(result) + "\n"


def chunk_lines(result: Segmentation) -> tuple[str | int, str]:
    """Return the document's id, and a line for each chunk."""
    return result.id, "".join(to_json(chunk) + "\n" for chunk in chunk_records(result))


def distinct_chunks(pieces: Iterable[tuple[str | int, str]]) -> Iterator[str]:
    """Yield the lines, with ids of their own where an earlier document had the same id."""
    repeats = RepeatedDocuments()
    for document, lines in pieces:
        if repeat := repeats.before(document):
            for chunk in map(json.loads, lines.splitlines()):
                yield to_json(chunk | {"id": repeat_id(chunk["id"], repeat)}) + "\n"
        else:
            yield lines


def json_array(elements: Iterable[str]) -> Iterator[str]:
    """Yield an array piece by piece, an element a line."""
    yield "["
    for number, element in enumerate(elements):
        yield f"{',' if number else ''}\n{element}"
    yield "\n]\n"
