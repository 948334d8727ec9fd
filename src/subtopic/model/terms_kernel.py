# cython: boundscheck=False, wraparound=False, cdivision=True
"""Finding terms' rows. A dict reads four places in memory for each, and this table one.

A slot holds a term's hash and its row, or a row of -1. The hash alone identifies the term: it has
64 bits, and Python keys it afresh in each process. The number of slots is a power of two.
"""

from __future__ import annotations

from cython import longlong


def fill(table: longlong[:, ::1], terms: list[str]) -> None:
    row: longlong
    last: longlong = len(table) - 1
    for row in range(len(terms)):
        key: longlong = hash(terms[row])
        slot: longlong = key & last
        while table[slot, 1] >= 0:
            slot = (slot + 1) & last
        table[slot, 0], table[slot, 1] = key, row


def find(
    table: longlong[:, ::1], terms: list[str], keys: longlong[::1], rows: longlong[::1]
) -> None:
    at: longlong
    last: longlong = len(table) - 1
    for at in range(len(terms)):
        keys[at] = hash(terms[at])
    for at in range(len(terms)):  # with no branch here, the processor fetches many slots at once
        rows[at] = table[keys[at] & last, 1]
    for at in range(len(terms)):
        slot: longlong = keys[at] & last
        while rows[at] >= 0 and table[slot, 0] != keys[at]:
            slot = (slot + 1) & last
            rows[at] = table[slot, 1]
