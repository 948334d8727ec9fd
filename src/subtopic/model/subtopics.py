"""What an unmarked corpus teaches: the subtopics that recur in it, and the cues that open them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.text import meaning

CUES = 1 << 18  # two for each slot that words are hashed to
EDGE_UNITS = 6  # at each end of a document, whose gaps have weights of their own
CONTEXT_WIDTH = 2 * (meaning.DIMENSIONS + EDGE_UNITS)


class Subtopic(NamedTuple):
    terms: list[str]  # the most telling first
    share: float  # of the corpus's units
    position: float  # its mean place in a document, from 0 to 1


class Chain(NamedTuple):
    """A hidden Markov model whose states are subtopics."""

    emissions: Vectors  # [term, state]: the log of its frequency there over that in the corpus
    transitions: Floats  # [state, next state] at a boundary. A last row is for a document's start
    usage: Floats  # two rows: each state's share of the units, and its mean position from 0 to 1

    @property
    def size(self) -> int:
        return len(self.transitions) - 1


@dataclass(frozen=True, eq=False)
class Subtopics:
    cues: Ints  # the places of `cue_weights` in the flattened `cue_table`
    cue_weights: Vectors
    context_weights: Vectors
    bias: float = 0.0  # added to every logit
    usual_vote: float = 0.0  # the network's for sections, in the median document
    trust: float = 0.0  # from 0 to 1. At 0 the chains have no say in the cuts
    coverage: float = 0.0  # the usual share of a document's terms that are among `terms`
    terms: Sequence[str] = ()
    chains: Sequence[Chain] = ()

    def in_order(self, frequency: Ints) -> list[Subtopic]:
        """Return the first chain's subtopics in their usual order, given each term's frequency."""
        found = []
        for emissions, _, usage in self.chains[:1]:
            ratios: Floats = np.exp(emissions, dtype=np.float64)
            ratios = ratios / ratios.dot(usage[0])[:, None]  # smoothing favoured the commonest
            # What each term adds to a subtopic's divergence from the whole corpus.
            scores = frequency[:, None] * (ratios * np.log(ratios) - ratios + 1) * (ratios > 1)
            for state in usage[1].argsort():
                rows = (-scores[:, state]).argsort(kind="stable")[: (scores[:, state] > 0).sum()]
                found.append(Subtopic([self.terms[row] for row in rows], *usage[:, state]))
        return found

    def rows(self, terms: Sequence[str]) -> Ints:
        """Return each term's row of the emissions, or -1."""
        index = self._index
        return np.array([index.get(term, -1) for term in terms], np.int64)

    @cached_property
    def _index(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.terms)}

    @cached_property
    def cue_table(self) -> Vectors:
        table = np.zeros(CUES, np.float32)
        table[self.cues] = self.cue_weights
        return table.reshape(-1, 2)
