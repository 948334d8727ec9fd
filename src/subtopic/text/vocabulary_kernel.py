# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator"
"""From tokens and terms to numbers. Dicts would spend most of a text's time waiting on memory.

A table has a power of two of rows, and is under half full. A row starts with a key, which is odd,
or with 0 if it is empty. A key alone identifies its string: it is a hash of over 60 bits.
"""

from __future__ import annotations

from collections.abc import Callable
from threading import Lock
from typing import Any

import cython
import numpy as np
from cython import longlong

from subtopic.arrays import Ints

NO_TERM = cython.declare(longlong, -1)
SEVERAL_TERMS = cython.declare(longlong, -2)


@cython.final
@cython.cclass
class Vocabulary:
    """The tokens met so far. It only grows, so that threads may share it."""

    names = cython.declare(list, visibility="readonly")  # of forms and terms, by their numbers
    letters = cython.declare(longlong, visibility="readonly")  # in all the tokens
    _read: Callable[[list[str]], list[tuple[str, ...]]]
    _numbers: dict[str, int]
    _table: longlong[:, ::1]  # a token's key, its form and its term
    _tokens: longlong
    _several: dict[int, list[int]]  # the terms of a token with more than one, by its key
    _adding: Any

    def __init__(self, read: Callable[[list[str]], list[tuple[str, ...]]]) -> None:
        """`read` gives each token's form, and then its terms: at most one for each character.

        Only one thread calls it at a time.
        """
        self.names, self._numbers, self._several = [], {}, {}
        self.letters = self._tokens = 0
        self._table = np.zeros((1024, 3), np.int64)
        self._read, self._adding = read, Lock()

    def look_up(
        self, text: str, original: str, tokens: longlong[:, ::1], starts: longlong[::1]
    ) -> tuple[Ints, Ints, Ints, list[str]]:
        """Return the tokens' forms, their terms, where each unit starts among those, and spellings.

        `tokens` and `starts` are from `find_tokens`. `original` is `text` as the user spelt it.
        """
        found = np.empty((2, len(tokens)), np.int64)
        numbers: longlong[:, ::1] = found
        table: longlong[:, ::1] = self._table
        new: dict[int, str] = {}
        at: longlong
        for at in range(len(tokens)):
            if table[_slot(table, tokens[at, 2]), 0] != tokens[at, 2]:
                new[tokens[at, 2]] = text[tokens[at, 0] : tokens[at, 1]]
        if new:
            with self._adding:
                table = self._add(new)
        for at in range(len(tokens)):
            slot: longlong = _slot(table, tokens[at, 2])
            numbers[0, at], numbers[1, at] = table[slot, 1], table[slot, 2]

        arrays = np.empty(len(text), np.int64), np.zeros(len(starts), np.int64)
        terms: longlong[::1] = arrays[0]
        term_starts: longlong[::1] = arrays[1]
        spellings: list[str] = []
        unit: longlong
        for unit in range(len(starts) - 1):
            for at in range(starts[unit], starts[unit + 1]):
                if numbers[1, at] >= 0:
                    terms[len(spellings)] = numbers[1, at]
                    spellings.append(original[tokens[at, 0] : tokens[at, 1]])
                elif numbers[1, at] == SEVERAL_TERMS:
                    for term in self._several[tokens[at, 2]]:
                        terms[len(spellings)] = term
                        spellings.append(self.names[term])
            term_starts[unit + 1] = len(spellings)
        return found[0], arrays[0][: len(spellings)], arrays[1], spellings

    @cython.cfunc
    def _add(self, new: dict[int, str]) -> longlong[:, ::1]:
        """Return a table that holds these tokens too, by their keys."""
        tokens: list[str] = list(new.values())
        entries: list[tuple[str, ...]] = self._read(tokens)
        self._tokens += len(tokens)
        self.letters += len("".join(tokens))
        while 2 * self._tokens > len(self._table):
            self._table = _doubled(self._table)
        table: longlong[:, ::1] = self._table
        at: longlong
        for at, key in enumerate(new):
            entry: tuple[str, ...] = entries[at]
            form: longlong = self._number(entry[0])
            term: longlong = NO_TERM
            if len(entry) == 2:
                term = form if entry[1] is entry[0] else self._number(entry[1])
            elif len(entry) > 2:
                self._several[key], term = [self._number(name) for name in entry[1:]], SEVERAL_TERMS
            slot: longlong = _slot(table, key)
            table[slot, 1], table[slot, 2] = form, term
            table[slot, 0] = key  # last, as readers take no lock
        return table

    @cython.cfunc
    def _number(self, name: str) -> longlong:
        number: longlong = self._numbers.setdefault(name, len(self.names))
        if number == len(self.names):
            self.names.append(name)
        return number


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _slot(table: longlong[:, ::1], key: longlong) -> longlong:
    """Return the row that holds the key, or else the empty one in which it belongs."""
    slot: longlong = key >> 1 & (table.shape[0] - 1)
    while table[slot, 0] != key and table[slot, 0]:
        slot = (slot + 1) & (table.shape[0] - 1)
    return slot


