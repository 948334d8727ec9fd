"""From the chances of boundaries to scores of spans, whose best sum is the least expected error.

The error is Pk plus WindowDiff plus a share for exact misses. The first two slide a window along
the text, and each window lies within one span or across a cut or two, so the error adds up span by
span and the common search can minimise it.
"""

import math
from dataclasses import replace
from functools import partial

from subtopic.arrays import Floats
from subtopic.methods.hybrid import chain_kernel
from subtopic.search.scores import SpanScores

_WINDOW = 0.6  # of the expected length of a segment
_MOST_SPANS = 5_000_000  # the window narrows to keep the band within this
_EXACTNESS = 0.85  # the worth of a cut in just the right place, against that of the windows
_HURDLE = 0.3  # a cut raises F1 only if its chance is above a share of the F1 to be expected


def span_scores(chances: Floats) -> SpanScores:
    size, expected = len(chances) + 1, math.fsum(chances.tolist())
    widest = min(size - 1, max(32, _MOST_SPANS // size))
    window = min(widest, max(2, round(_WINDOW * size / (expected + 1))))
    hurdle = _HURDLE * float(chances.dot(chances)) / (expected + 1e-9)
    band, head, tail = chain_kernel.expected_gains(chances, window, _EXACTNESS, hurdle)
    return SpanScores(band, head, tail, probabilities=chances, rescale=partial(_rescale, chances))


def _rescale(chances: Floats, segments: int) -> SpanScores:
    """Multiply all odds alike until they expect that many segments."""
    size = len(chances) + 1
    growth = size / segments - size / (chances.sum() + 1)
    odds = (chances + 1e-9) / (1 + 1e-9 - chances)
    low, high = -30.0, 30.0
    while high - low > 0.05:
        middle = (low + high) / 2
        chances = odds / (odds + math.exp(-middle))
        low, high = (middle, high) if chances.sum() < max(segments - 1, 0.5) else (low, middle)
    scores = span_scores(chances)
    # The surest gaps often lie side by side, and a few coarse cuts should not all go there.
    return replace(scores, shortest=min(max(1, int(growth / 4)), scores.band.shape[1]))
