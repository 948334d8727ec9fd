"""Known boundaries, and the same text with every trace of them taken out."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from subtopic.document import Document, Span
from subtopic.errors import InputError
from subtopic.text import analyze


@dataclass(frozen=True)
class Gold:
    """A document's units, and the units at which its true segments start."""

    document: Document
    units: tuple[Span, ...]
    boundaries: tuple[int, ...]

    @classmethod
    def of(cls, document: Document, *, unit: str = "sentence", lang: str | None = None) -> "Gold":
        """Take the document's `boundaries` or, if it has none, its paragraphs."""
        units, boundaries = document.units, document.boundaries
        if units is None or boundaries is None:
            analysis = analyze(document, unit="sentence" if units else unit, lang=lang)
            offsets = analysis.offsets.tolist()
            units = list(zip(offsets, offsets[1:]))
            if boundaries is None:
                boundaries = (np.flatnonzero(analysis.opens_paragraph[1:]) + 1).tolist()
        if not all(0 < b < len(units) for b in boundaries):
            raise InputError(f"{document.id}: a boundary lies outside its {len(units)} units.")
        return cls(document, tuple(units), tuple(sorted(set(boundaries))))


def nearest_gaps(units: tuple[Span, ...], offsets: Iterable[int]) -> set[int]:
    """Move cuts in the text to the nearest gaps between units; a tie goes to the earlier."""
    if len(units) < 2:
        return set()
    gaps = set()
    for offset in offsets:
        after = bisect_left(units, offset, 1, len(units) - 1, key=itemgetter(0))
        before = max(1, after - 1)
        gaps.add(before if offset - units[before][0] <= units[after][0] - offset else after)
    return gaps
