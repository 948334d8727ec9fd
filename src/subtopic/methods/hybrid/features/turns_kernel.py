# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator"
"""What speakers' turns say of each unit: who has the floor, for how long, and who asks."""

from __future__ import annotations

import cython
import numpy as np
from cython import double, longlong
from cython.cimports.libc.math import log, log1p

COLUMNS = 16
_USUAL_TURN = cython.declare(double, 40)  # tokens


def measure_turns(
    speakers: longlong[::1], token_starts: longlong[::1], questions: double[:], out: double[:, :]
) -> None:
    """Fill a row for each unit. Speakers are numbered from 0, in any order.

    The columns: a one; whether the unit opens its turn, and closes it; its distance from each end;
    whether a question is still to come in it; the lengths of this turn, the last and the next; the
    speaker's silence before it, and after; the speaker's share of the words, and rate of questions;
    whether that speaker spoke first; and how much the set of speakers changes, nearby and widely.
    """
    size: longlong = len(speakers)
    edges: longlong[::1] = np.empty(size + 1, np.int64)  # of the turns
    turns: longlong = 0
    people: longlong = 0
    unit: longlong
    turn: longlong
    for unit in range(size):
        people = max(people, speakers[unit] + 1)
        if unit == 0 or speakers[unit] != speakers[unit - 1]:
            edges[turns] = unit
            turns += 1
    edges[turns] = size

    tallies: double[:, ::1] = np.zeros((3, people))
    tokens: double[::1] = tallies[0]
    units: double[::1] = tallies[1]
    asked: double[::1] = tallies[2]
    usual_rate: double = 0.02
    for unit in range(size):
        tokens[speakers[unit]] += token_starts[unit + 1] - token_starts[unit]
        units[speakers[unit]] += 1
        asked[speakers[unit]] += questions[unit]
        usual_rate += questions[unit] / size

    last_ends: longlong[::1] = np.zeros(people, np.int64)
    for turn in range(turns):
        start: longlong = edges[turn]
        end: longlong = edges[turn + 1]
        who: longlong = speakers[start]
        asks: double = 0.0
        for unit in range(end - 1, start - 1, -1):
            asks = max(asks, questions[unit])
            out[unit, 0], out[unit, 1], out[unit, 2] = 1, 2 * (unit == start), unit == end - 1
            out[unit, 3], out[unit, 4] = log1p(unit - start) / 2, log1p(end - 1 - unit) / 2
            out[unit, 5] = asks
            out[unit, 6] = _length(token_starts, start, end)
            out[unit, 7] = _length(token_starts, edges[max(turn - 1, 0)], start)
            out[unit, 8] = _length(token_starts, end, edges[min(turn + 2, turns)])
            out[unit, 9] = log1p(start - last_ends[who]) / 2 - 1
            out[unit, 11] = 3 * tokens[who] / (token_starts[size] + 1.0) - 1
            out[unit, 12] = log((asked[who] / usual_rate + 5) / (units[who] + 5))
            out[unit, 13] = who == speakers[0]
        last_ends[who] = end

    next_starts: longlong[::1] = np.full(people, size, np.int64)
    for turn in range(turns - 1, -1, -1):
        who = speakers[edges[turn]]
        for unit in range(edges[turn], edges[turn + 1]):
            out[unit, 10] = log1p(next_starts[who] - edges[turn + 1]) / 2 - 1
        next_starts[who] = edges[turn]

    _measure_handover(speakers, people, 12, out[:, 14])
    _measure_handover(speakers, people, 48, out[:, 15])


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _length(token_starts: longlong[::1], start: longlong, end: longlong) -> double:
    return log((token_starts[end] - token_starts[start] + 1) / _USUAL_TURN) / 1.5


@cython.cfunc
def _measure_handover(
    speakers: longlong[::1], people: longlong, reach: longlong, out: double[:]
) -> cython.void:
    """Write how differently the `reach` units on the two sides of each gap are shared out."""
    size: longlong = len(speakers)
    counts: double[:, ::1] = np.zeros((2, people))  # before the gap, and after it
    gap: longlong
    who: longlong
    for gap in range(min(reach, size)):
        counts[1, speakers[gap]] += 1
    for gap in range(1, size):
        counts[0, speakers[gap - 1]] += 1
        counts[1, speakers[gap - 1]] -= 1
        if gap > reach:
            counts[0, speakers[gap - 1 - reach]] -= 1
        if gap - 1 + reach < size:
            counts[1, speakers[gap - 1 + reach]] += 1
        distance: double = 0.0
        for who in range(people):
            before: double = counts[0, who] / min(gap, reach)
            after: double = counts[1, who] / min(size - gap, reach)
            distance += max(before - after, after - before)
        out[gap] = 1.5 * distance - 1
