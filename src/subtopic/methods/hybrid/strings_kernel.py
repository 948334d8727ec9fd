# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="untyped-decorator"
"""The loops that look inside words: their pieces, the listed cues and the learned ones."""

from __future__ import annotations

import cython
from cython.cimports.libc.math import sqrt

_FIRST_IDEOGRAPH = cython.declare(cython.longlong, 0x2E80)


def split_terms(
    terms: list[str],
    table: cython.longlong[:, ::1],
    pieces: cython.longlong[::1],
    starts: cython.longlong[::1],
) -> cython.Py_ssize_t:
    """Number each term's pieces (four letters, or one ideograph), and return how many differ.

    `table` is a hash table with more rows than there are pieces: a key, then its number plus one.
    """
    term: str
    index: cython.Py_ssize_t
    at: cython.Py_ssize_t
    width: cython.Py_ssize_t
    row: cython.Py_ssize_t
    key: cython.longlong
    distinct: cython.Py_ssize_t = 0
    filled: cython.Py_ssize_t = 0
    for index in range(len(terms)):
        term = terms[index]
        width = 1 if term and ord(term[0]) >= _FIRST_IDEOGRAPH else min(4, len(term))
        for at in range(len(term) - width + 1):
            key = _hash(term, at, at + width)
            row = _wrap(key * 48271) % len(table)
            while table[row, 1] and table[row, 0] != key:
                row = (row + 1) % len(table)
            if not table[row, 1]:
                distinct += 1
                table[row, 0], table[row, 1] = key, distinct
            pieces[filled] = table[row, 1] - 1
            filled += 1
        starts[index + 1] = filled
    return distinct


def listed_cues(
    forms: list[str],
    tokens: cython.longlong[::1],
    starts: cython.longlong[::1],
    opens: dict[str, int],
    holds: dict[str, int],
    ends: dict[str, int],
    held: cython.longlong[::1],
    out: cython.double[:, :],
) -> None:
    """Mark the columns of the cues that each unit opens with, holds and ends with."""
    index: cython.Py_ssize_t
    unit: cython.Py_ssize_t
    column: cython.Py_ssize_t
    taken: cython.Py_ssize_t
    form: str
    phrase: str
    forms = ["#" if form[0].isdigit() else form for form in forms]
    for index in range(len(forms)):
        held[index] = holds.get(forms[index], -1)
    for unit in range(len(starts) - 1):
        phrase, taken, column = "", 0, -1
        for index in range(starts[unit], starts[unit + 1]):
            if held[tokens[index]] >= 0:
                out[unit, held[tokens[index]]] = 1.0
            if taken < 4:
                form = forms[tokens[index]]
                # Punctuation is skipped, so that a transcript without it matches too.
                if form == "#" or form[0].isalpha() or (not taken and form in opens):
                    phrase, taken = phrase + form, taken + 1
                    column = opens.get(phrase, column)
        if column >= 0:
            out[unit, column] = 1.0
        if starts[unit + 1] > starts[unit]:
            column = ends.get(forms[tokens[starts[unit + 1] - 1]], -1)
            if column >= 0:
                out[unit, column] = 1.0


def cue_slots(
    forms: list[str],
    tokens: cython.longlong[::1],
    starts: cython.longlong[::1],
    size: cython.longlong,
    hashes: cython.longlong[::1],
    units: cython.longlong[::1],
    slots: cython.longlong[::1],
    values: cython.double[::1],
) -> cython.Py_ssize_t:
    """Hash each unit's words by role into `size` slots, a power of two: at most four a token."""
    index: cython.Py_ssize_t
    unit: cython.Py_ssize_t
    role: cython.longlong
    word: cython.longlong
    key: cython.longlong
    place: cython.Py_ssize_t
    length: cython.Py_ssize_t
    value: cython.double
    share: cython.double
    form: str
    filled: cython.Py_ssize_t = 0
    for index in range(len(forms)):
        form = forms[index]
        hashes[index] = 1 if form[0].isdigit() else _hash(form, 0, len(form))
    for unit in range(len(starts) - 1):
        length = starts[unit + 1] - starts[unit]
        share = 1.0 / sqrt(length + 1.0)
        for place in range(length):
            word = hashes[tokens[starts[unit] + place]]
            for role in range(6):
                if role == 0:  # anywhere
                    key, value = word, share
                elif role == 1 and place == 0:
                    key, value = word, 1.0
                elif (role == 2 and 0 < place < 4) or (role == 3 and place >= length - 3):
                    key, value = word, 0.7
                elif role == (4 if place == 1 else 5) and place > 0:  # with the word before
                    key = _wrap(word * 65599 + hashes[tokens[starts[unit] + place - 1]])
                    value = 1.0 if place == 1 else share
                else:
                    continue
                units[filled], values[filled] = unit, value
                slots[filled] = _wrap(_wrap(key * 8 + role) * 48271) & (size - 1)
                filled += 1
    return filled


def score_slots(
    units: cython.longlong[::1],
    slots: cython.longlong[::1],
    values: cython.double[::1],
    weights: cython.float[:, ::1],
    out: cython.double[::1],
) -> None:
    """Add each entry's two weights to the gaps before and after its unit."""
    entry: cython.Py_ssize_t
    for entry in range(len(units)):
        out[units[entry]] += values[entry] * weights[slots[entry], 0]
        out[units[entry] + 1] += values[entry] * weights[slots[entry], 1]


@cython.cfunc
@cython.exceptval(check=False)
def _wrap(number: cython.longlong) -> cython.longlong:
    """A prime small enough that C's integers never overflow, and so agree with Python's."""
    return number % 2147483647


@cython.cfunc
def _hash(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.longlong:
    """Unlike Python's own hash, this is the same in every process."""
    at: cython.Py_ssize_t
    total: cython.longlong = 7
    for at in range(start, end):
        total = _wrap(total * 1114121 + ord(text[at]))
    return total
