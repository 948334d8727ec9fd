# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator"
"""Where a document's words recur."""

from __future__ import annotations

import cython
import numpy as np
from cython import double, longlong
from cython.cimports.libc.math import log, log1p, sqrt

from subtopic.arrays import Floats


@cython.final
@cython.cclass
class InvertedIndex:
    """Word w is in the units `units[firsts[w]:ends[w]]`, which ascend and do not repeat."""

    size: longlong
    starts: longlong[::1]
    units: longlong[::1]
    firsts: longlong[::1]
    ends: longlong[::1]

    def __init__(self, words: longlong[::1], starts: longlong[::1], distinct: longlong) -> None:
        """Unit u holds `words[starts[u]:starts[u + 1]]`, which are numbers below `distinct`."""
        room: longlong[::1] = np.zeros(2 * distinct + len(words), np.int64)
        firsts: longlong[::1] = room[:distinct]
        ends: longlong[::1] = room[distinct : 2 * distinct]
        units: longlong[::1] = room[2 * distinct :]
        unit: longlong
        word: longlong
        at: longlong
        filled: longlong = 0
        for at in range(len(words)):
            ends[words[at]] += 1
        for word in range(distinct):
            firsts[word], filled = filled, filled + ends[word]
            ends[word] = firsts[word]
        for unit in range(len(starts) - 1):
            for at in range(starts[unit], starts[unit + 1]):
                word = words[at]
                if ends[word] == firsts[word] or units[ends[word] - 1] != unit:
                    units[ends[word]] = unit
                    ends[word] += 1
        self.size, self.starts = len(starts) - 1, starts
        self.units, self.firsts, self.ends = units, firsts, ends

    def overlap(self) -> Floats:
        """Return at [a, b], for units a >= b, their shared words, weighted by IDF."""
        result = np.zeros((self.size, self.size))
        products: double[:, ::1] = result
        units: longlong[::1] = self.units
        alone: double = self._idf(1)
        word: longlong
        later: longlong
        earlier: longlong
        for word in range(len(self.firsts)):
            first: longlong = self.firsts[word]
            end: longlong = self.ends[word]
            weight: double = alone if end - first == 1 else self._idf(end - first)
            for later in range(first, end):
                unit: longlong = units[later]
                for earlier in range(first, later + 1):
                    products[unit, units[earlier]] += weight * weight
        return result

    def repetition(self, prior: double, edges: longlong[::1]) -> Floats:
        """Return at [end, start] the Dirichlet-multinomial log likelihood of a span of `edges`.

        The edges ascend from 0 to the number of units. What no cut can change is left out.
        """
        size: longlong = len(edges) - 1
        result = np.zeros((size + 1, size))
        spans: double[:, ::1] = result
        units: longlong[::1] = self.units
        blocks: longlong[::1] = np.empty(self.size, np.int64)  # each unit's, between two edges
        seen: longlong[::1] = np.zeros(size + 1, np.int64)  # words before each edge
        logs: double[::1] = np.empty(self.size + len(units) + 1)
        gains: double[::1] = logs[: self.size]  # from a word's use k + 2 in a span
        crowding: double[::1] = logs[self.size :]  # the model's denominator for k words
        word: longlong
        later: longlong
        earlier: longlong
        start: longlong
        end: longlong
        for later in range(self.size):
            gains[later] = log(1.0 + 1.0 / (prior + later))
        for start in range(size):
            blocks[edges[start] : edges[start + 1]] = start
        for word in range(len(self.firsts)):
            for later in range(self.firsts[word], self.ends[word]):
                end = blocks[units[later]] + 1
                seen[end] += 1
                for earlier in range(self.firsts[word], later):
                    spans[end, blocks[units[earlier]]] += gains[later - earlier - 1]
        for end in range(1, size + 1):
            seen[end] += seen[end - 1]
            gain: double = 0.0
            for start in range(end - 1, -1, -1):
                gain += spans[end, start]
                spans[end, start] = spans[end - 1, start] + gain
        crowding[0] = 0.0
        for later in range(seen[size]):
            crowding[later + 1] = crowding[later] + log1p(later / (prior * len(self.firsts) + 1))
        for end in range(1, size + 1):
            for start in range(end):
                spans[end, start] -= crowding[seen[end] - seen[start]]
        return result

    def reach(self, out: double[:, :]) -> double:
        """Describe each unit by where else its words occur, and return how much they cluster.

        The columns: ties to earlier units, and to later ones; words used first, last and only
        there; likeness to the whole document, to its first unit and to its last.
        """
        size: longlong = self.size
        units: longlong[::1] = self.units
        scales: double[::1] = np.empty(size)
        clustering: double = 0.0
        repeats: double = 10.0  # so that a few repeats prove little
        unit: longlong
        word: longlong
        at: longlong
        for unit in range(size):
            scales[unit] = 1.0 / sqrt(self.starts[unit + 1] - self.starts[unit] + 1.0)
        for word in range(len(self.firsts)):
            first: longlong = self.firsts[word]
            last: longlong = self.ends[word] - 1
            if first == last:
                out[units[first], 4] += scales[units[first]]
            if first >= last:
                continue
            out[units[first], 2] += scales[units[first]]
            out[units[last], 3] += scales[units[last]]
            idf: double = self._idf(last - first + 1) / log(size + 1.0)
            mass: double = 0.0
            for at in range(first, last + 1):
                mass += scales[units[at]]
            for at in range(first, last + 1):
                unit = units[at]
                out[unit, 5] += scales[unit] * (mass - scales[unit]) / size
                if units[first] == 0 and at > first:
                    out[unit, 6] += scales[unit] * scales[0]
                if units[last] == size - 1 and at < last:
                    out[unit, 7] += scales[unit] * scales[size - 1]
                if at > first:
                    before: longlong = units[at - 1]
                    out[unit, 0] += idf / (unit - before) * scales[unit]
                    out[before, 1] += idf / (unit - before) * scales[before]
                    clustering += log(size / (last - first + 2.0) / (unit - before)) - 0.4
                    repeats += 1.0
        for unit in range(size):
            out[unit, 5] = sqrt(out[unit, 5])
        return clustering / repeats

    @cython.cfunc
    @cython.exceptval(check=False)
    def _idf(self, holders: longlong) -> double:
        return log((self.size + 1.0) / (holders + 0.5))
