# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Numbering words as they are spelt, so that each spelling is looked up once."""

from __future__ import annotations

import numpy as np
from cython import longlong

from subtopic.arrays import Ints


def number_strings(strings: list[str]) -> tuple[list[str], Ints]:
    """Return the distinct strings in the order of first use, and each one's place among those."""
    known: dict[str, int] = {}
    result = np.empty(len(strings), np.int64)
    numbers: longlong[::1] = result
    at: longlong
    for at in range(len(strings)):
        numbers[at] = known.setdefault(strings[at], len(known))
    return list(known), result


def texts_of(text: str, spans: longlong[:, :]) -> list[str]:
    texts: list[str] = []
    at: longlong
    for at in range(len(spans)):
        texts.append(text[spans[at, 0] : spans[at, 1]])
    return texts
