"""Which line breaks end a paragraph, and which were only made by hard wrapping."""

import re
from dataclasses import dataclass
from itertools import chain

import numpy as np

from subtopic.arrays import Flags, Ints
from subtopic.text.characters import (
    CLOSERS,
    NEWLINES,
    QUOTES,
    TERMINATORS,
    WIDE,
)

NARROWEST = 30  # columns; shorter lines are verse or a list
WIDEST = 140
USUAL = 60  # from here on, one or two full lines are enough to show wrapping

_LINE = re.compile(rf"\S(?:[^{NEWLINES}]*\S)?")
_SENTENCE_END = re.compile(rf"[{TERMINATORS}][{CLOSERS}{QUOTES}]{{0,3}}\Z")
_FIRST_WORD = re.compile(rf"[^\s{WIDE}]{{1,{WIDEST}}}|.")
_WIDE = re.compile(f"[{WIDE}]")
_BLANK_LINE = re.compile(rf"\u2029|(?>\r\n|[{NEWLINES}])[^{NEWLINES}]*[{NEWLINES}]")
_ITEM = re.compile(r"(?:[-*+•·▪◦]|#{1,6}|\d{1,2}[.)])[ \t]|[^\W\d][\w ]{0,20}(?::|\s?=)\s")
_BREAK = np.dtype(
    [
        ("joinable", bool),  # no blank line, indent or new list item follows
        ("unfinished", bool),  # the line ends inside a sentence
        ("lower", bool),  # the next starts in lower case
        ("bare", bool),  # no space lies beside the break
        ("reach", int),  # the line's length, had the next word been put on it
    ]
)


def find_lines(text: str) -> Ints:
    """Return the (start, end) of each line that is not blank, less the whitespace around it."""
    spans = chain.from_iterable(map(re.Match.span, _LINE.finditer(text)))
    return np.fromiter(spans, dtype=np.int64).reshape(-1, 2)


@dataclass(frozen=True)
class Wraps:
    """For each break between two lines."""

    soft: Flags  # the paragraph goes on
    mid_word: Flags  # the line was cut at a fixed length, with no regard for words


def find_wraps(text: str, lines: Ints) -> Wraps:
    """A text is wrapped if its sentences break off where the next word would pass one margin."""
    lengths = lines[:, 1] - lines[:, 0]
    never = np.zeros(max(len(lines) - 1, 0), dtype=np.bool_)
    if len(lines) < 2:
        return Wraps(never, never)
    # A few lines may overrun the margin, as with a URL or a table.
    margin = int(np.sort(lengths)[-1 - len(lines) // 20])
    if not NARROWEST // 2 <= margin <= WIDEST:
        return Wraps(never, never)

    breaks = np.fromiter(
        (_read_break(text, *lines[i : i + 2].ravel().tolist()) for i in range(len(never))),
        dtype=_BREAK,
    )
    joinable, reach, lengths = breaks["joinable"], breaks["reach"], lengths[:-1]
    unfinished = joinable & breaks["unfinished"]
    full = joinable & (reach > 0.85 * margin)
    wrapped = unfinished & full
    count = int(wrapped.sum())
    if not count or count < 0.6 * unfinished.sum() or count < 0.4 * full.sum():
        return Wraps(never, never)
    start, end = lines[wrapped.argmax()]
    columns = margin + len(_WIDE.findall(text, start, end))
    if columns < (NARROWEST if count > 2 else USUAL):
        return Wraps(never, never)

    # Proportional type leaves a ragged margin, which shows in how far the wrapped lines reach.
    limit = min(margin + 1, int(np.sort(reach[wrapped])[count // 10]))
    runs_on = unfinished & (breaks["lower"] | (lengths > 0.7 * margin))
    soft = (joinable & (reach >= limit)) | runs_on
    at_margin = lengths == margin
    by_length = columns > 1.5 * margin or (count > 4 and at_margin[wrapped].mean() > 0.6)
    return Wraps(soft, soft & at_margin & by_length & breaks["bare"])


def _read_break(text: str, start: int, end: int, next_start: int, next_end: int) -> tuple[int, ...]:
    """Return the fields of `_BREAK`."""
    gap = text[end:next_start]
    unfinished = not _SENTENCE_END.search(text, max(start, end - 4), end)
    indented = gap.endswith(("\u3000", "\t", "  ")) and not text.endswith("  ", 0, start)
    opens = _ITEM.match(text, next_start) and (_ITEM.match(text, start) or text[end - 1] in ":：")
    joinable = not (_BLANK_LINE.search(gap) or opens or (indented and not unfinished))
    word = _FIRST_WORD.match(text, next_start, next_end)
    reach = end - start + 1 + (len(word[0]) if word else 0)
    return joinable, unfinished, text[next_start].islower(), gap in ("\n", "\r\n", "\r"), reach
