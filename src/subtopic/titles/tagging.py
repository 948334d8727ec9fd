"""Parts of speech, a letter for each token, so that a phrase's grammar is a regular expression."""

import zlib
from functools import lru_cache
from itertools import repeat
from operator import itemgetter
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Ints
from subtopic.text import chinese
from subtopic.text.language import load_language
from subtopic.titles.network import Inputs, Network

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
REACH = 2  # tokens that it sees on either side
ENDINGS = 2048  # buckets for words' last three letters
SHAPES = 8

# By the start of jieba's tag, the longer first.
_CHINESE = {"nr": "P", "ns": "P", "nt": "P", "vn": "M", "an": "M", "vd": "v", "ad": "x"} | dict(
    zip("njlsabv", "NNNNAAV", strict=True)
)


def tagger_inputs(spellings: list[str], tokens: Ints, places: Ints, rows: dict[str, int]) -> Inputs:
    """Return what the tagger sees of the tokens at `places`. A unit's edge is spelt ""."""
    seen = list(map(_appearance, [*spellings, ""]))
    shapes, endings = (np.fromiter(map(itemgetter(at), seen), np.int32) for at in (0, 1))
    known = np.fromiter(map(rows.get, map(itemgetter(2), seen), repeat(0)), np.int32)
    table = np.column_stack((shapes, SHAPES + endings, SHAPES + ENDINGS + known))
    table[shapes == 0] = 0
    padded = np.concatenate((np.full(REACH, -1), tokens, np.full(REACH, -1)))
    window = table.take(padded[places[:, None] + np.arange(2 * REACH + 1)], axis=0)
    symbols = window.reshape(len(places), 3 * (2 * REACH + 1))
    return Inputs(symbols, np.zeros((len(places), 0), np.float32))


def english_tags(
    spellings: list[str], tokens: Ints, places: Ints, tagger: Network, rows: dict[str, int]
) -> NDArray[np.uint8]:
    best = tagger.logits(tagger_inputs(spellings, tokens, places, rows)).argmax(axis=1)
    # Few prepositions suit a heading, and those are listed.
    tags: NDArray[np.uint8] = np.frombuffer(LEARNED.replace("I", "x").encode(), np.uint8)[best]
    return tags


def dictionary_tag(form: str, lang: str) -> str:
    """Tag a content word of a language that has no tagger."""
    if lang == "zh" and form.isalpha() and not form.isascii():
        if not (found := chinese.part_of_speech(form)):  # a new term, or two words run together
            return "N" if load_language("zh").stop_words.isdisjoint(form) else "x"
        tag = _CHINESE.get(found[:2]) or _CHINESE.get(found[:1], "x")
        return tag if len(form) > 1 else "n" if tag in "NPM" else "x"
    return "N"


@lru_cache(maxsize=100_000)
def _appearance(spelling: str) -> tuple[int, int, str]:
    """Return a word's shape, the bucket of its ending, and its lower case."""
    spelling = normalize("NFC", spelling)
    form = spelling.lower().replace("’", "'")
    tests = (str.islower, str.istitle, str.isupper, str.isalpha, str.isdigit, str.isalnum, bool)
    shape = next((shape for shape, test in enumerate(tests, 1) if test(spelling)), 0)
    return shape, zlib.crc32(form[-3:].encode(errors="replace")) % ENDINGS, form
