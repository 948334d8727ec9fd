"""Speech laid out for reading: paragraphs, each with its speaker and its time."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from subtopic.document import Document
from subtopic.results import Segment, Segmentation
from subtopic.text.characters import CLOSERS, QUOTES, TERMINATORS, WIDE, lazy_pattern
from subtopic.text.structure import read_structure

# A paragraph's length in letters, of which a Chinese or Japanese character is worth three.
SHORTEST, LONGEST = 250, 850
CHARACTERS_PER_MARK = 40  # Chinese with fewer marks than this implies is not punctuated

_FINISHED = lazy_pattern(rf"[{TERMINATORS},，;；:：—][{CLOSERS}{QUOTES}]*\Z")
_MARK = re.compile("[，。！？、；,]")
_NEEDLESS_BREAK = lazy_pattern(rf"(?<=[{WIDE}])(?<!\w)\s+|(?<=\w-)\n(?=\w)")
_WIDE_BREAK = lazy_pattern(rf"(?<=[{WIDE}])\n|\n(?=[{WIDE}])")


class Paragraph(NamedTuple):
    start: int
    text: str  # a sentence that has no stop ends its line
    speaker: str  # "" unless a turn or a segment opens here
    time: float | None  # None unless it is later than the last one shown, or stands beside a name
    is_heading: bool


class Transcript:
    """The paragraphs of a result that has times or speakers."""

    def __init__(self, result: Segmentation) -> None:
        self.paragraphs = tuple(_Typesetter(result).paragraphs(set(_starts(result.segments))))

    @classmethod
    def of(cls, result: Segmentation) -> "Transcript | None":
        return cls(result) if result.layout.cues or result.layout.turns else None

    def paragraphs_of(self, segment: Segment) -> list[Paragraph]:
        """Leave out the source's heading if it has become the segment's title."""
        first, end = (bisect_left(self.paragraphs, (at,)) for at in (segment.start, segment.end))
        inside = self.paragraphs[first:end]
        return [each for each in inside if not (each.is_heading and each.text == segment.title)]


def _starts(segments: Sequence[Segment]) -> Iterator[int]:
    for segment in segments:
        yield segment.start
        yield from _starts(segment.children)


class _Typesetter:
    def __init__(self, result: Segmentation) -> None:
        self._text, self._layout = "".join(each.text for each in result.segments), result.layout
        with_header = Document(self._text, layout=replace(result.layout, parts=()))
        self._given = read_structure(with_header).paragraphs.tolist()
        self._weight = 3 if result.lang in ("zh", "ja") else 1
        self._sentences = [start for start, _ in result.units]
        self._probabilities = (0, *(result.probabilities or [1] * len(result.units)))
        self._cues = [cue.start for cue in self._layout.cues]
        self._turns = [turn.start for turn in self._layout.turns]

    def paragraphs(self, segment_starts: set[int]) -> Iterator[Paragraph]:
        headings = {heading.start: heading.title for heading in self._layout.headings}
        edges = sorted({*segment_starts, *self._given, len(self._text)})
        starts = [start for stretch in pairwise(edges) for start in self._divided(*stretch)]
        last_speaker, last_time = "", None
        for start, end in pairwise([*starts, len(self._text)]):
            if start in segment_starts:
                last_speaker, last_time = "", None
            if start in headings:
                yield Paragraph(start, headings[start], "", None, is_heading=True)
            elif text := self._words(start, end):
                speaker, time = self._speaker(start), self._time(start)
                is_under_title = start in segment_starts and not speaker
                yield Paragraph(
                    start,
                    text,
                    "" if speaker == last_speaker else speaker,
                    None if time == last_time or is_under_title else time,
                    is_heading=False,
                )
                last_speaker, last_time = speaker, time

    def _divided(self, start: int, end: int) -> Iterator[int]:
        """Yield the start, and the likeliest breaks that keep each paragraph short enough."""
        shortest, longest = SHORTEST // self._weight, LONGEST // self._weight
        yield start
        while end - start > longest:
            first = bisect_left(self._sentences, start + shortest)
            last = bisect_right(self._sentences, min(start + longest, end - shortest))
            best = max(range(first, last), key=self._fitness, default=first)
            if best == len(self._sentences) or self._sentences[best] >= end:
                return
            yield (start := self._sentences[best])

    def _fitness(self, sentence: int) -> float:
        """A pause of two seconds or more triples the words' own evidence."""
        start, cues = self._sentences[sentence], self._layout.cues
        cue = bisect_right(self._cues, start) - 1
        at_edge = cue > 0 and cues[cue].start == start
        pause = cues[cue].start_time - cues[cue - 1].end_time if at_edge else 0
        return self._probabilities[sentence] * (1 + min(max(pause, 0), 2))

    def _speaker(self, start: int) -> str:
        passed = bisect_right(self._turns, start)
        return self._layout.turns[passed - 1].speaker if passed else ""

    def _time(self, start: int) -> float | None:
        passed = bisect_right(self._cues, start)
        return self._layout.cues[passed - 1].start_time if passed else None

    def _words(self, start: int, end: int) -> str:
        """Return what is said there, with its lines joined and without its labels."""
        inner = self._sentences[
            bisect_right(self._sentences, start) : bisect_left(self._sentences, end)
        ]
        sentences = [self._spoken(*span) for span in pairwise([start, *inner, end])]
        # Where Chinese has no commas, the ends of its cues do their work.
        is_punctuated = (
            len(_MARK.findall(self._text, start, end)) * CHARACTERS_PER_MARK > end - start
        )
        text = ""
        for sentence in filter(None, sentences):
            sentence = _WIDE_BREAK.sub("", sentence) if is_punctuated else sentence
            text += _NEEDLESS_BREAK.sub("", sentence).replace("\n", " ")
            text += " " if _FINISHED.search(sentence[-8:]) else "\n"
        return _NEEDLESS_BREAK.sub("", text).strip()

    def _spoken(self, start: int, end: int) -> str:
        first = max(bisect_right(self._turns, start) - 1, 0)
        pieces = []
        for turn in self._layout.turns[first : bisect_left(self._turns, end)]:
            pieces.append(self._text[start : turn.start])
            start = max(start, turn.speech)
        lines = ("".join(pieces) + self._text[start:end]).splitlines()
        return "\n".join(" ".join(words) for line in lines if (words := line.split()))
