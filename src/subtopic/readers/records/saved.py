"""An output record, read again with all that it says of its source."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Literal, get_args, get_origin, get_type_hints

from subtopic.document import Document, Layout, Saved, SavedSegment
from subtopic.errors import InputError

# The type of an item of each of the layout's fields, such as `Cue` for `cues`.
_ITEMS = {
    name: get_args(get_args(kind)[0] if name == "paragraphs" else kind)[0]
    for name, kind in get_type_hints(Layout).items()
}
_OFFSETS = ("start", "end", "speech")
_PROVENANCE = {"start_time": float, "end_time": float, "anchor": str}
_PROVENANCE_LISTS = {"headings": str, "pages": int, "speakers": str}


def is_saved(record: Mapping[str, Any]) -> bool:
    match record:
        case {"units": list(), "segments": list(segments)}:
            return all(isinstance(s, dict) and isinstance(s.get("text"), str) for s in segments)
    return False


def saved_document(record: Mapping[str, Any], fields: Mapping[str, Any]) -> Document:
    """Return the document whose text the record's segments join into."""
    text = "".join(segment["text"] for segment in record["segments"])
    try:
        segments = _segments(record["segments"], 0)
        layout = _layout(record.get("layout") or {}, len(text))
        probabilities = record.get("probabilities")
        if probabilities is not None:
            probabilities = tuple(_checked(each, float) for each in probabilities)
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(
            "damaged",
            "the saved result is damaged. Edit only its titles and boundaries, or segment again.",
        ) from error
    if probabilities and len(probabilities) != len(record["units"]) - 1:
        probabilities = None
    saved = Saved(str(record.get("method") or "given"), probabilities, segments, "layout" in record)
    return Document(text, units=record["units"], layout=layout, saved=saved, **fields)


def _segments(records: list[dict[str, Any]], start: int) -> list[SavedSegment]:
    segments = []
    for record in records:
        end = start + len(record["text"])
        if record.get("end", end) - record.get("start", start) != end - start:
            raise InputError(
                "edited_text",
                "the text of the segment at {start} was edited, so the saved offsets no longer "
                "fit it. Edit only titles and boundaries, or correct the source and segment again.",
                start=start,
            )
        fields = {
            name: _checked(record[name], kind)
            for name, kind in _PROVENANCE.items()
            if record.get(name) is not None
        } | {
            name: tuple(_checked(item, kind) for item in record[name])
            for name, kind in _PROVENANCE_LISTS.items()
            if record.get(name) is not None
        }
        title = " ".join(str(record.get("title") or "").split()) or None
        children = _segments(record.get("children") or [], start)
        if children and children[-1].end != end:
            raise ValueError
        if end > start:
            segments.append(SavedSegment(start, end, title, fields, children))
        start = end
    return segments


def _layout(record: Mapping[str, Any], length: int) -> Layout:
    fields = {}
    for name in record.keys() & _ITEMS.keys():
        items = [_item(value, _ITEMS[name], length) for value in record[name]]
        starts = [item if isinstance(item, int) else item[0] for item in items]
        if name not in ("blocks", "parts") and any(a > b for a, b in pairwise(starts)):
            raise ValueError
        fields[name] = items
    return Layout(**fields)


def _item(value: Any, kind: Any, length: int) -> Any:
    """Return an offset, a span, or a row such as a `Cue`."""
    if kind is int:
        if not 0 <= _checked(value, int) <= length:
            raise ValueError
        return value
    if get_origin(kind) is tuple:
        start, end = value
        return _item(start, int, length), _item(end, int, length)
    row = kind(*value)
    for (name, wanted), item in zip(kind.__annotations__.items(), row, strict=True):
        _item(item, int, length) if name in _OFFSETS else _checked(item, wanted)
    return row


def _checked(value: Any, kind: Any) -> Any:
    if get_origin(kind) is Literal:
        is_right = value in get_args(kind)
    elif kind is float:
        is_right = type(value) in (int, float) and math.isfinite(value) and value >= 0
    else:
        is_right = type(value) is kind
    if not is_right:
        raise ValueError
    return value
