"""A text as a model reads it: one numbered line for each unit, in windows that fit its context."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from subtopic.document import Document, Span
from subtopic.text.analysis import Analysis

LONGEST_OVERLAP = 2000  # tokens

_LETTERS = re.compile(r"[A-Za-z ]+")
_SURROGATE = re.compile("[\ud800-\udfff]")


def estimate_tokens(text: str) -> int:
    """Return a little more than the usual tokenizers count. The model's own is not known."""
    rest = _LETTERS.sub("", text)
    letters = len(text) - len(rest) - text.count(" ")
    others = sum(1 if c < "\x80" else 0.5 if c < "\u0800" else 1.3 for c in rest)
    return math.ceil(letters / 3.5 + others)


def one_line(text: str) -> str:
    """No line break stays, so that the text cannot pass for a line of the prompt."""
    return _SURROGATE.sub("\ufffd", " ".join(text.split()))


def shortened(text: str, tokens: int) -> str:
    """Return the text, or as much of its start and its end as fits."""
    kept, short = len(text), text
    while kept and (size := estimate_tokens(short)) > tokens:
        kept = min(kept * tokens // size, kept - 1)
        short = f"{text[: kept - kept // 3]} ... {text[len(text) - kept // 3 :]}"
    return short


class Lines:
    """A document's units, each with its heading's marks or its speaker's name."""

    def __init__(self, document: Document, analysis: Analysis, *, numbered: bool = True) -> None:
        self._numbered = numbered
        self.texts = [one_line(text) for text in analysis.unit_texts()]
        self.speakers = _speakers(document, analysis)
        self._levels = analysis.heading_levels.tolist()
        self._opens_paragraph = analysis.opens_paragraph.tolist()
        self._sizes = [estimate_tokens(self._line(unit, 0)) + 1 for unit in range(len(analysis))]

    def shown(self, span: Span, longest: int | None = None) -> str:
        """Return the span's lines, each shortened to `longest` tokens."""
        lines = list[str]()
        for unit in range(*span):
            if self._opens_paragraph[unit] and lines:
                lines.append("")
            line = self._line(unit, span[0])
            lines.append(shortened(line, longest) if longest else line)
        return "\n".join(lines)

    def windows(
        self, span: Span, room: int, longest: int | None = None, overlap: float = 0.0
    ) -> list[Span]:
        """Cover the span with windows of like size. Neighbours share `overlap` of the room."""
        first, last = span
        sizes = (min(size, (longest or size) + 1) for size in self._sizes[first:last])
        shared = min(round(overlap * room), LONGEST_OVERLAP)
        found = _windows([0, *accumulate(sizes)], room, shared)
        return [(first + start, first + end) for start, end in found]

    def _line(self, unit: int, first: int) -> str:
        text, speaker = self.texts[unit], self.speakers[unit]
        if self._levels[unit] and not text.startswith("#"):
            text = f"{'#' * self._levels[unit]} {text}"
        elif speaker and (unit == first or speaker != self.speakers[unit - 1]):
            text = f"{speaker}: {text}"
        return f"[{unit}] {text}" if self._numbered else text


def _windows(before: Sequence[int], room: int, shared: int) -> list[Span]:
    """`before` holds the tokens before each line, and then in all."""
    windows, start, lines = [], 0, len(before) - 1
    while (left := before[-1] - before[start]) > room and start < lines - 1:
        count = math.ceil((left - shared) / (room - shared))
        size = shared + (left - shared) / count
        fullest = bisect_right(before, before[start] + room) - 1
        end = max(min(bisect_left(before, before[start] + size), fullest), start + 1)
        windows.append((start, end))
        start = max(bisect_right(before, before[end] - shared) - 1, start + 1)
    return [*windows, (start, lines)]


def _speakers(document: Document, analysis: Analysis) -> list[str]:
    """Return who speaks each unit, or "". A unit may open with the space before its turn."""
    turns = document.layout.turns
    starts, names = [turn.start for turn in turns], ["", *(one_line(t.speaker) for t in turns)]
    offsets = analysis.offsets.tolist()
    firsts = (
        end - len(document.text[start:end].lstrip()) if turns else 0
        for start, end in pairwise(offsets)
    )
    return [names[bisect_right(starts, first)] for first in firsts]
