# cython: boundscheck=False, wraparound=False, cdivision=True, initializedcheck=False
# mypy: disable-error-code="untyped-decorator, no-any-return"
"""From tokens and terms to numbers. Dicts would spend most of a text's time waiting on memory.

A table has a power of two of rows, and is under half full. A row starts with a key, which is odd,
or with 0 if it is empty. A key alone identifies its string: it is a hash of over 60 bits.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from threading import Lock
from typing import Any

import cython
import numpy as np
from cython import longlong

from subtopic.arrays import Ints

NO_TERM = cython.declare(longlong, -1)
SEVERAL_TERMS = cython.declare(longlong, -2)

_ALL_BITS = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
_MULTIPLIER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_SEED = cython.declare(cython.ulonglong, abs(hash("seed")))


@cython.final
@cython.cclass
class Spellings:
    """The user's spelling of each use of a keyword. Few are read, so each is cut out on demand."""

    _text: str
    _spans: longlong[:, ::1]
    _tokens: longlong[::1]
    _pieces: dict[int, str]  # the keywords that are only a part of their token

    def __init__(
        self, text: str, spans: longlong[:, ::1], tokens: longlong[::1], pieces: dict[int, str]
    ) -> None:
        self._text, self._spans, self._tokens, self._pieces = text, spans, tokens, pieces

    def __len__(self) -> int:
        return len(self._tokens)

    def __getitem__(self, use: longlong) -> str:
        if not 0 <= use < len(self._tokens):
            raise IndexError(use)
        token: longlong = self._tokens[use]
        return self._pieces.get(use) or self._text[self._spans[token, 0] : self._spans[token, 1]]

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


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
    ) -> tuple[Ints, Ints, Ints, Spellings]:
        """Return the tokens, the keywords, each unit's first keyword, and their spellings.

        The tokens are two rows: their forms, and their stems as in `Words`. The keywords are also
        two: their terms and their tokens. `tokens` and `starts` are from `find_tokens`. `original`
        is `text` as the user spelt it.
        """
        found = np.empty((3, len(tokens)), np.int64)
        numbers: longlong[:, ::1] = found  # each token's form, term and key
        table: longlong[:, ::1] = self._table
        new: dict[int, str] = {}
        at: longlong
        for at in range(len(tokens)):
            numbers[2, at] = _key(text, tokens[at, 0], tokens[at, 1])
        for at in range(len(tokens)):
            if table[_slot(table, numbers[2, at]), 0] != numbers[2, at]:
                new[numbers[2, at]] = text[tokens[at, 0] : tokens[at, 1]]
        if new:
            with self._adding:
                table = self._add(new)
        count: longlong = 0
        for at in range(len(tokens)):
            slot: longlong = _slot(table, numbers[2, at])
            numbers[0, at], numbers[1, at] = table[slot, 1], table[slot, 2]
            count += numbers[1, at] >= 0
            if numbers[1, at] == SEVERAL_TERMS:
                count += len(self._several[numbers[2, at]])

        arrays = np.empty((2, count), np.int64), np.zeros(len(starts), np.int64)
        uses: longlong[:, ::1] = arrays[0]
        use_starts: longlong[::1] = arrays[1]
        pieces: dict[int, str] = {}
        count = 0
        unit: longlong
        for unit in range(len(starts) - 1):
            for at in range(starts[unit], starts[unit + 1]):
                if numbers[1, at] >= 0:
                    uses[0, count], uses[1, count], count = numbers[1, at], at, count + 1
                elif numbers[1, at] == SEVERAL_TERMS:
                    numbers[1, at] = numbers[0, at]
                    for term in self._several[numbers[2, at]]:
                        pieces[count] = self.names[term]
                        uses[0, count], uses[1, count], count = term, at, count + 1
            use_starts[unit + 1] = count
        return found[:2], arrays[0], arrays[1], Spellings(original, tokens, uses[1], pieces)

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
    return _table_of(_keys(terms))


def table_of_lines(text: str) -> Ints:
    """As `table_of` the text's lines, without making a string of each."""
    keys: longlong[::1] = np.empty(text.count("\n") + 1, np.int64)
    line: longlong = 0
    start: longlong = 0
    end: longlong
    for end in range(len(text) + 1):
        if end == len(text) or text[end] == "\n":
            keys[line], line, start = _key(text, start, end), line + 1, end + 1
    return _table_of(keys)


@cython.cfunc
def _table_of(keys: longlong[::1]) -> Ints:
    result = np.zeros((2 << len(keys).bit_length(), 2), np.int64)
    table: longlong[:, ::1] = result
    at: longlong
    for at in range(len(keys)):
        slot: longlong = _slot(table, keys[at])
        table[slot, 0], table[slot, 1] = keys[at], at + 1
    return result


def find(table: longlong[:, ::1], terms: list[str]) -> Ints:
    """Return each term's place, or -1."""
    result = _keys(terms)
    found: longlong[::1] = result
    at: longlong
    for at in range(len(terms)):  # in a loop of its own, the processor fetches many rows at once
        found[at] = table[_slot(table, found[at]), 1] - 1
    return result


@cython.cfunc
def _keys(terms: list[str]) -> Ints:
    result = np.empty(len(terms), np.int64)
    keys: longlong[::1] = result
    at: longlong
    for at in range(len(terms)):
        keys[at] = _key(terms[at], 0, len(terms[at]))
    return result


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _key(text: str, start: longlong, end: longlong) -> longlong:
    """Return an odd number that stands for the string: a hash, seeded in each process."""
    mixed: cython.ulonglong = _SEED
    place: longlong
    for place in range(start, end):
        code: cython.ulonglong = ord(text[place])
        mixed = (mixed ^ code) * _MULTIPLIER & _ALL_BITS
        mixed ^= mixed >> 32
    return mixed >> 1 | 1


def renumber(names: list[str], indices: longlong[::1]) -> tuple[list[str], Ints, Ints]:
    """Keep only the names used, in the order of first use.

    Return those names, the new indices, and each name's old one.
    """
    used, numbers = number_distinct(indices, min(len(names), len(indices)))
    old: longlong[::1] = used
    kept: list[str] = [""] * len(old)
    at: longlong
    for at in range(len(old)):
        kept[at] = names[old[at]]
    return kept, numbers, used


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
