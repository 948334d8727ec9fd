"""Limits on how long a segment of timed text lasts."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints
from subtopic.describe.provenance import visible
from subtopic.document import Document
from subtopic.limits.sizes import LengthLimit

SLACK = 1e-6  # seconds: the difference of two times is not exact


class Timeline(NamedTuple):
    """The times at each edge of the units, from before the first to after the last."""

    opens: Floats  # when a chapter that opens there starts: the first starts at zero
    closes: Floats  # when the words before it end
    same_cue: Ints  # the first unit that starts in the cue in which those words end
    first_word: float

    @classmethod
    def of(cls, document: Document, offsets: list[int]) -> "Timeline":
        places, starts, ends = map(np.array, zip(*document.layout.cues, strict=True))
        edges = [visible(document.text, start, end) for start, end in pairwise(offsets)]
        first_cue, last_cue = (places.searchsorted(edges, "right") - 1).clip(0).T
        # Where the times start again, as in joined recordings, they run on from the cue before.
        restarts = np.where(starts[1:] < starts[:-1], ends[:-1] - starts[1:], 0).clip(0)
        shift = np.append(0, restarts.cumsum())
        starts, ends = np.maximum.accumulate(starts + shift), np.maximum.accumulate(ends + shift)
        return cls(
            np.concatenate(([0], starts[first_cue[1:]], ends[-1:])),
            np.append(0, ends[last_cue]),
            np.append(0, first_cue.searchsorted(last_cue)),
            starts.item(first_cue[0]),
        )


class DurationLimit(LengthLimit):
    """A segment lasts to the end of its last cue, and as a chapter to the start of the next one.

    The limits hold for both. Units within one cue are never too long together, since no cut
    between them would change a time.
    """

    name = "seconds"

    def __init__(self, timeline: Timeline, minimum: float | None, maximum: float | None) -> None:
        opens, closes, same_cue, first_word = timeline
        self._maximum = (maximum or np.inf) + SLACK
        self._opens, self._ends = opens, np.maximum.accumulate(np.maximum(opens, closes))
        self._earliest: Ints = np.minimum(opens.searchsorted(self._ends - self._maximum), same_cue)
        reach = np.minimum(opens, closes) - (minimum or -np.inf) + SLACK
        self._latest: Ints = np.append(first_word, opens[1:]).searchsorted(reach, "right") - 1

    def is_long(self, start: int, end: int) -> bool:
        return bool(start < self._earliest[end])

    def is_short(self, start: int, end: int) -> bool:
        return bool(start > self._latest[end])

    def overruns(self, start: int, end: int) -> bool:
        """Whether the span lasts over the maximum, even if no cut could mend that."""
        return bool(self._ends[end] - self._opens[start] > self._maximum)

    def earliest(self, first: int, last: int, margin: int) -> Ints:
        return self._earliest[first : last + 1] - first

    def latest(self, first: int, last: int, margin: int) -> Ints:
        return (self._latest[first : last + 1] - first).clip(-1)


def split_at_cues(document: Document, offsets: list[int], maximum: float) -> Document | None:
    """Return the document with each unit that lasts too long cut into its cues, if any does."""
    limit = DurationLimit(Timeline.of(document, offsets), None, maximum)
    places = np.array([cue.start for cue in document.layout.cues])
    cuts: list[int] = []
    for unit, span in enumerate(pairwise(offsets)):
        if limit.overruns(unit, unit + 1):
            after, before = places.searchsorted(visible(document.text, *span), "right")
            cuts += places[after:before].tolist()
    if not cuts:
        return None
    units = list(pairwise(sorted({*offsets, *cuts})))
    return replace(document, units=units, boundaries=None, words=None)
