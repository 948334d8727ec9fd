"""What the published methods share: a span scores its inside less its two sides.

Similarities are kept in a band: `similar[i, d - 1]` is that of units i and i + d.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from subtopic.arrays import Floats
from subtopic.methods import spans_kernel
from subtopic.search.scores import SpanScores

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WIDEST_SIDE = 8
_NARROWEST_BAND = 2 * WIDEST_SIDE  # which still holds every similarity that a side needs
_MOST_CELLS = 4_000_000
_BLOCK = 256


def band_width(units: int, widest: int) -> int:
    """Return the longest span with a score of its own. Huge documents narrow it, for memory."""
    return min(units, widest, max(_NARROWEST_BAND, _MOST_CELLS // units))


@dataclass(frozen=True)
class Spans:
    inside: Floats  # [start, length - 1]
    across: Floats  # [gap, size - 1]; the gap is before that unit, and the last is the text's end

    def internal(self, start: int, end: int) -> float:
        """A span longer than the band takes the mean of its two ends' scores."""
        width = min(end - start, self.inside.shape[1])
        return float(self.inside[start, width - 1] + self.inside[end - width, width - 1]) / 2

    def external(self, start: int, end: int) -> float:
        size = min(end - start, self.across.shape[1])
        return float(self.across[start, size - 1] + self.across[end, size - 1]) / 2

    def scores(self, **fields: Any) -> SpanScores:
        band = np.zeros(self.inside.shape)
        head, tail = np.zeros((2, len(band)))
        spans_kernel.subtract_sides(self.inside, self.across, band, head, tail)
        return SpanScores(band, head, tail, **fields)


def nearest(similar: Floats) -> Floats:
    out = np.zeros(similar.shape)
    spans_kernel.nearest(similar, np.empty(similar.shape[1]), out)
    return out


def across(similar: Floats, side: int) -> Floats:
    out = np.empty((len(similar) + 1, side))
    spans_kernel.across(similar, out)
    return out


def inner_products(vectors: "csr_array", width: int) -> Floats:
    """Return the band of the units' inner products."""
    units = vectors.shape[0]
    similar = np.empty((units, width))
    for first in range(0, units, _BLOCK):
        size = min(_BLOCK, units - first)
        near = vectors[first : first + size + width]
        products = np.zeros((size, size + width))
        products[:, : near.shape[0]] = (near[:size] @ near.T).toarray()
        rows = np.arange(size)[:, None]
        similar[first : first + size] = products[rows, rows + np.arange(1, width + 1)]
    return similar
