"""From the network's logits to those that a corpus's subtopics and cues support."""

from collections.abc import Iterable

import numpy as np

from subtopic.arrays import Floats, Vectors
from subtopic.methods.hybrid.features import cues
from subtopic.methods.hybrid.recurring import hmm
from subtopic.model.subtopics import EDGE_UNITS, Subtopics
from subtopic.rows import starts_of
from subtopic.search.decision import sigmoid
from subtopic.text import meaning
from subtopic.text.words import Words

# The weights of the network's logits, the cues' and the subtopics', with no trust and with full.
_WEIGHTS = np.array([[0.9, 0.55, 0.0], [0.8, 0.75, 0.3]])
_CORPUS_VOTE = 0.67  # its share in choosing a document's scale
_FAMILIAR = (0.55, 0.8)  # the share of known keywords, over the usual share: from no say to full
_COUNT_CHANGE = (0.8, 1.25)  # the least and the most
_SURE = 1e-6  # no probability comes nearer to 0 or 1


def familiarity(words: Words, subtopics: Subtopics) -> float:
    """Return from 0 to 1 how much a text is like the corpus, and so how much say the corpus has."""
    known = np.count_nonzero(subtopics.rows(words.terms) >= 0)
    expected = subtopics.coverage * len(words.terms)
    return float(np.interp((known + 1) / (expected + 1), _FAMILIAR, (0, 1)))


def pooled_votes(votes: Vectors, usual_vote: float, say: float = 1.0) -> Vectors:
    """Move the network's votes for a scale towards the corpus's. Texts on one theme share one."""
    return votes + say * _CORPUS_VOTE * (usual_vote - votes)


def refine(words: Words, logits: Floats, subtopics: Subtopics) -> Floats:
    """Return better logits of the inner gaps.

    The corpus says where the cuts are better than how many there are. So the expected count moves
    only half of the way from the network's.
    """
    cued, changes = cue_logits(words, subtopics), np.zeros(len(logits))
    if subtopics.trust:
        priors = priors_of([with_cues(logits, cued)])
        changes = logit_changes(priors, _posteriors(words, priors, subtopics))[1:]
    refined = weighted(subtopics.trust, logits, cued, changes) + subtopics.bias
    before, after = (sigmoid(each).sum() + _SURE for each in (logits, refined))
    return expecting(before * np.clip(np.sqrt(after / before), *_COUNT_CHANGE), refined)


def weighted(trust: float, logits: Floats, cued: Floats, changes: Floats | float) -> Floats:
    by_network, by_cues, by_subtopics = _WEIGHTS[0] + trust * (_WEIGHTS[1] - _WEIGHTS[0])
    total: Floats = by_network * logits + by_cues * cued + by_subtopics * changes
    return total


def logit_changes(priors: Floats, posteriors: Floats) -> Floats:
    """Return what the chains add to the logits of their priors, on average."""
    changes: Floats = logit(posteriors).mean(axis=0) - logit(priors)
    return changes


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
    """Join the logits of documents' inner gaps as probabilities, with a 1 where each starts."""
    inner = (sigmoid(logits).clip(_SURE, 1 - _SURE) for logits in documents)
    return np.concatenate([np.append(1.0, own) for own in inner])


def with_cues(logits: Floats, cued: Floats) -> Floats:
    """Add the cues' evidence, and still expect as many boundaries as the network does."""
    return expecting(sigmoid(logits).sum(), weighted(1.0, logits, cued, 0.0))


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
    """Shift all the logits alike, until their probabilities add up to `count`."""
    for _ in range(30):
        probabilities = sigmoid(logits)
        if abs(missing := count - probabilities.sum()) < 1e-3 * count:
            break
        slope = probabilities.dot(1 - probabilities) + _SURE
        logits = logits + min(1.0, max(-1.0, missing / slope))
    return logits


def logit(probabilities: Floats) -> Floats:
    probabilities = probabilities.clip(_SURE, 1 - _SURE)
    logits: Floats = np.log(probabilities / (1 - probabilities))
    return logits
