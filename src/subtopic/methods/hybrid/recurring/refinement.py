"""From the network's probabilities to those that a corpus's subtopics and cues support."""

from collections.abc import Iterable

import numpy as np

from subtopic.arrays import Floats, Vectors
from subtopic.methods.base import MOST_UNITS
from subtopic.methods.hybrid.features import cues
from subtopic.methods.hybrid.recurring import hmm
from subtopic.model.subtopics import EDGE_UNITS, Subtopics
from subtopic.rows import even_parts, starts_of
from subtopic.search.decision import sigmoid
from subtopic.text import meaning
from subtopic.text.words import Words

# The weights of the network's logits, the cues' and the subtopics'. A model's `trust` moves them
# from the first row to the second. The last column is the subtopics' say in the number of cuts.
WEIGHTS = np.array([[0.9, 0.55, 0.0, 0.0], [0.65, 0.9, 0.35, 0.7]])
_SURE = 1e-6  # no probability comes nearer to 0 or 1


def refine(words: Words, probabilities: Floats, subtopics: Subtopics) -> Floats:
    """Return better probabilities of the inner gaps. A long document is read in parts."""
    if len(words) <= MOST_UNITS:
        return _refine(words, probabilities, subtopics)
    refined = probabilities.copy()
    for start, end in even_parts(len(words), MOST_UNITS):
        gaps = slice(start, end - 1)
        refined[gaps] = _refine(words.take(slice(start, end)), probabilities[gaps], subtopics)
    return refined


def _refine(words: Words, probabilities: Floats, subtopics: Subtopics) -> Floats:
    network, cued = logit(probabilities), cue_logits(words, subtopics)
    changes = np.zeros(len(network))
    if subtopics.chains:
        priors = priors_of([with_cues(probabilities, cued)])
        changes = (logit(_posteriors(words, priors, subtopics)).mean(axis=0) - logit(priors))[1:]
    weights = WEIGHTS[0] + subtopics.trust * (WEIGHTS[1] - WEIGHTS[0])
    count = sigmoid(network + weights[3] * changes).sum()
    return expecting(count, weights[0] * network + weights[1] * cued + weights[2] * changes)


def _posteriors(words: Words, priors: Floats, subtopics: Subtopics) -> Floats:
    """Return each chain's probability of a boundary before each unit."""
    rows, sizes, weights = hmm.keywords(words, subtopics)
    firsts, document = starts_of(sizes)[:-1][sizes > 0], np.array([0, len(words)])
    posteriors = []
    for chain in subtopics.chains:
        scores = np.zeros((len(words), chain.size), np.float32)
        scores[sizes > 0] = np.add.reduceat(chain.emissions[rows] * weights[:, None], firsts)
        likelihoods = hmm.likelihoods(scores, document)
        posteriors.append(hmm.posterior(likelihoods, priors, chain.transitions).boundaries)
    return np.array(posteriors)


def priors_of(documents: Iterable[Floats]) -> Floats:
    """Join the probabilities of documents' inner gaps, with a 1 where each document starts."""
    return np.concatenate([np.append(1.0, inner.clip(_SURE, 1 - _SURE)) for inner in documents])


def with_cues(probabilities: Floats, cued: Floats) -> Floats:
    """Add the cues' evidence, and still expect as many boundaries as the network does."""
    logits = WEIGHTS[1, 0] * logit(probabilities) + WEIGHTS[1, 1] * cued
    return expecting(probabilities.sum(), logits)


def cue_logits(words: Words, subtopics: Subtopics) -> Floats:
    by_context = context(words)[1:-1].dot(subtopics.context_weights)
    logits: Floats = cues.learned_logits(words, subtopics.cue_table) + by_context
    return logits


def context(words: Words) -> Vectors:
    """Return a row for each gap, the ends too: its units' embeddings, and its place near an end."""
    size, width = len(words), meaning.DIMENSIONS
    vectors = meaning.unit_vectors(words)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    rows = np.zeros((size + 1, 2 * (width + EDGE_UNITS)), np.float32)
    rows[:-1, :width] = rows[1:, width : 2 * width] = vectors
    near = np.arange(min(EDGE_UNITS, size - 1))
    rows[1 + near, 2 * width + near] = rows[size - 1 - near, -1 - near] = 1
    return rows


def expecting(count: float, logits: Floats) -> Floats:
    """Shift all the logits alike until their probabilities add up to `count`, and return those."""
    probabilities = sigmoid(logits)
    for _ in range(30):
        if abs(missing := count - probabilities.sum()) < 1e-3 * count:
            break
        slope = probabilities.dot(1 - probabilities) + _SURE
        logits = logits + min(1.0, max(-1.0, missing / slope))
        probabilities = sigmoid(logits)
    return probabilities


def logit(probabilities: Floats) -> Floats:
    probabilities = probabilities.clip(_SURE, 1 - _SURE)
    logits: Floats = np.log(probabilities / (1 - probabilities))
    return logits
