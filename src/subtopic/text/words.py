"""A document's tokens and keywords, as arrays of indices."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Ints
from subtopic.rows import gather
from subtopic.text.vocabulary_kernel import Spellings, renumber
from subtopic.text.word_facts import Entries, Fact, facts_of


@dataclass(frozen=True)
class Words:
    """Unit u holds `tokens[token_starts[u]:token_starts[u + 1]]`, and likewise keywords."""

    forms: list[str]  # the distinct words, numbers and marks: lower case, Simplified
    tokens: Ints  # the text, whitespace apart, as indices into `forms`
    token_starts: Ints
    terms: list[str]  # the distinct keywords, as a model knows them: stemmed, Simplified
    keywords: Ints  # the text's keywords, repeats too, as indices into `terms`
    keyword_starts: Ints
    spellings: list[str] | Spellings  # for each item of `keywords`, the user's own spelling
    # The rest are None where units were taken out.
    spans: Ints | None = None  # each token's start and end
    stems: Ints | None = None  # the vocabulary's row for each token's stem, or -1 if it has none
    keyword_tokens: Ints | None = None  # the token of each item of `keywords`, unless it was given
    form_entries: Entries | None = None
    term_entries: Entries | None = None

    def __len__(self) -> int:
        return len(self.token_starts) - 1

    def of_forms(self, fact: Fact, *settings: Hashable) -> NDArray[Any]:
        """Return `fact(self.forms, *settings)`, which is remembered for each word."""
        return facts_of(self.forms, self.form_entries, fact, *settings)

    def of_terms(self, fact: Fact, *settings: Hashable) -> NDArray[Any]:
        return facts_of(self.terms, self.term_entries, fact, *settings)

    def take(self, units: Ints | slice) -> "Words":
        """Return those units alone, with only the forms and terms that they use."""
        if isinstance(units, slice):
            units = np.arange(*units.indices(len(self)))
        units = np.asarray(units, dtype=np.int64)
        token_places, token_starts = gather(self.token_starts, units)
        keyword_places, keyword_starts = gather(self.keyword_starts, units)
        forms, tokens, _ = renumber(self.forms, self.tokens[token_places])
        terms, keywords, _ = renumber(self.terms, self.keywords[keyword_places])
        spellings = [self.spellings[place] for place in keyword_places.tolist()]
        return Words(forms, tokens, token_starts, terms, keywords, keyword_starts, spellings)
