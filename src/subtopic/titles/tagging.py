"""Parts of speech, a letter for each token, so that a phrase's grammar is a regular expression."""

import zlib

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Ints
from subtopic.text import chinese
from subtopic.text.language import load_language
from subtopic.titles.network import Inputs, Network
from subtopic.titles.tagging_kernel import ENDINGS, windows

TAGS = {
    "N": "noun",
    "P": "proper noun",
    "A": "adjective",
    "E": "past participle",
    "G": "verb in -ing",
    "V": "verb in its plain form",
    "v": "any other verb",
    "M": "Chinese verb that also serves as a noun",
    "n": "Chinese noun of one character, mostly a piece of a longer word",
    "S": "possessive noun",
    "#": "number",
    "T": "article",
    "I": "word that links two nouns, such as 'of' or 的",
    "C": "'and', or the like",
    "W": "question word",
    "R": "word that points elsewhere, such as 'it'",
    "-": "part of a compound, before its last",
    "x": "any other word",
    ".": "mark, or what is not prose",
    " ": "the edge of a unit",
}
LEARNED = "NPAEGVv#Ix."  # what the English tagger tells apart

# By the start of jieba's tag, the longer first.
_CHINESE = {"nr": "P", "ns": "P", "nt": "P", "vn": "M", "an": "M", "vd": "v", "ad": "x"} | dict(
    zip("njlsabv", "NNNNAAV", strict=True)
)


def ending_of(form: str) -> int:
    return zlib.crc32(form[-3:].encode(errors="replace")) % ENDINGS


def tagger_inputs(shapes: Ints, endings: Ints, rows: Ints, places: Ints) -> Inputs:
    """Return what the tagger sees of the tokens at `places`. A unit's edge has the shape 0."""
    return Inputs(windows(shapes, endings, rows, places), np.zeros((len(places), 0), np.float32))


def english_tags(inputs: Inputs, tagger: Network) -> NDArray[np.uint8]:
    # Few prepositions suit a heading, and those are listed.
    best = tagger.logits(inputs).argmax(axis=1)
    tags: NDArray[np.uint8] = np.frombuffer(LEARNED.replace("I", "x").encode(), np.uint8)[best]
    return tags


def dictionary_tags(forms: list[str], lang: str) -> list[str]:
    """Tag the content words of a language that has no tagger."""
    words = [form for form in forms if form.isalpha() and not form.isascii()] * (lang == "zh")
    tags = dict(zip(words, map(_chinese_tag, words, chinese.parts_of_speech(words)), strict=True))
    return [tags.get(form, "N") for form in forms]


def _chinese_tag(word: str, found: str) -> str:
    if not found:  # a new term, or two words run together
        return "N" if load_language("zh").stop_words.isdisjoint(word) else "x"
    tag = _CHINESE.get(found[:2]) or _CHINESE.get(found[:1], "x")
    return tag if len(word) > 1 else "n" if tag in "NPM" else "x"
