"""A chunk's budget: how much of a maximum is kept free for its context."""

from bisect import bisect_right
from functools import cached_property
from itertools import pairwise

import numpy as np

from subtopic.arrays import Flags, Ints
from subtopic.chunks.labels import Label, Labels
from subtopic.limits.sizes import Size, SizeLimit

WORDS_SHARE = 0.1  # of a maximum. Most chunks fall short of theirs, and so have room for more.
PATH_SHARE = 0.25  # at most


def reserve(size: Size, label: Label) -> int:
    """Return how much of the maximum a chunk with that label should leave free."""
    if size.maximum is None:
        return 0
    special = size.measure("")
    room = size.maximum - special
    path = size.measure(Label(label.path, label.speakers, "").heading()) - special
    header = size.measure(label.header + "\n") - special if label.header else 0
    wanted = int(min(path, room * PATH_SHARE) + room * WORDS_SHARE)
    above_minimum = max(size.maximum - (size.minimum or 0), 0)
    return min(header + min(wanted, above_minimum // 2), room // 2)


class Budget(SizeLimit):
    """Leaves room for context, except where that would part units that belong together."""

    def __init__(
        self,
        size: Size,
        text: str,
        offsets: list[int],
        labels: Labels,
        keeps_with_next: Flags,
    ) -> None:
        super().__init__(size, text, offsets)
        self._labels = labels
        # For each end, where its group starts. A group may use the whole maximum.
        self._groups = np.arange(-1, len(keeps_with_next))
        if np.count_nonzero(keeps_with_next):
            self._groups[2:] *= ~keeps_with_next[:-1]
            np.maximum.accumulate(self._groups, out=self._groups)

    def is_long(self, start: int, end: int) -> bool:
        if self._size.maximum is None or start >= self._groups.item(end):
            return super().is_long(start, end)
        return self._measure(start, end) + self._reserves.item(start) > self._size.maximum

    def earliest(self, first: int, last: int, margin: int) -> Ints | int:
        if not self._size.maximum:
            return 0
        span = slice(first, last + 1)
        opens, reaches = self._reaches(first, last, self._size.maximum, margin)
        full = opens.searchsorted(reaches)
        opens = np.minimum.accumulate((opens - self._reserves[span])[::-1])[::-1]
        roomy = opens.searchsorted(reaches)
        starts: Ints = np.maximum(full, np.minimum(roomy, self._groups[span] - first))
        return starts

    @cached_property
    def _reserves(self) -> Ints:
        """For each start. A label is read only where it can differ from the one before."""
        offsets, known = self._offsets, dict[Label, int]()
        marked = {bisect_right(offsets, place) - 1 for place in self._labels.changes}
        near = {unit + step for unit in marked for step in (0, 1)}
        units = sorted([unit for unit in near if unit < len(offsets) - 1])
        reserves = np.zeros(len(offsets), np.int64)
        for unit, until in pairwise([*units, len(offsets) - 1]):
            label = self._labels.of(offsets[unit], offsets[unit + 1])
            if label not in known:
                known[label] = reserve(self._size, label)
            reserves[unit:until] = known[label]
        return reserves
