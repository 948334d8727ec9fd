"""Learning subtopics and cues from documents with no breaks, given the network's guesses.

The two teach each other. Cues fitted to the guesses sharpen the priors of the hidden Markov
models, and the cues are then fitted again to those models' posteriors.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid.learning import gap_slots, regress
from subtopic.methods.hybrid.recurring import hmm
from subtopic.methods.hybrid.recurring.refinement import (
    context,
    cue_logits,
    expecting,
    logit_changes,
    priors_of,
    weighted,
    with_cues,
)
from subtopic.model.subtopics import Chain, Subtopics
from subtopic.rows import owners, starts_of
from subtopic.search.decision import sigmoid
from subtopic.text.words import Words

SIZES = (8, 4, 12, 16, 24)  # no one number of subtopics suits every corpus. The first is listed
ROUNDS = 6

_MOST_TERMS = 10_000
_LEAST_DOCUMENTS = 3  # that have a term or a cue
_SMOOTHING = 0.2  # uses of the average term that each state starts with
_DISCOUNT = 0.5  # about the weight of one use of a keyword
_TRANSITION_PRIOR = 2.0  # boundaries, in each row
_CUE_PENALTY = 8.0
_END_WEIGHT = 0.3  # of a document's two ends, as examples of boundaries
_SUBTOPIC_WEIGHT = 0.6  # in the probabilities that the cues are fitted to
# Three signs that subtopics recur, each with the values at which trust begins and is full.
_BY_ORDER = (0.12, 0.35)  # a gain of held-out likelihood, in nats a boundary
_BY_AGREEMENT = (0.09, 0.14)  # another, in nats a unit
_BY_STAYING = (0.7, 0.9)  # the share of boundaries at which the state stays as it was


def learn_subtopics(documents: Sequence[Words], guesses: Sequence[Floats]) -> Subtopics:
    """Learn from documents of two or more units, and the network's logits of their inner gaps."""
    gaps, (terms, coverage) = _Gaps(documents), _vocabulary(documents)
    found = replace(gaps.fit(guesses), terms=terms, coverage=coverage)
    changes = [np.zeros(len(guess)) for guess in guesses]
    if terms:
        corpus = _Corpus(documents, found)
        trust = corpus.trust(guesses)
        cued = [*map(with_cues, guesses, (cue_logits(words, found) for words in documents))]
        priors = priors_of(cued)
        sizes = SIZES if trust else SIZES[:1]  # with no trust, it is only listed
        chains, posteriors, _ = zip(*(corpus.fit(size, priors) for size in sizes), strict=True)
        joined = logit_changes(priors, np.array(posteriors))
        changes = [own[1:] for own in np.split(joined, corpus.starts[1:-1])]
        targets = [
            expecting(sigmoid(own).sum(), own + _SUBTOPIC_WEIGHT * trust * change)
            for own, change in zip(cued, changes, strict=True)
        ]
        cues = gaps.fit(targets) if trust else found
        found = replace(cues, trust=trust, terms=terms, coverage=coverage, chains=chains)

    # The bias keeps the number of cuts that the network expects in the whole corpus.
    evidence = guesses, [cue_logits(words, found) for words in documents], changes
    refined = weighted(found.trust, *map(np.concatenate, evidence))
    shifted = expecting(sigmoid(np.concatenate(guesses)).sum(), refined)
    return replace(found, bias=float(shifted[0] - refined[0]))


def _vocabulary(documents: Sequence[Words]) -> tuple[list[str], float]:
    """Return the terms that recur, and the share of a new document's terms that they will cover."""
    uses = Counter(term for words in documents for term in words.terms)
    kept = {term: n for term, n in uses.most_common(_MOST_TERMS) if n >= _LEAST_DOCUMENTS}
    covered = sum(n for n in kept.values() if n > _LEAST_DOCUMENTS)  # with each document held out
    return sorted(kept), covered / max(1, uses.total())


class _Gaps:
    """The words and the context of every gap, with each document's two ends."""

    def __init__(self, documents: Sequence[Words]) -> None:
        tables = [gap_slots(words) for words in documents]
        users = np.bincount(np.concatenate([np.unique(table.indices) for table in tables]))
        self.used = np.flatnonzero(users >= _LEAST_DOCUMENTS)
        slots = sparse.vstack(tables, format="csr")[:, self.used]
        contexts = np.concatenate([context(words) for words in documents])
        contexts -= contexts.mean(axis=0)
        self.table = sparse.hstack([slots, sparse.csr_array(contexts)], format="csr")

    def fit(self, logits: Sequence[Floats]) -> Subtopics:
        """Return cues that predict the inner gaps' logits, with no subtopics yet."""
        target = np.concatenate([[1.0, *sigmoid(inner), 1.0] for inner in logits])
        importance = [[_END_WEIGHT, *[1.0] * len(inner), _END_WEIGHT] for inner in logits]
        weights = regress(self.table, target, np.concatenate(importance), _CUE_PENALTY)
        by_cue, by_context = np.split(weights.astype(np.float32), [len(self.used)])
        return Subtopics(self.used, by_cue, by_context)


