# cython: boundscheck=False, wraparound=False, cdivision=True
"""Where a document's words recur. A use is a position in its array of words."""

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
    counts: cython.double[::1],
    products: cython.double[:, ::1],
) -> None:
    """Fill `products[a, b]`, for units a >= b, with their shared words, weighted by rarity."""
    weight: cython.double
    use: cython.Py_ssize_t
    other: cython.Py_ssize_t
    for use in range(len(words)):
        other = use if units[use] >= 0 else -1
        weight = log((len(products) + 1.0) / (counts[words[use]] + 0.5))
        while other >= 0:
            products[units[use], units[other]] += weight * weight
            other = earlier[other]


def repetition(
    words: cython.longlong[::1],
    earlier: cython.longlong[::1],
    units: cython.longlong[::1],
    prior: cython.double,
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
            other, mass = earlier[use], prior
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
    starts: cython.longlong[::1],
    earlier: cython.longlong[::1],
    units: cython.longlong[::1],
    counts: cython.double[::1],
    scratch: cython.double[:, ::1],
    out: cython.double[:, :],
) -> cython.double:
    """Describe each unit by where else its words occur, and return how much they cluster.

    The columns: ties to earlier units, and to later ones; words used first, last and only there;
    likeness to the whole document, to its first unit and to its last.
    """
    size: cython.Py_ssize_t = len(starts) - 1
    use: cython.Py_ssize_t
    unit: cython.Py_ssize_t
    word: cython.Py_ssize_t
    before: cython.Py_ssize_t
    scale: cython.double
    rarity: cython.double
    clustering: cython.double = 0.0
    repeats: cython.double = 10.0  # so that a few repeats prove little
    mass: cython.double[::1] = scratch[0]
    first: cython.double[::1] = scratch[1]
    last: cython.double[::1] = scratch[2]
    for use in range(len(words)):
        unit, word = units[use], words[use]
        if unit >= 0:
            mass[word] += 1.0 / sqrt(starts[unit + 1] - starts[unit] + 1.0)
            last[word] = unit
            if earlier[use] < 0:
                first[word] = unit
    for use in range(len(words)):
        unit, word = units[use], words[use]
        if unit < 0:
            continue
        scale = 1.0 / sqrt(starts[unit + 1] - starts[unit] + 1.0)
        if counts[word] == 1.0:
            out[unit, 4] += scale
            continue
        if earlier[use] < 0:
            out[unit, 2] += scale
        else:
            before = units[earlier[use]]
            rarity = log((size + 1.0) / (counts[word] + 0.5)) / log(size + 1.0) / (unit - before)
            out[unit, 0] += rarity * scale
            out[before, 1] += rarity / sqrt(starts[before + 1] - starts[before] + 1.0)
            clustering += log(size / (counts[word] + 1.0) / (unit - before)) - 0.4
            repeats += 1.0
        out[unit, 3] += scale * (last[word] == unit)
        out[unit, 5] += scale * (mass[word] - scale) / size
        out[unit, 6] += scale * (first[word] == 0 and unit > 0) / sqrt(starts[1] + 1.0)
        if last[word] == size - 1 and unit < size - 1:
            out[unit, 7] += scale / sqrt(starts[size] - starts[size - 1] + 1.0)
    for unit in range(size):
        out[unit, 5] = sqrt(max(out[unit, 5], 0.0))
    return clustering / repeats
