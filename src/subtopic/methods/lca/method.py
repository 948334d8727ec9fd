"""The method's parameters, and its steps from a document to scores of spans."""

from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

import numpy as np

from subtopic.arrays import Floats
from subtopic.errors import UsageError
from subtopic.methods import spans
from subtopic.methods.base import Method
from subtopic.methods.lca.concepts import Index
from subtopic.methods.parameters import check_number, check_whole
from subtopic.model import Counts, Model
from subtopic.rows import distinct, starts_of
from subtopic.search.scores import SpanScores
from subtopic.text.analysis import Analysis
from subtopic.text.words import Words

DEFAULT_LENGTH = (4.0, 2.0)  # mean and deviation, in units, for a corpus with no known breaks
_LEAST_DEVIATION = 0.5
_LEAST_WEIGHT = 0.01  # so that the text still counts where every allowed length is unlikely


@dataclass(frozen=True, kw_only=True)
class LCA(Method):
    """Expands each unit to concepts from the corpus's passages, and counts the shared ones.

    Args:
        concepts: The concepts of each unit.
        passages: The passages that a unit's concepts come from.
        longest: The most units in a segment, unless a count or a size limit needs more.
        mean: That of a segment's length in units. By default the corpus's.
        deviation: Its standard deviation, likewise.
    """

    name: ClassVar[str] = "lca"
    needs_corpus: ClassVar[bool] = True
    needs_passages: ClassVar[bool] = True

    concepts: int = 100
    passages: int = 30
    longest: int = 10
    mean: float | None = None
    deviation: float | None = None

    def __post_init__(self) -> None:
        check_whole(self, "concepts", 1, 1000)
        check_whole(self, "passages", 1, 2000)
        check_whole(self, "longest", 1, 100)
        if self.mean is not None:
            check_number(self, "mean", 1, 10**6)
        if self.deviation is not None:
            check_number(self, "deviation", _LEAST_DEVIATION, 10**6)

    def score(self, analysis: Analysis, model: Model | None) -> SpanScores:
        model = model or Model(Counts.of([analysis.words], keep_passages=True))
        # A side is as long as its segment, so similarities reach twice as far.
        width = 2 * min(self.longest, len(analysis))
        similar = self.similarities(analysis.words, model.counts, width)
        mean, deviation = model.segment_length or DEFAULT_LENGTH
        deviation = self.deviation or max(deviation, _LEAST_DEVIATION)
        return self.score_similarities(similar, self.mean or mean, deviation)

    def similarities(self, words: Words, counts: Counts, width: int) -> Floats:
        """Return the band of how many concepts two units share."""
        from scipy.sparse import csr_array  # slow to import, and the default method does without

        if counts.passages is None:
            raise UsageError(
                "no_passages",
                "The method lca searches the corpus's passages, and this model kept none. "
                "Train it again with {--keep-passages}.",
            )
        index = Index.of(counts.passages, len(counts.terms), counts.pairs.window)
        keywords, starts = distinct(counts.rows(words.terms)[words.keywords], words.keyword_starts)
        concepts = [
            index.concepts(keywords[start:end], self.passages, self.concepts)
            for start, end in pairwise(starts)
        ]
        columns, rows = np.concatenate(concepts), starts_of(np.array(list(map(len, concepts))))
        units = csr_array((np.ones(len(columns)), columns, rows), (len(words), len(counts.terms)))
        return spans.inner_products(units, width)

    def score_similarities(self, similar: Floats, mean: float, deviation: float) -> SpanScores:
        units, width = len(similar), similar.shape[1] // 2
        reach = np.cumsum(similar, axis=1)
        sums = np.zeros((units + 1, 2 * width))  # [start, length - 1], over the span's pairs
        for length in range(2, 2 * width + 1):
            sums[:-1, length - 1] = reach[:, length - 2] + sums[1:, length - 2]

        lengths, starts = np.arange(1, width + 1), np.arange(units)[:, None]
        ends = np.minimum(starts + lengths, units)
        internal = sums[:-1, :width] / np.maximum(lengths * (lengths - 1) // 2, 1)
        left = _between(sums, np.maximum(starts - lengths, 0), starts, ends)
        right = _between(sums, starts, ends, np.minimum(ends + lengths, units))
        gaussian = np.exp(-(((lengths - mean) / deviation) ** 2) / 2)
        weights = np.maximum(gaussian, _LEAST_WEIGHT) / 2
        opening, closing = (internal - left) * weights, (internal - right) * weights
        head, tail = opening[:, -1].copy(), np.roll(closing[:, -1], width - 1)
        return SpanScores(opening + closing, head, tail, longest=self.longest)


def _between(sums: Floats, start: np.ndarray, gap: np.ndarray, end: np.ndarray) -> Floats:
    """Return the mean similarity of the units before a gap to those after it, or 0 if none."""

    def within(first: np.ndarray, last: np.ndarray) -> Floats:
        return np.asarray(sums[first, np.maximum(last - first - 1, 0)])

    total = within(start, end) - within(start, gap) - within(gap, end)
    return np.asarray(total / np.maximum((gap - start) * (end - gap), 1))
