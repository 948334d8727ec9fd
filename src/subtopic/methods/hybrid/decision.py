"""From the chances of boundaries to scores of spans, whose best sum is the least expected error.

The error is Pk plus WindowDiff plus a share for exact misses. The first two slide a window of half
a segment's length along the text, and each window lies within one span or across one or two cuts,
so the error adds up span by span.
"""

import math
from functools import partial

import numpy as np

from subtopic.arrays import Floats
from subtopic.methods.hybrid import chain_kernel
from subtopic.search.scores import SpanScores

_WIDEST_WINDOW = 64
_EVEN_CHANCE = 0.08  # a cut at a gap less likely than this must be earned by the windows


def span_scores(chances: Floats, exactness: float) -> SpanScores:
    """`exactness` is the worth of a cut in just the right place, against that of the windows."""
    size = len(chances) + 1
    window = min(size - 1, _WIDEST_WINDOW, max(2, round(size / (chances.sum() + 1) / 2)))
    head = np.zeros(size)
    head[1:] = exactness * (chances - _EVEN_CHANCE)
    band, tail = np.empty((size, window)), np.empty(size)
    chain_kernel.expected_gains(chances, np.zeros((2, size)), band, head, tail)
    rescale = partial(_rescale, chances, exactness)
    return SpanScores(band, head, tail, probabilities=chances, rescale=rescale)


def _rescale(chances: Floats, exactness: float, segments: int) -> SpanScores:
    """Multiply all odds alike until they expect that many segments."""
    odds = (chances + 1e-9) / (1 + 1e-9 - chances)
    low, high = -30.0, 30.0
    while high - low > 0.05:
        middle = (low + high) / 2
        chances = odds / (odds + math.exp(-middle))
        low, high = (middle, high) if chances.sum() < max(segments - 1, 0.5) else (low, middle)
    return span_scores(chances, exactness)
