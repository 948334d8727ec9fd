"""Chapter lines for a video's description, by YouTube's rules."""

import re
import warnings
from dataclasses import replace
from typing import NamedTuple

from subtopic.document import Document
from subtopic.errors import InputError, SubtopicWarning
from subtopic.results import Segment, Segmentation
from subtopic.segmenter import Segmenter
from subtopic.writers.labels import clock, title

MIN_CHAPTERS = 3
MIN_SECONDS = 10

# YouTube refuses angle brackets in a description, and takes a time in a title for a chapter.
_NOT_IN_TITLES = re.compile(r"[<>]|(?<=\d):(?=\d)")


class _Chapter(NamedTuple):
    second: int
    segments: list[Segment]


def segment_for_chapters(segmenter: Segmenter, document: Document) -> Segmentation:
    """Segment a transcript, and ask for more segments until they make enough chapters.

    A count that the user gave stands.
    """
    result = segmenter.segment(document)
    if segmenter.segments is not None or not document.layout.cues:
        return result
    count = len(result.segments)
    while len(_grouped(result)) < MIN_CHAPTERS and count < len(result.units):
        count = max(MIN_CHAPTERS, count + 1, count * 3 // 2)
        result = replace(segmenter, segments=count, granularity=None).segment(document)
    return result


def chapters(result: Segmentation) -> str:
    """Return `M:SS title` lines: at least three, from 0:00, each ten seconds or longer."""
    if not result.segments or result.segments[0].start_time is None:
        raise InputError(
            f"{result.id}: chapters need timed text, and this has none. "
            "Give subtitles (SRT, VTT) or Whisper's JSON, or choose another --format."
        )
    found = _grouped(result)
    if len(found) < MIN_CHAPTERS:
        raise InputError(
            f"{result.id}: YouTube needs {MIN_CHAPTERS} chapters of {MIN_SECONDS} seconds or "
            f"more, and these {clock(_end(result))} give {len(found)}. {_remedy(result)}"
        )
    if joined := len(result.segments) - len(found):
        warnings.warn(
            f"{result.id}: {joined} of {len(result.segments)} segments joined a neighbour, "
            f"since a chapter lasts {MIN_SECONDS} seconds or more.",
            SubtopicWarning,
            stacklevel=2,
        )
    lines = []
    for number, (second, segments) in enumerate(found, 1):
        longest = max(segments, key=lambda segment: len(segment.text))
        name = _NOT_IN_TITLES.sub(" ", title(longest, result.lang, number))
        lines.append(f"{clock(second)} {name}\n")
    return "".join(lines)


def _grouped(result: Segmentation) -> list[_Chapter]:
    """Start a chapter at each segment that leaves enough time on both sides."""
    found = [_Chapter(0, list(result.segments[:1]))]
    last_start = _end(result) - MIN_SECONDS
    for segment in result.segments[1:]:
        second = int(segment.start_time or 0)
        if found[-1].second + MIN_SECONDS <= second <= last_start:
            found.append(_Chapter(second, []))
        found[-1].segments.append(segment)
    return found


def _end(result: Segmentation) -> float:
    return max((segment.end_time or 0 for segment in result.segments), default=0)


def _remedy(result: Segmentation) -> str:
    if _end(result) < MIN_CHAPTERS * MIN_SECONDS:
        return "The recording is too short for chapters."
    if len(result.segments) < len(result.units):
        return "Ask for more --segments, or leave that option out."
    return "Its sentences are too few: try --unit clause or --unit line."
