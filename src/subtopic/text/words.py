"""A document's tokens and keywords, as arrays of indices."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subtopic.arrays import Ints


@dataclass(frozen=True)
class Words:
    """Unit u holds `tokens[token_starts[u]:token_starts[u + 1]]`, and likewise keywords."""

    forms: Sequence[str]  # the distinct words, numbers and marks: lower case, Simplified
    tokens: Ints  # the text, whitespace apart, as indices into `forms`
    token_starts: Ints
    terms: Sequence[str]  # the distinct keywords, as a model knows them: stemmed, Simplified
    keywords: Ints  # the text's keywords, repeats too, as indices into `terms`
    keyword_starts: Ints
    spellings: Sequence[str]  # for each item of `keywords`, the user's own spelling

    def __len__(self) -> int:
        return len(self.token_starts) - 1

    def take(self, units: Ints | slice) -> "Words":
        """Return those units alone, with only the forms and terms that they use."""
        if isinstance(units, slice):
            units = np.arange(*units.indices(len(self)))
        units = np.asarray(units, dtype=np.int64)
        token_places, token_starts = _gather(self.token_starts, units)
        keyword_places, keyword_starts = _gather(self.keyword_starts, units)
        forms, tokens = _compact(self.forms, self.tokens[token_places])
        terms, keywords = _compact(self.terms, self.keywords[keyword_places])
        spellings = [self.spellings[place] for place in keyword_places.tolist()]
        return Words(forms, tokens, token_starts, terms, keywords, keyword_starts, spellings)


def _gather(starts: Ints, units: Ints) -> tuple[Ints, Ints]:
    """Return the places of the units' items, and where each unit starts among them."""
    firsts = starts[:-1][units]
    sizes = starts[1:][units] - firsts
    new_starts = np.zeros(len(units) + 1, dtype=np.int64)
    np.cumsum(sizes, out=new_starts[1:])
    return np.repeat(firsts - new_starts[:-1], sizes) + np.arange(new_starts[-1]), new_starts


def _compact(names: Sequence[str], indices: Ints) -> tuple[list[str], Ints]:
    """Renumber by first use, so that a part is the same whatever it was taken from."""
    numbers: dict[int, int] = {}
    renumbered = [numbers.setdefault(index, len(numbers)) for index in indices.tolist()]
    return [names[index] for index in numbers], np.array(renumbered, dtype=np.int64)
