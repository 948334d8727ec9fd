# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="valid-type"
"""Keyword expansion."""

from __future__ import annotations

import cython
from cython import double, longlong

TIE = cython.declare(double, 1 + 1e-12)  # values nearer than this ratio differ only by rounding


def expand(
    words: cython.const[longlong][::1],
    own: cython.const[double][::1],
    starts: cython.const[longlong][::1],
    partners: cython.const[cython.int][::1],
    strengths: cython.const[double][::1],
    out_words: longlong[:, :],
    out_values: double[:, :],
) -> None:
    """Write each word's other words of greatest s, over zeros. The earlier word wins a tie.

    `own` is the diagonal of r. A negative word is unknown, and has no others.
    """
    n: longlong
    at: longlong
    size: longlong = out_words.shape[1]
    for n in range(len(words)):
        word: longlong = words[n]
        if word < 0:
            continue
        for at in range(starts[word], starts[word + 1]):
            partner: longlong = partners[at]
            if partner == word:
                continue
            s: double = strengths[at] / max(own[word] + own[partner] - strengths[at], strengths[at])
            place: longlong = size
            while place and s > out_values[n, place - 1] * TIE:
                if place < size:
                    out_words[n, place] = out_words[n, place - 1]
                    out_values[n, place] = out_values[n, place - 1]
                place -= 1
            if place < size:
                out_words[n, place], out_values[n, place] = partner, s
