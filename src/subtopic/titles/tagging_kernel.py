# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator"
"""The passes over a document's tokens that prepare and correct their tags."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from cython import longlong, uchar
from numpy.typing import NDArray

from subtopic.arrays import Ints

REACH = cython.declare(longlong, 2)  # tokens that the tagger sees on either side
SHAPES, ENDINGS = 8, 2048  # the buckets for capitals and digits, and for the last three letters
LOWER_CASE = 1  # of the shapes

# The marks that join or end a compound, as in "open-source", "C++" and "#12".
JOINER, SUFFIX, HASH_SIGN, WORD = 1, 2, 4, 8


def with_unit_ends(
    tokens: longlong[::1],
    spans: longlong[:, :],
    starts: longlong[::1],
    offsets: longlong[::1],
    empty: longlong,
) -> tuple[Ints, Ints]:
    """Return the tokens and their spans, with an `empty` one at the end of each unit."""
    size: longlong = starts[len(starts) - 1]
    result = np.empty(size, np.int64), np.empty((size, 2), np.int64)
    all_tokens: longlong[::1] = result[0]
    all_spans: longlong[:, ::1] = result[1]
    unit: longlong
    at: longlong
    for unit in range(len(starts) - 1):
        last: longlong = starts[unit + 1] - 1
        for at in range(starts[unit], last):
            all_tokens[at] = tokens[at - unit]
            all_spans[at, 0], all_spans[at, 1] = spans[at - unit, 0], spans[at - unit, 1]
        all_tokens[last] = empty
        all_spans[last, 0] = all_spans[last, 1] = offsets[unit + 1]
    return result


def shapes_of(text: str, spans: longlong[:, ::1]) -> Ints:
    """Return the shape of each span of the text, which is 0 only for an empty one."""
    result = np.zeros(len(spans), np.int64)
    shapes: longlong[::1] = result
    at: longlong
    for at in range(len(spans)):
        if spans[at, 0] < spans[at, 1]:
            shapes[at] = _shape(text[spans[at, 0] : spans[at, 1]])
    return result


@cython.cfunc
def _shape(word: str) -> longlong:
    if word.islower():
        return 1
    if word.istitle():
        return 2
    if word.isupper():
        return 3
    return 4 if word.isalpha() else 5 if word.isdigit() else 6 if word.isalnum() else 7


def windows(
    shapes: longlong[::1], endings: longlong[::1], rows: longlong[::1], places: longlong[::1]
) -> Ints:
    """Return the shapes, endings and vocabulary rows around each place, as the tagger's symbols."""
    result = np.zeros((len(places), 3 * (2 * REACH + 1)), np.int64)
    symbols: longlong[:, ::1] = result
    first_ending: longlong = SHAPES
    first_row: longlong = SHAPES + ENDINGS
    place: longlong
    step: longlong
    for place in range(len(places)):
        for step in range(2 * REACH + 1):
            at: longlong = places[place] + step - REACH
            if 0 <= at < len(shapes) and shapes[at]:
                symbols[place, 3 * step] = shapes[at]
                symbols[place, 3 * step + 1] = first_ending + endings[at]
                symbols[place, 3 * step + 2] = first_row + rows[at]
    return result


def correct(
    letters: uchar[::1], tokens: longlong[::1], facts: NDArray[Any], spans: longlong[:, ::1]
) -> None:
    """Overrule the tagger where the word itself says more, and keep compounds whole."""
    stems: longlong[:] = facts["stem"]
    fixed: uchar[:] = facts["fixed_tag"]
    is_light_verb: uchar[:] = facts["is_light_verb"]
    at: longlong
    for at in range(len(letters)):
        form: longlong = tokens[at]
        if (is_light_verb[form] and letters[at] in b"GVv") or (
            not stems[form] and letters[at] in b"NPAEGVvMnS"
        ):
            letters[at] = ord("x")
        if fixed[form] != ord("?") and (fixed[form] != ord("S") or letters[at] in b"NP"):
            letters[at] = fixed[form]
    _join_compounds(letters, facts["role"][tokens], spans)


@cython.cfunc
def _join_compounds(letters: uchar[::1], roles: uchar[::1], spans: longlong[:, ::1]) -> None:
    """Keep "open-source", "Node.js", "COVID-19", "C++" and "#12" whole."""
    joiner: uchar = JOINER
    word: uchar = WORD
    at: longlong
    for at in range(len(letters) - 2, -1, -1):  # backwards, as a compound's last part is its head
        if roles[at] in (0, word):
            continue
        touches: cython.bint = spans[at + 1, 0] == spans[at, 1]
        if not (at and roles[at - 1] == word and spans[at - 1, 1] == spans[at, 0]):
            if touches and letters[at + 1] == ord("#") and roles[at] & HASH_SIGN:
                letters[at] = ord("#")
        elif roles[at] != joiner:
            letters[at - 1], letters[at] = ord("-"), ord("P")
        elif touches and roles[at + 1] == word:
            if letters[at + 1] == ord("#") and letters[at - 1] != ord("#"):
                letters[at + 1] = ord("P")
            elif letters[at + 1] not in b"NPS#-":
                letters[at + 1] = ord("A")
            letters[at - 1] = letters[at] = ord("-")


def number_terms(letters: uchar[::1], tokens: longlong[::1], stems: longlong[:]) -> Ints:
    """Return for each token the first form that has its stem, or -1 if it cannot carry a title."""
    firsts: dict[int, int] = {}
    by_form: longlong[::1] = np.full(len(stems), -1)
    at: longlong
    for at in range(len(stems)):
        if stems[at]:
            by_form[at] = firsts.setdefault(stems[at], at)
    result = np.empty(len(tokens), np.int64)
    terms: longlong[::1] = result
    for at in range(len(tokens)):
        terms[at] = by_form[tokens[at]] if letters[at] in b"NPAEGVvMnS-" else -1
    return result


def seldom_bare(letters: uchar[::1], tokens: longlong[::1], forms: longlong) -> NDArray[np.bool_]:
    """For each form: as a noun, has it an article or the like more than two times in three?"""
    result = np.zeros(forms, np.int64)
    lead: longlong[::1] = result
    at: longlong
    for at in range(len(letters) - 1):
        if letters[at] == ord("N") and letters[at + 1] not in b"NP":
            lead[tokens[at]] += 1 if at and letters[at - 1] not in b"ICGVv. " else -2
    return result > 0
