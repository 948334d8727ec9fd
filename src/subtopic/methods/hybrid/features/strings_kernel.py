# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator, no-any-return"
"""The loops that look inside words: their n-grams, the listed cues and the learned ones."""

from __future__ import annotations

import cython
import numpy as np
from cython import double, longlong
from cython.cimports.libc.math import sqrt

from subtopic.arrays import Floats, Ints
from subtopic.text.vocabulary_kernel import number_distinct
from subtopic.text.words import Words

_FIRST_IDEOGRAPH = cython.declare(longlong, 0x2E80)


def ngrams(words: Words) -> tuple[Ints, Ints, int]:
    """Split the keywords into n-grams of four letters or one ideograph, and number those.

    Return the numbers, where each unit starts among them, and how many differ.
    """
    terms: list[str] = words.terms
    keywords: longlong[::1] = words.keywords
    term: str
    index: longlong
    at: longlong
    firsts: longlong[::1] = np.zeros(len(terms) + 1, np.int64)  # of each term's n-grams
    for index in range(len(terms)):
        term = terms[index]
        firsts[index + 1] = firsts[index] + len(term) - _ngram_width(term) + 1

    hashes: longlong[::1] = np.empty(firsts[len(terms)], np.int64)
    for index in range(len(terms)):
        term = terms[index]
        width: longlong = _ngram_width(term)
        for at in range(len(term) - width + 1):
            hashes[firsts[index] + at] = _hash(term, at, at + width)
    numbers: longlong[::1]
    distinct, numbers = number_distinct(hashes, len(hashes))

    edges: longlong[::1] = np.zeros(len(keywords) + 1, np.int64)  # of each keyword's n-grams
    for index in range(len(keywords)):
        edges[index + 1] = edges[index] + firsts[keywords[index] + 1] - firsts[keywords[index]]
    found, starts = np.empty(edges[len(keywords)], np.int64), words.keyword_starts.copy()
    out: longlong[::1] = found
    for index in range(len(keywords)):
        for at in range(edges[index + 1] - edges[index]):
            out[edges[index] + at] = numbers[firsts[keywords[index]] + at]
    out = starts
    for index in range(len(out)):
        out[index] = edges[out[index]]
    return found, starts, len(distinct)


@cython.cfunc
@cython.inline
def _ngram_width(term: str) -> longlong:
    return 1 if len(term) and ord(term[0]) >= _FIRST_IDEOGRAPH else min(4, len(term))


def listed_cues(
    words: Words,
    opens: dict[str, int],
    held: longlong[::1],
    ends: dict[str, int],
    out: double[:, :],
) -> None:
    """Mark the columns of the cues that each unit opens with, holds and ends with.

    `opens` gives -1 for each beginning of a phrase, so that the rest need not be read. `held` has
    each form's column, or -1.
    """
    forms: list[str] = words.forms
    tokens: longlong[::1] = words.tokens
    starts: longlong[::1] = words.token_starts
    index: longlong
    unit: longlong
    column: longlong
    form: str
    for unit in range(len(starts) - 1):
        for index in range(starts[unit], starts[unit + 1]):
            if held[tokens[index]] >= 0:
                out[unit, held[tokens[index]]] = 1.0
        phrase: str = ""
        taken: longlong = 0
        column = -1
        for index in range(starts[unit], starts[unit + 1]):
            form = as_listed(forms[tokens[index]])
            # Punctuation is skipped, so that a transcript without it matches too.
            if form[0].isalpha() or form == "#" or (not taken and opens.get(form, -1) >= 0):
                phrase, taken = phrase + form, taken + 1
                if taken > 4 or phrase not in opens:
                    break
                column = opens[phrase] if opens[phrase] >= 0 else column
        if column >= 0:
            out[unit, column] = 1.0
        if starts[unit + 1] > starts[unit]:
            column = ends.get(as_listed(forms[tokens[starts[unit + 1] - 1]]), -1)
            if column >= 0:
                out[unit, column] = 1.0


@cython.ccall
def as_listed(form: str) -> str:
    """In the lists of cues, "#" stands for any number."""
    return "#" if form[0].isdigit() else form


def cue_slots(words: Words, size: longlong) -> tuple[Floats, Ints, Ints]:
    """Hash each unit's words by role into `size` slots, a power of two.

    Return the sparse table of units by slots: its values, their slots, and where each unit starts.
    """
    forms: list[str] = words.forms
    tokens: longlong[::1] = words.tokens
    starts: longlong[::1] = words.token_starts
    hashes: longlong[::1] = np.empty(len(forms), np.int64)
    index: longlong
    unit: longlong
    place: longlong
    for index in range(len(forms)):
        form: str = forms[index]
        hashes[index] = 1 if form[0].isdigit() else _hash(form, 0, len(form))

    room: longlong = 2 * len(tokens) + 6 * len(starts)
    table = np.empty(room), np.empty(room, np.int64), np.zeros(len(starts), np.int64)
    values: double[::1] = table[0]
    slots: longlong[::1] = table[1]
    edges: longlong[::1] = table[2]
    at: longlong = 0
    for unit in range(len(starts) - 1):
        length: longlong = starts[unit + 1] - starts[unit]
        share: double = 1.0 / sqrt(length + 1.0)
        for place in range(length):
            word: longlong = hashes[tokens[starts[unit] + place]]
            slots[at], values[at], at = _slot(word, 0, size), share, at + 1  # anywhere
            if place == 0:
                slots[at], values[at], at = _slot(word, 1, size), 1.0, at + 1
            elif place < 4:
                slots[at], values[at], at = _slot(word, 2, size), 0.7, at + 1
            if place >= length - 3:
                slots[at], values[at], at = _slot(word, 3, size), 0.7, at + 1
            if place > 0:
                pair: longlong = _wrap(word * 65599 + hashes[tokens[starts[unit] + place - 1]])
                slots[at] = _slot(pair, 4 if place == 1 else 5, size)
                values[at], at = 1.0 if place == 1 else share, at + 1
        edges[unit + 1] = at
    return table[0][:at], table[1][:at], table[2]


def score_slots(
    values: double[::1], slots: longlong[::1], starts: longlong[::1], weights: cython.float[:, ::1]
) -> Floats:
    """Score each inner gap. A slot has two weights: for the gaps before and after its unit."""
    result = np.zeros(len(starts))
    logits: double[::1] = result
    unit: longlong
    at: longlong
    for unit in range(len(starts) - 1):
        before: double = logits[unit]
        after: double = 0.0
        for at in range(starts[unit], starts[unit + 1]):
            before += values[at] * weights[slots[at], 0]
            after += values[at] * weights[slots[at], 1]
        logits[unit], logits[unit + 1] = before, after
    return result[1 : len(starts) - 1]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _slot(key: longlong, role: longlong, size: longlong) -> longlong:
    return _wrap(_wrap(key * 8 + role) * 48271) & (size - 1)


@cython.cfunc
@cython.inline
def _hash(text: str, start: longlong, end: longlong) -> longlong:
    """Unlike Python's own hash, this is the same in every process."""
    at: longlong
    total: longlong = 7
    for at in range(start, end):
        total = _wrap(total * 1114121 + ord(text[at]))
    return total


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _wrap(number: longlong) -> longlong:
    """Return `number % (2**31 - 1)`, a prime that keeps C's integers from overflowing."""
    number = (number & 0x7FFFFFFF) + (number >> 31)
    return number - 0x7FFFFFFF if number >= 0x7FFFFFFF else number
