"""Records as JSON that any strict parser reads and no terminal obeys."""

import re
from collections.abc import Iterable, Iterator
from json import JSONEncoder
from typing import Any

from subtopic.chunks import chunk_records
from subtopic.results import Segmentation
from subtopic.text.character_kernel import CharacterSet

_ENCODER = JSONEncoder(ensure_ascii=False, check_circular=False)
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


def chunk_lines(result: Segmentation) -> str:
    return "".join(to_json(chunk) + "\n" for chunk in chunk_records(result))


def json_array(elements: Iterable[str]) -> Iterator[str]:
    """Yield an array piece by piece, an element a line."""
    yield "["
    for number, element in enumerate(elements):
        yield f"{',' if number else ''}\n{element}"
    yield "\n]\n"
