"""Where a document's units start."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import numpy as np

from subtopic.arrays import Ints
from subtopic.document import Document
from subtopic.text.breaks import clause_starts, thai_sentence_starts
from subtopic.text.characters import TERMINATORS, lazy_pattern
from subtopic.text.language import Language
from subtopic.text.outline import Outline
from subtopic.text.run_ons import run_on_starts
from subtopic.text.sentence_kernel import sentence_starts

UNITS = ("sentence", "clause", "line", "paragraph")

Splitter = Callable[[str, int, int, Language], Iterable[int]]  # the cuts from a start to an end

CUES_PER_SENTENCE = 8  # captions with fewer stops than this implies are not punctuated

_STOP = lazy_pattern(rf"[{TERMINATORS}](?![a-zA-Z0-9])")


def find_offsets(document: Document, outline: Outline, unit: str, language: Language) -> Ints:
    """Return each unit's start, and then the end of the text."""
    if not document.text:
        return np.zeros(1, dtype=np.int64)
    if document.units:
        offsets = [0, *(start for start, _ in document.units[1:]), len(document.text)]
        return _split(offsets, outline, unit, language) if unit == "clause" else np.array(offsets)

    starts = outline.line_starts if unit == "line" else outline.paragraphs
    use_cues = unit != "line" and _cues_are_units(document, unit)
    if use_cues:
        starts = np.union1d(starts, outline.align([cue.start for cue in document.layout.cues]))
    if len(outline.solid):
        starts = np.union1d(starts[~outline.is_inside_solid(starts)], outline.paragraphs)
    offsets = [0, *starts.tolist()[1:], len(document.text)]
    if unit in ("line", "paragraph"):
        return np.array(offsets)
    return _split(offsets, outline, unit, language)


def _cues_are_units(document: Document, unit: str) -> bool:
    cues = document.layout.cues
    if not cues or unit == "paragraph":
        return bool(cues) and not document.layout.paragraphs
    return len(_STOP.findall(document.text)) * CUES_PER_SENTENCE < len(cues)


def _split(offsets: list[int], outline: Outline, unit: str, language: Language) -> Ints:
    """Add the sentences or clauses within each stretch, unless it is a heading or block."""
    flow = outline.flow
    text, is_joined = flow.text, len(flow.starts) > 1
    places = flow.from_source(np.array(offsets)).tolist() if is_joined else offsets
    cuts: list[int] = []
    for splitter in _splitters(unit, language):
        found = [cut for a, b in pairwise(places) for cut in splitter(text, a, b, language)]
        places = sorted(places + found) if found else places
        cuts += found
    if is_joined or len(outline.solid):
        starts = flow.to_source(np.array(cuts, dtype=np.int64))
        places = sorted(offsets + starts[~outline.is_inside_solid(starts)].tolist())
    return np.array(places)


def _splitters(unit: str, language: Language) -> Iterator[Splitter]:
    yield sentence_starts
    if language.code in ("th", "lo"):
        yield lambda text, start, end, _: thai_sentence_starts(text, start, end)
    if unit == "clause":
        yield lambda text, start, end, _: clause_starts(text, start, end)
    yield run_on_starts
