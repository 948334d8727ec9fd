"""Choi, "Advances in Domain Independent Linear Text Segmentation" (2000)."""

from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise, product
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from subtopic.arrays import Floats, Ints
from subtopic.methods.base import Method
from subtopic.methods.gaps import scores_of_gaps, term_counts
from subtopic.methods.parameters import check_number, check_whole, wrong
from subtopic.model import Model
from subtopic.rows import owners
from subtopic.search.scores import SpanScores
from subtopic.text.analysis import Analysis

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_UNITS = 1000  # in one matrix, whose cost grows with their square
_MARGIN = 50  # units read beyond each end of a long document's part
_SMOOTHING = (1, 2, 4, 8, 4, 2, 1)


@dataclass(frozen=True, kw_only=True)
class C99(Method):
    """Ranks each similarity of two units among its neighbours, and divides where ranks are low.

    Args:
        mask: The side of the square of neighbours, an odd number.
        c: The standard deviations by which a cut's gain must pass the mean. Less gives more cuts.
    """

    name: ClassVar[str] = "c99"

    mask: int = 11
    c: float = 1.2

    def __post_init__(self) -> None:
        check_whole(self, "mask", 3, 31)
        check_number(self, "c", 0, 10)
        if self.mask % 2 == 0:
            raise wrong(self, "mask", "an odd number")

    def score(self, analysis: Analysis, model: Model | None) -> SpanScores:
        words, size = analysis.words, len(analysis)
        counts = term_counts(owners(words.keyword_starts), words.keywords, size)
        # A long document is read in overlapping parts, which keeps the cost linear.
        parts = 1 if size <= MOST_UNITS else -(-size // (MOST_UNITS - 2 * _MARGIN))
        gains = []
        for start, end in pairwise(1 + (size - 1) * part // parts for part in range(parts + 1)):
            first, last = max(0, start - _MARGIN), min(size, end + _MARGIN)
            gains.append(self._gains(counts[first:last])[start - first - 1 : end - first - 1])
        return scores_of_gaps(np.concatenate(gains))

    def _gains(self, counts: "csr_array") -> Floats:
        """A gap gains the more the sooner it is cut, and loses if the method stops first."""
        cuts, densities = divide(local_ranks(_squared_cosines(counts), self.mask))
        turns = np.argsort(cuts) + 1
        gains: Floats = np.log((self._cuts_wanted(densities) + 0.5) / turns)
        return gains

    def _cuts_wanted(self, densities: Floats) -> int:
        """Cutting goes on to the last step at which the density rises unusually."""
        steps, reach = len(densities) - 1, len(_SMOOTHING) // 2
        sums, weights = (
            np.convolve(values, _SMOOTHING)[reach : reach + steps]
            for values in (np.diff(densities), np.ones(steps))
        )
        gradient = sums / weights
        unusual = np.flatnonzero(gradient > gradient.mean() + self.c * gradient.std() + 1e-12)
        return int(unusual[-1]) + 1 if len(unusual) else 0


def _squared_cosines(counts: "csr_array") -> Floats:
    """They rank as the cosines do, and with no root taken, equal ones are equal to the last bit."""
    products: Floats = (counts @ counts.T).toarray()
    squares = products.diagonal().clip(1)
    products *= products
    products /= np.outer(squares, squares)
    return products


def local_ranks(similar: Floats, mask: int) -> Floats:
    """Return, for each cell, the share of its neighbours that are lower."""
    size, reach = len(similar), mask // 2
    padded = np.pad(similar, reach, constant_values=np.inf)
    lower = np.zeros(similar.shape, np.int16)
    for row, column in product(range(mask), repeat=2):
        lower += padded[row : row + size, column : column + size] < similar
    before = np.arange(size).clip(max=reach)
    sides = before + 1 + before[::-1]
    ranks: Floats = lower / (np.outer(sides, sides) - 1)
    return ranks


def divide(ranks: Floats) -> tuple[Ints, Floats]:
    """Cut every gap in turn, each time that which leaves the segments' mean rank highest.

    Returns the cuts in order, and that inside density before the first and after each.
    """
    size = len(ranks)
    corners = np.pad(ranks.cumsum(0).cumsum(1), (1, 0))

    def inside(start: Ints | int, end: Ints | int) -> Floats:
        sums: Floats = corners[end, end] - 2 * corners[start, end] + corners[start, start]
        return sums

    # What a cut before each unit would take from the segments' sum of ranks, and from their area.
    lost_ranks, lost_area = np.full(size + 1, np.inf), np.zeros(size + 1)

    def open_segment(start: int, end: int) -> None:
        gaps = np.arange(start + 1, end)
        lost_ranks[gaps] = inside(start, end) - inside(start, gaps) - inside(gaps, end)
        lost_area[gaps] = 2 * (gaps - start) * (end - gaps)

    open_segment(0, size)
    total, area = corners[size, size], float(size**2)
    edges, cuts, densities = [0, size], [], [total / area]
    for _ in range(size - 1):
        cut = int(np.argmax((total - lost_ranks) / (area - lost_area)))
        total, area = total - lost_ranks[cut], area - lost_area[cut]
        lost_ranks[cut], lost_area[cut] = np.inf, 0
        place = bisect(edges, cut)
        open_segment(edges[place - 1], cut)
        open_segment(cut, edges[place])
        edges.insert(place, cut)
        cuts.append(cut)
        densities.append(total / area)
    return np.array(cuts), np.array(densities)
