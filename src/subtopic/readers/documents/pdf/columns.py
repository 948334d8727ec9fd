"""Lines that a file draws in another order than they are read in, such as columns row by row."""

import re
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from subtopic.readers.documents.pdf.lines import SENTENCE_END, UNSPACED, Line, merged, rows
from subtopic.readers.tables.figures import is_amount

_MOST_COLUMNS = 8
# What a sentence has, and a label has not.
_PUNCTUATED = re.compile(r"[^\W\d]{2}[.,;،] |[，。；]|[ぁ-ん]、")


class _Gutter(NamedTuple):
    left: float
    right: float

    def is_before(self, piece: Line) -> bool:
        return piece.left + piece.right > self.left + self.right

    def beside(self, piece: Line) -> "_Gutter | None":
        """Return what the piece leaves of the gutter, if that is still one."""
        if self.is_before(piece):
            rest = self._replace(right=min(self.right, piece.left))
        else:
            rest = self._replace(left=max(self.left, piece.right))
        return rest if rest.right - rest.left > 0.7 * piece.size else None


def in_reading_order(pieces: list[Line], columns: int = _MOST_COLUMNS) -> list[Line]:
    """Keep the file's order, unless it leaps to and fro between what are plainly two texts."""
    ordered: list[Line] = []
    index = 0
    while columns > 1 and (index := index + 1) < len(pieces):
        before, piece = pieces[index - 1], pieces[index]
        if piece.left <= before.right or abs(piece.bottom - before.bottom) > 2 * piece.size:
            continue
        end, gutter = _reach(pieces, range(index, len(pieces)), _Gutter(before.right, piece.left))
        if _are_columns(pieces[index - 1 : end + 1], gutter):
            start, gutter = _reach(pieces, range(index - 1, len(ordered) - 1, -1), gutter)
            end = _without_next_heading(pieces, end, gutter)
            ordered += pieces[len(ordered) : start]
            for side in _sides(pieces[start : end + 1], gutter):
                ordered += in_reading_order(side, columns // 2)
            index = end + 1
        else:
            index = max(index, end - 1)
    return ordered + pieces[len(ordered) :]


def from_the_top(page: list[list[Line]]) -> list[list[Line]]:
    """A page of one column is read from the top, in whatever order its rows were drawn."""
    lines = list(map(merged, page))
    order = sorted(range(len(page)), key=lambda index: -lines[index].bottom)
    for above, below in pairwise(lines[index] for index in order):
        step = (above.bottom - below.bottom) / below.size
        is_beside = above.right < below.left or below.right < above.left
        if above.turns or below.turns or step < 0.5 or (is_beside and step < 2):
            return page
    leaps_across = any(
        a.bottom < b.bottom and a.right < b.left and len(a.text) > 20 for a, b in pairwise(lines)
    )
    return page if leaps_across else [page[index] for index in order]


def _reach(pieces: list[Line], indices: range, gutter: _Gutter) -> tuple[int, _Gutter]:
    """Return the last index up to which the gutter stays open, and what is left of it."""
    last = indices[0]
    for index in indices:
        piece = pieces[index]
        rest = gutter.beside(piece)
        if not rest or abs(piece.bottom - pieces[last].bottom) > 4 * piece.size:
            break
        last, gutter = index, rest
    return last, gutter


def _without_next_heading(pieces: list[Line], end: int, gutter: _Gutter) -> int:
    """A short line under both columns belongs to the text below them."""
    last, above = pieces[end], pieces[end - 1]
    is_apart = above.bottom - last.bottom > 1.7 * above.size
    return end - (is_apart and not gutter.is_before(last) and not SENTENCE_END.search(last.text))


def _sides(pieces: list[Line], gutter: _Gutter) -> list[list[Line]]:
    return [[p for p in pieces if gutter.is_before(p) == side] for side in (False, True)]


def _are_columns(pieces: list[Line], gutter: _Gutter) -> bool:
    leaps = sum(gutter.is_before(a) != gutter.is_before(b) for a, b in pairwise(pieces))
    if leaps < 3:
        return False
    left, right = (list(rows(side)) for side in _sides(pieces, gutter))
    bordering = sum(row[0].left < gutter.right + 4 * row[0].size for row in right)
    if leaps < 1.3 * min(len(left), bordering):  # a table, drawn cell by cell
        return False
    return _is_prose([_nearest(row[::-1]) for row in left]) and _is_prose(
        [_nearest(row) for row in right]
    )


def _nearest(row: list[Line]) -> Line:
    """Return the part of a row that borders the gutter. Justifying may have split it further."""
    count = 1
    while count < len(row) and row[count].right - row[count].left < 6 * row[count].size:
        if (
            max(row[count].left - row[count - 1].right, row[count - 1].left - row[count].right)
            > 1.5 * row[count].size
        ):
            break
        count += 1
    return merged(sorted(row[:count], key=lambda piece: piece.left))


def _is_prose(lines: list[Line]) -> bool:
    """Unlike a table's cells, lines of prose fill their column and run on into one another."""
    widths = [(line.right - line.left) / line.size for line in lines]
    if median(widths[:-1] or widths) < 7 or any(is_amount(line.text) for line in lines[:-1]):
        return False
    text = " ".join(line.text for line in lines)
    widest = sorted(widths)[-1 - len(widths) // 10]
    if UNSPACED.search(text[:10]):  # Every line of a paragraph but the last is full.
        full, has_case = widest - 2.5, False
    else:
        full, has_case = 0.7 * widest, text.lower() != text.upper()
    if not has_case and not _PUNCTUATED.search(text):
        return False
    run_on = [
        width > full
        and above.bottom - below.bottom < 2.2 * below.size
        and (not has_case or not below.text[0].isupper() or bool(_PUNCTUATED.search(above.text)))
        for (above, below), width in zip(pairwise(lines), widths, strict=False)
        if not SENTENCE_END.search(above.text)
    ]
    return sum(run_on) >= max(0.6 * len(run_on), 1)
