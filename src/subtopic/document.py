"""A text and what its source knows about it. All positions are offsets into the text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

Span = tuple[int, int]


class Heading(NamedTuple):
    start: int
    end: int
    level: int  # 1 is the top
    title: str


class Cue(NamedTuple):
    """A timed piece of a transcript, which runs up to the next cue's start."""

    start: int
    start_time: float
    end_time: float


@dataclass(frozen=True)
class Layout:
    """The author's own structure, each field in the order of the text."""

    paragraphs: Sequence[int] | None = None  # their starts; None reads them from the line breaks
    headings: Sequence[Heading] = ()
    blocks: Sequence[Span] = ()  # code, tables and list items: each is one unit
    pages: Sequence[int] = ()  # their starts
    cues: Sequence[Cue] = ()


@dataclass(frozen=True)
class Document:
    """A text to segment, train on or score against."""

    text: str
    _: KW_ONLY
    id: str | int = ""
    lang: str | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)
    units: Sequence[Span] | None = None
    boundaries: Sequence[int] | None = None  # known breaks: the units at which a segment starts
    words: Sequence[Sequence[str]] | None = None  # each given unit's keywords
    layout: Layout = Layout()

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], **fields: Any) -> "Document":
        """Join sentences with newlines, which do not count as paragraph breaks."""
        sentences = list(sentences)
        text = "\n".join(sentences)
        ends = [min(end, len(text)) for end in accumulate(len(s) + 1 for s in sentences)]
        return cls(text, units=list(pairwise([0, *ends])), layout=Layout(paragraphs=()), **fields)
