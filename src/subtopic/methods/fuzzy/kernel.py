# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="valid-type, untyped-decorator"
"""Fuzzy sentences and their similarities. `similarity.py` says how the steps fit."""

from __future__ import annotations

import cython
from cython import double, longlong

# Values rank in steps of one over this, so that rounding cannot break a tie.
STEPS = cython.declare(double, 2.0**36)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def offer(top: longlong[:, ::1], size: longlong, value: double, item: longlong) -> longlong:
    """Keep `top`, rows of (rank, item), as the best so far, and return its size.

    The lower item wins a tie.
    """
    rank: longlong = cython.cast(longlong, value * STEPS + 0.5)
    at: longlong = size
    while at and (rank > top[at - 1, 0] or (rank == top[at - 1, 0] and item < top[at - 1, 1])):
        if at < top.shape[0]:
            top[at, 0], top[at, 1] = top[at - 1, 0], top[at - 1, 1]
        at -= 1
    if at < top.shape[0]:
        top[at, 0], top[at, 1] = rank, item
    return min(size + 1, top.shape[0])


def nominate(
    units: cython.const[longlong][::1],
    keywords: cython.const[longlong][::1],
    keyword_starts: cython.const[longlong][::1],
    shares: cython.const[double][::1],
    frequency: cython.const[longlong][::1],
    starts: cython.const[longlong][::1],
    partners: cython.const[cython.int][::1],
    strengths: cython.const[double][::1],
    omitted: cython.const[cython.float][::1],
    sums: double[::1],
    touched: longlong[::1],
    top: longlong[:, ::1],
    nominated: cython.uchar[::1],
    settled: cython.uchar[::1],
) -> None:
    """Mark every dimension that could be in a unit's top k.

    A word's row may lack the strengths below `omitted[word]`, so sums may fall short. A unit is not
    settled where that leaves too many dimensions in doubt.
    """
    n: longlong
    place: longlong
    at: longlong
    k: longlong = len(top)
    for n in range(len(units)):
        found: longlong = 0
        slack: double = 0
        for place in range(keyword_starts[units[n]], keyword_starts[units[n] + 1]):
            word: longlong = keywords[place]
            most: double = frequency[word]
            weight: double = shares[place] / most
            slack += weight * float(omitted[word])
            for at in range(starts[word], starts[word + 1]):
                partner: longlong = partners[at]
                if partner != word:
                    before: double = sums[partner]
                    sums[partner] = before + weight * min(strengths[at], most)
                    touched[found] = partner
                    found += before <= 0
        size: longlong = 0
        floor: double = 0
        for at in range(found):
            if sums[touched[at]] > floor:
                size = offer(top, size, sums[touched[at]], touched[at])
                floor = (top[k - 1, 0] - 1) / STEPS if size == k else 0
        floor -= slack
        close: longlong = 0
        for at in range(found):
            partner = touched[at]
            touched[close] = partner
            close += sums[partner] >= floor
            sums[partner] = 0
        if slack == 0:
            settled[n] = 1
            for at in range(size):
                nominated[top[at, 1]] = 1
        elif floor > 0 and close <= 4 * k:
            settled[n] = 1
            for at in range(close):
                nominated[touched[at]] = 1


def sentences(
    words: cython.const[longlong][::1],
    word_starts: cython.const[longlong][::1],
    units: cython.const[longlong][::1],
    shares: cython.const[double][::1],
    frequency: cython.const[longlong][::1],
    uncertainty: cython.const[double][::1],
    starts: cython.const[longlong][::1],
    partners: cython.const[cython.int][::1],
    strengths: cython.const[double][::1],
    nominated: cython.uchar[::1],
    slots: cython.const[cython.int][::1],
    hits: longlong[::1],
    triangles: double[:, ::1],
    values: double[:, :, ::1],
) -> None:
    """Add each word's l and m to `values[unit, slot]` of the units that hold it."""
    n: longlong
    at: longlong
    place: longlong
    for n in range(len(words)):
        word: longlong = words[n]
        found: longlong = 0
        itself: cython.uchar = nominated[word]
        nominated[word] = 0  # A word has m = 0 in its own dimension.
        for at in range(starts[word], starts[word + 1]):
            hits[found] = at
            found += nominated[partners[at]]
        nominated[word] = itself
        u: double = uncertainty[n]
        scale: double = 1.0 / frequency[word]
        for at in range(found):
            m: double = min(strengths[hits[at]] * scale, 1.0)
            triangles[at, 0], triangles[at, 1] = min(max(m - u / 2, 0.0), 1.0 - u), m
            hits[at] = slots[partners[hits[at]]]
        for place in range(word_starts[n], word_starts[n + 1]):
            unit: longlong = units[place]
            share: double = shares[place]
            for at in range(found):
                values[unit, hits[at], 0] += share * triangles[at, 0]
                values[unit, hits[at], 1] += share * triangles[at, 1]


def strongest(
    values: cython.const[double][:, :, ::1], top: longlong[:, ::1], out: longlong[:, ::1]
) -> None:
    """Write each unit's slots of largest m. Where it has too few, `out` keeps its -1."""
    unit: longlong
    slot: longlong
    for unit in range(len(values)):
        size: longlong = 0
        floor: double = 0
        for slot in range(values.shape[1]):
            if values[unit, slot, 1] > floor:
                size = offer(top, size, values[unit, slot, 1], slot)
                if size == top.shape[0]:
                    floor = top[size - 1, 0] / STEPS
        for slot in range(size):
            out[unit, slot] = top[slot, 1]


def similarities(
    values: cython.const[double][:, :, ::1],
    widths: cython.const[double][::1],
    tops: cython.const[longlong][:, ::1],
    owner: longlong[::1],
    out: double[:, :, :],
) -> None:
    """Fill `out[:, a, d - 1]` with the l, m and r of the similarity of units a and a + d."""
    a: longlong
    b: longlong
    at: longlong
    k: longlong = tops.shape[1]
    for a in range(out.shape[1]):
        for at in range(k):
            slot: longlong = tops[a, at]
            if slot >= 0:
                owner[slot] = a
        for b in range(a + 1, min(a + 1 + out.shape[2], len(values))):
            size: longlong = 0
            farthest: double = 0
            middle: double = 0
            closest: double = 0
            for at in range(2 * k):
                slot = tops[a, at] if at < k else tops[b, at - k]
                if slot < 0 or (at >= k and owner[slot] == a):
                    continue
                apart: double = values[a, slot, 0] - values[b, slot, 0]
                a_over_b: double = apart - widths[b]  # a.l - b.r
                b_over_a: double = -apart - widths[a]
                size += 1
                farthest += max(abs(a_over_b), abs(b_over_a))
                middle += abs(values[a, slot, 1] - values[b, slot, 1])
                closest += max(0.0, max(a_over_b, b_over_a))
            out[0, a, b - a - 1] = 1 - farthest / size if size else 0.0
            out[1, a, b - a - 1] = 1 - middle / size if size else 0.5
            out[2, a, b - a - 1] = 1 - closest / size if size else 1.0
