# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="valid-type"
"""Scores of spans from similarities of units.

Input is `similar[i, d - 1]`, of units i and i + d. Output is `out[start, length - 1]`.
"""

from __future__ import annotations

import cython
from cython import double, longlong


def nearest(similar: cython.const[double][:, ::1], best: double[::1], out: double[:, ::1]) -> None:
    """The mean, over members, of a member's greatest similarity to another member."""
    start: longlong
    last: longlong
    i: longlong
    for start in range(len(out)):
        for last in range(min(out.shape[1], len(out) - start)):
            total: double = 0
            newest: double = 0
            for i in range(last):
                value: double = similar[start + i, last - i - 1]
                best[i] = max(best[i], value)
                newest = max(newest, value)
                total += best[i]
            best[last] = newest
            out[start, last] = (total + newest) / (last + 1)


def tolerance(
    similar: cython.const[double][:, ::1], best: double[::1], out: double[:, ::1]
) -> None:
    """The mean, over members, of the greatest similarity between one before it and one after."""
    start: longlong
    last: longlong
    i: longlong
    for start in range(len(out)):
        for last in range(min(out.shape[1], len(out) - start)):
            total: double = 0
            earlier: double = 0
            best[last] = 0
            for i in range(last):
                best[i] = max(best[i], earlier)
                earlier = max(earlier, similar[start + i, last - i - 1])
                total += best[i]
            out[start, last] = total / (last + 1)


def variation(
    similar: cython.const[double][:, ::1], widest: double[:, ::1], out: double[:, ::1]
) -> None:
    """The sum, over pairs, of how much they differ at most in similarity to a third member."""
    start: longlong
    last: longlong
    i: longlong
    j: longlong
    for start in range(len(out)):
        for last in range(min(out.shape[1], len(out) - start)):
            total: double = 0
            for j in range(last):
                widest[last, j] = 0
                j_last: double = similar[start + j, last - j - 1]
                for i in range(j):
                    i_last: double = similar[start + i, last - i - 1]
                    i_j: double = similar[start + i, j - i - 1]
                    # Each of the three is a new third member to the other two.
                    widest[j, i] = max(widest[j, i], abs(i_last - j_last))
                    widest[last, i] = max(widest[last, i], abs(i_j - j_last))
                    widest[last, j] = max(widest[last, j], abs(i_j - i_last))
                    total += widest[j, i]
            for j in range(last):
                total += widest[last, j]
            out[start, last] = total / ((last + 1) * (last + 1))


def across(similar: cython.const[double][:, ::1], out: double[:, ::1]) -> None:
    """Fill `out[gap, size - 1]`: the greatest similarity between `size` units on each side."""
    gap: longlong
    size: longlong
    i: longlong
    for gap in range(len(out)):
        best: double = 0
        for size in range(1, out.shape[1] + 1):
            if size <= gap and gap + size <= len(similar):
                for i in range(size):
                    best = max(best, similar[gap - size, size + i - 1])
                    best = max(best, similar[gap - 1 - i, size + i - 1])
            out[gap, size - 1] = best


def subtract_sides(
    inside: cython.const[double][:, ::1],
    across: cython.const[double][:, ::1],
    band: double[:, ::1],
    head: double[::1],
    tail: double[::1],
) -> None:
    """Score each span, and share the widest spans' scores between their two ends."""
    start: longlong
    last: longlong
    for start in range(len(band)):
        for last in range(min(band.shape[1], len(band) - start)):
            size: longlong = min(last, across.shape[1] - 1)
            opening: double = (inside[start, last] - across[start, size]) / 2
            closing: double = (inside[start, last] - across[start + last + 1, size]) / 2
            band[start, last] = opening + closing
            if last == band.shape[1] - 1:
                head[start], tail[start + last] = opening, closing
