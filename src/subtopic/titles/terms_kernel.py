# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator"
"""What shows how likely each word of a segment is to stand in its heading."""

from __future__ import annotations

from typing import NamedTuple

import cython
import numpy as np
from cython import double, longlong, uchar
from cython.cimports.libc.math import exp, log, sqrt

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.text.meaning import meanings
from subtopic.titles.network import COMMON, Inputs
from subtopic.titles.tagged import Tagged

# Tokens: speakers and writers mostly name their subject within these.
OPENING = cython.declare(double, 60)
COUNTED_TAGS = "NPAGVvM-"
FEATURES = 35


class Uses(NamedTuple):
    """An item is a term in one segment. They are sorted by segment, and then by term."""

    items: Ints  # for each token from the first segment's start, or -1
    firsts: Ints  # each item's first token
    segments: Ints
    counts: Ints


def find_uses(tagged: Tagged, edges: longlong[::1]) -> Uses:
    terms: longlong[::1] = tagged.terms
    size: longlong = edges[len(edges) - 1] - edges[0]
    result, sortable = np.zeros((4, size), np.int64), np.empty(size, np.int64)
    found: longlong[:, ::1] = result
    keys: longlong[::1] = sortable
    item: longlong = -1
    segment: longlong
    at: longlong
    for segment in range(len(edges) - 1):
        count: longlong = 0
        for at in range(edges[segment], edges[segment + 1]):
            found[0, at - edges[0]] = -1
            if terms[at] >= 0:
                keys[count], count = terms[at] << 32 | at, count + 1
        sortable[:count].sort()
        for at in range(count):
            place: longlong = keys[at] & 0x7FFFFFFF
            if at == 0 or keys[at] >> 32 != keys[at - 1] >> 32:
                item += 1
                found[1, item], found[2, item] = place, segment
            found[0, place - edges[0]] = item
            found[3, item] += 1
    return Uses(result[0], result[1, : item + 1], result[2, : item + 1], result[3, : item + 1])


def ranks(values: Floats, segments: longlong[::1], segment_count: longlong) -> Ints:
    """Rank from the greatest within each segment. Of equals, the earlier comes first."""
    order: longlong[::1] = (-values).argsort(kind="stable")
    passed: longlong[::1] = np.zeros(segment_count, np.int64)
    result = np.empty(len(order), np.int64)
    found: longlong[::1] = result
    at: longlong
    for at in range(len(order)):
        found[order[at]] = passed[segments[order[at]]]
        passed[segments[order[at]]] += 1
    return result


def term_inputs(
    tagged: Tagged, edges: longlong[::1], uses: Uses, heading_counts: Vectors
) -> Inputs:
    """Return the words around each item's first use, and its features."""
    firsts: longlong[::1] = uses.firsts
    segments: longlong[::1] = uses.segments
    counts: longlong[::1] = uses.counts
    forms = tagged.tokens[uses.firsts]
    meaning_rows = tagged.facts["meaning_row"][forms]
    rarities = meanings().rarities[meaning_rows]

    numbers = np.empty((len(firsts), FEATURES), np.float32)
    keyness = _count(tagged, uses, len(edges) - 1, numbers[:, :10], rarities)
    _locate(tagged, edges, uses, numbers[:, 10:24])
    numbers[:, 24] = rarities
    _centrality(meaning_rows, keyness * rarities, segments, numbers[:, 25])

    symbols = np.empty((len(firsts), 5), np.int64)
    around: longlong[:, ::1] = symbols
    out: cython.float[:, :] = numbers[:, 26:]
    sizes: longlong[::1] = tagged.facts["size"][forms]
    rows: longlong[::1] = tagged.rows
    in_headings: cython.float[:, ::1] = heading_counts
    common: longlong = COMMON
    is_chinese: cython.bint = tagged.lang == "zh"
    item: longlong
    column: longlong
    for item in range(len(counts)):
        out[item, 0] = log(sizes[item])
        for column in range(3):
            out[item, 1 + column] = in_headings[rows[firsts[item]], column]
        out[item, 4] = rows[firsts[item]] == 0
        out[item, 5] = log(edges[segments[item] + 1] - edges[segments[item]])
        out[item, 6] = log(min(len(edges), 20))
        out[item, 7] = segments[item] == 0
        out[item, 8] = is_chinese
        for column in range(5):
            row: longlong = rows[min(max(firsts[item] + column - 3, 0), len(rows) - 1)]
            around[item, column] = row if row < common else 0
    return Inputs(symbols, numbers)


