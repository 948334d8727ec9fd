"""What a worker does with a request's body."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from subtopic.document import Document
from subtopic.errors import UsageError
from subtopic.model import Model
from subtopic.notes import sent_to
from subtopic.readers.records import to_document
from subtopic.segmenter import Segmenter
from subtopic.server.schema import MAX_FORCED_SEGMENTS, Options, SegmentRequest, parse
from subtopic.writers.json import to_json
from subtopic.writers.safe import one_line

MAX_HEADER_WARNINGS, MAX_WARNING_CHARS = 3, 200  # proxies refuse long headers
_RECORD_FIELDS = ("text", "sentences", "id", "lang", "metadata", "words", "speakers", "times")


@dataclass(frozen=True)
class Reply:
    body: bytes  # JSON
    headers: Mapping[str, str] = field(default_factory=dict)


def segment_record(body: bytes, model: Model | None) -> Reply:
    """Answer POST /segment."""
    request = parse(body, SegmentRequest)
    record = {name: getattr(request, name) for name in _RECORD_FIELDS}
    if request.keep_breaks == "given":  # otherwise they are not even checked
        record["boundaries"] = request.boundaries
    document = to_document(record, default_id="")
    with sent_to(notes := _Notes()):
        result = segmenter_for(request, model, [document]).segment(document)
    brief = [note[:MAX_WARNING_CHARS] for note in notes.lines[:MAX_HEADER_WARNINGS]]
    headers = {"Subtopic-Warnings": json.dumps(brief)} if brief else {}
    return Reply(to_json(result.to_dict()).encode(), headers)


def segmenter_for(
    options: Options, model: Model | None, documents: Sequence[Document]
) -> Segmenter:
    length = sum(len(document.text) for document in documents)
    if options.max_chars and length > options.max_chars * MAX_FORCED_SEGMENTS:
        raise UsageError(
            f'"max_chars" would make over {MAX_FORCED_SEGMENTS:,} segments. '
            "Raise it, or send the text in parts."
        )
    given = options.model_dump(include=set(Options.model_fields), exclude_none=True)
    return Segmenter(model, **given)


class _Notes(logging.Handler):
    """What the command would print on standard error."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if (line := one_line(record.getMessage())) not in self.lines:
            self.lines.append(line)
