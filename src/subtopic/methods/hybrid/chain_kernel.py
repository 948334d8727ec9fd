# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""Sums over every way to cut a document. Tables of spans are indexed [end, start]."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.libc.math import exp, log

from subtopic.arrays import Floats


def posterior(
    gap_odds: cython.double[::1],
    repetition: cython.double[:, ::1],
    trust: cython.double,
    by_units: cython.double[::1],
    by_tokens: cython.double[::1],
    token_starts: cython.longlong[::1],
) -> tuple[Floats, Floats]:
    """Return each gap's chance of being a boundary, and each span's of being a segment."""
    size: cython.Py_ssize_t = len(gap_odds)
    result = np.empty(size + 1), np.empty((size + 1, size))
    chances: cython.double[::1] = result[0]
    spans: cython.double[:, ::1] = result[1]
    forward: cython.double[::1] = np.empty(size + 1)
    most_tokens: cython.Py_ssize_t = len(by_tokens) - 1
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    score: cython.double
    best: cython.double
    total: cython.double

    forward[0] = 0.0
    for end in range(1, size + 1):
        best = -1e300
        for start in range(end):
            score = (
                forward[start]
                + trust * repetition[end, start]
                + by_units[end - start]
                + by_tokens[min(token_starts[end] - token_starts[start], most_tokens)]
            )
            spans[end, start] = score
            best = max(best, score)
        total = 0.0
        for start in range(end):
            score = spans[end, start] - best
            score = exp(score) if score > -20.0 else 0.0
            spans[end, start] = score
            total += score
        chances[end] = total
        forward[end] = best + log(total) + (gap_odds[end] if end < size else 0.0)

    # Row `end` now says where the segment that ends there began, so one walk back needs no exp.
    for end in range(1, size + 1):
        forward[end] = chances[end]
        chances[end] = 0.0
    chances[0] = 0.0
    chances[size] = 1.0
    for end in range(size, 0, -1):
        total = chances[end] / forward[end]
        for start in range(end):
            spans[end, start] *= total
            chances[start] += spans[end, start]
    return result


def tally(
    spans: cython.double[:, ::1],
    repetition: cython.double[:, ::1],
    token_starts: cython.longlong[::1],
    by_units: cython.double[::1],
    by_tokens: cython.double[::1],
) -> cython.double:
    """Add up the spans' weights by length, and return their weighted repetition."""
    most_tokens: cython.Py_ssize_t = len(by_tokens) - 1
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    weight: cython.double
    total: cython.double = 0.0
    for end in range(1, len(token_starts)):
        for start in range(end):
            weight = spans[end, start]
            by_units[end - start] += weight
            by_tokens[min(token_starts[end] - token_starts[start], most_tokens)] += weight
            total += weight * repetition[end, start]
    return total


def expected_gains(
    chances: cython.double[::1],
    window: cython.Py_ssize_t,
    exactness: cython.double,
    hurdle: cython.double,
) -> tuple[Floats, Floats, Floats]:
    """Score spans against one cut in every window, and return their band, head and tail.

    A cut itself gains its chance above `hurdle`, times `exactness`. Window i ends at gap i. They
    hang over the ends of the text, or cuts there would come cheap.
    """
    size: cython.Py_ssize_t = len(chances) + 1
    result = np.zeros((size, window)), np.zeros(size), np.empty(size)
    band: cython.double[:, ::1] = result[0]
    head: cython.double[::1] = result[1]
    tail: cython.double[::1] = result[2]
    sums: cython.double[:, ::1] = np.zeros((2, size + window))
    windows: cython.Py_ssize_t = size + window - 2
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    at: cython.Py_ssize_t
    expected: cython.double
    none: cython.double
    one: cython.double
    several: cython.double
    uncut: cython.double[::1] = sums[0]
    twice: cython.double[::1] = sums[1]
    for end in range(1, windows + 1):
        expected, none = 0.0, 1.0
        for at in range(max(0, end - window), min(end, size - 1)):
            expected += chances[at]
            none *= 1.0 - chances[at]
        # Nearby boundaries are neither independent nor exclusive, so take the middle.
        none = (none + max(0.0, 1.0 - expected)) / 2.0
        several = min(max(0.0, expected - 1.0 + none), 1.0 - none)
        one = 1.0 - none - several
        uncut[end] = uncut[end - 1] + (2.0 * none - 1.0 + none - one) / window
        # Three cuts in a window are two pairs, which would collect any gain twice.
        several = several if window <= 2 else min(several, one)
        twice[end] = twice[end - 1] + (several - one) / window
    for end in range(1, size + 1):
        tail[end - 1] = uncut[end - 1 if end < size else windows]
    for start in range(size):
        head[start] = exactness * (chances[start - 1] - hurdle) if start else 0.0
        at = start + window - 1 if start else 0  # the first window that lies after the span's start
        for end in range(start + 1, min(start + window, size) + 1):
            if start and end < size:
                band[start, end - start - 1] = head[start] + twice[at] - twice[end - 1]
            else:
                band[start, end - start - 1] = head[start] + tail[end - 1] - uncut[at]
        head[start] -= uncut[at]
    return result
