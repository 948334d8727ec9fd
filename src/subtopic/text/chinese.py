"""Chinese words and parts of speech. The dictionaries load on first use."""

import re
from functools import cache
from typing import Any

from subtopic.text.character_kernel import CharacterSet
from subtopic.text.characters import COMMON_HAN, HAN, among, lazy_pattern

TRADITIONAL_SHARE = 0.05  # about a third of a Traditional text's characters differ

_HAN = CharacterSet(among(HAN))
_is_common = among(COMMON_HAN)
_CONVERTIBLE = lazy_pattern("[^\0\ud800-\udfff]{1,20000}")  # OpenCC stops or raises at the others

# The first letters of jieba's tags for nouns, verbs, adjectives, adverbs, idioms and their kin.
_CONTENT_TAGS = "nvadbijlstz"


def simplify(text: str) -> str:
    """Return the text in Simplified characters, each at its old offset."""
    if text.isascii() or not (traditional := _TRADITIONAL.count(text)):
        return text
    # Taiwan's variants would damage Simplified text (显著 to 显着) that quotes a Traditional name.
    is_taiwanese = traditional > TRADITIONAL_SHARE * _HAN.count(text)
    converter = _converter("tw2s" if is_taiwanese else "t2s")

    def convert(match: re.Match[str]) -> str:
        converted: str = converter.convert(match[0])
        return converted if len(converted) == len(match[0]) else match[0]

    return _CONVERTIBLE.sub(convert, text)


def is_traditional(text: str) -> bool:
    return bool(_TRADITIONAL.count(text) > TRADITIONAL_SHARE * _HAN.count(text))


def in_script_of(text: str, words: str) -> str:
    """Return Simplified words, in Traditional characters if the text is."""
    return str(_converter("s2tw").convert(words)) if is_traditional(text) else words


def cut(text: str) -> list[str]:
    """Cut Simplified characters into words."""
    words: list[str] = _jieba().cut(text)
    return words


def content_words(words: list[str]) -> set[str]:
    """jieba tags a word the same in any sentence, so one look-up serves all its uses."""
    found, upcoming = set(), iter(words)
    word = next(upcoming)
    for piece, tag in _jieba().tag("|".join(words), False):
        if piece == "|":
            word = next(upcoming)
        # A word that comes in pieces is a name or a new word, unless made of particles.
        elif tag[0] in (_CONTENT_TAGS if piece == word else "nvaj"):
            found.add(word)
    return found


def parts_of_speech(words: list[str]) -> list[str]:
    """Return jieba's tag of each word, or "" for one that is not in the dictionary."""
    tags = dict(_jieba().tag("|".join(words), False)) if words else {}
    return [tags.get(word, "") for word in words]


@cache
def _converter(name: str) -> Any:
    import opencc

    return opencc.OpenCC(name)


@cache
def _jieba() -> Any:
    import rjieba

    return rjieba


def _is_simplifiable(character: str) -> bool:
    return _is_common(character) and _converter("t2s").convert(character) != character


# Looking for these is far quicker than converting a text that has none.
_TRADITIONAL = CharacterSet(_is_simplifiable, tells_han_apart=True)
