# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="valid-type, untyped-decorator"
"""Ranking the keywords and the units of each segment."""

from __future__ import annotations

from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.libc.math import log, sqrt

from subtopic.arrays import Floats
from subtopic.document import Span
from subtopic.text import prose
from subtopic.text.characters import is_han
from subtopic.text.words import Words

KEYWORDS = cython.declare(cython.Py_ssize_t, 5)
# Characters: up to this, a longer word tends to be a more specific one.
TELLING_LENGTH = cython.declare(cython.Py_ssize_t, 6)
TELLING_CHINESE_LENGTH = cython.declare(cython.Py_ssize_t, 2)  # longer ones are mostly idioms
# The documents in which a word must be met to be half trusted.
HALF_TRUSTED = cython.declare(cython.double, 3)


def appeal_by_form(terms: list[str]) -> Floats:
    """Return how good a keyword each term makes by its form alone."""
    result = np.empty(len(terms))
    appeal: cython.double[::1] = result
    term: cython.Py_ssize_t
    size: cython.double
    for term in range(len(terms)):
        word: str = terms[term]
        code: cython.int = ord(word[0]) if word else 0
        if 0x4E00 <= code <= 0x9FFF or (code > 0xFF and is_han(word[0])):
            size = min(len(word), TELLING_CHINESE_LENGTH)
            appeal[term] = size / TELLING_CHINESE_LENGTH
        elif not word.isalpha() and prose.is_hash(word):
            appeal[term] = 0
        else:
            size = min(len(word), TELLING_LENGTH)
            appeal[term] = sqrt(size / TELLING_LENGTH)
    return result


def weigh_by_corpus(
    rows: cython.const[cython.longlong][:],
    in_document: cython.const[cython.longlong][:],
    frequency: cython.const[cython.longlong][:],
    document_frequency: cython.const[cython.longlong][:],
    units: cython.double,
    appeal: cython.double[::1],
) -> None:
    """Favour terms that are rare in a corpus of so many `units`, yet attested, and that recur."""
    term: cython.Py_ssize_t
    unknown: cython.double = 0
    for term in range(len(rows)):
        unknown += rows[term] < 0
    for term in range(len(rows)):
        used: cython.double = frequency[rows[term]] if rows[term] >= 0 else 0
        documents: cython.double = document_frequency[rows[term]] if rows[term] >= 0 else 0
        rarity: cython.double = log(2 + units / (used + 1 + units / 2000))
        # A word met nowhere else is a slip or an ornament, unless the corpus lacks many words.
        met: cython.double = documents + 3 * (in_document[term] - 1)
        trust: cython.double = (met + HALF_TRUSTED * unknown / len(rows)) / (met + HALF_TRUSTED)
        # A document that uses a subject's word uses it again; "briefly" comes once.
        used += in_document[term] - 1
        recurrence: cython.double = (used + HALF_TRUSTED) / (documents + HALF_TRUSTED)
        appeal[term] *= rarity * trust * min(recurrence, 2.0)


def best_of(
    words: Words,
    kinds: cython.longlong[::1],
    is_own: cython.uchar[::1],
    in_document: cython.longlong[::1],
    appeal: cython.double[::1],
    spans: Sequence[Span],
) -> list[tuple[tuple[str, ...], int]]:
    """Return for each span of units its best terms, as it first spells them, and its best unit.

    That is -1 where the span holds no sentence and no heading.
    """
    keywords: cython.longlong[::1] = words.keywords
    starts: cython.longlong[::1] = words.keyword_starts
    spellings = words.spellings
    scratch: cython.double[:, ::1] = np.zeros((4, len(appeal) + KEYWORDS + 1))
    counts = scratch[0]
    weights = scratch[1]
    last_seen = scratch[2]  # -1 once weighed, then in which unit, counted from 1
    ranked = scratch[3]  # the best weights so far
    found = []
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    unit: cython.Py_ssize_t
    at: cython.Py_ssize_t
    term: cython.Py_ssize_t
    place: cython.Py_ssize_t

    heading: cython.longlong = prose.HEADING
    aside: cython.longlong = prose.ASIDE
    counted: cython.uchar[::1] = np.zeros(len(keywords) + 1, np.uint8)

    for start, end in spans:
        best_kind: cython.longlong = aside
        for unit in range(start, end):
            best_kind = max(best_kind, kinds[unit])
        for unit in range(start, end):
            is_read: cython.bint = kinds[unit] >= (heading if best_kind > heading else aside)
            for at in range(starts[unit], starts[unit + 1]):
                counted[at] = is_read and is_own[at] and appeal[keywords[at]] > 0
                counts[keywords[at]] += counted[at]

        best_uses: list[int] = []
        for at in range(starts[start], starts[end]):
            term = keywords[at]
            if last_seen[term] < 0 or not counted[at]:
                continue
            last_seen[term] = -1
            # How many times more frequent the term is here than in the rest of the document.
            ratio: cython.double = counts[term] / (starts[end] - starts[start]) * len(keywords)
            ratio /= in_document[term] - counts[term] + 1.5
            weights[term] = appeal[term] * counts[term] * max(log(ratio), 0.1 * log(1 + ratio))
            place = min(len(best_uses), KEYWORDS)
            while place > 0 and ranked[place - 1] < weights[term]:
                ranked[place] = ranked[place - 1]
                place -= 1
            if place < KEYWORDS:
                ranked[place] = weights[term]
                best_uses.insert(place, at)

        best_unit: cython.Py_ssize_t = -1
        best: cython.double = -1
        for unit in range(start, end):
            if kinds[unit] < max(best_kind, heading):
                continue
            score: cython.double = 0
            for at in range(starts[unit], starts[unit + 1]):
                term = keywords[at]
                if counted[at] and last_seen[term] != unit + 1:
                    last_seen[term] = unit + 1
                    # A word that the segment uses only once says little about the whole of it.
                    score += weights[term] * (1 - 0.9 / counts[term])
            score /= sqrt(starts[unit + 1] - starts[unit] + 4)
            if score > best:
                best, best_unit = score, unit
        found.append((tuple([spellings[use] for use in best_uses[:KEYWORDS]]), best_unit))

        for at in range(starts[start], starts[end]):
            term = keywords[at]
            counts[term] = weights[term] = last_seen[term] = 0
    return found
