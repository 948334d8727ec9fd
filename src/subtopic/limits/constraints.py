"""The options that apply to one stretch of a document, as limits for the search."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from subtopic.arrays import Flags
from subtopic.limits.sizes import LengthLimit
from subtopic.search import Limits

# Misjudged spans are ruled out one by one for this many searches, and then by a growing margin.
_PATIENCE = 3


class Constraints:
    """Limits on units `first` to `last`, from estimated sizes, corrected as true ones are seen."""

    def __init__(
        self,
        lengths: Sequence[LengthLimit],
        keeps_with_next: Flags,
        first: int,
        last: int,
        *,
        maxima: bool,
    ) -> None:
        self.limits = Limits.none(last - first)
        self.limits.no_cut[1:-1] = keeps_with_next[first : last - 1]
        self._first, self._last = first, last
        self._minima, self._maxima = lengths, lengths if maxima else ()
        self._corrections = 0
        self._apply_sizes(margin=0)

    def force_cuts(self, before_unit: Flags) -> None:
        if not np.count_nonzero(before_unit):
            return
        latest_cut = np.maximum.accumulate(np.arange(len(before_unit)) * before_unit)
        np.maximum(self.limits.earliest[1:], latest_cut, out=self.limits.earliest[1:])

    def confirm(self, cuts: list[int]) -> bool:
        """Measure the finished segments. If an estimate misled, tighten the limits and say no."""
        if not any(limit.is_estimate for limit in self._minima):
            return True
        earliest, latest, first = self.limits.earliest, self.limits.latest, self._first
        confirmed = True
        for start, end in pairwise([0, *cuts, self._last - first]):
            span = first + start, first + end
            if end - start > 1 and any(limit.is_long(*span) for limit in self._maxima):
                earliest[end], confirmed = start + 1, False
            if start <= latest[end] and any(limit.is_short(*span) for limit in self._minima):
                latest[end], confirmed = start - 1, False
        if not confirmed:
            np.maximum.accumulate(earliest, out=earliest)
            np.minimum.accumulate(latest[::-1], out=latest[::-1])
            self._corrections += 1
            if self._corrections >= _PATIENCE:
                self._apply_sizes(margin=2 ** (self._corrections - _PATIENCE))
        return confirmed

    def _apply_sizes(self, margin: int) -> None:
        earliest, latest = self.limits.earliest, self.limits.latest
        for limit in self._maxima:
            starts = limit.earliest(self._first, self._last, margin)
            # One unit alone always fits: longer ones were split.
            np.maximum(earliest, np.minimum(starts, np.arange(-1, len(earliest) - 1)), out=earliest)
        for limit in self._minima:
            np.minimum(latest, limit.latest(self._first, self._last, margin), out=latest)
