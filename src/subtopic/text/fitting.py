"""Splitting units that are over a size limit."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from subtopic.arrays import Flags, Ints
from subtopic.document import Layout, Span
from subtopic.errors import InputError
from subtopic.text.breaks import last_break
from subtopic.text.html_tables import TABLE_OPENING, read_rows

Fits = Callable[[str], bool]
PieceFits = Callable[[int, int], Fits]  # from a unit's start and end, a stricter test of its pieces

FIRST_GUESS = 2048  # characters; most units are shorter, and so cost one call of `fits`
_LEAD_IN_UNITS = 2  # a heading, and a sentence or caption

_WORDY_LINE = re.compile(r"[^\W_].*")  # not a bare fence, or the rule below a table's header
_LINE_START = re.compile(r"\n(?=[^\r\n])")
_SENTENCE_START = re.compile(
    r"[.!?][\"')*_`]{0,3}\s++(?=[^a-z])|[。！？](?=\w)|\n(?= *(?:[-*+]|\d+\.) )"
)
_CELL_START = re.compile(r"\t(?=[^\t])|(?=<t[dh][\s>])|\|(?= )", re.IGNORECASE)


def split_to_fit(
    text: str,
    offsets: Ints,
    is_block: Flags,
    fits: Fits,
    layout: Layout,
    piece_fits: PieceFits | None = None,
) -> Ints:
    """Return `offsets` with cuts added until every piece fits.

    A unit's first piece leaves room for the headings above it, so that they need not stand alone.
    A block that fits is also cut for that, but a sentence is not.
    """
    edges, cuts = offsets.tolist(), [0]
    headings = {bisect_right(edges, heading.start) - 1 for heading in layout.headings}
    items = {bisect_right(edges, p.start) - 1 for p in layout.parts if p.role == "item"}
    header_ends = _header_ends(edges, layout)
    for unit, is_solid in enumerate(is_block.tolist()):
        start, end = edges[unit], edges[unit + 1]
        first = unit  # of the headings right above it
        while unit not in headings and first - 1 in headings and edges[first - 1] >= cuts[-1]:
            first -= 1
        reach = edges[first] if is_solid else start
        is_continued = header_ends.get(unit, end) < start  # its header is in a unit above
        if end - reach <= FIRST_GUESS and not is_continued and fits(text[reach:end]):
            continue
        is_whole = _room(text, start, end, FIRST_GUESS, fits) == end - start
        if is_whole and not is_continued and (reach == start or fits(text[reach:end])):
            continue
        test = piece_fits(start, end) if piece_fits else fits
        cutter: _Prose
        if unit in header_ends:
            cutter = _Table(text, (start, end), test, fits, header_ends[unit])
        elif is_solid and unit not in items:  # an item's lines are only wrapped prose
            cutter = _Lines(text, (start, end), test)
        else:
            cutter = _Prose(text, (start, end), test)
        if isinstance(cutter, _Lines) and not is_whole:
            first = min(first, max(unit - _LEAD_IN_UNITS, 0))
        lead_ins = [at for at in edges[first:unit] if at >= cuts[-1]]
        cuts += cutter.cuts(lead_ins, may_stay_whole=is_whole and not is_continued)
    added = cuts[1:]
    return np.insert(offsets, offsets.searchsorted(added), added) if added else offsets


def _header_ends(edges: list[int], layout: Layout) -> dict[int, int]:
    """For each unit of a table, where the table's header ends, or its start if it has none."""
    ends = {}
    for part, after in pairwise([*layout.parts, None]):
        if part and part.role == "table":
            end = after.end if after and after.role == "table_header" else None
            for unit in range(
                bisect_right(edges, part.start) - 1, bisect_right(edges, part.end - 1)
            ):
                ends[unit] = edges[unit] if end is None else end
    return ends