class _Corpus:
    """The keywords of the documents' units, end to end."""

    def __init__(self, documents: Sequence[Words], vocabulary: Subtopics) -> None:
        self.starts = starts_of(np.array([len(words) for words in documents]))
        self.documents = owners(self.starts)
        rows, sizes, weights = (
            np.concatenate(part)
            for part in zip(*(hmm.keywords(words, vocabulary) for words in documents), strict=True)
        )
        starts, units, terms = starts_of(sizes), len(sizes), len(vocabulary.terms)
        self.keywords = sparse.csr_array((weights, rows, starts), (units, terms))
        totals = self.keywords.sum(axis=0)[:, None] + 1
        self.background: Vectors = totals / totals.sum()
        # An entry is a term of one document. Holding a document out subtracts its entries.
        keys = self.documents.repeat(sizes) * terms + rows
        entries, columns = np.unique(keys, return_inverse=True)
        self.entries = sparse.csr_array((weights, columns, starts), (units, len(entries)))
        self.entry_documents, self.entry_terms = np.divmod(entries, terms)

    def fit(self, size: int, priors: Floats) -> tuple[Chain, Floats, Floats]:
        """Run expectation maximisation.

        Return the chain, its posteriors of boundaries, and the likelihoods that they came from.
        """
        places = np.arange(len(priors)) - self.starts[self.documents]
        positions = (places + 0.5) / np.diff(self.starts)[self.documents]
        # At first the states are tied loosely to the position in a document.
        states = np.exp(-12.5 * (positions[:, None] - (np.arange(size) + 0.5) / size) ** 2)
        states *= np.random.default_rng(size).exponential(size=states.shape)
        states /= states.sum(axis=1, keepdims=True)
        transitions = np.full((size + 1, size), 1 / size)
        for _ in range(ROUNDS):
            likelihoods = hmm.likelihoods(self._held_out_scores(states), self.starts)
            states, boundaries, moves, _ = hmm.posterior(likelihoods, priors, transitions)
            moves += _TRANSITION_PRIOR / size
            transitions = moves / moves.sum(axis=1, keepdims=True)
        counts = self.keywords.T @ states.astype(np.float32)
        # A document of the corpus itself may be segmented later. Its own use is discounted.
        kept = (counts - _DISCOUNT).clip(0)
        kept += self.background * (counts - kept).sum(axis=0)
        emissions = self._emissions(kept, counts.sum(axis=0), slice(None))
        usage = np.stack([states.mean(axis=0), positions @ states / (states.sum(axis=0) + 1e-9)])
        return Chain(emissions, transitions, usage), boundaries, likelihoods

    def _held_out_scores(self, states: Floats) -> Vectors:
        """Score each document by the others' counts alone, or it would only confirm itself."""
        shares = states.astype(np.float32)
        counts = self.keywords.T @ shares
        others = (counts[self.entry_terms] - self.entries.T @ shares).clip(0)
        own_totals = np.add.reduceat(self.keywords.sum(axis=1)[:, None] * shares, self.starts[:-1])
        totals = (counts.sum(axis=0) - own_totals).clip(0)[self.entry_documents]
        emissions = self._emissions(others, totals, self.entry_terms)
        scores: Vectors = self.entries @ emissions
        return scores

    def _emissions(self, counts: Vectors, totals: Vectors, terms: Ints | slice) -> Vectors:
        """Smooth each state towards the whole corpus, and return its log ratios to that."""
        prior = _SMOOTHING * len(self.background)
        ratios: Vectors = np.log((counts / self.background[terms] + prior) / (totals + prior))
        return ratios

    def trust(self, guesses: Sequence[Floats]) -> float:
        """Return from 0 to 1 how far subtopics recur, by the held-out likelihood of documents.

        Read backwards, a document is less likely if subtopics have a usual order. With its priors
        moved on by half its length, it is less likely if they change where the network expects.
        Or else the states are the subjects of whole documents, which recur in the corpus.
        """
        priors = priors_of(guesses)
        chain, _, likelihoods = self.fit(SIZES[0], priors)

        def log_likelihood(likelihoods: Floats, priors: Floats) -> float:
            found = hmm.posterior(likelihoods, priors, chain.transitions)
            return float(np.log(found.likelihoods).mean())

        real = log_likelihood(likelihoods, priors)
        backwards = log_likelihood(likelihoods[::-1].copy(), np.roll(priors[::-1], 1))
        rolled = priors_of(np.roll(guess, len(guess) // 2) for guess in guesses)
        moved = log_likelihood(likelihoods, rolled)
        # The transitions were not held out, so each is charged the half a nat that it gains.
        order = real - backwards - chain.transitions.size / 2 / len(priors)
        order /= priors[priors < 1].mean()
        staying = chain.usage[0].dot(chain.transitions.diagonal())
        signs = (order, _BY_ORDER), (real - moved, _BY_AGREEMENT), (staying, _BY_STAYING)
        return max(float(np.interp(value, limits, (0, 1))) for value, limits in signs)