@cython.cfunc
def _doubled(table: longlong[:, ::1]) -> longlong[:, ::1]:
    larger: longlong[:, ::1] = np.zeros((2 * len(table), 3), np.int64)
    row: longlong
    column: longlong
    for row in range(len(table)):
        if table[row, 0]:
            slot: longlong = _slot(larger, table[row, 0])
            for column in range(3):
                larger[slot, column] = table[row, column]
    return larger


def table_of(terms: list[str]) -> Ints:
    """Return a table of each term's key and its place, for `find`."""
    result = np.full((2 << len(terms).bit_length(), 2), (0, -1))
    table: longlong[:, ::1] = result
    at: longlong
    for at in range(len(terms)):
        key: longlong = _key(terms[at])
        slot: longlong = _slot(table, key)
        table[slot, 0], table[slot, 1] = key, at
    return result


def find(table: longlong[:, ::1], terms: list[str]) -> Ints:
    """Return each term's place, or -1."""
    result = np.empty(len(terms), np.int64)
    found: longlong[::1] = result
    at: longlong
    for at in range(len(terms)):
        found[at] = _key(terms[at])
    for at in range(len(terms)):  # in a loop of its own, the processor fetches many rows at once
        found[at] = table[_slot(table, found[at]), 1]
    return result


@cython.cfunc
@cython.inline
def _key(term: str) -> longlong:
    """Python hashes a string's bytes, which "mp" and 灭 share. Their lengths tell them apart."""
    return hash(term) ^ 2 * len(term) | 1


def renumber(names: list[str], indices: longlong[::1]) -> tuple[list[str], Ints]:
    """Keep only the names used, and number them in the order of first use."""
    used, numbers = number_distinct(indices, min(len(names), len(indices)))
    return [names[index] for index in used.tolist()], numbers


def number_distinct(keys: longlong[::1], most: longlong) -> tuple[Ints, Ints]:
    """Return the distinct keys in the order of first use, and each key's place among those.

    Keys are below 2**31, and at `most` that many differ. It is `np.unique` with no sort.
    """
    table: longlong[:, ::1] = np.zeros((1 << int(2 * most).bit_length(), 2), np.int64)
    result = np.empty(most, np.int64), np.empty(len(keys), np.int64)
    distinct: longlong[::1] = result[0]
    places: longlong[::1] = result[1]
    count: longlong = 0
    at: longlong
    for at in range(len(keys)):
        key: longlong = keys[at] * 40503 >> 3 | 1
        slot: longlong = _slot(table, key)
        if not table[slot, 0]:
            table[slot, 0], table[slot, 1] = key, count
            distinct[count], count = keys[at], count + 1
        places[at] = table[slot, 1]
    return result[0][:count], result[1]