class _Prose:
    """Cuts a unit after a sentence, a clause or a word."""

    def __init__(self, text: str, span: Span, fits: Fits) -> None:
        self._text, (self._start, self._end), self._fits = text, span, fits

    def cuts(self, lead_ins: list[int], *, may_stay_whole: bool) -> list[int]:
        """`lead_ins` are the places, earliest first, from which the first piece should fit too."""
        for lead_in in lead_ins:
            limit = lead_in + _room(self._text, lead_in, self._end, FIRST_GUESS, self._fits)
            if self._start < limit < self._end:
                cut = self._first_cut(limit, may_stay_whole)
                if cut and self._fits(self._text[self._start : cut]):
                    return self._tidied([cut, *self._cuts_from(cut)])
        return [] if may_stay_whole else self._tidied(list(self._cuts_from(self._start)))

    def _first_cut(self, limit: int, may_stay_whole: bool) -> int:
        """Return a good place up to `limit` for the first piece to end, or 0."""
        if may_stay_whole:
            return _last(_SENTENCE_START, self._text, self._start + 8, limit)
        return self._cut(self._start, limit) if limit - self._start > 20 else 0

    def _cut(self, start: int, limit: int) -> int:
        return last_break(self._text, start, limit, by_line=False)

    def _tidied(self, cuts: list[int]) -> list[int]:
        return cuts

    def _cuts_from(self, start: int) -> Iterator[int]:
        room = FIRST_GUESS
        while start < self._end:
            room = _room(self._text, start, self._end, room, self._fits)
            if start + room == self._end:
                return
            if not room:
                raise InputError(
                    "character_too_large",
                    "the character {character!a} at offset {offset} is over the size limit by "
                    "itself. Raise the maximum.",
                    character=self._text[start],
                    offset=start,
                )
            cut = self._cut(start, start + room)
            # A tokenizer can count more for a shorter text.
            is_safe = cut >= start + room or self._fits(self._text[start:cut])
            if (start := cut if is_safe else start + room) < self._end:
                yield start


class _Lines(_Prose):
    """Cuts code between its lines. No piece is a bare fence."""

    def _first_cut(self, limit: int, may_stay_whole: bool) -> int:
        cut = _last(_LINE_START, self._text, self._start, limit)
        has_rest = _WORDY_LINE.search(self._text, cut, self._end) or not may_stay_whole
        return cut if has_rest and len(_WORDY_LINE.findall(self._text, self._start, cut)) > 1 else 0

    def _cut(self, start: int, limit: int) -> int:
        return last_break(self._text, start, limit, by_line=True)

    def _tidied(self, cuts: list[int]) -> list[int]:
        text = self._text
        if cuts and not _WORDY_LINE.search(text, cuts[-1], self._end):
            before = [self._start, *cuts][-2]
            cut = text.rfind("\n", before, cuts[-1] - 1) + 1
            if cut and self._fits(text[before:cut]) and self._fits(text[cut : self._end]):
                cuts[-1] = cut
        return cuts


class _Table(_Lines):
    """Cuts a table between its rows, and between its cells only if one row is over the limit."""

    def __init__(self, text: str, span: Span, fits: Fits, row_fits: Fits, header_end: int) -> None:
        super().__init__(text, span, fits)
        self._row_fits = row_fits  # A whole row matters more than room for its context.
        if TABLE_OPENING.search(text, span[0], span[0] + 300) and text[span[0]] != "|":
            rows = [(row.start, row.is_spanned) for row in read_rows(text, *span)[1:]]
        else:
            starts = map(re.Match.end, _LINE_START.finditer(text, *span))
            rows = [(start, text[start] == "\t") for start in starts]
        self._rows = [start for start, _ in rows]
        # Not right under the header, and best not above a row that shares the label of another.
        self._body = [start for start in self._rows if start >= header_end][header_end > span[0] :]
        first = self._body[0] if self._body else span[1]
        self._labelled = [start for start, shares in rows if start >= first and not shares]

    def _first_cut(self, limit: int, may_stay_whole: bool) -> int:
        return self._last_row(self._start, limit)

    def _last_row(self, start: int, limit: int) -> int:
        return _last_of(self._labelled, start, limit) or _last_of(self._body, start, limit)

    def _cut(self, start: int, limit: int) -> int:
        if cut := self._last_row(start, limit):
            return cut
        for rows in (self._body, self._rows):
            after = bisect_right(rows, start)
            end = rows[after] if after < len(rows) else self._end
            if (
                end > limit
                and end - start < 4 * FIRST_GUESS
                and self._row_fits(self._text[start:end])
            ):
                return end
        cut = _last_of(self._rows, start, limit) or _last(_CELL_START, self._text, start + 5, limit)
        if not cut:
            cut = last_break(self._text, start, limit, by_line=False)
            tag = self._text.rfind("<", start + 1, cut)
            cut = tag if tag > self._text.rfind(">", start, cut) else cut
        return cut


def _last(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    ends = map(re.Match.end, pattern.finditer(text, start, limit + 4))
    return max((end for end in ends if end <= limit), default=0)


def _last_of(places: list[int], start: int, limit: int) -> int:
    place = bisect_right(places, limit)
    return places[place - 1] if place and places[place - 1] > start else 0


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
