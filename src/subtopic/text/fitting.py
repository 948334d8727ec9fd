"""Splitting units that are over a size limit."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from subtopic.arrays import Flags, Ints
from subtopic.document import Part
from subtopic.errors import InputError
from subtopic.text.breaks import last_break

Fits = Callable[[str], bool]
PieceFits = Callable[[int, int], Fits]  # from a unit's start and end, a stricter test of its pieces

FIRST_GUESS = 2048  # characters; most units are shorter, and so cost one call of `fits`
_LEAD_IN_UNITS = 2  # a heading, and a sentence or caption

_WORDY_LINE = re.compile(r"[^\W_].*")  # not a bare fence, or the rule below a table's header


def split_to_fit(
    text: str,
    offsets: Ints,
    is_block: Flags,
    fits: Fits,
    parts: Sequence[Part] = (),
    piece_fits: PieceFits | None = None,
) -> Ints:
    """Return `offsets` with cuts added until every piece fits.

    Blocks are cut between lines, but for a list's items, whose lines are only wrapped prose.
    """
    edges, cuts = offsets.tolist(), [0]
    items = [part.start for part in parts if part.role == "item"]
    by_lines = is_block.copy()
    by_lines[(offsets.searchsorted(items, "right") - 1).clip(0, len(is_block) - 1)] = False
    for unit, by_line in enumerate(by_lines.tolist()):
        start, end = edges[unit], edges[unit + 1]
        if end - start <= FIRST_GUESS and fits(text[start:end]):
            continue
        test = piece_fits(start, end) if piece_fits and not fits(text[start:end]) else fits
        if by_line:
            lead_ins = [at for at in edges[max(unit - _LEAD_IN_UNITS, 0) : unit] if at >= cuts[-1]]
            cuts += _block_cuts(text, start, end, lead_ins, test)
        else:
            cuts += _cuts(text, start, end, False, test)
    return np.insert(offsets, offsets.searchsorted(cuts[1:]), cuts[1:])


def _block_cuts(text: str, start: int, end: int, lead_ins: list[int], fits: Fits) -> list[int]:
    """Leave room in the first piece for what leads in, and let the last be more than a fence."""
    cuts = list(_cuts(text, start, end, True, fits))
    for lead_in in lead_ins if cuts else ():
        room = _room(text, lead_in, cuts[0], cuts[0] - lead_in, fits)
        cut = text.rfind("\n", start, lead_in + room) + 1
        if len(_WORDY_LINE.findall(text, start, cut)) > 1 and fits(text[start:cut]):
            cuts = [cut, *_cuts(text, cut, end, True, fits)]
            break
    if cuts and not _WORDY_LINE.search(text, cuts[-1], end):
        before = [start, *cuts][-2]
        cut = text.rfind("\n", before, cuts[-1] - 1) + 1
        if cut and fits(text[before:cut]) and fits(text[cut:end]):
            cuts[-1] = cut
    return cuts


def _cuts(text: str, start: int, end: int, by_line: bool, fits: Fits) -> Iterator[int]:
    room = FIRST_GUESS
    while start < end:
        room = _room(text, start, end, room, fits)
        if start + room == end:
            return
        if not room:
            raise InputError(
                "character_too_large",
                "the character {character!a} at offset {offset} is over the size limit by itself. "
                "Raise the maximum.",
                character=text[start],
                offset=start,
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
