"""A stretch of printed text, and what can be told from it alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from subtopic.text.characters import WIDE

SENTENCE_END = re.compile(r"""[.!?:。！？：…؟]["'”’)）」』]*(?:\^\d+)?$""")
UNSPACED = re.compile(f"[{WIDE}\u3100-\u33ff\ufe10-\ufe4f]")  # with symbols and upright marks
RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

WIDE_GAP = 2  # in ems: more than justifying puts between words


class Line(NamedTuple):
    """A printed line, or a part of one. Positions are in points, with the text turned upright."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    bold: bool = False
    turns: int = 0  # quarters of a circle by which it is turned clockwise from the page's text
    is_slanted: bool = False  # its baseline is neither level nor upright
    is_pale: bool = False
    row: Literal["", "first", "later"] = ""  # of a table, with tabs between its cells


def rows(pieces: Iterable[Line]) -> Iterator[list[Line]]:
    """Group the pieces that follow one another on one line."""
    row: list[Line] = []
    for piece in pieces:
        if row and not _continues(row[-1], piece):
            yield row
            row = []
        row.append(piece)
    if row:
        yield row


def merged(row: list[Line]) -> Line:
    """Return a row as one line, with a tab for each wide gap."""
    if len(row) == 1:
        return row[0]
    texts = [row[0].text]
    # Chinese prose has no spaces, however far apart it is set. A heading or a table may.
    widest = WIDE_GAP if any("，" in piece.text or "。" in piece.text for piece in row) else 0.5
    for before, piece in pairwise(row):
        gap = max(piece.left - before.right, before.left - piece.right) / piece.size
        unspaced = gap < widest and UNSPACED.match(before.text[-1]) and UNSPACED.match(piece.text)
        touch = piece.turns and abs(gap) < 0.1  # PDFium may give turned text letter by letter
        texts += ["\t" if gap > WIDE_GAP else "" if unspaced or touch else " ", piece.text]
    return max(row, key=lambda piece: len(piece.text))._replace(
        text="".join(texts),
        left=min(piece.left for piece in row),
        right=max(piece.right for piece in row),
        bold=all(piece.bold for piece in row if any(map(str.isalpha, piece.text)))
        and any(piece.bold for piece in row),
    )


def _continues(before: Line, piece: Line) -> bool:
    level = abs(before.bottom - piece.bottom) < 0.5 * max(before.size, piece.size)
    onward = piece.left > before.left or RIGHT_TO_LEFT.search(before.text + piece.text)
    return before.turns == piece.turns and level and bool(onward)
