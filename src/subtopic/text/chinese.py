"""Chinese words and parts of speech. The dictionaries load on first use."""

import re
from functools import cache
from typing import Any

from subtopic.text.characters import HAN

_HAS_HAN = re.compile(f"[{HAN}]")
_CONVERTIBLE = re.compile("[^\0\ud800-\udfff]{1,20000}")  # OpenCC stops or raises at the others

# The first letters of jieba's tags for nouns, verbs, adjectives, adverbs, idioms and their kin.
_CONTENT_TAGS = frozenset("nvadbijlstz")


def simplify(text: str) -> str:
    """Return the text in Simplified characters, each at its old offset."""
    if text.isascii() or not _HAS_HAN.search(text):
        return text
    return _CONVERTIBLE.sub(lambda match: _simplify(match[0]), text)


def _simplify(text: str) -> str:
    simplified: str = _converter("t2s").convert(text)
    # Taiwan's variants would damage Simplified text (显著 to 显着), so they are for Traditional.
    if simplified != text and sum(map(str.__ne__, text[:500], simplified)) > len(text[:500]) // 50:
        simplified = _converter("tw2s").convert(text)
    return simplified if len(simplified) == len(text) else text


def cut(run: str) -> list[str]:
    """Cut a run of Simplified characters into words."""
    words: list[str] = _jieba().cut(run)
    return words


def is_content_word(word: str) -> bool:
    """jieba tags a word the same in any sentence, so one look-up serves all its uses."""
    tagged = _jieba().tag(word, False)
    if len(tagged) > 1:  # not in the dictionary: a name or a new word, unless made of particles
        return any(tag[0] in "nvaj" for _, tag in tagged)
    return tagged[0][1][0] in _CONTENT_TAGS


@cache
def _converter(name: str) -> Any:
    import opencc

    return opencc.OpenCC(name)


@cache
def _jieba() -> Any:
    import rjieba

    return rjieba
