"""A corpus's word associations as short vectors: words that keep the same company lie close."""

from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid.features import units_kernel
from subtopic.model import Counts
from subtopic.text.words import Words

DIMENSIONS = 48
_MOST_TERMS = 20_000
# The papers' distrust of what was seldom seen: this many units earn half the trust.
_HALF_TRUSTED_WORD = 5
_HALF_TRUSTED_CORPUS = 2_000


class Associations(NamedTuple):
    counts: Counts
    rows: Ints  # each term's row of `vectors`, and last that of an unknown term
    vectors: Vectors  # row 0 is zero

    @classmethod
    def of(cls, counts: Counts) -> "Associations":
        # A word of one document would only tie that document to itself.
        shared = np.flatnonzero(counts.document_frequency > 1)
        commonest = np.argsort(-counts.unit_frequency[shared], kind="stable")[:_MOST_TERMS]
        terms = np.sort(shared[commonest])
        rows = np.zeros(len(counts.terms) + 1, np.int64)
        if len(terms) <= DIMENSIONS:
            return cls(counts, rows, np.zeros((1, DIMENSIONS), np.float32))
        rows[terms] = np.arange(1, len(terms) + 1)
        seen = counts.unit_frequency[terms]
        directions = _reduced_information(counts, terms)
        directions /= np.linalg.norm(directions, axis=1, keepdims=True) + 1e-9
        directions -= seen @ directions / seen.sum()
        vectors = np.zeros((len(terms) + 1, DIMENSIONS), np.float32)
        weights = np.log(counts.units / seen) * seen / (seen + _HALF_TRUSTED_WORD)
        vectors[1:] = directions * weights[:, None]
        return cls(counts, rows, vectors)

    def compare(self, words: Words) -> tuple[Floats, float]:
        """Return the dot products of the units' vectors, and how far to trust them."""
        rows = self.rows.take(self.counts.rows(words.terms))
        vectors, known = units_kernel.add_vectors(
            words.keywords, words.keyword_starts, rows, self.vectors
        )
        size = self.counts.units / (self.counts.units + _HALF_TRUSTED_CORPUS)
        return vectors.dot(vectors.T), known / (len(words.keywords) + 1) * size


def _reduced_information(counts: Counts, terms: Ints) -> Vectors:
    """Reduce the positive pointwise mutual information by a randomised singular decomposition."""
    matrix = counts.cooccurrence(terms).astype(np.float32)
    rows = np.repeat(np.arange(len(terms), dtype=np.int32), np.diff(matrix.indptr))
    matrix.data[rows == matrix.indices] = 0
    totals = matrix.sum(axis=1) + 1e-9
    contexts = totals**0.75 / (totals**0.75).sum()
    matrix.data /= totals[rows]
    matrix.data /= contexts[matrix.indices]
    np.log(matrix.data.clip(1, out=matrix.data), out=matrix.data)
    matrix.eliminate_zeros()

    basis = np.random.default_rng(0).standard_normal((len(terms), DIMENSIONS + 8), np.float32)
    for _ in range(2):
        basis = np.linalg.qr(matrix @ (matrix.T @ basis))[0]
    projected = matrix.T @ basis
    strengths, rotation = np.linalg.eigh(projected.T @ projected)
    reduced: Vectors = (basis @ rotation * strengths.clip(0) ** 0.25)[:, -DIMENSIONS:]
    return reduced
