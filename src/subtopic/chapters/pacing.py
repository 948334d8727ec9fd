"""Chapters of a number and a length that suit a listener, and that YouTube accepts."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from subtopic.arrays import Floats, Ints
from subtopic.document import Document
from subtopic.limits.durations import SLACK, Timeline
from subtopic.options import Options
from subtopic.search import Limits, SpanScores, best_cuts, count_range
from subtopic.text.analysis import Analysis

YOUTUBE_CHAPTERS, YOUTUBE_SECONDS = 3, 10  # the fewest that it shows, and the shortest

# Speech is measured in words and marks, not by its times, so that a talk gets the same cuts
# whether or not it was saved with them.
TOKENS_A_MINUTE = 170
SHORTEST_TALK = 5  # minutes: a shorter one is cut by its topics alone
FEWEST, MOST = 1.4, 3.5  # chapters, times the square root of the minutes
FULLEST = 2 / 3  # of the chapters that a minimum allows: more would leave the cuts no choice
SHORTEST, LONGEST = 0.2, 2.5  # a chapter, times the mean of them all


def wants_chapters(document: Document, analysis: Analysis) -> bool:
    """Is it a timed or a long transcript, and not a record of the user's own sentences?"""
    if document.units is not None and not document.saved:
        return False
    return bool(document.layout.cues or (document.layout.turns and _is_long(analysis)))


@dataclass(frozen=True)
class Pacing:
    """Bounds on a talk's chapters. They yield to every option. The default sets none."""

    spoken: Ints | None = None  # in a long talk: the tokens before each unit, and then in all
    opens: Floats | None = None  # for YouTube: when each unit starts, and then when all ends
    counts: bool = True  # YouTube's fewest chapters apply, and not only its shortest

    @classmethod
    def of(
        cls, document: Document, analysis: Analysis, options: Options, *, evens: bool
    ) -> "Pacing":
        """Pace a talk. Unless it `evens` the chapters, only YouTube's minimum is kept."""
        spoken = analysis.words.token_starts if evens and _is_long(analysis) else None
        # Under these a chapter may have to be short, and avoiding that would only distort the cuts.
        is_small = options.max_chars or options.max_tokens or options.min_seconds is not None
        if is_small or (options.max_seconds or math.inf) < 2 * YOUTUBE_SECONDS:
            return cls(spoken)
        if not document.layout.cues:
            return cls(spoken)
        opens = Timeline.of(document, analysis.offsets.tolist()).opens
        return cls(spoken, opens if opens[-1] >= YOUTUBE_CHAPTERS * YOUTUBE_SECONDS else None)

    def limited(self, limits: Limits) -> Limits:
        """Return the limits with YouTube's shortest chapter."""
        if self.opens is None:
            return limits
        latest = self.opens.searchsorted(self.opens - YOUTUBE_SECONDS + SLACK, "right") - 1
        return replace(limits, latest=np.minimum(limits.latest, latest))

    @property
    def fewest(self) -> int:
        return YOUTUBE_CHAPTERS if self.counts and self.opens is not None else 1

    def count(self, found: int, limits: Limits) -> int:
        """Bring the count that the method found within bounds."""
        if self.spoken is None:
            return found
        root = math.sqrt(self.spoken[-1] / TOKENS_A_MINUTE)
        fewest = min(FEWEST * root, FULLEST * count_range(limits)[1])
        return round(max(min(found, MOST * root), fewest))

    def evened(self, cuts: list[int], scores: SpanScores, limits: Limits) -> list[int]:
        """Return as many cuts with no chapter far from the mean, if `limits` lose nothing."""
        if self.spoken is None:
            return cuts
        spoken, count = self.spoken, len(cuts) + 1
        mean = spoken[-1] / count
        earliest = spoken.searchsorted(spoken - LONGEST * mean)
        latest = spoken.searchsorted(spoken - SHORTEST * mean, "right") - 1
        one_unit = np.arange(-1, len(spoken) - 1)
        paced = Limits(
            np.maximum(limits.earliest, np.minimum(earliest, one_unit)),
            np.minimum(limits.latest, latest),
            limits.no_cut,
        )
        if _breaches(cuts, paced) == _breaches(cuts, limits):
            return cuts
        even = best_cuts(scores.for_count(count), paced, count=count)
        is_free = len(even) == len(cuts) and _breaches(even, limits) <= _breaches(cuts, limits)
        return even if is_free else cuts


def _is_long(analysis: Analysis) -> bool:
    return bool(analysis.words.token_starts[-1] >= SHORTEST_TALK * TOKENS_A_MINUTE)


def _breaches(cuts: list[int], limits: Limits) -> int:
    spans = pairwise([0, *cuts, len(limits.no_cut) - 1])
    return sum(
        (not limits.earliest[end] <= start <= limits.latest[end]) + bool(limits.no_cut[end])
        for start, end in spans
    )
