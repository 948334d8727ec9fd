"""The words that say what is being talked about in and around a chunk."""

import numpy as np

from subtopic.describe.keywords_kernel import appeal_by_form
from subtopic.document import Span
from subtopic.text.analysis import Analysis
from subtopic.text.meaning import rarity
from subtopic.text.prose import HEADING, Prose

MOST_WORDS = 12  # more help BM25 a little, and blur an embedding
# What one use of a word counts for. Outside the chunk, that falls by e with each chunk's length.
_BEFORE, _WITHIN, _AFTER = 1.0, 0.5, 0.7
_REACH = 4  # chunks' lengths


class TopicWords:
    """Ranks the keywords of a document's prose by their rarity and their nearness to a chunk."""

    def __init__(self, analysis: Analysis, prose: Prose) -> None:
        words, self._offsets = analysis.words, analysis.offsets
        units = np.repeat(np.arange(len(analysis)), np.diff(words.keyword_starts))
        uses = np.flatnonzero(prose.is_own & (prose.kinds[units] >= HEADING))
        self._terms = words.keywords[uses]
        self._places = (self._offsets[:-1] + self._offsets[1:])[units[uses]] / 2
        self._spellings = [words.spellings[use] for use in uses.tolist()]
        # The shipped rarities know an English word as it is spelt, and a Chinese one as a term.
        rarities = np.minimum(
            rarity(list(map(str.lower, self._spellings))), rarity(words.terms)[self._terms]
        )
        self._worths = rarities * appeal_by_form(words.terms)[self._terms]
        self._sections = self._offsets[np.r_[True, analysis.heading_levels[1:] > 0, True]]

    def around(self, units: Span) -> list[str]:
        """Return the best words of the chunk's own section, or none if it is all of that."""
        start, end = self._offsets[list(units)].tolist()
        first = self._sections[self._sections.searchsorted(start, "right") - 1]
        last = self._sections[self._sections.searchsorted(end)]
        if (first, last) == (start, end):
            return []
        length = end - start
        reach = max(first, start - _REACH * length), min(last, end + _REACH * length)
        near = slice(*self._places.searchsorted(reach).tolist())
        before, after = start - self._places[near], self._places[near] - end
        sides = np.where(before > 0, _BEFORE, np.where(after > 0, _AFTER, _WITHIN))
        nearness = sides * np.exp(-np.maximum(before, after).clip(0) / length)
        _, firsts, terms = np.unique(self._terms[near], return_index=True, return_inverse=True)
        weights = np.bincount(terms, nearness * self._worths[near])
        best = np.argsort(-weights, kind="stable")[:MOST_WORDS]
        return [self._spellings[near.start + use] for use in firsts[best[weights[best] > 0]]]
