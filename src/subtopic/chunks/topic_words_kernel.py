# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator"
"""The words that say what is being talked about in and around a chunk."""

from __future__ import annotations

from collections.abc import Sequence

import cython
import numpy as np
from cython import double, longlong
from cython.cimports.libc.math import exp

from subtopic.arrays import Floats
from subtopic.describe.keywords_kernel import appeal_by_form
from subtopic.document import Span
from subtopic.text.analysis import Analysis
from subtopic.text.meaning import form_rows, meanings, rarity
from subtopic.text.prose import HEADING, Prose
from subtopic.text.words import Words

MOST_WORDS = cython.declare(longlong, 12)  # more help BM25 a little, and blur an embedding
REACH = cython.declare(double, 4)  # chunks' lengths
# What one use of a word counts for. Outside the chunk, that falls by e with each chunk's length.
BEFORE = cython.declare(double, 1.0)
WITHIN = cython.declare(double, 0.5)
AFTER = cython.declare(double, 0.7)


def topic_words(analysis: Analysis, prose: Prose, spans: Sequence[Span]) -> list[list[str]]:
    """Rank the keywords of each span's section by their rarity and their nearness to the span.

    A span that is a whole section gets none.
    """
    words, spellings = analysis.words, analysis.words.spellings
    offsets: longlong[::1] = analysis.offsets
    levels: longlong[::1] = analysis.heading_levels
    kinds: longlong[::1] = prose.kinds
    starts: longlong[::1] = words.keyword_starts
    terms: longlong[::1] = words.keywords
    worths: double[::1] = _worths(words) * prose.is_own
    weights: double[::1] = np.zeros(len(words.terms))
    heading: longlong = HEADING
    found: list[list[str]] = []
    start: longlong
    end: longlong
    unit: longlong
    use: longlong
    for start, end in spans:
        if (start == 0 or levels[start]) and (end == len(levels) or levels[end]):
            found.append([])
            continue
        length: double = offsets[end] - offsets[start]
        earliest: double = offsets[start] - REACH * length
        latest: double = offsets[end] + REACH * length
        first: longlong = start
        last: longlong = end
        while first and not levels[first] and _middle(offsets, first - 1) >= earliest:
            first -= 1
        while last < len(levels) and not levels[last] and _middle(offsets, last) < latest:
            last += 1
        for unit in range(first, last):
            nearness: double = WITHIN
            if unit < start:
                nearness = BEFORE * exp((_middle(offsets, unit) - offsets[start]) / length)
            elif unit >= end:
                nearness = AFTER * exp((offsets[end] - _middle(offsets, unit)) / length)
            for use in range(starts[unit], starts[unit + 1] if kinds[unit] >= heading else 0):
                weights[terms[use]] += nearness * worths[use]
        best = _take_best(weights, terms, starts[first], starts[last])
        found.append([spellings[place] for place in best])
    return found


@cython.cfunc
def _worths(words: Words) -> Floats:
    """For each use of a keyword. The shipped rarities know most words whole, and not by stem."""
    rarities = meanings().rarities
    as_term = rarities.take(words.of_terms(form_rows).take(words.keywords))
    if words.keyword_tokens is None:
        as_spelt = rarity(list(map(str.lower, words.spellings)))
    else:
        forms = words.tokens.take(words.keyword_tokens)
        as_spelt = rarities.take(words.of_forms(form_rows).take(forms))
    worths: Floats = words.of_terms(appeal_by_form).take(words.keywords)
    worths *= np.minimum(as_term, as_spelt)
    return worths


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _middle(offsets: longlong[::1], unit: longlong) -> double:
    return (offsets[unit] + offsets[unit + 1]) / 2.0


@cython.cfunc
def _take_best(
    weights: double[::1], terms: longlong[::1], first: longlong, last: longlong
) -> list[int]:
    """Return the first use of the heaviest terms among those uses, and clear their weights."""
    ranked = cython.declare(double[13], [0.0] * 13)  # one more than MOST_WORDS
    uses = cython.declare(longlong[13], [0] * 13)
    count: longlong = 0
    use: longlong
    for use in range(first, last):
        weight: double = weights[terms[use]]
        weights[terms[use]] = 0
        if weight > 0:
            rank: longlong = count
            while rank > 0 and ranked[rank - 1] < weight:
                ranked[rank], uses[rank] = ranked[rank - 1], uses[rank - 1]
                rank -= 1
            ranked[rank], uses[rank] = weight, use
            count = min(count + 1, MOST_WORDS)
    return [uses[use] for use in range(count)]
