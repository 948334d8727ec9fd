# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator"
"""The phrases that could be a segment's title, and what is known of each."""

from __future__ import annotations

from typing import NamedTuple

import cython
import numpy as np
from cython import double, longlong, uchar
from cython.cimports.libc.math import log, sqrt

from subtopic.arrays import Ints, Vectors
from subtopic.text.meaning import meanings
from subtopic.titles.grammar import COLLOCATION, rules_of
from subtopic.titles.network import COMMON, Inputs
from subtopic.titles.tagged import Tagged
from subtopic.titles.terms_kernel import Uses, ranks

SHORTLIST = 24  # phrases of a segment that the network judges
USUAL_TERMS = cython.declare(double, 2.5)  # in a heading
FEATURES = 26

_ALL_BITS = cython.declare(cython.ulonglong, 0x7FFFFFFFFFFFFFFF)


class Phrases(NamedTuple):
    """Each is the first use of its words in a segment, from token `starts[i]` to `ends[i]`."""

    segments: Ints
    starts: Ints
    ends: Ints
    kinds: Ints
    counts: Ints  # in the segment
    totals: Ints  # in it and its siblings


def shortlist(
    tagged: Tagged, edges: longlong[::1], uses: Uses, by_item: Vectors, heading_counts: Vectors
) -> tuple[Phrases, Inputs]:
    """Return the phrases whose words are likeliest, given each term's probability, `by_item`."""
    table = _distinct(_matches(tagged, edges), edges)
    found: longlong[:, ::1] = table
    items: longlong[::1] = uses.items
    likely: double[::1] = by_item.astype(float)
    overlap = np.zeros(found.shape[1])
    overlaps: double[::1] = overlap
    phrase: longlong
    at: longlong
    for phrase in range(found.shape[1]):
        terms: double = 0
        for at in range(found[1, phrase] - edges[0], found[2, phrase] - edges[0]):
            if items[at] >= 0:
                overlaps[phrase] += likely[items[at]]
                terms += 1
        overlaps[phrase] /= terms + USUAL_TERMS
    rank = ranks(overlap, table[0], len(edges) - 1)
    kept = ((rank < SHORTLIST) & (overlap > 0)).nonzero()[0]
    table = table.take(kept, axis=1)

    numbers = np.empty((len(kept), FEATURES), np.float32)
    numbers[:, 1] = overlap[kept]
    numbers[:, 0], numbers[:, 2] = np.log(numbers[:, 1]), np.log1p(rank[kept])
    _measure(tagged, edges, uses, likely, table, numbers[:, 3:17])
    symbols = _ends(tagged, table, heading_counts, numbers[:, 17:])
    return Phrases(*table), Inputs(symbols, numbers)


@cython.cfunc
def _matches(tagged: Tagged, edges: longlong[::1]) -> Ints:
    """Return a row for each match: a hash of its words, its start, its end and its kind.

    They are sorted by the first two, and then in the order of the rules.
    """
    tags, first, last = tagged.tags, edges[0], edges[len(edges) - 1]
    by_rule = [
        (kind, list(rule.finditer(tags, first, last))) for kind, rule in rules_of(tagged.lang)
    ]
    result = np.empty((sum([len(found) for _, found in by_rule]), 4), np.int64)
    rows: longlong[:, ::1] = result
    tokens: longlong[::1] = tagged.tokens
    row: longlong = 0
    at: longlong
    for kind, found in by_rule:
        for match in found:
            rows[row, 1], rows[row, 2] = match.span(1)
            words: cython.ulonglong = 0
            for at in range(rows[row, 1], rows[row, 2]):
                words = (words * 1_000_003 + int(tokens[at]) + 2) & _ALL_BITS
            rows[row, 0], rows[row, 3], row = words, kind, row + 1
    return result.take(np.lexsort((result[:, 1], result[:, 0])), axis=0)


