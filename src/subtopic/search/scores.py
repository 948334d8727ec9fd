"""What a method tells the search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from subtopic.arrays import Floats


class Titled(NamedTuple):
    """A span of units, and what a method calls it."""

    start: int
    end: int
    title: str


@dataclass(frozen=True)
class SpanScores:
    """A score for every span of units. The search maximises their sum over a document.

    Spans up to the band's width have their own scores. A longer one scores what its two ends do,
    which keeps the cost linear in the length of the text.
    """

    band: Floats  # band[start, length - 1]; entries that run past the last unit are never read
    head: Floats  # a longer span scores head[start] + tail[start + length - 1]
    tail: Floats
    shortest: int = 1  # the method's own limits, within the band; they yield to every option
    longest: int | None = None
    probabilities: Floats | None = None  # of a boundary at unit i + 1
    rescale: Callable[[int], "SpanScores"] | None = None  # scores that suit that many segments
    fuzzy_score: Callable[[int, int], tuple[float, float, float]] | None = None  # of start, end
    titles: Sequence[Sequence[Titled]] | None = None  # of each level, if a model placed the cuts
    subtopics: Callable[[int, int], "SpanScores"] | None = None  # its own scores within a topic

    def for_count(self, segments: int) -> "SpanScores":
        return self.rescale(segments) if self.rescale else self
