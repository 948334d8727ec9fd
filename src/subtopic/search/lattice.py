"""Every way to cut one document, with the limits that may yield turned into costs."""

from typing import NamedTuple

import numpy as np

from subtopic.search import kernel
from subtopic.search.limits import Limits
from subtopic.search.scores import SpanScores

# A method's own limits outweigh the scores of this many segments. More would cost precision.
_OWN_LIMITS_REACH = 1000
_NO_CUT_IN_SHORT_SEGMENTS = 4


class Path(NamedTuple):
    edges: list[int]  # 0, the boundaries, and the number of units
    total: float

    @property
    def segments(self) -> int:
        return len(self.edges) - 1


class Lattice:
    """A path through it is a segmentation, worth its spans' scores less the costs."""

    def __init__(self, scores: SpanScores, limits: Limits) -> None:
        band, head, tail = scores.band, scores.head, scores.tail
        self.units = units = len(band)
        # Each kind of cost is more than could be gained from everything that ranks below it.
        cost = 2 * kernel.largest_score(band, head, tail) + 1
        length_cost = np.zeros(band.shape[1])
        longest = min(scores.longest or units, units)
        if scores.shortest > 1 or longest < units:
            cost *= min(units, _OWN_LIMITS_REACH)
            length_cost[: scores.shortest - 1] = cost
        if longest < units:
            # Charged by the unit: a flat cost would favour one huge segment over several long ones.
            length_cost[longest:] += cost * np.arange(1, len(length_cost) - longest + 1)
            head = head + cost * np.arange(units)
            tail = tail - cost * (np.arange(1, units + 1) - longest)
        short_cost = cost * units
        end_cost = limits.no_cut * (short_cost * _NO_CUT_IN_SHORT_SEGMENTS)
        queues = np.empty((2, units + 1), np.int32)
        self._spans = (
            *(band, length_cost, head, tail, end_cost, short_cost),
            *(limits.earliest, limits.latest, queues),
        )

    def best_path(self, bonus: float = 0.0) -> Path:
        """Return the best path of any count, if each segment earned `bonus` on top of its score."""
        units = self.units
        totals = np.zeros(units + 1)
        starts = np.empty(units, np.int32)
        kernel.extend(*self._spans, totals, 0, units, totals, 1, units, bonus, starts)
        edges = [units]
        while edges[-1]:
            edges.append(starts.item(edges[-1] - 1))
        return Path(edges[::-1], totals.item(units) - bonus * (len(edges) - 1))

    def best_path_between(self, lowest: list[int], highest: list[int]) -> Path:
        """Return the best path whose edge k lies from `lowest[k]` to `highest[k]`."""
        before, after = np.zeros((2, self.units + 1))
        layers = []
        for k in range(1, len(lowest)):
            starts = np.empty(highest[k] - lowest[k] + 1, np.int32)
            reached = (before, lowest[k - 1], highest[k - 1])
            kernel.extend(*self._spans, *reached, after, lowest[k], highest[k], 0.0, starts)
            layers.append(starts)
            before, after = after, before
        edges = [self.units]
        for starts, first_end in zip(reversed(layers), reversed(lowest), strict=False):
            edges.append(starts.item(edges[-1] - first_end))
        return Path(edges[::-1], before.item(self.units))
