"""A text's tokens and keywords, unit by unit."""

from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache

import numpy as np

from subtopic.arrays import Ints
from subtopic.document import Document
from subtopic.text import chinese
from subtopic.text.language import Language
from subtopic.text.lexicon import Lexicon
from subtopic.text.token_kernel import find_tokens
from subtopic.text.vocabulary_kernel import Vocabulary, renumber
from subtopic.text.word_facts import Entries, WordFacts
from subtopic.text.words import Words

SEARCH_AHEAD = 2000  # characters in which a given keyword is looked for
CAPACITY = 1_000_000  # characters of the distinct tokens that are remembered for a language


def find_words(text: str, offsets: Ints, language: Language) -> Words:
    simplified = text if language.code == "ja" else chinese.simplify(text)
    spans, starts = find_tokens(simplified, offsets, Lexicon(language).cut)
    vocabulary, facts = _vocabulary(language)
    numbers, uses, use_starts, spellings = vocabulary.look_up(simplified, text, spans, starts)
    if vocabulary.letters > CAPACITY:
        _vocabulary.cache_clear()
    forms, tokens, form_rows = renumber(vocabulary.names, numbers[0])
    terms, keywords, term_rows = renumber(vocabulary.names, uses[0])
    return Words(
        forms,
        tokens,
        starts,
        terms,
        keywords,
        use_starts,
        spellings,
        spans=spans,
        stems=numbers[1],
        keyword_tokens=uses[1],
        form_entries=Entries(forms, form_rows, facts),
        term_entries=Entries(terms, term_rows, facts),
    )


@lru_cache(maxsize=8)
def _vocabulary(language: Language) -> tuple[Vocabulary, WordFacts]:
    vocabulary = Vocabulary(Lexicon(language).read_all)
    return vocabulary, WordFacts(vocabulary.names)


def with_given_keywords(words: Words, document: Document, offsets: Ints) -> Words:
    """Put the user's own keywords, as they are, in place of ours.

    Where a given unit was split, a keyword goes to the piece that holds it, or else follows the
    keyword before it.
    """
    text, edges = document.text, offsets.tolist()
    given_starts = [0, *(start for start, _ in (document.units or ())[1:]), len(text)]
    sizes = np.zeros(len(edges), dtype=np.int64)
    spellings: list[str] = []
    unit = 0
    for number, given in enumerate(document.words or ()):
        place, end = given_starts[number : number + 2]
        last = max(unit, bisect_right(edges, end - 1) - 1) if end > place else unit
        for word in given:
            if (
                last > unit
                and (found := text.find(word, place, min(end, place + SEARCH_AHEAD))) >= 0
            ):
                unit, place = min(bisect_right(edges, found) - 1, last), found + len(word)
            sizes[unit + 1] += 1
        spellings += given
        unit = last + 1
    terms: dict[str, int] = {}
    keywords = np.array([terms.setdefault(word, len(terms)) for word in spellings], dtype=np.int64)
    return replace(
        words,
        terms=list(terms),
        keywords=keywords,
        keyword_starts=sizes.cumsum(),
        spellings=spellings,
        keyword_tokens=None,
    )
