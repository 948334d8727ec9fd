"""A semi-Markov chain: from scores of gaps and spans to each gap's probability."""

from collections.abc import Sequence

import numpy as np

from subtopic.arrays import Floats, Ints
from subtopic.methods.base import MOST_UNITS
from subtopic.methods.hybrid import head_kernel
from subtopic.methods.hybrid.features.index_kernel import InvertedIndex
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

_SECTION_PRIOR = 0.65  # the Dirichlet prior of each keyword; a higher one favours longer spans
_FEWEST_CANDIDATES, _GAPS_A_CANDIDATE = 40, 6
_LARGEST_CHANGE = 2.5  # to a logit, so that repetition cannot overrule a sure cue or a heading


def with_cohesion(logits: Floats, keywords: InvertedIndex, weight: float) -> Floats:
    """Return the gaps' logits, given also how well each possible segment's keywords repeat.

    The network judges each gap by the units near it. This weighs whole segmentations, as Bayesian
    segmentation does (Eisenstein and Barzilay 2008). For speed, it considers the likelier gaps.
    """
    count = max(_FEWEST_CANDIDATES, len(logits) // _GAPS_A_CANDIDATE)
    gaps = np.sort(np.argsort(-logits, kind="stable")[:count])
    edges = np.concatenate([[0], gaps + 1, [len(logits) + 1]])
    repetition, flat = keywords.repetition(_SECTION_PRIOR, edges), np.zeros(len(edges))
    before = logits[edges[:-1] - 1]  # the first, for the text's start, is not read
    after = head_kernel.posterior(before, repetition, weight, flat, flat, edges)[0][1:-1]
    change = np.log((after + 1e-12) / (1 + 1e-12 - after)) - before[1:]
    logits = logits.copy()
    logits[gaps] += change.clip(-_LARGEST_CHANGE, _LARGEST_CHANGE)
    return logits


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
