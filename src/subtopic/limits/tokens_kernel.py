# cython: boundscheck=False, wraparound=False
# mypy: disable-error-code="untyped-decorator, no-any-return"
"""One pass over a text that adds up its words' tokens."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import cython
from cython import Py_ssize_t

MOST_WORDS = cython.declare(Py_ssize_t, 200_000)
LONGEST_WORD = cython.declare(Py_ssize_t, 64)  # a longer one seldom comes again


@cython.final
@cython.cclass
class WordCounter:
    """It remembers each word's count. `model` is the WordPiece part of a tokenizer.json."""

    _count_tokens: Callable[[str], int]
    _special: Py_ssize_t
    _counts: dict[str, int]
    _pieces: set[str]
    _prefix: str  # of a piece that does not open its word
    _most_characters: Py_ssize_t
    _lowercase: cython.bint

    def __init__(
        self, count_tokens: Callable[[str], int], model: Mapping[str, Any], lowercase: bool
    ) -> None:
        self._count_tokens, self._special, self._counts = count_tokens, count_tokens(""), {}
        self._pieces, self._prefix = set(model["vocab"]), model["continuing_subword_prefix"]
        self._most_characters, self._lowercase = model["max_input_chars_per_word"], lowercase

    def total(self, text: str) -> int:
        total: Py_ssize_t = self._special
        start: Py_ssize_t = 0
        end: Py_ssize_t
        for end in range(len(text)):
            character: cython.Py_UCS4 = text[end]
            # Each of these is one token, known or not. Brackets may be part of an added token.
            is_token: cython.bint = (
                character in "!\"#$%&'()*+,-.:;=?@\\^`{|}~" or 0x4E00 <= ord(character) <= 0x9FFF
            )
            if is_token or character in " \n":
                total += is_token + (self._count(text[start:end]) if start < end else 0)
                start = end + 1
        return total + (self._count(text[start:]) if start < len(text) else 0)

    @cython.cfunc
    def _count(self, word: str) -> Py_ssize_t:
        count = self._counts.get(word)
        if count is None:
            if word.isascii() and word.isalnum():
                count = self._longest_matches(word.lower() if self._lowercase else word)
            else:
                count = self._count_tokens(word) - self._special
            if len(self._counts) >= MOST_WORDS:
                self._counts.clear()
            if len(word) <= LONGEST_WORD:
                self._counts[word] = count
        return count

    @cython.cfunc
    def _longest_matches(self, word: str) -> Py_ssize_t:
        """Do as WordPiece does, for a word too plain to be worth a call of the tokenizer."""
        count: Py_ssize_t = 0
        start: Py_ssize_t = 0
        end: Py_ssize_t = len(word)
        if end > self._most_characters:
            return 1
        while start < end:
            if (self._prefix + word[start:end] if start else word[:end]) in self._pieces:
                count, start, end = count + 1, end, len(word)
            else:
                end -= 1
        return count if start == len(word) else 1  # the whole word is then one unknown token
