# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator, no-any-return"
"""One pass over a text that finds its tokens and numbers their forms and keywords."""

from __future__ import annotations

from typing import Any

import cython

from subtopic.text import characters

# The kinds of character. Runs of the last three scripts are cut into words by the lexicon.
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
_KINDS = cython.declare(cython.uchar[::1], bytearray(0x110000))
_SCRIPTS = {
    HANGUL: characters.lazy_pattern(f"[{characters.HANGUL}]"),
    KATAKANA: characters.lazy_pattern(f"[{characters.KATAKANA}]"),
    HAN: characters.lazy_pattern(f"[{characters.HAN}]"),
    HIRAGANA: characters.lazy_pattern(f"[{characters.HIRAGANA}]"),
    SOUTHEAST_ASIAN: characters.lazy_pattern(f"[{characters.SOUTHEAST_ASIAN}]"),
}


def scan(
    text: str,
    original: str,
    offsets: cython.longlong[::1],
    lexicon: Any,
    tokens: cython.longlong[::1],
    keywords: cython.longlong[::1],
    starts: cython.longlong[:, ::1],
) -> tuple[list[str], list[str], list[str]]:
    """Fill the last three arrays, and return the forms, terms and spellings.

    `original` is `text` as the user spelt it. `starts` has a row for tokens and one for keywords.
    """
    entries: dict[str, Any] = lexicon.entries
    forms: dict[str, int] = {}
    terms: dict[str, int] = {}
    spellings: list[str] = []
    plain: cython.longlong[::1] = lexicon.plain
    ahead: list[Any] = [None] * (SOUTHEAST_ASIAN + 1)  # by kind: the words to come, last first
    respelt: cython.bint = text is not original
    token_count: cython.Py_ssize_t = 0
    keyword_count: cython.Py_ssize_t = 0
    run_end: cython.Py_ssize_t = 0
    kind: cython.int = UNKNOWN
    unit: cython.Py_ssize_t
    start: cython.Py_ssize_t
    item: cython.Py_ssize_t
    token: str
    words: list[str]
    entry: tuple[str, ...]

    for unit in range(offsets.shape[0] - 1):
        start = offsets[unit]
        while start < offsets[unit + 1]:
            if start >= run_end:
                kind = _kind(text, start)
                if kind == SPACE:
                    start += 1
                    continue
                run_end = _run_end(text, start, offsets[unit + 1], kind)
            if kind < HAN:
                token = text[start:run_end]
            else:
                words = ahead[kind] or _cut_ahead(text, offsets, unit, start, lexicon)
                ahead[kind], token = words, words.pop()

            entry = _entry(token, plain, entries, lexicon)
            tokens[token_count] = forms.setdefault(entry[0], len(forms))
            token_count += 1
            for item in range(1, len(entry)):
                keywords[keyword_count] = terms.setdefault(entry[item], len(terms))
                keyword_count += 1
                if len(entry) > 2:
                    spellings.append(entry[item])
                else:
                    spellings.append(original[start : start + len(token)] if respelt else token)
            start += len(token)
        starts[0, unit + 1] = token_count
        starts[1, unit + 1] = keyword_count
    return list(forms), list(terms), spellings


@cython.cfunc
@cython.inline
def _entry(
    token: str, plain: cython.longlong[::1], entries: dict[str, Any], lexicon: Any
) -> tuple[str, ...]:
    """Return what `lexicon.learn` would, from the nearest place that remembers it."""
    # Python hashes a string's bytes, which "NO" and 低 share. Their lengths tell them apart.
    key: cython.longlong = (hash(token) ^ (len(token) << 1)) | 1
    slot: cython.Py_ssize_t = key >> 1 & (len(plain) - 1)
    if plain[slot] | 1 == key:
        return (token, token) if plain[slot] & 1 else (token,)
    entry: tuple[str, ...] = entries.get(token) or lexicon.learn(token)
    if len(entry) <= 2 and entry[0] == token and entry[len(entry) - 1] == token:
        plain[slot] = key if len(entry) == 2 else key - 1
    return entry


@cython.cfunc
def _cut_ahead(
    text: str,
    offsets: cython.longlong[::1],
    unit: cython.Py_ssize_t,
    start: cython.Py_ssize_t,
    lexicon: Any,
) -> list[str]:
    """Return the words, last first, of this run and the next of its script: calls are costly."""
    kind: cython.int = _kind(text, start)
    last: cython.Py_ssize_t = min(start + LONGEST_RUN, offsets[offsets.shape[0] - 1])
    runs: list[str] = []
    while start < last:
        end: cython.Py_ssize_t = start + 1
        if _kind(text, start) == kind:
            while offsets[unit + 1] <= start:
                unit += 1
            end = _run_end(text, start, offsets[unit + 1], kind)
            runs.append(text[start:end])
        start = end
    words: list[str] = lexicon.cut(" ".join(runs))
    return [word for word in reversed(words) if word != " "]


@cython.cfunc
@cython.inline
def _run_end(
    text: str, start: cython.Py_ssize_t, limit: cython.Py_ssize_t, kind: cython.int
) -> cython.Py_ssize_t:
    """Return the end of the word, number, mark or unspaced run at `start`."""
    end: cython.Py_ssize_t = start + 1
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
                # An apostrophe between letters, or a comma or point between digits, joins them.
                code = ord(text[end])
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
def _kind(text: str, place: cython.Py_ssize_t) -> cython.int:
    code: cython.int = ord(text[place])
    if _KINDS[code] == UNKNOWN:
        _KINDS[code] = _classify(chr(code))
    return _KINDS[code]


def _classify(character: str) -> int:
    if character.isspace() or character in "\u200b\ufeff":
        return SPACE
    if characters.is_attached(character):
        return ATTACHED
    if character.isdecimal():
        return DIGIT
    if character.isalnum():
        for kind, script in _SCRIPTS.items():
            if script.match(character):
                return kind
    return LETTER if character.isalpha() else MARK
