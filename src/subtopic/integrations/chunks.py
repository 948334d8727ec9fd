"""Segments as a retrieval framework wants them: a flat list, with metadata that any store takes."""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from subtopic.chunks.records import leaves
from subtopic.document import Document
from subtopic.errors import UsageError
from subtopic.readers import read_bytes
from subtopic.results import Segment
from subtopic.segmenter import Segmenter

# What is true of a chunk alone, and what also holds for the chunks that it is split into.
OWN_KEYS = ("keywords", "key_sentence", "tokens", "chunk_title", "own_text", "checksum")
_INHERITED_KEYS = ("confidence", "headings", "anchor")
_MARKS_OF_A_CHUNK = ({"keywords", "key_sentence"}, {"own_text", "checksum"})
HEADINGS_JOINT = " > "


class Chunk(NamedTuple):
    start: int
    end: int
    text: str  # what to embed
    own_text: str  # the source's, from `start` to `end`
    metadata: dict[str, Any]  # the source's too


def check_headings(segmenter: Segmenter, *, markdown: bool) -> None:
    if segmenter.heading_level and not markdown:
        template = "{--heading-level} needs headings to cut at. Pass markdown=True as well."
        raise UsageError("needs_markdown", template)


def chunks(
    segmenter: Segmenter,
    text: str,
    metadata: Mapping[str, Any],
    *,
    markdown: bool,
    strip: bool = False,
) -> list[Chunk]:
    """Return the innermost segments in order, but for those of whitespace alone.

    The text may be an earlier chunk, which its metadata shows.
    """
    given, inherited = users_own(metadata), {}
    if given.keys() != metadata.keys():
        inherited = {name: metadata[name] for name in _INHERITED_KEYS if name in metadata}
        # Content that was edited, as by redacting, is split as it is now.
        if "own_text" not in given and metadata.get("checksum") == _checksum(text):
            text = metadata.get("own_text", text)
    body = Document(text).text.lstrip("\ufeff")  # a byte-order mark would hide a heading
    document = _read(body) if markdown else Document(body)
    above = str(inherited.get("headings", "")).split(HEADINGS_JOINT)
    title = document.metadata.get("title") or given.get("title")
    result = segmenter.segment(replace(document, metadata={"title": title}))

    found = []
    for segment, _ in leaves(result.segments):
        own_text = (segment.context or "") + segment.text
        start = segment.end + len(text) - len(body) - len(own_text)
        embedded = segment.embed_text or own_text
        if strip:
            start += len(own_text) - len(own_text.lstrip())
            own_text, embedded = own_text.strip(), embedded.strip()
        added = inherited | _metadata(segment, above)
        if segment.embed_text:
            added |= with_own_text(embedded, own_text)
        if shadowed := [name for name in (*OWN_KEYS, *_INHERITED_KEYS) if name in given]:
            added["source_keys"] = ", ".join(shadowed)
        found.append(Chunk(start, start + len(own_text), embedded, own_text, added | given))
    return found


def with_own_text(content: str, own_text: str) -> dict[str, str]:
    """Return the metadata that leads back from a chunk's content to the source's own text."""
    return {"own_text": own_text, "checksum": _checksum(content)}


def _checksum(content: str) -> str:
    return f"{zlib.crc32(content.encode(errors='replace')):08x}"


def users_own(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """Return the metadata without what an earlier split added."""
    if not any(marks <= metadata.keys() for marks in _MARKS_OF_A_CHUNK):
        return dict(metadata)
    shadowed = str(metadata.get("source_keys", "")).split(", ")
    added = {*OWN_KEYS, *_INHERITED_KEYS, "source_keys"}.difference(shadowed)
    return {name: value for name, value in metadata.items() if name not in added}


def _read(markdown: str) -> Document:
    (document,) = read_bytes(markdown.encode(errors="replace"), "text.md", encoding="utf-8")
    return Document(markdown, layout=document.layout, metadata=document.metadata)


def _metadata(segment: Segment, above: list[str]) -> dict[str, Any]:
    """`above` is the path of headings of the chunk that was split, which may open with one."""
    path = list(segment.headings or ())
    if path and path[0] in above:
        path = above[: above.index(path[0])] + path
    # Many vector stores refuse lists and nulls.
    fields = {
        "keywords": ", ".join(segment.keywords),
        "key_sentence": segment.key_sentence,
        "confidence": segment.confidence,
        "headings": HEADINGS_JOINT.join(path) or None,
        "anchor": segment.anchor,
        "tokens": segment.tokens,
        "chunk_title": segment.title,
    }
    return {name: value for name, value in fields.items() if value is not None}
