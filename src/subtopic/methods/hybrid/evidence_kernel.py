# cython: boundscheck=False, wraparound=False, cdivision=True
"""The loops over words and pairs of units. Tables of spans are indexed [end, start]."""

from __future__ import annotations

import cython
from cython.cimports.libc.math import log, sqrt


def chain_uses(
    words: cython.longlong[::1],
    starts: cython.longlong[::1],
    latest: cython.longlong[::1],
    earlier: cython.longlong[::1],
    units: cython.longlong[::1],
    counts: cython.double[::1],
) -> None:
    """Link each use of a word to its use in an earlier unit (-1 if none), and count the units.

    A word counts once in a unit: further uses get the unit -1.
    """
    unit: cython.Py_ssize_t
    use: cython.Py_ssize_t
    word: cython.Py_ssize_t
    latest[:] = -1
    for unit in range(len(starts) - 1):
        for use in range(starts[unit], starts[unit + 1]):
            word = words[use]
            earlier[use] = latest[word]
            if latest[word] >= starts[unit]:
                units[use] = -1
            else:
                units[use] = unit
                latest[word] = use
                counts[word] += 1.0


def overlap(
    words: cython.longlong[::1],
    earlier: cython.longlong[::1],
    units: cython.longlong[::1],
    weights: cython.double[::1],
    products: cython.double[:, ::1],
) -> None:
    """Add each word's weight to `products[a, b]` for the units a >= b that share it."""
    use: cython.Py_ssize_t
    other: cython.Py_ssize_t
    for use in range(len(words)):
        other = use if units[use] >= 0 else -1
        while other >= 0:
            products[units[use], units[other]] += weights[words[use]]
            other = earlier[other]


def repetition(
    words: cython.longlong[::1],
    earlier: cython.longlong[::1],
    units: cython.longlong[::1],
    priors: cython.double[::1],
    crowding: cython.double[::1],
    seen: cython.longlong[::1],
    spans: cython.double[:, ::1],
) -> None:
    """Fill in each span's Dirichlet-multinomial log likelihood, less what no cut can change.

    `crowding[k]` is the log of the model's denominator for k words.
    """
    use: cython.Py_ssize_t
    other: cython.Py_ssize_t
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    mass: cython.double
    gain: cython.double
    for use in range(len(words)):
        if units[use] >= 0:
            seen[units[use] + 1] += 1
            other, mass = earlier[use], priors[words[use]]
            while other >= 0:
                spans[units[use] + 1, units[other]] += log(1.0 + 1.0 / mass)
                other, mass = earlier[other], mass + 1.0
    for end in range(1, len(seen)):
        seen[end] += seen[end - 1]
        gain = 0.0
        for start in range(end - 1, -1, -1):
            gain += spans[end, start]
            spans[end, start] = spans[end - 1, start] + gain
    for end in range(1, len(seen)):
        for start in range(end):
            spans[end, start] -= crowding[seen[end] - seen[start]]


def reach(
    words: cython.longlong[::1],
    earlier: cython.longlong[::1],
    units: cython.longlong[::1],
    weights: cython.double[::1],
    later: cython.longlong[::1],
    out: cython.double[:, :],
) -> None:
    """Weigh each unit's words by where else they occur: before and after, near and at all."""
    use: cython.Py_ssize_t
    unit: cython.Py_ssize_t
    before: cython.Py_ssize_t
    after: cython.Py_ssize_t
    weight: cython.double
    later[:] = -1
    for use in range(len(words)):
        if units[use] >= 0 and earlier[use] >= 0:
            later[earlier[use]] = use
    for use in range(len(words)):
        unit, weight = units[use], weights[words[use]]
        if unit >= 0:
            before = unit - units[earlier[use]] if earlier[use] >= 0 else 0
            after = units[later[use]] - unit if later[use] >= 0 else 0
            if before:
                out[unit, 0] += weight / before
            if after:
                out[unit, 1] += weight / after
            if after and not before:
                out[unit, 2] += 1.0
            if before and not after:
                out[unit, 3] += 1.0
            if not before and not after:
                out[unit, 4] += 1.0


def block_cosines(
    products: cython.double[:, ::1],
    widths: cython.longlong[:, ::1],
    scales: cython.double[::1],
    sums: cython.double[:, ::1],
    out: cython.double[:, :],
) -> None:
    """Compare the blocks of units on the two sides of each gap, for each pair of `widths`.

    `products[a, b]`, for a >= b, is the dot product of two units' vectors. These are scaled to
    length one and centred, because in a text on one theme everything resembles the theme.
    """
    size: cython.Py_ssize_t = len(scales)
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
    for column in range(len(widths)):
        for gap in range(1, size):
            a, b = max(0, gap - widths[column, 0]), min(size, gap + widths[column, 1])
            row = _centred(sums, size, a, gap, a, gap) * _centred(sums, size, gap, b, gap, b)
            if row > 1e-9:
                out[gap, column] = _centred(sums, size, a, gap, gap, b) / sqrt(row)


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


def standardize(table: cython.double[:, :]) -> None:
    """Give each column a mean of zero and, unless it hardly varies, a spread of one."""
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
        spread = sqrt(spread + 0.001)
        for row in range(size):
            table[row, column] = (table[row, column] - mean) / spread
