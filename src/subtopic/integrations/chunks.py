"""Segments as a retrieval framework wants them: a flat list, with metadata that any store takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from subtopic.document import Document, Layout
from subtopic.errors import UsageError
from subtopic.readers import read_bytes
from subtopic.results import Segment
from subtopic.segmenter import Segmenter


class Chunk(NamedTuple):
    start: int
    end: int
    text: str  # what to embed: the segment's context, if any, and its text
    metadata: dict[str, str | int | float]


def check_headings(segmenter: Segmenter, *, markdown: bool) -> None:
    if segmenter.heading_level and not markdown:
        raise UsageError("heading_level needs headings to cut at. Pass markdown=True as well.")


def chunks(segmenter: Segmenter, text: str, *, markdown: bool) -> list[Chunk]:
    """Return the innermost segments in order, but for those of whitespace alone."""
    body = Document(text).text.lstrip("\ufeff")  # a byte-order mark would hide a heading
    result = segmenter.segment(Document(body, layout=_layout(body) if markdown else Layout()))
    found = []
    for segment in _leaves(result.segments):
        if segment.text.strip():
            embedded = (segment.context or "") + segment.text
            end = segment.end + len(text) - len(body)
            found.append(Chunk(end - len(embedded), end, embedded, _metadata(segment)))
    return found


def _layout(markdown: str) -> Layout:
    (document,) = read_bytes(markdown.encode(errors="replace"), "text.md", encoding="utf-8")
    return document.layout


def _leaves(segments: Sequence[Segment]) -> Iterator[Segment]:
    for segment in segments:
        yield from _leaves(segment.children) if segment.children else [segment]


def _metadata(segment: Segment) -> dict[str, str | int | float]:
    # Many vector stores refuse lists and nulls.
    fields: dict[str, str | int | float | None] = {
        "keywords": ", ".join(segment.keywords),
        "key_sentence": segment.key_sentence,
        "confidence": segment.confidence,
        "headings": " > ".join(segment.headings) if segment.headings else None,
        "tokens": segment.tokens,
    }
    return {name: value for name, value in fields.items() if value is not None}
