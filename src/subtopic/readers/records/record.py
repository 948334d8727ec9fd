"""The input record, which JSONL, JSON and the server share."""

import json
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from subtopic.document import Cue, Document, Turn
from subtopic.errors import InputError, Message, warn
from subtopic.readers import limits
from subtopic.readers.records.saved import is_saved, saved_document
from subtopic.readers.source import Source

_PASSED_THROUGH = ("id", "lang", "metadata")


def to_document(record: Mapping[str, Any], default_id: str | int) -> Document:
    """Check a record and return its document. A null field counts as absent."""
    rest = _finite({key: record[key] for key in _PASSED_THROUGH if key in record})
    text, sentences = record.get("text"), record.get("sentences")
    fields = {
        "id": default_id if rest.get("id") is None else rest["id"],
        "lang": rest.get("lang") or None,
        "metadata": {} if rest.get("metadata") is None else rest["metadata"],
        "boundaries": record.get("boundaries"),
        "words": record.get("words"),
    }
    if text is None and sentences is None:
        if is_saved(record):
            return saved_document(record, fields)
        raise InputError(
            "no_text_field",
            'the record needs a value for "text" or "sentences". It has {found}.',
            found=", ".join(repr(key) for key in record if record[key] is not None)[:200] or "none",
        )
    if not isinstance(text, str | None):
        template = '"text" must be a string. A list of strings belongs in "sentences".'
        raise InputError("wrong_text", template)
    if sentences is None:
        return Document(text or "", **fields)
    document = Document.from_sentences(sentences, **fields)
    if text and "".join(text.split()) != "".join(document.text.split()):
        template = 'the record has both "text" and "sentences", and they differ. Keep one.'
        raise InputError("two_texts", template)
    return _as_speech(document, record.get("speakers"), record.get("times"))


def _as_speech(document: Document, speakers: Any, times: Any) -> Document:
    """Add each sentence's speaker and start time. Fields of another shape mean something else."""
    starts, layout = [start for start, _ in document.units or ()], document.layout

    def is_for_each(values: Any, *kinds: type) -> bool:
        is_list = isinstance(values, list) and len(values) == len(starts) > 0
        return is_list and all(type(value) in kinds for value in values)

    if is_for_each(speakers, str):
        before = [None, *speakers]
        rows = zip(starts, speakers, before, strict=False)
        layout = replace(layout, turns=[Turn(at, at, name) for at, name, b in rows if name != b])
    if is_for_each(times, int, float) and all(0 <= time < 1e9 for time in times):
        # The last sentence is said at the pace of the others.
        end = times[-1] + max(times[-1] - times[0], 0) * (
            len(document.text) / (starts[-1] or 1) - 1
        )
        ends = map(max, times, [*times[1:], round(end, 3)])
        layout = replace(layout, cues=list(map(Cue, starts, times, ends)))
    return document if layout is document.layout else replace(document, layout=layout)


def read_record(source: Source, record: Any, count: int, place: Message) -> Document | InputError:
    """Return the document in a file's `count`th record, or its fault, which names `place`."""
    if not isinstance(record, dict):
        return source.error_at(
            place, InputError("no_object", 'a record must be an object, such as {{"text": "..."}}.')
        )
    for field, name in (("text", source.options.column), ("id", source.options.id_column)):
        if name in record:
            record = {**record, field: record[name]}
        elif name and (field == "id" or "text" in record or "sentences" in record):
            # No error, as the flag may be meant for a table beside this file.
            template = "a record has no field {name!r}, so it keeps its usual {field}."
            warn("no_field", template, source=source.name, name=name, field=field)
    if not source.options.boundaries:
        record = {**record, "boundaries": None}
    try:
        return to_document(record, f"{source.name}:{count}")
    except InputError as error:
        if error.code != "no_text_field" or "text" in record or "sentences" in record:
            return source.error_at(place, error)
        if any(isinstance(value, str) for value in record.values()):
            fault = InputError("no_column", "{cause} Name it with {--column}.", cause=error)
        else:
            template = "{cause} Put the records in an array, or one on each line."
            fault = InputError("no_records", template, cause=error)
        return source.error_at(place, fault)


def parse_json(text: str, remedy: Message | str) -> Any:
    try:
        return json.loads(text, strict=False)  # a tab typed into a string is not ambiguous
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        cause = f"{error.msg.removesuffix(' at')} at {line}column {error.colno}"
        template = "not valid JSON ({cause}). {remedy}"
        raise InputError("invalid_json", template, cause=cause, remedy=remedy) from error
    except RecursionError as error:
        raise _too_deep() from error
    except ValueError as error:
        template = "a number has thousands of digits. Write it as a string."
        raise InputError("long_number", template) from error


def _too_deep() -> InputError:
    template = "the JSON is nested over the limit of {limit} levels. Flatten it."
    return InputError("too_large", template, limit=limits.JSON_DEPTH)


def _finite(value: Any, depth: int = 1) -> Any:
    """Copy a value with null for NaN and the infinities, which Python reads but JSON lacks."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if not isinstance(value, dict | list):
        return value
    if depth > limits.JSON_DEPTH:
        raise _too_deep()
    if isinstance(value, list):
        return [_finite(item, depth + 1) for item in value]
    return {key: _finite(item, depth + 1) for key, item in value.items()}
