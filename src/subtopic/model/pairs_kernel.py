# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="valid-type, untyped-decorator"
"""Counting, merging and unpacking the packed pairs that `pairs.py` describes."""

from __future__ import annotations

import cython
from cython import double, longlong, uchar

END = cython.declare(longlong, 1 << 60)  # the key after a row's last
DAMAGED = cython.declare(longlong, -2)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def put(out: uchar[::1], at: longlong, value: longlong, write: cython.bint) -> longlong:
    """Write a number, seven bits to a byte, and return the position after it."""
    while value > 127:
        if write:
            out[at] = value & 127 | 128
        value >>= 7
        at += 1
    if write:
        out[at] = value
    return at + 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def put_entry(
    out: uchar[::1], at: longlong, step: longlong, count: longlong, write: cython.bint
) -> longlong:
    at = put(out, at, 2 * (step - 1) + (count > 1), write)
    return put(out, at, count, write) if count > 1 else at


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def get(packed: cython.const[uchar][::1], at: longlong, end: longlong) -> tuple[longlong, longlong]:
    """Return a number, or -1 if it does not end in time, and the position after it."""
    value: longlong = 0
    shift: longlong = 0
    while at < end and shift < 56:
        byte: longlong = packed[at]
        value |= (byte & 127) << shift
        at += 1
        if byte < 128:
            return value, at
        shift += 7
    return -1, end


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def get_entry(
    packed: cython.const[uchar][::1], at: longlong, end: longlong, key: longlong
) -> tuple[longlong, longlong, longlong]:
    """Return the key that follows `key`, its count and the position after them."""
    step: longlong
    count: longlong = 1
    if at >= end:
        return END, 0, at
    step, at = get(packed, at, end)
    if step & 1:
        count, at = get(packed, at, end)
    if step < 0 or count < 1:
        return DAMAGED, 0, at
    return key + (step >> 1) + 1, count, at


def count(
    keywords: cython.const[longlong][::1],
    unit_starts: cython.const[longlong][::1],
    document_of: cython.const[longlong][::1],
    units: cython.const[longlong][::1],
    term_starts: cython.const[longlong][::1],
    window: longlong,
    bits: longlong,
    tally: longlong[::1],
    touched: longlong[::1],
    last_keys: longlong[::1],
    cursors: longlong[::1],
    out: uchar[::1],
) -> None:
    """Append each pair to its row, at `cursors`. With an empty `out`, only move the cursors.

    Each unit's keywords ascend. Taking partners in ascending order leaves every row sorted.
    """
    partner: longlong
    place: longlong
    other: longlong
    at: longlong
    write: cython.bint = len(out) > 0
    for partner in range(len(term_starts) - 1):
        found: longlong = 0
        for place in range(term_starts[partner], term_starts[partner + 1]):
            unit: longlong = units[place]
            for other in range(max(0, unit - window + 1), min(len(document_of), unit + window)):
                if document_of[other] != document_of[unit]:
                    continue
                distance: longlong = max(other - unit, unit - other)
                for at in range(unit_starts[other], unit_starts[other + 1]):
                    row: longlong = keywords[at]
                    if row > partner:
                        break
                    touched[found] = row
                    found += tally[row * (window + 1) + window] == 0
                    tally[row * (window + 1) + window] = 1
                    tally[row * (window + 1) + distance] += 1
        for place in range(found):
            row = touched[place]
            tally[row * (window + 1) + window] = 0
            for distance in range(window):
                at = row * (window + 1) + distance
                if tally[at]:
                    key: longlong = partner << bits | distance
                    step: longlong = key - last_keys[row]
                    cursors[row] = put_entry(out, cursors[row], step, tally[at], write)
                    last_keys[row] = key
                    tally[at] = 0


def merge(
    a: cython.const[uchar][::1],
    a_starts: cython.const[longlong][::1],
    a_places: cython.const[longlong][::1],
    b: cython.const[uchar][::1],
    b_starts: cython.const[longlong][::1],
    b_places: cython.const[longlong][::1],
    bits: longlong,
    out: uchar[::1],
    sizes: longlong[::1],
) -> longlong:
    """Add rows of `a` and `b`, moving each partner to its place in the joint vocabulary."""
    row: longlong
    a_key: longlong
    b_key: longlong
    a_count: longlong
    b_count: longlong
    a_at: longlong
    b_at: longlong
    at: longlong = 0
    mask: longlong = (1 << bits) - 1
    for row in range(len(sizes)):
        start: longlong = at
        last: longlong = -1
        a_key, a_count, a_at = get_entry(a, a_starts[row], a_starts[row + 1], -1)
        b_key, b_count, b_at = get_entry(b, b_starts[row], b_starts[row + 1], -1)
        while a_key != END or b_key != END:
            a_new: longlong = a_places[a_key >> bits] << bits | a_key & mask if a_count else END
            b_new: longlong = b_places[b_key >> bits] << bits | b_key & mask if b_count else END
            key: longlong = min(a_new, b_new)
            total: longlong = 0
            if a_new == key:
                total += a_count
                a_key, a_count, a_at = get_entry(a, a_at, a_starts[row + 1], a_key)
            if b_new == key:
                total += b_count
                b_key, b_count, b_at = get_entry(b, b_at, b_starts[row + 1], b_key)
            at = put_entry(out, at, key - last, total, True)
            last = key
        sizes[row] = at - start
    return at


def unpack(
    packed: cython.const[uchar][::1],
    starts: cython.const[longlong][::1],
    bits: longlong,
    places: cython.const[longlong][::1],
    cursors: longlong[::1],
    partners: cython.int[::1],
    strengths: double[::1],
) -> bool:
    """Append r to both words' rows, at `cursors`. With empty outputs, only move the cursors.

    Words whose place is negative are left out. Return whether the bytes made sense.
    """
    row: longlong
    key: longlong
    count: longlong
    at: longlong
    write: cython.bint = len(partners) > 0
    mask: longlong = (1 << bits) - 1
    for row in range(len(places)):
        first: longlong = places[row]
        if first < 0:
            continue
        key, count, at = get_entry(packed, starts[row], starts[row + 1], -1)
        while key != END:
            partner: longlong = key >> bits
            if not row <= partner < len(places):
                return False
            strength: double = 0
            while key >> bits == partner:
                strength += count / (1.0 + (key & mask))
                key, count, at = get_entry(packed, at, starts[row + 1], key)
            second: longlong = places[partner]
            if second < 0:
                continue
            if write:
                partners[cursors[first]], strengths[cursors[first]] = second, strength
                partners[cursors[second]], strengths[cursors[second]] = first, strength
            cursors[first] += 1
            cursors[second] += first != second
    return True


def row(
    packed: cython.const[uchar][::1],
    starts: cython.const[longlong][::1],
    bits: longlong,
    word: longlong,
    strengths: double[::1],
) -> bool:
    """Add up one word's r, from its own row and those before. Return whether they made sense."""
    earlier: longlong
    key: longlong
    count: longlong
    at: longlong
    for earlier in range(word + 1):
        key, count, at = get_entry(packed, starts[earlier], starts[earlier + 1], -1)
        while key != END and (earlier == word or key >> bits <= word):
            partner: longlong = key >> bits
            if not earlier <= partner < len(strengths):
                return False
            if word in (earlier, partner):
                strengths[earlier + partner - word] += count / (1.0 + (key & (1 << bits) - 1))
            key, count, at = get_entry(packed, at, starts[earlier + 1], key)
    return True
