"""A chunk's budget: how much of a maximum is kept free for its context."""

from bisect import bisect_right
from functools import cache, cached_property, partial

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
    path = size.measure(label._replace(header="").heading()) - special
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
        opens = np.arange(len(keeps_with_next)) * np.append(True, ~keeps_with_next[:-1])
        self._groups = np.append(-1, np.maximum.accumulate(opens))

    def is_long(self, start: int, end: int) -> bool:
        if self._size.maximum is None or start >= self._groups[end]:
            return super().is_long(start, end)
        return self._measure(start, end) + self._reserves.item(start) > self._size.maximum

    def earliest(self, first: int, last: int, margin: int) -> Ints | int:
        if not self._size.maximum:
            return 0
        span = slice(first, last + 1)
        opens, closes = (marks[span] for marks in self._marks)
        opens = np.minimum.accumulate((opens - self._reserves[span])[::-1])[::-1]
        roomy = opens.searchsorted(closes - self._size.maximum + margin * self._is_estimate)
        full = super().earliest(first, last, margin)
        starts: Ints = np.maximum(full, np.minimum(roomy, self._groups[span] - first))
        return starts

    @cached_property
    def _reserves(self) -> Ints:
        """For each start. A label is read only where it can differ from the one before."""
        offsets, reserve_for = self._offsets, cache(partial(reserve, self._size))
        marked = {bisect_right(offsets, place) - 1 for place in self._labels.changes}
        near = {unit + step for unit in marked for step in (0, 1)}
        units = sorted(unit for unit in near if unit < len(offsets) - 1)
        labels = (self._labels.of(offsets[unit], offsets[unit + 1]) for unit in units)
        return np.repeat(
            [*map(reserve_for, labels), 0], np.diff([*units, len(offsets) - 1, len(offsets)])
        )
