"""Where a document's units start."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from subtopic.arrays import Ints
from subtopic.document import Document
from subtopic.text.breaks import clause_starts
from subtopic.text.characters import TERMINATORS
from subtopic.text.language import Language
from subtopic.text.outline import Outline
from subtopic.text.run_ons import SHORTEST_RUN_ON, run_on_starts
from subtopic.text.sentences import sentence_starts

UNITS = ("sentence", "clause", "line", "paragraph")

CUES_PER_SENTENCE = 8  # captions with fewer stops than this implies are not punctuated

_STOP = re.compile(rf"[{TERMINATORS}](?![a-zA-Z0-9])")


def find_offsets(document: Document, outline: Outline, unit: str, language: Language) -> Ints:
    """Return each unit's start, and then the end of the text."""
    if not document.text:
        return np.zeros(1, dtype=np.int64)
    if document.units:
        offsets = np.array([0, *(start for start, _ in document.units[1:]), len(document.text)])
        return _split(offsets, outline, unit, language) if unit == "clause" else offsets

    starts = outline.line_starts if unit == "line" else outline.paragraphs
    use_cues = unit != "line" and _cues_are_units(document, unit)
    if use_cues:
        starts = np.union1d(starts, outline.align([cue.start for cue in document.layout.cues]))
    if len(outline.solid):
        starts = np.union1d(starts[~outline.is_inside_solid(starts)], outline.paragraphs)
    offsets = np.concatenate(([0], starts[1:], [len(document.text)]))
    return offsets if unit in ("line", "paragraph") else _split(offsets, outline, unit, language)


def _cues_are_units(document: Document, unit: str) -> bool:
    cues = document.layout.cues
    if not cues or unit == "paragraph":
        return bool(cues) and not document.layout.paragraphs
    return len(_STOP.findall(document.text)) * CUES_PER_SENTENCE < len(cues)


def _split(offsets: Ints, outline: Outline, unit: str, language: Language) -> Ints:
    """Add the sentences or clauses within each stretch, unless it is a heading or block."""
    flow = outline.flow
    edges = flow.from_source(offsets).tolist()
    cuts = np.fromiter(_inner_starts(flow.text, edges, unit, language), dtype=np.int64)
    cuts = flow.to_source(cuts)
    if len(outline.solid):
        cuts = cuts[~outline.is_inside_solid(cuts)]
    return np.sort(np.concatenate((offsets, cuts)))


def _inner_starts(text: str, edges: Sequence[int], unit: str, language: Language) -> Iterator[int]:
    for first, last in pairwise(edges):
        paragraph = text[first:last].rstrip()
        for start, end in pairwise([0, *sentence_starts(paragraph, language), len(paragraph)]):
            if start:
                yield first + start
            clauses = clause_starts(paragraph, start, end) if unit == "clause" else ()
            for opening, close in pairwise([start, *clauses, end]):
                if opening > start:
                    yield first + opening
                if close - opening > SHORTEST_RUN_ON:
                    for cut in run_on_starts(paragraph[opening:close], language):
                        yield first + opening + cut
