"""A document's tokens and keywords, as arrays of indices."""

from collections.abc import Sequence
from dataclasses import dataclass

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
