# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="valid-type"
"""Ranking the keywords and the units of each segment."""

from __future__ import annotations

import cython
from cython.cimports.libc.math import log, sqrt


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

    `scratch` holds three rows of zeros, a column for each term. `best_keywords` starts as all -1.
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
            ratio /= in_document[term] - counts[term] + 0.5
            weights[term] = appeal[term] * counts[term] * max(log(ratio), 1e-3 * ratio)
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
