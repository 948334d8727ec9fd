"""The records of `--format chunks`."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any

from subtopic.errors import warn
from subtopic.results import Segment, Segmentation

_WHERE_THEY_APPLY = ("anchor", "pages", "start_time", "end_time", "speakers", "tokens", "title")
_REMEMBERED = 1_000_000  # documents' ids, which bounds the memory of an endless stream


def chunk_records(result: Segmentation) -> list[dict[str, Any]]:
    """Return a record for each leaf segment that is not blank, as `--format chunks` writes it.

    Args:
        result: A document's segments. Unless they were cut with `embed_text=True`, a record's
            `embed_text` is only the segment's `context` and `text`.
    """
    records: list[dict[str, Any]] = []
    ids = ChunkIds()
    for segment, parent in leaves(result.segments):
        record: dict[str, Any] = {
            "id": ids.next(result.id, segment.text),
            "document": result.id,
            "index": len(records),
            "start": segment.start,
            "end": segment.end,
            "text": segment.text,
            "embed_text": segment.embed_text or (segment.context or "") + segment.text,
            "headings": list(segment.headings or ()),
        }
        for name in _WHERE_THEY_APPLY:
            if (value := getattr(segment, name)) is not None:
                record[name] = list(value) if isinstance(value, tuple) else value
        if parent:
            record["parent"] = {"start": parent.start, "end": parent.end}
        record["metadata"] = dict(result.metadata)
        records.append(record)
    return records


def leaves(
    segments: Sequence[Segment], parent: Segment | None = None
) -> Iterator[tuple[Segment, Segment | None]]:
    """Yield the innermost segments in order, each with its parent, but for the blank ones."""
    for segment in segments:
        if segment.children:
            yield from leaves(segment.children, segment)
        elif segment.text.strip():
            yield segment, parent


class ChunkIds:
    """Names chunks by their document and their words, and tells a passage's repeats apart."""

    def __init__(self) -> None:
        self._repeats: dict[bytes, int] = {}

    def next(self, document: object, text: str) -> str:
        """Return 32 hexadecimal digits, which stores that want a UUID take as one."""
        # This is the JSON of [document, words], without the cost of quoting each word.
        words = json.dumps(" ".join(text.split())).replace(" ", '", "')
        content = blake2b(f"[{json.dumps(str(document))}, [{words}]]".encode()).digest()
        self._repeats[content] = repeat = self._repeats.get(content, 0) + 1
        return blake2b(b"%b%d" % (content, repeat), digest_size=16).hexdigest()


class RepeatedDocuments:
    """Finds the documents of one run that share an id, and whose chunks would share theirs."""

    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()

    def before(self, document: str | int) -> int:
        """Return how many earlier documents had this id."""
        if len(self._counts) >= _REMEMBERED:
            self._counts.clear()
        self._counts[key := hash(str(document))] += 1
        if self._counts[key] == 2:
            template = (
                "more than one document has this id. Their chunks get ids of their own, but "
                '"document" cannot tell them apart. Give each its own, as with {--id-column}.'
            )
            warn("same_id", template, source=document)
        return self._counts[key] - 1


def repeat_id(chunk: str, repeat: int) -> str:
    """Return a chunk's id, given how many earlier documents had its document's id."""
    return blake2b(f"{chunk}{repeat}".encode(), digest_size=16).hexdigest() if repeat else chunk
