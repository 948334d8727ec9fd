"""A semi-Markov chain: from scores of gaps and spans to each gap's probability."""

from collections.abc import Sequence

import numpy as np

from subtopic.arrays import Floats, Ints
from subtopic.methods.base import MOST_UNITS
from subtopic.methods.hybrid import head_kernel
from subtopic.methods.hybrid.features.table import Features


def _curves(longest: int, knots: Sequence[int]) -> Floats:
    """Return a column for each knot: one there, falling to zero at its neighbours."""
    lengths = np.log(np.arange(longest + 1).clip(1))
    return np.stack([np.interp(lengths, np.log(knots), row) for row in np.eye(len(knots))], axis=1)


# A span's score is a weighted sum of its repetition and of these curves of its length.
_BY_UNITS = _curves(MOST_UNITS, (1, 2, 3, 4, 5, 6, 8, 16, 32, 64, 180, 512))
_BY_TOKENS = _curves(1024, (8, 16, 32, 64, 128, 256, 512, 1024))
_TOKENS_AT = 1 + _BY_UNITS.shape[1]
SPAN_WEIGHTS = _TOKENS_AT + _BY_TOKENS.shape[1]
_REPETITION_SCALE = 0.1  # so that its weight is fitted at the same pace as the others


def posterior(features: Features, gap_logits: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Return the probabilities of a boundary at 0, 1, ... n, and of each span [end, start]."""
    return head_kernel.posterior(
        gap_logits,
        features.repetition,
        weights.item(0) * _REPETITION_SCALE,
        _BY_UNITS[: len(features) + 1].dot(weights[1:_TOKENS_AT]),
        _BY_TOKENS.dot(weights[_TOKENS_AT:]),
        features.token_starts,
    )


def gradient(
    features: Features, gap_logits: Floats, weights: Floats, boundaries: Ints
) -> tuple[Floats, Floats]:
    """Return the gradient of the true cuts' negative log likelihood, by logits and by weights."""
    probabilities, spans = posterior(features, gap_logits, weights)
    edges = np.concatenate([[0], boundaries, [len(features)]])
    probabilities[edges] -= 1
    spans[edges[1:], edges[:-1]] -= 1
    units, tokens = np.zeros(len(spans)), np.zeros(len(_BY_TOKENS))
    total = head_kernel.tally(spans, features.repetition, features.token_starts, units, tokens)
    by_weights = [total * _REPETITION_SCALE], units @ _BY_UNITS[: len(units)], tokens @ _BY_TOKENS
    return probabilities[:-1], np.concatenate(by_weights)
