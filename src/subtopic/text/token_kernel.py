# cython: boundscheck=False, wraparound=False, cdivision=True
"""One pass over a text that finds its tokens and numbers their forms and keywords."""

from __future__ import annotations

from typing import Any

import cython

# The kinds of character. Those from LETTER on make runs; those from HAN on are cut into words.
UNKNOWN = cython.declare(cython.int, 0)
SPACE = cython.declare(cython.int, 1)
MARK = cython.declare(cython.int, 2)
ATTACHED = cython.declare(cython.int, 3)
LETTER = cython.declare(cython.int, 4)
DIGIT = cython.declare(cython.int, 5)
HANGUL = cython.declare(cython.int, 6)
KATAKANA = cython.declare(cython.int, 7)
HAN = cython.declare(cython.int, 8)

LONGEST_RUN = cython.declare(cython.int, 2000)  # bounds the word cutter's memory


def scan(
    text: str,
    original: str,
    offsets: cython.longlong[::1],
    kinds: cython.uchar[::1],
    classify: Any,
    lexicon: Any,
    tokens: cython.longlong[::1],
    keywords: cython.longlong[::1],
    starts: cython.longlong[:, ::1],
) -> tuple[list[str], list[str], list[str]]:
    """Fill the last three arrays, and return the forms, terms and spellings.

    `original` is `text` as the user spelt it. `kinds` holds a kind for each code point, and is
    filled from `classify` as they are met. `starts` has a row for tokens and one for keywords.
    """
    entries: dict[str, Any] = lexicon.entries
    forms: dict[str, int] = {}
    terms: dict[str, int] = {}
    spellings: list[str] = []
    cutters: list[Any] = [None, None, None]  # one for each unspaced script, once it is met
    respelt: cython.bint = text is not original
    token_count: cython.Py_ssize_t = 0
    keyword_count: cython.Py_ssize_t = 0
    unit: cython.Py_ssize_t
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    limit: cython.Py_ssize_t
    kind: cython.int
    token: str
    found: tuple[str, ...]

    for unit in range(offsets.shape[0] - 1):
        start, limit = offsets[unit], offsets[unit + 1]
        while start < limit:
            kind = _kind(text, start, kinds, classify)
            if kind == SPACE:
                start += 1
                continue
            end = _run_end(text, start, limit, kind, kinds, classify)
            token = text[start:end]
            if kind >= HAN and cutters[kind - HAN] is None:
                cutters[kind - HAN] = lexicon.cutter(token)
            run: list[str] = cutters[kind - HAN](token) if kind >= HAN else [token]
            for token in run:
                form, found = entries.get(token) or lexicon.learn(token)
                tokens[token_count] = forms.setdefault(form, len(forms))
                token_count += 1
                for term in found:
                    if keyword_count == keywords.shape[0]:
                        break
                    keywords[keyword_count] = terms.setdefault(term, len(terms))
                    keyword_count += 1
                    if len(found) > 1:
                        spellings.append(term)
                    else:
                        spellings.append(original[start : start + len(token)] if respelt else token)
                start += len(token)
        starts[0, unit + 1] = token_count
        starts[1, unit + 1] = keyword_count
    return list(forms), list(terms), spellings


@cython.cfunc
@cython.inline
def _kind(
    text: str, place: cython.Py_ssize_t, kinds: cython.uchar[::1], classify: Any
) -> cython.int:
    code: cython.int = ord(text[place])
    if kinds[code] == UNKNOWN:
        kinds[code] = classify(text[place])
    return kinds[code]


@cython.cfunc
def _run_end(
    text: str,
    start: cython.Py_ssize_t,
    limit: cython.Py_ssize_t,
    kind: cython.int,
    kinds: cython.uchar[::1],
    classify: Any,
) -> cython.Py_ssize_t:
    """Return the end of the word, number, mark or unspaced run at `start`."""
    end: cython.Py_ssize_t = start + 1
    following: cython.int
    code: cython.int
    if kind >= HAN:
        limit = min(limit, start + LONGEST_RUN)
    while end < limit:
        following = _kind(text, end, kinds, classify)
        if following == ATTACHED and kind != HAN:
            pass
        elif kind == LETTER or kind == DIGIT:
            if following == LETTER or following == DIGIT:
                kind = following
            else:
                # An apostrophe between letters and a point between digits do not part them.
                code = ord(text[end])
                joins = code in (0x27, 0x2019) if kind == LETTER else code in (0x2C, 0x2E)
                if not joins or end + 1 == limit or _kind(text, end + 1, kinds, classify) != kind:
                    break
        elif following != kind or (kind == MARK and ord(text[end]) != ord(text[start])):
            break
        end += 1
    return end