@cython.cfunc
def _distinct(matches: longlong[:, ::1], edges: longlong[::1]) -> Ints:
    """Return the fields of `Phrases` as rows. A span that fits two rules is of the first kind."""
    result = np.zeros((len(Phrases._fields), len(matches)), np.int64)
    found: longlong[:, ::1] = result
    segments: longlong[::1] = np.asarray(edges).searchsorted(matches[:, 1], "right") - 1
    collocation: longlong = COLLOCATION
    count: longlong = 0
    first: longlong = 0  # of the phrases that have these words
    total: longlong = 0
    at: longlong
    for at in range(len(matches)):
        if not total or segments[at] != segments[at - 1]:
            found[0, count], found[4, count] = segments[at], 0
            found[1, count], found[2, count] = matches[at, 1], matches[at, 2]
            found[3, count], count = matches[at, 3], count + 1
        if not total or matches[at, 1] != matches[at - 1, 1]:
            found[4, count - 1] += 1
            total += 1
        if at + 1 == len(matches) or matches[at + 1, 0] != matches[at, 0]:
            found[5, first:count] = total
            count -= total == 1 and found[3, first] == collocation  # it is one only if it recurs
            first, total = count, 0
    return np.ascontiguousarray(result[:, :count])


@cython.cfunc
def _measure(
    tagged: Tagged,
    edges: longlong[::1],
    uses: Uses,
    likely: double[::1],
    phrases: longlong[:, ::1],
    out: cython.float[:, :],
) -> None:
    """Give the probabilities of each phrase's terms, its size, its counts and its place."""
    items: longlong[::1] = uses.items
    item_counts: longlong[::1] = uses.counts
    spans: longlong[:, ::1] = tagged.spans
    expected: double[::1] = np.bincount(uses.segments, likely, len(edges))  # terms of a heading
    phrase: longlong
    at: longlong
    for phrase in range(phrases.shape[1]):
        segment: longlong = phrases[0, phrase]
        start: longlong = phrases[1, phrase]
        end: longlong = phrases[2, phrase]
        count: double = phrases[4, phrase]
        probability: double = 0
        lowest: double = 1
        highest: double = 0
        fewest: longlong = len(items)
        most: longlong = 0
        terms: longlong = 0
        for at in range(start, end):
            item: longlong = items[at - edges[0]]
            probability = likely[item] if item >= 0 else 0.0
            if at == start:
                out[phrase, 2] = sqrt(probability)
            if item >= 0:
                lowest, highest = min(lowest, probability), max(highest, probability)
                fewest, most = min(fewest, item_counts[item]), max(most, item_counts[item])
                terms += 1
        out[phrase, 0], out[phrase, 1] = sqrt(lowest), sqrt(highest)
        out[phrase, 3] = sqrt(probability)  # of the last token
        out[phrase, 4], out[phrase, 5] = terms, end - start
        out[phrase, 6] = log(spans[end - 1, 1] - spans[start, 0])
        out[phrase, 7], out[phrase, 8] = log(count), log(phrases[5, phrase])
        out[phrase, 9], out[phrase, 10] = count / fewest, count / most
        out[phrase, 11] = log(1 + start - edges[segment])
        out[phrase, 12] = log(edges[segment + 1] - edges[segment])
        out[phrase, 13] = log(expected[segment] + 0.01)


@cython.cfunc
def _ends(
    tagged: Tagged,
    phrases: longlong[:, ::1],
    heading_counts: cython.float[:, ::1],
    out: cython.float[:, :],
) -> Ints:
    """Describe each phrase's first and last word, and return the words and tags around it."""
    rows: longlong[::1] = tagged.rows
    tokens: longlong[::1] = tagged.tokens
    letters: uchar[::1] = tagged.letters
    meaning_rows: longlong[:] = tagged.facts["meaning_row"]
    rarities: cython.float[::1] = meanings().rarities
    result = np.empty((phrases.shape[1], 13), np.int64)
    symbols: longlong[:, ::1] = result
    common: longlong = COMMON
    is_chinese: cython.bint = tagged.lang == "zh"
    phrase: longlong
    side: longlong
    column: longlong
    for phrase in range(phrases.shape[1]):
        start: longlong = phrases[1, phrase]
        end: longlong = phrases[2, phrase]
        for side in range(2):
            at: longlong = end - 1 if side else start
            out[phrase, side] = rarities[meaning_rows[tokens[at]]]
            for column in range(3):
                out[phrase, 2 + 3 * side + column] = heading_counts[rows[at], column]
        out[phrase, 8] = is_chinese
        for column in range(6):  # four around its start, and two around its end
            at = min(max(start - 2 + column if column < 4 else end - 5 + column, 0), len(rows) - 1)
            symbols[phrase, column] = rows[at] if rows[at] < common else 0
            symbols[phrase, 6 + column] = common + int(letters[at])
        symbols[phrase, 12] = common + phrases[3, phrase]
    return result
