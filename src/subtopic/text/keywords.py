"""A text's tokens and keywords, unit by unit."""

import re
from bisect import bisect_right
from dataclasses import replace

import numpy as np

from subtopic.arrays import Ints
from subtopic.document import Document
from subtopic.text import characters, chinese, token_kernel
from subtopic.text.language import Language
from subtopic.text.lexicon import load_lexicon
from subtopic.text.words import Words

# The kernel's kinds of character, by number. Letters of the last three scripts need cutting.
_SPACE, _MARK, _ATTACHED, _LETTER, _DIGIT, _FIRST_SCRIPT = range(1, 7)
_SCRIPT = re.compile(
    f"([{characters.HANGUL}])|([{characters.KATAKANA}])|([{characters.HAN}])"
    f"|([{characters.HIRAGANA}])|([{characters.SOUTHEAST_ASIAN}])"
)
_KINDS = np.zeros(0x110000, dtype=np.uint8)

SEARCH_AHEAD = 2000  # characters in which a given keyword is looked for


def find_words(text: str, offsets: Ints, language: Language) -> Words:
    simplified = text if language.code == "ja" else chinese.simplify(text)
    # Room for a token at every character. Pages that are never written to cost no memory.
    tokens, keywords = np.empty((2, len(text)), dtype=np.int64)
    starts = np.zeros((2, len(offsets)), dtype=np.int64)
    forms, terms, spellings = token_kernel.scan(
        text if simplified == text else simplified,
        text,
        offsets,
        _KINDS,
        _classify,
        load_lexicon(language),
        tokens,
        keywords,
        starts,
    )
    tokens, keywords = tokens[: starts[0, -1]].copy(), keywords[: starts[1, -1]].copy()
    return Words(forms, tokens, starts[0], terms, keywords, starts[1], spellings)


def _classify(character: str) -> int:
    if character.isspace() or character in "\u200b\ufeff":
        return _SPACE
    if characters.is_attached(character):
        return _ATTACHED
    if not character.isalnum():
        return _MARK
    if character.isdecimal():
        return _DIGIT
    script = _SCRIPT.match(character)
    if script and script.lastindex:
        return _FIRST_SCRIPT + script.lastindex - 1
    return _LETTER if character.isalpha() else _MARK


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
    )
