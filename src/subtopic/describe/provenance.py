"""Where a segment lies in its source: under which headings, on which pages, at what time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from subtopic.document import Document, Heading, Saved, SavedSegment


def visible(text: str, start: int, end: int) -> tuple[int, int]:
    """Return a span's first and last visible places: the rest may be another page's or cue's."""
    piece = text[start:end]
    last = start + max(len(piece.rstrip()) - 1, 0)
    return min(end - len(piece.lstrip()), last), last


class Provenance:
    def __init__(self, document: Document) -> None:
        self._text = document.text
        self._layout = layout = document.layout
        self._paths = _heading_paths(document)
        self._unseen = [part for part in layout.parts if part.role in ("markup", "front_matter")]
        self._has_speakers = any(turn.speaker for turn in layout.turns)
        self._is_plain = not (
            self._paths or layout.pages or layout.cues or layout.anchors or self._has_speakers
        )

    def fields(self, start: int, end: int) -> dict[str, Any]:
        """Return those fields of the segment `text[start:end]` that the source has."""
        layout = self._layout
        fields: dict[str, Any] = {}
        if self._is_plain:
            return fields
        first, last = visible(self._text, start, end)
        first = self._past_markup(first, last)
        passed = self._headings_passed(first, last)
        if self._paths:
            fields["headings"] = self._paths[passed]
        place = max(first, layout.headings[passed - 1].start) if passed else first
        if anchors := _passed(layout.anchors, place):
            fields["anchor"] = layout.anchors[anchors - 1].name
        if self._has_speakers:
            opening, closing = (_passed(layout.turns, at) for at in (first, last))
            turns = layout.turns[max(opening - 1, 0) : closing]
            fields["speakers"] = tuple(dict.fromkeys(t.speaker for t in turns if t.speaker))
        if layout.pages:
            opening, closing = (max(bisect_right(layout.pages, at), 1) for at in (first, last))
            fields["pages"] = tuple(range(opening, closing + 1))
        if layout.cues:
            opening, closing = (max(_passed(layout.cues, at), 1) for at in (first, last))
            fields["start_time"] = layout.cues[opening - 1].start_time
            fields["end_time"] = max(cue.end_time for cue in layout.cues[opening - 1 : closing])
        return fields

    def _past_markup(self, first: int, last: int) -> int:
        """Skip what no reader sees, such as the label above a heading, unless that is all."""
        while (passed := _passed(self._unseen, first)) and (
            first < (end := self._unseen[passed - 1].end) <= last
        ):
            first = last + 1 - len(self._text[end : last + 1].lstrip())
        return first

    def _headings_passed(self, first: int, last: int) -> int:
        """Count the headings before the segment's first text, with any that it opens with."""
        headings = self._layout.headings
        passed = _passed(headings, first)
        while (
            0 < passed < len(headings)
            and first < headings[passed - 1].end
            and headings[passed].start <= last
            and not self._text[headings[passed - 1].end : headings[passed].start].strip()
        ):
            passed += 1
        return passed


class SavedProvenance:
    """The same fields for a result of version 0.1, which saved them only for each segment."""

    def __init__(self, saved: Saved) -> None:
        self._leaves = _leaves(saved.segments)

    def fields(self, start: int, end: int) -> dict[str, Any]:
        """Join those of the saved segments that the span touches, and reckon times within them."""
        first, last = _passed(self._leaves, start) - 1, bisect_left(self._leaves, (end,))
        touched = self._leaves[first:last]
        fields = dict(touched[0].fields)
        for name in fields.keys() & {"pages", "speakers"}:
            fields[name] = tuple(dict.fromkeys(v for s in touched for v in s.fields.get(name, ())))
        if all({"start_time", "end_time"} <= segment.fields.keys() for segment in touched):
            fields["start_time"] = _time_at(touched[0], start)
            fields["end_time"] = _time_at(touched[-1], end)
        return fields


def _leaves(segments: Sequence[SavedSegment]) -> list[SavedSegment]:
    return [leaf for segment in segments for leaf in _leaves(segment.children) or [segment]]


def _time_at(segment: SavedSegment, offset: int) -> float:
    share = (offset - segment.start) / (segment.end - segment.start)
    time: float = (1 - share) * segment.fields["start_time"] + share * segment.fields["end_time"]
    return round(time, 3)


def _passed(marks: Sequence[tuple[Any, ...]], offset: int) -> int:
    """Count the marks, such as cues, that start at or before an offset."""
    return bisect_right(marks, offset, key=itemgetter(0))


def _heading_paths(document: Document) -> list[tuple[str, ...]]:
    """Item i holds after i headings. A title in the front matter heads them all."""
    layout, title = document.layout, document.metadata.get("title")
    has_title = isinstance(title, str) and any(part.role == "front_matter" for part in layout.parts)
    top = (title,) if has_title and title else ()
    if not (top or layout.headings):
        return []
    paths: list[tuple[str, ...]] = [top]
    path: list[Heading] = []
    for heading in layout.headings:
        path = [*(above for above in path if above.level < heading.level), heading]
        titles = tuple(above.title for above in path)
        paths.append(titles if titles[:1] == top else top + titles)
    return paths
