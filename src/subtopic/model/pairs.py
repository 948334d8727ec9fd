"""How often each two words lie each number of units apart, at about two bytes an entry.

A row holds a word's pairs with itself and with the words after it. An entry's key is
`partner << bits | distance`, and keys ascend. It is stored as twice the keys skipped, plus one if
its count is above one, in which case the count follows. Numbers take seven bits a byte, low bits
first. Plain index and count arrays would not hold the pairs of 100 MB of text in 2 GB.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Floats, Ints
from subtopic.model import pairs_kernel
from subtopic.model.archive import damaged
from subtopic.model.passages import Passages
from subtopic.rows import owners, starts_of, transpose

WIDEST_WINDOW = 64
_MERGED_AT_ONCE = 1 << 20  # bytes
_GROWTH = 8  # of an entry, at most, when its partners spread over a larger vocabulary
_DAMAGED = "its word pairs are not valid"


class Associations(NamedTuple):
    """The symmetric matrix r, by rows."""

    starts: Ints
    partners: NDArray[np.int32]
    strengths: Floats


@dataclass(frozen=True, eq=False)
class Pairs:
    window: int
    starts: Ints  # of each row's bytes
    packed: NDArray[np.uint8]

    @classmethod
    def count(cls, passages: Passages, terms: int, window: int) -> "Pairs":
        units, term_starts = transpose(passages.keywords, passages.unit_starts, terms)
        document_of = owners(passages.document_starts)

        def run(cursors: Ints, out: NDArray[np.uint8]) -> Ints:
            pairs_kernel.count(
                *(passages.keywords, passages.unit_starts, document_of, units, term_starts),
                *(window, _bits(window)),
                np.zeros(terms * (window + 1), np.int64),
                np.empty(terms + 1, np.int64),
                np.full(terms, -1),
                *(cursors, out),
            )
            return cursors

        starts = starts_of(run(np.zeros(terms, np.int64), np.empty(0, np.uint8)))
        packed = np.empty(starts[-1], np.uint8)
        run(starts[:-1].copy(), packed)
        return cls(window, starts, packed)

    def merge(self, places: Ints, other: "Pairs", other_places: Ints, terms: int) -> "Pairs":
        """Add two sets of counts, given each one's ascending places in the joint vocabulary."""
        rows = np.arange(terms + 1)
        ours = self.starts[np.searchsorted(places, rows)]
        theirs = other.starts[np.searchsorted(other_places, rows)]
        read = ours + theirs
        edges = np.searchsorted(read, np.arange(0, read[-1], _MERGED_AT_ONCE))
        sizes = np.zeros(terms, np.int64)
        packed = bytearray()  # grows in place, where joining pieces would need twice the memory
        for first, last in pairwise([*edges, terms]):
            out = np.empty(_GROWTH * (read[last] - read[first]), np.uint8)
            size = pairs_kernel.merge(
                *(self.packed.data, ours[first:], places),
                *(other.packed.data, theirs[first:], other_places),
                *(_bits(self.window), out, sizes[first:last]),
            )
            packed += out[:size].data
        return Pairs(self.window, starts_of(sizes), np.frombuffer(packed, np.uint8))

    def unpack(self, rows: Ints) -> Associations:
        """Return r among distinct words, numbered in the order given."""
        places = np.full(len(self.starts) - 1, -1)
        places[rows] = np.arange(len(rows))

        def run(cursors: Ints, size: int) -> Associations:
            result = Associations(cursors, np.empty(size, np.int32), np.empty(size))
            bits = _bits(self.window)
            if not pairs_kernel.unpack(self.packed.data, self.starts, bits, places, *result):
                raise damaged(None, _DAMAGED)
            return result

        starts = starts_of(run(np.zeros(len(rows), np.int64), 0).starts)
        return run(starts[:-1].copy(), starts[-1])._replace(starts=starts)

    def row(self, word: int) -> Floats:
        """Return one word's r with every word, without unpacking the rest."""
        strengths = np.zeros(len(self.starts) - 1)
        if not pairs_kernel.row(self.packed.data, self.starts, _bits(self.window), word, strengths):
            raise damaged(None, _DAMAGED)
        return strengths


def _bits(window: int) -> int:
    return (window - 1).bit_length()
