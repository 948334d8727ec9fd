# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator, no-any-return"
"""The loops over units: the similarity across each gap, their lengths and their positions."""

from __future__ import annotations

import cython
import numpy as np
from cython.cimports.libc.math import exp, log, sqrt

from subtopic.arrays import Floats

# The units compared before and after a gap.
BLOCKS = ((1, 1), (2, 2), (4, 4), (8, 8), (16, 16), (40, 40), (4, 1), (1, 4))
USUAL_TOKENS = 20  # of a sentence


def compare_blocks(
    products: cython.double[:, ::1], out: cython.double[:, :], trust: cython.double = 1.0
) -> list[float]:
    """Write the cosine of the `BLOCKS` on the two sides of each gap, standardized to `trust`.

    Return the cosines' means.

    `products[a, b]`, for a >= b, is the dot product of two units' vectors. These are scaled to
    length one and centred, because in a text on one theme everything resembles the theme.
    """
    size: cython.Py_ssize_t = len(products)
    sums: cython.double[:, ::1] = np.zeros((size + 2, size + 1))
    scales: cython.double[::1] = sums[size + 1]
    before: cython.Py_ssize_t
    after: cython.Py_ssize_t
    a: cython.Py_ssize_t
    b: cython.Py_ssize_t
    column: cython.Py_ssize_t
    gap: cython.Py_ssize_t
    row: cython.double
    for a in range(size):
        scales[a] = 1.0 / sqrt(products[a, a]) if products[a, a] > 1e-12 else 0.0
    # sums[a, b], for a >= b, is the dot product of the sums of the first a and first b vectors.
    for a in range(size):
        row = 0.0
        for b in range(a):
            row += products[a, b] * scales[a] * scales[b]
            sums[a + 1, b + 1] = sums[a, b + 1] + row
        sums[a + 1, a + 1] = sums[a, a] + 2.0 * row + (1.0 if scales[a] > 0.0 else 0.0)
    for column in range(len(BLOCKS)):
        before, after = BLOCKS[column]
        for gap in range(1, size):
            a, b = max(0, gap - before), min(size, gap + after)
            row = _centred(sums, size, a, gap, a, gap) * _centred(sums, size, gap, b, gap, b)
            if row > 1e-9:
                out[gap, column] = _centred(sums, size, a, gap, gap, b) / sqrt(row)
    return standardize(out[1:], trust)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _centred(
    sums: cython.double[:, ::1],
    size: cython.Py_ssize_t,
    a: cython.Py_ssize_t,
    b: cython.Py_ssize_t,
    c: cython.Py_ssize_t,
    d: cython.Py_ssize_t,
) -> cython.double:
    """Return the dot product of units a:b with units c:d (a <= c), each less the mean vector."""
    left: cython.double = (b - a) / cython.cast(cython.double, size)
    right: cython.double = (d - c) / cython.cast(cython.double, size)
    return (
        sums[d, b]
        - sums[d, a]
        - sums[max(b, c), min(b, c)]
        + sums[c, a]
        - left * (sums[size, d] - sums[size, c])
        - right * (sums[size, b] - sums[size, a])
        + left * right * sums[size, size]
    )


@cython.ccall
def standardize(table: cython.double[:, :], scale: cython.double) -> list[float]:
    """Give each column a mean of zero and, unless it hardly varies, a spread of `scale`.

    Return the means that they had.
    """
    means = []
    size: cython.Py_ssize_t = table.shape[0]
    row: cython.Py_ssize_t
    column: cython.Py_ssize_t
    mean: cython.double
    spread: cython.double
    for column in range(table.shape[1]):
        mean, spread = 0.0, 0.0
        for row in range(size):
            mean += table[row, column] / size
        for row in range(size):
            spread += (table[row, column] - mean) * (table[row, column] - mean) / size
        spread = scale / sqrt(spread + 0.001)
        for row in range(size):
            table[row, column] = (table[row, column] - mean) * spread
        means.append(mean)
    return means


def centre(table: cython.double[:, :]) -> list[float]:
    """Subtract each column's mean from it, and return the means."""
    means = []
    row: cython.Py_ssize_t
    column: cython.Py_ssize_t
    for column in range(table.shape[1]):
        mean: cython.double = 0.0
        for row in range(table.shape[0]):
            mean += table[row, column]
        mean /= table.shape[0]
        for row in range(table.shape[0]):
            table[row, column] -= mean
        means.append(mean)
    return means


def normalize(vectors: cython.float[:, ::1]) -> Floats:
    """Return the rows scaled to length one, but for those that are zero."""
    result = np.empty((vectors.shape[0], vectors.shape[1]))
    out: cython.double[:, ::1] = result
    row: cython.Py_ssize_t
    column: cython.Py_ssize_t
    for row in range(out.shape[0]):
        total: cython.double = 0.0
        for column in range(out.shape[1]):
            out[row, column] = vectors[row, column]
            total += out[row, column] * out[row, column]
        total = 1.0 / (sqrt(total) + 1e-6)
        for column in range(out.shape[1]):
            out[row, column] *= total
    return result


def add_vectors(
    keywords: cython.longlong[::1],
    starts: cython.longlong[::1],
    rows: cython.longlong[::1],
    vectors: cython.float[:, ::1],
) -> tuple[Floats, int]:
    """Add up the vectors of each unit's keywords. Also count those that have a row above 0."""
    result = np.zeros((len(starts) - 1, vectors.shape[1]))
    sums: cython.double[:, ::1] = result
    known: cython.Py_ssize_t = 0
    unit: cython.Py_ssize_t
    use: cython.Py_ssize_t
    column: cython.Py_ssize_t
    for unit in range(len(starts) - 1):
        for use in range(starts[unit], starts[unit + 1]):
            row: cython.Py_ssize_t = rows[keywords[use]]
            known += row > 0
            for column in range(vectors.shape[1]):
                sums[unit, column] += vectors[row, column]
    return result, known


def measure(
    starts: cython.longlong[::1],
    lengths: cython.double[:, :],
    sizes: cython.double[:, :],
    positions: cython.double[:, :],
) -> cython.double:
    """Fill in each unit's length (relative, then not) and position; return the lengths' spread."""
    size: cython.Py_ssize_t = len(starts) - 1
    unit: cython.Py_ssize_t
    length: cython.double
    share: cython.double
    mean: cython.double = 0.0
    spread: cython.double = 0.0
    usual: cython.double = log(USUAL_TOKENS)
    for unit in range(size):
        mean += log(1.0 + starts[unit + 1] - starts[unit]) / size
    for unit in range(size):
        length = log(1.0 + starts[unit + 1] - starts[unit]) - mean
        spread += length * length / size
        lengths[unit, 0], lengths[unit, 1] = 2.0 * length, min(2.0 * length + 1.0, 0.0)
        sizes[unit, 0] = length + mean - usual
        share = starts[unit] / (starts[size] + 1.0)
        positions[unit, 0], positions[unit, 1] = 2.0 / (unit + 0.5), 2.0 / (size - unit + 0.5)
        positions[unit, 2], positions[unit, 3] = exp(-10.0 * share), exp(10.0 * share - 10.0)
        positions[unit, 4] = 2.0 * unit / size - 1.0
    return sqrt(spread)
