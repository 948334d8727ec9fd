# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="valid-type"
"""The dynamic programme: the best way to end a segment at each place."""

from __future__ import annotations

import cython

UNREACHED = cython.declare(cython.double, float("-inf"))


def extend(
    band: cython.const[cython.double][:, :],
    length_cost: cython.double[::1],
    head: cython.const[cython.double][:],
    tail: cython.const[cython.double][:],
    end_cost: cython.double[::1],
    short_cost: cython.double,
    earliest: cython.longlong[::1],
    latest: cython.longlong[::1],
    queues: cython.int[:, ::1],
    before: cython.double[::1],
    first_start: cython.Py_ssize_t,
    last_start: cython.Py_ssize_t,
    after: cython.double[::1],
    first_end: cython.Py_ssize_t,
    last_end: cython.Py_ssize_t,
    bonus: cython.double,
    starts: cython.int[::1],
) -> None:
    """Add one segment to the paths whose totals are in `before`, for each end in a range.

    Writes the best total to `after[end]` and that segment's start to `starts[end - first_end]`.
    Given one array as both `before` and `after`, paths grow by any number of segments.
    """
    width: cython.Py_ssize_t = band.shape[1]
    end: cython.Py_ssize_t
    start: cython.Py_ssize_t
    lowest: cython.Py_ssize_t
    highest: cython.Py_ssize_t
    chosen: cython.Py_ssize_t
    queue: cython.Py_ssize_t
    total: cython.double
    best: cython.double

    # Starts beyond the band wait in two queues, best first: those that make a segment long enough,
    # and all of them, at the cost of being short. That gives each end its best in constant time.
    front = cython.declare(cython.Py_ssize_t[2], [0, 0])
    back = cython.declare(cython.Py_ssize_t[2], [0, 0])
    waiting = cython.declare(cython.Py_ssize_t[2], [first_start, first_start])

    for end in range(first_end, last_end + 1):
        lowest = max(first_start, earliest[end])
        best = UNREACHED
        chosen = lowest

        for queue in range(2):
            highest = min(last_start, end - width - 1)
            if queue == 0:
                highest = min(highest, latest[end])
            while waiting[queue] <= highest:
                total = before[waiting[queue]] + head[waiting[queue]]
                while back[queue] > front[queue]:
                    start = queues[queue, back[queue] - 1]
                    if before[start] + head[start] >= total:
                        break
                    back[queue] -= 1
                queues[queue, back[queue]] = cython.cast(cython.int, waiting[queue])
                back[queue] += 1
                waiting[queue] += 1
            while front[queue] < back[queue] and queues[queue, front[queue]] < lowest:
                front[queue] += 1
            if front[queue] < back[queue]:
                start = queues[queue, front[queue]]
                total = before[start] + head[start] + tail[end - 1] - queue * short_cost
                if total > best:
                    best, chosen = total, start

        for start in range(max(lowest, end - width), min(last_start, end - 1) + 1):
            total = before[start] + band[start, end - start - 1] - length_cost[end - start - 1]
            if start > latest[end]:
                total -= short_cost
            if total > best:
                best, chosen = total, start

        after[end] = best + bonus - end_cost[end]
        starts[end - first_end] = cython.cast(cython.int, chosen)


def largest_score(
    band: cython.const[cython.double][:, :],
    head: cython.const[cython.double][:],
    tail: cython.const[cython.double][:],
) -> cython.double:
    """Return a bound on the size of any span's score."""
    units: cython.Py_ssize_t = band.shape[0]
    start: cython.Py_ssize_t
    column: cython.Py_ssize_t
    largest: cython.double = 0
    for start in range(units):
        largest = max(largest, 2 * abs(head[start]), 2 * abs(tail[start]))
        for column in range(min(band.shape[1], units - start)):
            largest = max(largest, abs(band[start, column]))
    return largest
