"""Rows of uneven length in one flat array: row i is `items[starts[i]:starts[i + 1]]`."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from subtopic.arrays import Ints

MOST_KEYWORDS = 256  # of one unit: pairs grow with the square of this


def starts_of(sizes: Ints) -> Ints:
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def even_parts(size: int, most: int) -> Iterator[tuple[int, int]]:
    """Yield the start and end of the fewest even parts that hold at most `most` items each."""
    count = -(-size // most)
    return pairwise(size * part // count for part in range(count + 1))


def owners(starts: Ints) -> Ints:
    """Return each item's row."""
    return np.repeat(np.arange(len(starts) - 1), starts[1:] - starts[:-1])


def gather(starts: Ints, rows: Ints, most: int | None = None) -> tuple[Ints, Ints]:
    """Return the positions of the given rows' items, and where each row starts among those."""
    sizes = starts[rows + 1] - starts[rows]
    if most is not None:
        sizes = np.minimum(sizes, most)
    new_starts = starts_of(sizes)
    shifts = np.repeat(starts[rows] - new_starts[:-1], sizes)
    return shifts + np.arange(len(shifts)), new_starts


def transpose(items: Ints, starts: Ints, columns: int) -> tuple[Ints, Ints]:
    """Return, for each value that an item can have, the rows that hold it, ascending."""
    rows = owners(starts)[np.argsort(items, kind="stable")]
    return rows, starts_of(np.bincount(items, minlength=columns))


def distinct(items: Ints, starts: Ints, most: int | None = MOST_KEYWORDS) -> tuple[Ints, Ints]:
    """Keep each row's first `most` distinct items, in ascending order. Negative ones go."""
    kept = items >= 0
    items, rows = items[kept], owners(starts)[kept]
    firsts = np.unique(rows << 32 | items, return_index=True)[1]
    sizes = np.bincount(rows[firsts], minlength=len(starts) - 1)
    if most is not None and sizes.max(initial=0) > most:
        in_text_order = np.sort(firsts)
        ranks = np.arange(len(firsts)) - starts_of(sizes)[rows[in_text_order]]
        firsts = firsts[np.isin(firsts, in_text_order[ranks < most])]
        sizes = np.minimum(sizes, most)
    return items[firsts], starts_of(sizes)
