# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
"""Looking words up in the shipped vocabulary, and adding up their vectors."""

from __future__ import annotations

import cython
import numpy as np
from cython import longlong

from subtopic.arrays import Ints, Vectors
from subtopic.text.vocabulary_kernel import find

UNKNOWN, NUMBER, FIRST_WORD = 0, 1, 2  # rows


def look_up(forms: list[str], table: Ints) -> Ints:
    """Return each form's row. A form that has none takes its longest known beginning's."""
    result = find(table, forms)
    rows: longlong[::1] = result
    first: longlong = FIRST_WORD
    beginnings: list[str] = []
    owners: list[int] = []
    index: longlong
    length: longlong
    form: str
    for index in range(len(forms)):
        if rows[index] >= 0:
            rows[index] += first
            continue
        form = forms[index]
        rows[index] = NUMBER if form[0].isdigit() else UNKNOWN
        # One ideograph or two Korean syllables mean as much as five letters.
        code: longlong = ord(form[0])
        shortest: longlong = 5 if code < 0x2E80 else 1 if 0x3400 <= code < 0xAC00 else 2
        for length in range(shortest, 0 if rows[index] else min(len(form), 17)):
            beginnings.append(form[:length])
            owners.append(index)
    found: longlong[::1] = find(table, beginnings)
    for index in range(len(owners)):
        if found[index] >= 0:
            owner: longlong = owners[index]
            rows[owner] = found[index] + first
    return result


def add_up(
    rows: longlong[::1],
    starts: longlong[::1],
    directions: cython.schar[:, ::1],
    weights: cython.float[::1],
) -> Vectors:
    """Return the weighted sum of the directions `rows[starts[u]:starts[u + 1]]`, for each u."""
    width: longlong = directions.shape[1]
    result = np.zeros((len(starts) - 1, width), np.float32)
    sums: cython.float[:, ::1] = result
    unit: longlong
    at: longlong
    column: longlong
    for unit in range(len(starts) - 1):
        for at in range(starts[unit], starts[unit + 1]):
            row: longlong = rows[at]
            weight: cython.float = weights[row]
            for column in range(width):
                sums[unit, column] += weight * directions[row, column]
    return result
