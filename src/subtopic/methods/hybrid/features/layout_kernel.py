# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator"
"""What the author's own paragraphs and headings say of the gap before each unit."""

from __future__ import annotations

import cython
import numpy as np
from cython import double, longlong
from cython.cimports.libc.math import exp, log

from subtopic.arrays import Flags, Floats

COLUMNS = 7
HEADINGS = 4  # from this column on: under a heading, at one, and at one of the top level
# A paragraph's units. A far longer one has probably lost its breaks.
_SHORT = cython.declare(double, 10)
_LONG = cython.declare(double, 40)


def measure_layout(opens_paragraph: Flags, heading_levels: longlong[::1]) -> Floats:
    """Return a row for each unit. It is zero where the layout says nothing."""
    result = np.zeros((len(heading_levels), COLUMNS))
    table: double[:, ::1] = result
    _measure_paragraphs(opens_paragraph.view(np.uint8), table)
    _measure_headings(heading_levels, result[:, HEADINGS:])
    return result


@cython.cfunc
def _measure_paragraphs(opens: cython.uchar[::1], table: double[:, ::1]) -> cython.void:
    size: longlong = len(table)
    breaks: double = 0
    start: longlong = 0
    end: longlong
    unit: longlong
    for unit in range(1, size):
        breaks += int(opens[unit])
    if not breaks:
        return
    share: double = breaks / (size - 1)
    for end in range(1, size + 1):
        if end < size and not opens[end]:
            continue
        # Breaks say much when they are rare, and nothing when every unit has one.
        table[start, 0], table[start, 1] = -log(share), 1 - share
        for unit in range(start + 1, end):
            table[unit, 2], table[unit, 3] = exp((start - end) / _SHORT), exp((start - end) / _LONG)
        start = end


@cython.cfunc
def _measure_headings(levels: longlong[::1], table: double[:, :]) -> cython.void:
    top: longlong = 0
    unit: longlong
    for unit in range(1, len(table)):
        if levels[unit] and not 0 < top < levels[unit]:
            top = levels[unit]
    for unit in range(1, len(table)):
        if levels[unit - 1]:
            table[unit, 0] = 1
        elif levels[unit]:
            table[unit, 1], table[unit, 2] = 1, levels[unit] == top
