# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="valid-type"
"""Ranking the keywords and the units of each segment."""

from __future__ import annotations

import cython
from cython.cimports.libc.math import log, sqrt

# Characters: up to this, a longer word tends to be a more specific one.
TELLING_LENGTH = cython.declare(cython.Py_ssize_t, 6)
TELLING_CHINESE_LENGTH = cython.declare(cython.Py_ssize_t, 2)  # longer ones are mostly idioms
# The documents in which a word must be met to be half trusted.
HALF_TRUSTED = cython.declare(cython.double, 3)


def weigh_by_length(terms: list[str], appeal: cython.double[::1]) -> None:
    """Write how good a keyword each term makes by its form alone."""
    term: cython.Py_ssize_t
    size: cython.double
    for term in range(len(terms)):
        word: str = terms[term]
        if word and 0x3400 <= ord(word[0]) < 0xA000:
            size = min(len(word), TELLING_CHINESE_LENGTH)
            appeal[term] = size / TELLING_CHINESE_LENGTH
        else:
            size = min(len(word), TELLING_LENGTH)
            appeal[term] = sqrt(size / TELLING_LENGTH)


def weigh_by_corpus(
    rows: cython.const[cython.longlong][:],
    in_document: cython.const[cython.longlong][:],
    frequency: cython.const[cython.longlong][:],
    document_frequency: cython.const[cython.longlong][:],
    units: cython.double,
    appeal: cython.double[::1],
) -> None:
    """Favour terms that are rare in a corpus of so many `units`, yet attested, and that recur."""
    term: cython.Py_ssize_t
    unknown: cython.double = 0
    for term in range(len(rows)):
        unknown += rows[term] < 0
    for term in range(len(rows)):
        used: cython.double = frequency[rows[term]] if rows[term] >= 0 else 0
        documents: cython.double = document_frequency[rows[term]] if rows[term] >= 0 else 0
        rarity: cython.double = log(2 + units / (used + 1 + units / 2000))
        # A word met nowhere else is a slip or an ornament, unless the corpus lacks many words.
        met: cython.double = documents + 3 * (in_document[term] - 1)
        trust: cython.double = (met + HALF_TRUSTED * unknown / len(rows)) / (met + HALF_TRUSTED)
        # A document that uses a subject's word uses it again; "briefly" comes once.
        used += in_document[term] - 1
        recurrence: cython.double = (used + HALF_TRUSTED) / (documents + HALF_TRUSTED)
        appeal[term] *= rarity * trust * min(recurrence, 2.0)


def summarize(
    keywords: cython.const[cython.longlong][:],
    keyword_starts: cython.const[cython.longlong][:],
    heading_levels: cython.const[cython.longlong][:],
    in_document: cython.const[cython.longlong][:],
    appeal: cython.const[cython.double][:],
    spans: cython.const[cython.longlong][:, :],
    scratch: cython.double[:, ::1],
    best_keywords: cython.longlong[:, ::1],
    best_units: cython.longlong[::1],
) -> None:
    """For each span of units, write its best unit and its best terms' first places in `keywords`.

    `scratch` holds three rows of zeros, a column for each term. A place not filled is -1.
    """
    counts = scratch[0]
    weights = scratch[1]
    last_seen = scratch[2]  # -1 once weighed, then in which unit, counted from 1
    places: cython.Py_ssize_t = best_keywords.shape[1]
    span: cython.Py_ssize_t
    unit: cython.Py_ssize_t
    first: cython.Py_ssize_t
    last: cython.Py_ssize_t
    at: cython.Py_ssize_t
    term: cython.Py_ssize_t
    place: cython.Py_ssize_t
    ratio: cython.double
    score: cython.double
    best: cython.double

    for span in range(spans.shape[0]):
        best_keywords[span, :] = -1
        first = keyword_starts[spans[span, 0]]
        last = keyword_starts[spans[span, 1]]
        for at in range(first, last):
            counts[keywords[at]] += 1

        for at in range(first, last):
            term = keywords[at]
            if last_seen[term] < 0:
                continue
            last_seen[term] = -1
            # How many times more frequent the term is here than in the rest of the document.
            ratio = counts[term] / (last - first) * len(keywords)
            ratio /= in_document[term] - counts[term] + 1.5
            weights[term] = appeal[term] * counts[term] * max(log(ratio), 0.1 * log(1 + ratio))
            place = places
            while place > 0 and (
                best_keywords[span, place - 1] < 0
                or weights[keywords[best_keywords[span, place - 1]]] < weights[term]
            ):
                if place < places:
                    best_keywords[span, place] = best_keywords[span, place - 1]
                place -= 1
            if place < places:
                best_keywords[span, place] = at

        best = -2
        for unit in range(spans[span, 0], spans[span, 1]):
            score = 0
            for at in range(keyword_starts[unit], keyword_starts[unit + 1]):
                term = keywords[at]
                if last_seen[term] != unit + 1:
                    last_seen[term] = unit + 1
                    # A word that the segment uses only once says little about the whole of it.
                    score += weights[term] * (1 - 0.9 / counts[term])
            score /= sqrt(keyword_starts[unit + 1] - keyword_starts[unit] + 4)
            if heading_levels[unit]:
                score = -1
            if score > best:
                best, best_units[span] = score, unit

        for at in range(first, last):
            term = keywords[at]
            counts[term] = weights[term] = last_seen[term] = 0
