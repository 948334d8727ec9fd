# cython: boundscheck=False, wraparound=False, cdivision=True
"""Searches of a whole text, for which a regular expression is several times too slow."""

from __future__ import annotations

import cython

from subtopic.text.characters import NEWLINES, TERMINATORS

_IS_NEWLINE = cython.declare(cython.uchar[::1], bytearray(0x110000))
_IS_STOP = cython.declare(cython.uchar[::1], bytearray(0x110000))
for _character in NEWLINES:
    _IS_NEWLINE[ord(_character)] = True
for _character in TERMINATORS:
    _IS_STOP[ord(_character)] = True


def line_edges(text: str) -> list[int]:
    """Return the start and end of each line that is not blank, less the whitespace around it."""
    edges: list[int] = []
    size: cython.Py_ssize_t = len(text)
    place: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t
    while place < size:
        if not text[place].isspace():
            edges.append(place)
            while place < size and not _IS_NEWLINE[ord(text[place])]:
                place += 1
            end = place
            while text[end - 1].isspace():
                end -= 1
            edges.append(end)
        place += 1
    return edges


def next_stop(text: str, place: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Return the place of the first mark that can end a sentence, or else `end`."""
    while place < end and not _IS_STOP[ord(text[place])]:
        place += 1
    return place


def count_between(text: str, lowest: cython.int, highest: cython.int) -> cython.Py_ssize_t:
    """Return how many characters have a code point from `lowest` to `highest`."""
    count: cython.Py_ssize_t = 0
    place: cython.Py_ssize_t
    for place in range(len(text)):
        code: cython.int = ord(text[place])
        count += lowest <= code <= highest
    return count
