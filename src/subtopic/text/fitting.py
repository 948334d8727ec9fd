"""Splitting units that are over a size limit."""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise

import numpy as np

from subtopic.arrays import Flags, Ints
from subtopic.errors import InputError
from subtopic.text.breaks import last_break

Fits = Callable[[str], bool]

FIRST_GUESS = 2048  # characters; most units are shorter, and so cost one call of `fits`


def split_to_fit(text: str, offsets: Ints, is_block: Flags, fits: Fits) -> Ints:
    """Return `offsets` with cuts added until every piece fits. Blocks are cut between lines."""
    units = zip(pairwise(offsets.tolist()), is_block.tolist(), strict=True)
    pieces = (_cuts(text, start, end, by_line, fits) for (start, end), by_line in units)
    cuts = np.fromiter(chain.from_iterable(pieces), dtype=np.int64)
    return np.insert(offsets, offsets.searchsorted(cuts), cuts)


def _cuts(text: str, start: int, end: int, by_line: bool, fits: Fits) -> Iterator[int]:
    room = FIRST_GUESS
    while start < end:
        room = _room(text, start, end, room, fits)
        if start + room == end:
            return
        if not room:
            raise InputError(
                f"the character {text[start]!a} at offset {start} is over the size limit by "
                "itself. Raise the maximum."
            )
        cut = last_break(text, start, start + room, by_line=by_line)
        # A tokenizer can count more for a shorter text.
        start = cut if cut == start + room or fits(text[start:cut]) else start + room
        yield start


def _room(text: str, start: int, end: int, guess: int, fits: Fits) -> int:
    """Return a length that fits while one more does not, by galloping from a guess."""
    low, high = 0, end - start + 1
    probe, step = min(guess, end - start), 1
    while high - low > 1:
        if fits(text[start : start + probe]):
            low, probe = probe, probe + step
        else:
            high, probe = probe, probe - step
        step *= 4
        if not low < probe < high:
            probe = (low + high) // 2
    return low
