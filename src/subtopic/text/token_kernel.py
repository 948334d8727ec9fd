# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator, no-any-return"
"""One pass over a text that finds its tokens."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import cython
import numpy as np
from cython import longlong

from subtopic.arrays import Ints
from subtopic.text import characters

Cut = Callable[[str], list[str]]  # from runs of one unspaced script to their words

# The kinds of character. Runs of the last three scripts are cut into words.
UNKNOWN = cython.declare(cython.int, 0)
SPACE = cython.declare(cython.int, 1)
MARK = cython.declare(cython.int, 2)
ATTACHED = cython.declare(cython.int, 3)
LETTER = cython.declare(cython.int, 4)
DIGIT = cython.declare(cython.int, 5)
HANGUL = cython.declare(cython.int, 6)
KATAKANA = cython.declare(cython.int, 7)
HAN = cython.declare(cython.int, 8)
HIRAGANA = cython.declare(cython.int, 9)
SOUTHEAST_ASIAN = cython.declare(cython.int, 10)

LONGEST_RUN = cython.declare(cython.int, 2000)  # bounds the word cutter's memory

# Each code point's kind, filled in as they are met.
_KINDS = cython.declare(cython.uchar[::1], np.zeros(0x110000, np.uint8).data)
_SCRIPTS = {
    HANGUL: characters.among(characters.HANGUL),
    KATAKANA: characters.among(characters.KATAKANA),
    HAN: characters.among(characters.HAN),
    HIRAGANA: characters.among(characters.HIRAGANA),
    SOUTHEAST_ASIAN: characters.among(characters.SOUTHEAST_ASIAN),
}


def find_tokens(text: str, offsets: longlong[::1], cut: Cut) -> tuple[Ints, Ints]:
    """Return each token's start and end, and where each unit starts among them."""
    # Room for a token at each character. Pages never written cost no memory.
    result = np.empty((len(text), 2), np.int64), np.zeros(len(offsets), np.int64)
    tokens: longlong[:, ::1] = result[0]
    starts: longlong[::1] = result[1]
    ahead: list[Any] = [None] * (SOUTHEAST_ASIAN + 1)  # by kind: the words to come, last first
    count: longlong = 0
    run_end: longlong = 0
    kind: cython.int = UNKNOWN
    unit: longlong
    for unit in range(len(offsets) - 1):
        start: longlong = offsets[unit]
        while start < offsets[unit + 1]:
            if start >= run_end:
                kind = _kind(text, start)
                if kind == SPACE:
                    start += 1
                    continue
                run_end = _run_end(text, start, offsets[unit + 1], kind)
            end: longlong = run_end
            if kind >= HAN:
                words: list[str] = ahead[kind] or _cut_ahead(text, offsets, unit, start, cut)
                ahead[kind], end = words, start + len(words.pop())
            tokens[count, 0], tokens[count, 1] = start, end
            start, count = end, count + 1
        starts[unit + 1] = count
    return result[0][:count], result[1]


@cython.cfunc
def _cut_ahead(
    text: str,
    offsets: longlong[::1],
    unit: longlong,
    start: longlong,
    cut: Cut,
) -> list[str]:
    """Return the words, last first, of this run and the next of its script: calls are costly."""
    kind: cython.int = _kind(text, start)
    last: longlong = min(start + LONGEST_RUN, offsets[offsets.shape[0] - 1])
    runs: list[str] = []
    while start < last:
        end: longlong = start + 1
        if _kind(text, start) == kind:
            while offsets[unit + 1] <= start:
                unit += 1
            end = _run_end(text, start, offsets[unit + 1], kind)
            runs.append(text[start:end])
        start = end
    words: list[str] = cut(" ".join(runs))
    kept: list[str] = []
    word: str
    for word in reversed(words):
        if word[0] != " ":
            kept.append(word)
    return kept


@cython.cfunc
@cython.inline
def _run_end(text: str, start: longlong, limit: longlong, kind: cython.int) -> longlong:
    """Return the end of the word, number, mark or unspaced run at `start`."""
    end: longlong = start + 1
    following: cython.int
    code: cython.int
    if kind >= HAN:
        limit = min(limit, start + LONGEST_RUN)
    while end < limit:
        following = _kind(text, end)
        if following == ATTACHED and kind != HAN:
            pass
        elif kind in (LETTER, DIGIT):
            if following in (LETTER, DIGIT):
                kind = following
            else:
                code = ord(text[end])
                if code == 0x5F and end + 1 < limit and _kind(text, end + 1) in (LETTER, DIGIT):
                    end += 1  # an identifier, such as max_pool_size
                    continue
                # An apostrophe between letters, or a comma or point between digits, joins them.
                joins: cython.bint = (
                    code in (0x27, 0x2019) if kind == LETTER else code in (0x2C, 0x2E)
                )
                if not joins or end + 1 == limit or _kind(text, end + 1) != kind:
                    break
        elif following != kind or (kind == MARK and ord(text[end]) != ord(text[start])):
            break
        end += 1
    return end


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def _kind(text: str, place: longlong) -> cython.int:
    code: cython.int = ord(text[place])
    return _KINDS[code] or _learn(code)


@cython.cfunc
def _learn(code: cython.int) -> cython.int:
    _KINDS[code] = HAN if 0x4E00 <= code <= 0x9FFF else _classify(chr(code))
    return _KINDS[code]


def _classify(character: str) -> int:
    if character.isspace() or character in "\u200b\ufeff":
        return SPACE
    if characters.is_attached(character):
        return ATTACHED
    if character.isdecimal():
        return DIGIT
    if character.isalnum():
        for kind, is_in_script in _SCRIPTS.items():
            if is_in_script(character):
                return kind
    return LETTER if character.isalpha() else MARK
