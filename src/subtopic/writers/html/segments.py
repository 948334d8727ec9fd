"""The page of `segment`: each document's curve, outline, similarity map and text."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from subtopic.chapters.paragraphs import Transcript
from subtopic.document import Document
from subtopic.results import Segment, Segmentation
from subtopic.text import analyze
from subtopic.text.report_language import report_language
from subtopic.writers.html.page import render
from subtopic.writers.html.similarity import SimilarityMap, similarity_map
from subtopic.writers.labels import clock, name_of, title


@dataclass(frozen=True)
class Section:
    """A segment in its place in the outline. It holds the units from `first` up to `end`."""

    number: str  # "2.1" is the first child of the second segment
    first: int
    end: int
    segment: Segment
    title: str
    passage: tuple[str, str, str]  # the text before the key sentence, that sentence, and the rest
    children: tuple["Section", ...]

    @property
    def time(self) -> str:
        """As in a list of chapters, the first starts with the recording."""
        time = self.segment.start_time
        return "" if time is None else clock(time if self.segment.start else 0)


@dataclass(frozen=True)
class Outline:
    result: Segmentation
    sections: tuple[Section, ...]
    similarity: SimilarityMap | None
    transcript: Transcript | None

    @property
    def name(self) -> str:
        return name_of(self.result)


def outline(result: Segmentation) -> Outline:
    starts = [start for start, _ in result.units]
    similarity = similarity_map(analyze(_document(result)).words) if len(starts) > 1 else None
    sections = _sections(result.segments, result.lang, starts, "")
    return Outline(result, sections, similarity, Transcript.of(result))


def page(outlines: Iterable[Outline]) -> list[str]:
    """Return one page that shows them all."""
    outlines = list(outlines)
    lang = report_language([_document(each.result) for each in outlines])
    return [render("segments.html", lang, outlines=outlines, clock=clock)]


def _document(result: Segmentation) -> Document:
    text = "".join(segment.text for segment in result.segments)
    return Document(text, lang=result.lang, units=result.units, layout=result.layout)


def _sections(
    segments: Sequence[Segment], lang: str, starts: Sequence[int], prefix: str
) -> tuple[Section, ...]:
    return tuple(
        Section(
            f"{prefix}{place}",
            bisect_left(starts, segment.start),
            bisect_left(starts, segment.end),
            segment,
            title(segment, lang, place),
            _around_key_sentence(segment),
            _sections(segment.children, lang, starts, f"{prefix}{place}."),
        )
        for place, segment in enumerate(segments, 1)
    )


def _around_key_sentence(segment: Segment) -> tuple[str, str, str]:
    text, key = segment.text.rstrip(), segment.key_sentence
    return text.partition(key) if key else (text, "", "")
