"""Facts about words that hold in any text, worked out once and then read from arrays."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Ints

Fact = Callable[..., NDArray[Any]]  # from a list of words, and any settings, to an item for each


class WordFacts:
    """A table for each fact, with a row for each word of a growing vocabulary."""

    def __init__(self, names: list[str]) -> None:
        self._names, self._lock = names, Lock()
        self._tables: dict[Hashable, tuple[NDArray[Any], int]] = {}  # and how many rows are filled

    def table(self, fact: Fact, *settings: Hashable) -> NDArray[Any]:
        with self._lock:
            table, filled = self._tables.get((fact, settings)) or (fact([], *settings), 0)
            if new := self._names[filled:]:
                if filled + len(new) > len(table):
                    table = np.concatenate((table, np.zeros(filled + len(new), table.dtype)))
                table[filled : filled + len(new)] = fact(new, *settings)
                self._tables[fact, settings] = table, filled + len(new)
            return table


class Entries(NamedTuple):
    """Some of a vocabulary's words, and their rows in its tables."""

    words: list[str]
    rows: Ints
    facts: WordFacts

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()  # another process has another vocabulary


def facts_of(
    words: list[str], entries: Entries | None, fact: Fact, *settings: Hashable
) -> NDArray[Any]:
    if entries is None or entries.words is not words:
        return fact(words, *settings)
    return entries.facts.table(fact, *settings).take(entries.rows)
