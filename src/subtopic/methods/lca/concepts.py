"""Local context analysis: from a unit's keywords to the concepts of the passages they find."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from subtopic.arrays import Floats, Ints
from subtopic.model.passages import Passages
from subtopic.rows import distinct, gather, owners, transpose

MOST_POSTINGS = 1000  # a word finds its first so many passages, which bounds a query's cost
_DELTA = 0.1  # keeps a concept that one keyword never meets from scoring zero
_DECIMALS = 9  # scores rank at this precision, so that rounding cannot break a tie


@dataclass(frozen=True)
class Index:
    """The corpus in passages of `window` units, and the passages of each word."""

    keywords: Ints  # each once for every unit that holds it
    starts: Ints
    postings: Ints
    posting_starts: Ints
    idf: Floats

    @classmethod
    def of(cls, corpus: Passages, terms: int, window: int) -> "Index":
        if corpus not in _indexes:
            units = np.arange(len(corpus.unit_starts) - 1)
            place = units - corpus.document_starts[owners(corpus.document_starts)]
            starts = corpus.unit_starts[np.append(units[place % window == 0], len(units))]
            postings, posting_starts = transpose(*distinct(corpus.keywords, starts, None), terms)
            held_by = np.diff(posting_starts)
            idf = np.minimum(1, np.log10(len(starts) / np.maximum(held_by, 1)) / 5)
            _indexes[corpus] = cls(corpus.keywords, starts, postings, posting_starts, idf)
        return _indexes[corpus]

    def search(self, query: Ints, most: int) -> Ints:
        """Return the passages that hold the most of the query's words, weighted by idf."""
        places, starts = gather(self.posting_starts, query, MOST_POSTINGS)
        found, hits = np.unique(self.postings[places], return_inverse=True)
        return _best(found, np.bincount(hits, self.idf[query][owners(starts)]), most)

    def concepts(self, query: Ints, passages: int, most: int) -> Ints:
        """Return the words that occur most with all of the query's in its best passages."""
        places, starts = gather(self.starts, self.search(query, passages))
        words, columns = np.unique(self.keywords[places], return_inverse=True)
        found = len(starts) - 1
        held = np.bincount(owners(starts) * len(words) + columns, minlength=found * len(words))
        held = held.reshape(found, len(words)).astype(np.float64)
        # A query word that these passages lack would scale every belief alike.
        met = np.flatnonzero(np.isin(words, query, kind="sort"))
        together = np.log1p(held[:, met].T @ held) / np.log(found + 2)
        belief = self.idf[words[met]] @ np.log(_DELTA + together * self.idf[words])
        return _best(words, belief, most)


_indexes: WeakKeyDictionary[Passages, Index] = WeakKeyDictionary()


def _best(items: Ints, scores: np.ndarray, most: int) -> Ints:
    return items[np.argsort(-scores.round(_DECIMALS), kind="stable")[:most]]
