"""Where a document's units start."""

from array import array
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise

import numpy as np

from subtopic.arrays import Ints
from subtopic.document import Document
from subtopic.text.breaks import clause_starts
from subtopic.text.characters import TERMINATORS, lazy_pattern
from subtopic.text.language import Language
from subtopic.text.outline import Outline
from subtopic.text.run_ons import run_on_starts
from subtopic.text.sentences import sentence_starts, thai_sentence_starts

UNITS = ("sentence", "clause", "line", "paragraph")

Splitter = Callable[[str, int, int], Iterable[int]]  # a text's cuts between a start and an end

CUES_PER_SENTENCE = 8  # captions with fewer stops than this implies are not punctuated

_STOP = lazy_pattern(rf"[{TERMINATORS}](?![a-zA-Z0-9])")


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
    splitters: list[Splitter] = [partial(sentence_starts, language=language)]
    if language.code in ("th", "lo"):
        splitters.append(thai_sentence_starts)
    if unit == "clause":
        splitters.append(clause_starts)
    splitters.append(partial(run_on_starts, language=language))
    text, places = flow.text, flow.from_source(offsets)
    cuts = array("q")  # compact, for texts of millions of units
    for splitter in splitters:
        known = len(cuts)
        for start, end in pairwise(places.data):
            cuts.extend(splitter(text, start, end))
        if len(cuts) > known and splitter is not splitters[-1]:
            places = np.sort(np.concatenate((places, cuts[known:])))
    starts = flow.to_source(np.array(cuts, dtype=np.int64))
    if len(outline.solid):
        starts = starts[~outline.is_inside_solid(starts)]
    return np.sort(np.concatenate((offsets, starts)))
