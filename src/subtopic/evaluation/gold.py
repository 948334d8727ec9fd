"""Gold documents: their true boundaries, and a copy of the text that does not reveal them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import itemgetter

import numpy as np

from subtopic.document import Document, Layout, Span
from subtopic.errors import InputError, warn
from subtopic.text import analyze
from subtopic.text.analysis import Analysis

_MOST_GAPS = 0.9  # breaks at more of the gaps than this are lines, not subjects


@dataclass(frozen=True)
class Gold:
    """A document's units, and the units at which its true segments start."""

    units: tuple[Span, ...]
    boundaries: tuple[int, ...]
    # What a method is shown: one line for each unit, since blank lines would reveal the breaks.
    blind: Document
    length: int  # of the text that `units` refer to

    @classmethod
    def given(cls, document: Document, unit: str = "sentence", lang: str | None = None) -> "Gold":
        """Take the document's `boundaries`, which count its own units or else those found."""
        if document.boundaries is None:
            raise InputError(
                "no_boundaries",
                "this gold document has no 'boundaries'. "
                "Give them for every one: [] if it has one subject.",
                source=document.id,
            )
        boundaries = tuple(sorted(set(document.boundaries)))
        structure = replace(document.layout, turns=(), cues=())  # those give no break away
        if document.units is not None and structure == Layout(paragraphs=()):
            units, blind = tuple(document.units), replace(document, boundaries=None, saved=None)
        else:
            analysis = analyze(document, unit=unit if document.units is None else "line", lang=lang)
            units = tuple(pairwise(analysis.offsets.tolist()))
            blind = _blind(document, analysis, range(len(analysis)))
        if boundaries and boundaries[-1] >= len(units):
            raise InputError(
                "gold_boundary_beyond_text",
                "this gold document has the boundary {boundary}, in {units} units. "
                "Give 'sentences' in place of 'text', so that boundaries can count those.",
                source=document.id,
                boundary=boundaries[-1],
                units=len(units),
            )
        return cls(units, boundaries, blind, len(document.text))

    @classmethod
    def from_layout(cls, document: Document, analysis: Analysis, breaks: str) -> "Gold":
        """Take the paragraphs or the headings. A heading is hidden, and joins the unit below."""
        body = np.flatnonzero(analysis.heading_levels == 0)
        firsts = body[:-1] + 1  # where each later unit starts, with any headings above it
        opens = body[1:] > firsts
        if breaks == "paragraphs":
            opens |= analysis.opens_paragraph[body[1:]]
        offsets = [0, *analysis.offsets[firsts].tolist(), len(document.text)] if len(body) else []
        boundaries = tuple((np.flatnonzero(opens) + 1).tolist())
        blind = _blind(document, analysis, body.tolist())
        return cls(tuple(pairwise(offsets)), boundaries, blind, len(document.text))


def gold_set(
    documents: Sequence[Document],
    *,
    breaks: str = "auto",
    unit: str = "sentence",
    lang: str | None = None,
) -> list[Gold]:
    """Take one kind of break from all documents: for `auto`, the first kind that any has."""
    if not documents:
        template = "There are no gold documents. Give at least one with known breaks."
        raise InputError("no_gold", template)
    if breaks == "given" or (breaks == "auto" and any(d.boundaries is not None for d in documents)):
        return [Gold.given(document, unit, lang) for document in documents]
    analyses = [analyze(document, lang=lang) for document in documents]
    for kind in ("headings", "paragraphs") if breaks == "auto" else (breaks,):
        gold = [Gold.from_layout(*pair, kind) for pair in zip(documents, analyses, strict=True)]
        if any(reference.boundaries for reference in gold):
            _warn_if_doubtful(gold, kind)
            return gold
    lacking = "'boundaries', headings or paragraphs" if breaks == "auto" else breaks
    raise InputError(
        "no_gold_breaks",
        "No gold document is divided by {kind}, so there is nothing to score against. "
        'Give records like {{"sentences": [...], "boundaries": [3, 7]}}.',
        kind=lacking,
    )


def nearest_gaps(units: Sequence[Span], offsets: Iterable[int]) -> set[int]:
    """Move cuts in the text to the nearest gaps between units; a tie goes to the earlier."""
    if len(units) < 2:
        return set()
    gaps = set()
    for offset in offsets:
        after = bisect_left(units, offset, 1, len(units) - 1, key=itemgetter(0))
        before = max(1, after - 1)
        gaps.add(before if offset - units[before][0] <= units[after][0] - offset else after)
    return gaps


def _warn_if_doubtful(gold: Sequence[Gold], kind: str) -> None:
    marked = sum(bool(reference.boundaries) for reference in gold)
    gaps = sum(len(reference.units[1:]) for reference in gold)
    if 2 * marked < len(gold):
        warn(
            "few_gold_breaks",
            "Only {marked:,} of {count:,} gold documents are divided by {kind}; "
            "the rest count as one segment each. Choose another kind with {--breaks}.",
            marked=marked,
            count=len(gold),
            kind=kind,
        )
    elif sum(len(reference.boundaries) for reference in gold) > _MOST_GAPS * gaps:
        warn(
            "dense_gold_breaks",
            "The gold {kind} put a break after nearly every sentence. If the files have a "
            "sentence on each line, mark their segments in Choi's format or as 'boundaries'.",
            kind=kind,
        )


def _blind(document: Document, analysis: Analysis, shown: Sequence[int]) -> Document:
    texts, words = analysis.unit_texts(), document.words
    return Document.from_sentences(
        [texts[unit] for unit in shown],
        id=document.id,
        lang=document.lang,
        words=None if words is None else [words[unit] for unit in shown],
    )
