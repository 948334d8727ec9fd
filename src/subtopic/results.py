"""What segmenting returns. The fields are those of the output record."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from subtopic.document import Layout, Span


@dataclass(frozen=True, slots=True)
class Segment:
    """A stretch of the text on one subject.

    The attributes after `children` are None, and not in the record, unless they apply.

    Attributes:
        start: Its offset in the document's text, in code points.
        end: The offset just past it.
        text: The document's `text[start:end]`, with the whitespace that follows its last word.
        confidence: The probability of a boundary where it opens. None at the start of the text,
            and for a method that gives no probabilities.
        keywords: Up to five words that set it apart from the rest of the document, best first.
        key_sentence: The unit that best covers its keywords.
        children: Its subtopics, which tile it, if `depth` is above 1.
        fuzzy_score: The triangular number that the method `fuzzy` gave it.
        headings: The path of headings down to its first text.
        pages: Every page that it touches, from 1.
        start_time: When its first cue starts, in seconds.
        end_time: When its last cue ends.
        tokens: The tokenizer's count of `embed_text`, or else of `context` and `text`.
        context: The units before it that `overlap` asked for.
        title: A phrase of at most 60 characters, with `titles`.
        speakers: Who speaks in it, in the order in which they first do.
        anchor: The nearest place at or above it that a link can lead to, such as a heading's id.
        embed_text: Its text with context, to index, with `embed_text`.
    """

    start: int
    end: int
    text: str
    confidence: float | None
    keywords: tuple[str, ...]
    key_sentence: str
    children: tuple["Segment", ...] = ()
    fuzzy_score: tuple[float, float, float] | None = None
    headings: tuple[str, ...] | None = None
    pages: tuple[int, ...] | None = None
    start_time: float | None = None
    end_time: float | None = None
    tokens: int | None = None
    context: str | None = None
    title: str | None = None
    speakers: tuple[str, ...] | None = None
    anchor: str | None = None
    embed_text: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the segment's record, in JSON's own types."""
        record = {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            "confidence": self.confidence,
            "keywords": list(self.keywords),
            "key_sentence": self.key_sentence,
            "children": list(map(Segment.to_dict, self.children)),
        }
        if (values := _optional_values(self)) != _NONE_APPLIES:
            for name, value in zip(_OPTIONAL, values, strict=True):
                if value is not None:
                    record[name] = list(value) if isinstance(value, tuple) else value
        return record


_OPTIONAL = tuple(optional.name for optional in fields(Segment) if optional.default is None)
_optional_values = attrgetter(*_OPTIONAL)
_NONE_APPLIES = (None,) * len(_OPTIONAL)


@dataclass(frozen=True, slots=True)
class Segmentation:
    """One document, cut.

    Attributes:
        id: The document's.
        lang: The language that it was read in, as an ISO 639-1 code.
        method: The name of the method that cut it.
        metadata: The document's.
        units: The start and end of each sentence, or other unit. They tile the text.
        boundaries: The units, from 0, at which a top-level segment starts, but for the first.
        probabilities: Item i is that of a boundary at unit i + 1. None if the method gives none.
        segments: The top level. Their texts join back into the document's.
        layout: The source's paragraphs, headings, pages, times and speakers, by their offsets. With
            it a saved record can be corrected, and written again in any format.
    """

    id: str | int
    lang: str
    method: str
    metadata: Mapping[str, Any] = field(hash=False)
    units: tuple[Span, ...]
    boundaries: tuple[int, ...]
    probabilities: tuple[float, ...] | None
    segments: tuple[Segment, ...]
    layout: Layout = field(default=Layout(), compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Return the output record, in JSON's own types."""
        record = {
            "id": self.id,
            "lang": self.lang,
            "method": self.method,
            "metadata": dict(self.metadata),
            "units": list(map(list, self.units)),
            "boundaries": list(self.boundaries),
            "probabilities": None if self.probabilities is None else list(self.probabilities),
            "segments": [segment.to_dict() for segment in self.segments],
        }
        if layout := self.layout.to_dict():
            record["layout"] = layout
        return record