@cython.cfunc
def _count(
    tagged: Tagged, uses: Uses, segment_count: longlong, out: cython.float[:, :], rarities: Vectors
) -> Floats:
    """Compare each item's count with its term's in the other segments, and return its keyness."""
    terms: longlong[::1] = tagged.terms[uses.firsts]
    segments: longlong[::1] = uses.segments
    counts: longlong[::1] = uses.counts
    sizes: longlong[::1] = np.zeros(segment_count, np.int64)
    by_term: longlong[:, ::1] = np.zeros((len(tagged.forms), 3), np.int64)
    total: longlong = 0
    item: longlong
    for item in range(len(terms)):
        term: longlong = terms[item]
        before: longlong = by_term[term, 2]
        out[item, 8] = out[item, 9] = 0  # its counts in the segments on either side
        if by_term[term, 1] and segments[before] == segments[item] - 1:
            out[item, 8], out[before, 9] = log(1 + counts[before]), log(1 + counts[item])
        by_term[term, 0] += counts[item]
        by_term[term, 1] += 1  # segments
        by_term[term, 2] = item
        sizes[segments[item]] += counts[item]
        total += counts[item]

    result = np.empty(len(terms))
    keyness: double[::1] = result
    for item in range(len(terms)):
        count: double = counts[item]
        size: double = sizes[segments[item]]
        elsewhere: double = by_term[terms[item], 0] - count
        keyness[item] = count * log(1 + count / size * (total - size + 200) / (elsewhere + 1))
        out[item, 0] = log(count)
        out[item, 1] = count == 1
        out[item, 2] = log(count / size)
        out[item, 3] = log(1 + elsewhere)
        out[item, 4] = float(by_term[terms[item], 1]) / segment_count
        out[item, 5] = log(keyness[item])
    by_keyness: longlong[::1] = ranks(result, segments, segment_count)
    by_rarity: longlong[::1] = ranks(uses.counts * rarities.astype(float), segments, segment_count)
    for item in range(len(terms)):
        out[item, 6], out[item, 7] = log(1 + by_keyness[item]), log(1 + by_rarity[item])
    return result


@cython.cfunc
def _locate(tagged: Tagged, edges: longlong[::1], uses: Uses, out: cython.float[:, :]) -> None:
    """Say how early in its segment each item is used, whether in a question, and with what tags."""
    items: longlong[::1] = uses.items
    firsts: longlong[::1] = uses.firsts
    segments: longlong[::1] = uses.segments
    counts: longlong[::1] = uses.counts
    starts: longlong[::1] = tagged.starts
    tokens: longlong[::1] = tagged.tokens
    letters: uchar[::1] = tagged.letters
    is_question_mark: uchar[:] = tagged.facts["is_question_mark"]
    tags: bytes = COUNTED_TAGS.encode()
    sums: double[:, ::1] = np.zeros((len(firsts), 3 + len(tags)))
    unit: longlong = tagged.starts.searchsorted(edges[0])
    segment: longlong
    at: longlong
    column: longlong
    for segment in range(len(edges) - 1):
        first_unit: longlong = unit
        for at in range(edges[segment], edges[segment + 1]):
            item: longlong = items[at - edges[0]]
            if item >= 0:
                if at == firsts[item]:
                    out[item, 2] = log(1 + unit - first_unit)
                earliness: double = exp((edges[segment] - at) / OPENING)
                sums[item, 0] += at - edges[segment]
                sums[item, 1] += earliness
                sums[item, 2] += earliness * is_question_mark[tokens[starts[unit + 1] - 2]]
                for column in range(len(tags)):
                    sums[item, 3 + column] += letters[at] == tags[column]
            unit += at + 1 == starts[unit + 1]
    for item in range(len(firsts)):
        depth: double = firsts[item] - edges[segments[item]]
        length: double = edges[segments[item] + 1] - edges[segments[item]]
        out[item, 0], out[item, 1] = log(1 + depth), depth / length
        out[item, 3] = sums[item, 0] / counts[item] / length
        out[item, 4], out[item, 5] = log(1 + sums[item, 1]), log(1 + sums[item, 2])
        for column in range(len(tags)):
            out[item, 6 + column] = sums[item, 3 + column] / counts[item]


@cython.cfunc
def _centrality(
    rows: Ints, weights: double[::1], segments: longlong[::1], out: cython.float[:]
) -> None:
    """Give the cosine of each item's embedding with the weighted sum of its segment's others."""
    directions = meanings().directions[rows].astype(np.float32)
    vectors: cython.float[:, ::1] = directions
    squares: cython.float[::1] = np.vecdot(directions, directions)
    totals = np.zeros((segments[len(segments) - 1] + 1, directions.shape[1]), np.float32)
    sums: cython.float[:, ::1] = totals
    item: longlong
    column: longlong
    for item in range(len(segments)):
        share: cython.float = float(weights[item]) / max(sqrt(squares[item]), 1.0)
        for column in range(vectors.shape[1]):
            sums[segments[item], column] += share * vectors[item, column]
    products: cython.float[::1] = np.vecdot(directions, totals[np.asarray(segments)])
    total_squares: cython.float[::1] = np.vecdot(totals, totals)
    for item in range(len(segments)):
        own: double = weights[item] if squares[item] else 0.0
        with_all: double = float(products[item]) / max(sqrt(squares[item]), 1.0)
        rest: double = float(total_squares[segments[item]]) - 2 * own * with_all + own * own
        out[item] = (with_all - own) / sqrt(rest) if rest > 1e-4 * (1 + own * own) else 0.0
