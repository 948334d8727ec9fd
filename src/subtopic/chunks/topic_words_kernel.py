# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""Weighing the keywords in and around each chunk."""

from __future__ import annotations

import cython
import numpy as np
from cython import double, longlong
from cython.cimports.libc.math import exp

MOST_WORDS = cython.declare(longlong, 12)  # more help BM25 a little, and blur an embedding
# What one use of a word counts for. Outside the chunk, that falls by e with each chunk's length.
BEFORE = cython.declare(double, 1.0)
WITHIN = cython.declare(double, 0.5)
AFTER = cython.declare(double, 0.7)


def best_uses(
    chunks: longlong[:, ::1],
    places: double[::1],
    terms: longlong[::1],
    worths: double[::1],
    term_count: longlong,
) -> list[list[int]]:
    """Return the first use of each of a chunk's best terms, the best first.

    A chunk is its start and end in the text, and the first and last of the uses near it. The other
    arrays have an item for each use of a keyword.
    """
    weights: double[::1] = np.zeros(term_count)
    ranked: double[::1] = np.zeros(MOST_WORDS + 1)
    uses: longlong[::1] = np.zeros(MOST_WORDS + 1, np.int64)
    found = []
    chunk: longlong
    use: longlong
    for chunk in range(len(chunks)):
        start: double = chunks[chunk, 0]
        end: double = chunks[chunk, 1]
        place: double = -1
        nearness: double = 0
        for use in range(chunks[chunk, 2], chunks[chunk, 3]):
            if places[use] != place:  # the uses in one unit share a place
                place, nearness = places[use], WITHIN
                if place < start:
                    nearness = BEFORE * exp((place - start) / (end - start))
                elif place > end:
                    nearness = AFTER * exp((end - place) / (end - start))
            weights[terms[use]] += nearness * worths[use]

        count: longlong = 0
        for use in range(chunks[chunk, 2], chunks[chunk, 3]):
            weight: double = weights[terms[use]]
            weights[terms[use]] = 0
            if weight > 0:
                rank: longlong = count
                while rank > 0 and ranked[rank - 1] < weight:
                    ranked[rank], uses[rank] = ranked[rank - 1], uses[rank - 1]
                    rank -= 1
                ranked[rank], uses[rank] = weight, use
                count = min(count + 1, MOST_WORDS)
        found.append([uses[use] for use in range(count)])
    return found
