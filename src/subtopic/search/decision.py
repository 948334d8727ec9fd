"""From boundaries' probabilities to scores of spans, whose best sum is the least expected error.

The error is Pk plus WindowDiff plus a share for exact misses. The first two slide a window along
the text, and each window lies within one span or across a cut or two, so the error adds up span by
span and the common search can minimise it.
"""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats
from subtopic.search import decision_kernel
from subtopic.search.scores import SpanScores

_MOST_SPANS = 5_000_000  # the window narrows to keep the band within this


class Decision(NamedTuple):
    window: float  # its share of the expected length of a segment
    exactness: float  # the worth of a cut in just the right place, against that of the windows
    hurdle: float  # a cut raises F1 only if it is likelier than this share of the F1 to be expected


USUAL = Decision(window=0.6, exactness=2.4, hurdle=0.55)  # see `pretraining.tuning`
CALIBRATED = Decision(window=0.6, exactness=1.8, hurdle=0.35)  # for a known kind of text


def sigmoid(logits: Floats) -> Floats:
    """Return the probabilities that the logits stand for. This form cannot overflow."""
    probabilities: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return probabilities


def span_scores(probabilities: Floats, decision: Decision = USUAL) -> SpanScores:
    size, expected = len(probabilities) + 1, math.fsum(probabilities.tolist())
    widest = min(max(size - 1, 1), max(32, _MOST_SPANS // size))
    window = min(widest, max(2, round(decision.window * size / (expected + 1))))
    hurdle = decision.hurdle * float(probabilities.dot(probabilities)) / (expected + 1e-9)
    gains = decision_kernel.expected_gains(probabilities, window, decision.exactness, hurdle)
    rescale = partial(_rescale, probabilities, decision)
    return SpanScores(*gains, probabilities=probabilities, rescale=rescale)


def _rescale(probabilities: Floats, decision: Decision, segments: int) -> SpanScores:
    """Multiply all odds alike until they expect that many segments."""
    size = len(probabilities) + 1
    growth = size / segments - size / (probabilities.sum() + 1)
    odds = (probabilities + 1e-9) / (1 + 1e-9 - probabilities)
    low, high = -30.0, 30.0
    while high - low > 0.05:
        middle = (low + high) / 2
        probabilities = odds / (odds + math.exp(-middle))
        low, high = (
            (middle, high) if probabilities.sum() < max(segments - 1, 0.5) else (low, middle)
        )
    scores = span_scores(probabilities, decision)
    # The surest gaps often lie side by side, and a few coarse cuts should not all go there.
    return replace(scores, shortest=min(max(1, int(growth / 4)), scores.band.shape[1]))


def scores_within(scores: SpanScores, first: int, last: int) -> SpanScores:
    """Return the scores of units `first` to `last`, as a text of their own."""
    if scores.probabilities is not None:
        return span_scores(scores.probabilities[first : last - 1])
    band, head, tail = (part[first:last] for part in (scores.band, scores.head, scores.tail))
    return SpanScores(band, head, tail, scores.shortest, scores.longest)
