"""A document's tokens and keywords, as arrays of indices."""

from dataclasses import dataclass

import numpy as np

from subtopic.arrays import Ints
from subtopic.rows import gather
from subtopic.text.vocabulary_kernel import renumber


@dataclass(frozen=True)
class Words:
    """Unit u holds `tokens[token_starts[u]:token_starts[u + 1]]`, and likewise keywords."""

    forms: list[str]  # the distinct words, numbers and marks: lower case, Simplified
    tokens: Ints  # the text, whitespace apart, as indices into `forms`
    token_starts: Ints
    terms: list[str]  # the distinct keywords, as a model knows them: stemmed, Simplified
    keywords: Ints  # the text's keywords, repeats too, as indices into `terms`
    keyword_starts: Ints
    spellings: list[str]  # for each item of `keywords`, the user's own spelling
    spans: Ints | None = None  # each token's start and end, unless units were taken out

    def __len__(self) -> int:
        return len(self.token_starts) - 1

    def take(self, units: Ints | slice) -> "Words":
        """Return those units alone, with only the forms and terms that they use."""
        if isinstance(units, slice):
            units = np.arange(*units.indices(len(self)))
        units = np.asarray(units, dtype=np.int64)
        token_places, token_starts = gather(self.token_starts, units)
        keyword_places, keyword_starts = gather(self.keyword_starts, units)
        forms, tokens = renumber(self.forms, self.tokens[token_places])
        terms, keywords = renumber(self.terms, self.keywords[keyword_places])
        spellings = [self.spellings[place] for place in keyword_places.tolist()]
        return Words(forms, tokens, token_starts, terms, keywords, keyword_starts, spellings)
