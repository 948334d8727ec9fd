"""Limits on a segment's size, in characters or tokens."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from subtopic.arrays import Ints
from subtopic.errors import UsageError
from subtopic.options import Options
from subtopic.search.tree import Node

_JOINT = 3  # the characters on each side of a gap that show whether it saves a token


@dataclass(frozen=True)
class Size:
    """One way to measure a text, and the user's bounds on it."""

    name: str  # as in the options: "chars" or "tokens"
    measure: Callable[[str], int]
    minimum: int | None
    maximum: int | None

    def fits(self, text: str) -> bool:
        return self.maximum is None or self.measure(text) <= self.maximum


def fits_all(sizes: Sequence[Size]) -> Callable[[str], bool]:
    return sizes[0].fits if len(sizes) == 1 else lambda text: all(s.fits(text) for s in sizes)


def sizes_of(options: Options, count_tokens: Callable[[str], int] | None) -> list[Size]:
    """Return the sizes that the options limit."""
    sizes = []
    if options.min_chars or options.max_chars:
        sizes.append(Size("chars", len, options.min_chars, options.max_chars))
    if count_tokens and (options.min_tokens or options.max_tokens):
        sizes.append(Size("tokens", count_tokens, options.min_tokens, options.max_tokens))
        if options.max_tokens and options.max_tokens <= (special := count_tokens("")):
            raise UsageError(
                "no_room",
                "{--max-tokens:{most}} leaves no room for text: "
                "the tokenizer adds {special} special tokens. Raise it.",
                most=options.max_tokens,
                special=special,
            )
    return sizes


class LengthLimit(ABC):
    """A minimum and a maximum for the spans of one document's units."""

    name: str  # as in the options
    is_estimate = True  # what `earliest` and `latest` allow must then be measured

    @abstractmethod
    def is_long(self, start: int, end: int) -> bool: ...

    @abstractmethod
    def is_short(self, start: int, end: int) -> bool: ...

    @abstractmethod
    def earliest(self, first: int, last: int, margin: int) -> Ints | int:
        """For each end from `first` to `last`, return the earliest start that is not too long.

        Starts count from `first`. A limit that only estimates errs by `margin` on the safe side.
        """

    @abstractmethod
    def latest(self, first: int, last: int, margin: int) -> Ints | int:
        """Likewise, return the latest start that is not too short."""


class SizeLimit(LengthLimit):
    def __init__(self, size: Size, text: str, offsets: list[int]) -> None:
        self.name = size.name
        self._size, self._text, self._offsets = size, text, offsets
        self.is_estimate = size.measure is not len

    def is_long(self, start: int, end: int) -> bool:
        return self._size.maximum is not None and self._measure(start, end) > self._size.maximum

    def is_short(self, start: int, end: int) -> bool:
        return self._size.minimum is not None and self._measure(start, end) < self._size.minimum

    def earliest(self, first: int, last: int, margin: int) -> Ints | int:
        if not self._size.maximum:
            return 0
        opens, reaches = self._reaches(first, last, self._size.maximum, margin)
        return opens.searchsorted(reaches)

    def latest(self, first: int, last: int, margin: int) -> Ints | int:
        if not self._size.minimum:
            return last - first
        opens, reaches = self._reaches(first, last, self._size.minimum, -margin)
        return opens.searchsorted(reaches, "right") - 1

    def _reaches(self, first: int, last: int, size: int, margin: int) -> tuple[Ints, Ints]:
        """Return the marks of the starts, and for each end the mark that lies `size` before it."""
        (opens, closes), span = self._marks, slice(first, last + 1)
        return opens[span], closes[span] - (size - margin * self.is_estimate)

    def _measure(self, start: int, end: int) -> int:
        return self._size.measure(self._text[self._offsets[start] : self._offsets[end]])

    @cached_property
    def _marks(self) -> tuple[Ints, Ints]:
        """Rising arrays `opens` and `closes`: a span's size is about closes[end] - opens[start].

        It is exact for characters. Tokens do not add up, since a joint can save one and special
        tokens come once, so each joint is measured too.
        """
        measure, offsets = self._size.measure, self._offsets
        if not self.is_estimate:
            marks = np.array(offsets)
            return marks, marks
        units = [self._text[start:end] for start, end in pairwise(offsets)]
        sides = [(left[-_JOINT:], right[:_JOINT]) for left, right in pairwise(units)]
        saved = np.array([0, *(measure(a) + measure(b) - measure(a + b) for a, b in sides), 0])
        closes = np.concatenate(([0], np.cumsum(list(map(measure, units)) - saved[:-1])))
        return np.maximum.accumulate(closes - saved), np.maximum.accumulate(closes)


def overlap_start(node: Node, overlap: int, limits: Sequence[SizeLimit]) -> int:
    """Return the unit at which a node's overlap starts. The earliest go, to fit the maxima."""
    starts = range(max(node.start - overlap, 0), node.start + 1)

    def fits(start: int) -> bool:
        return not any(limit.is_long(start, node.end) for limit in limits)

    if len(starts) == 1 or node.children or fits(starts[0]):
        return starts[0]
    return starts[bisect_left(starts, True, 1, len(starts) - 1, key=fits)]
