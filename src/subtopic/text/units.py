"""Where a document's units start."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import numpy as np

from subtopic.arrays import Ints
from subtopic.document import Document, Span
from subtopic.text.breaks import clause_starts, thai_sentence_starts
from subtopic.text.characters import TERMINATORS
from subtopic.text.language import Language
from subtopic.text.run_ons import run_on_starts, shortest_run_on
from subtopic.text.sentence_kernel import sentence_starts
from subtopic.text.structure import Structure

UNITS = ("sentence", "clause", "line", "paragraph")

Splitter = Callable[[str, int, int, Language], Iterable[int]]  # the cuts from a start to an end

# Captions with fewer stops than both of these imply are not punctuated.
CUES_PER_SENTENCE = 8
CHARACTERS_PER_SENTENCE = 200
WITH_SENTENCE_MODEL = ("en", "zh")

_EMPTY_CELLS = re.compile(r"\t+")


def find_offsets(document: Document, structure: Structure, unit: str, language: Language) -> Ints:
    """Return each unit's start, and then the end of the text."""
    if not document.text:
        return np.zeros(1, dtype=np.int64)
    if document.units:
        offsets = [0, *(start for start, _ in document.units[1:]), len(document.text)]
        if unit != "clause":
            return np.array(offsets)
        return _split(document, offsets, structure, unit, language)

    starts = structure.line_starts if unit == "line" else structure.paragraphs
    if _cues_are_units(document, unit, language):
        starts = np.union1d(starts, structure.align([cue.start for cue in document.layout.cues]))
    if len(structure.solid):
        starts = np.union1d(starts[~structure.is_inside_solid(starts)], structure.paragraphs)
    offsets = [0, *starts.tolist()[1:], len(document.text)]
    is_whole = unit in ("line", "paragraph")
    found = np.array(offsets) if is_whole else _split(document, offsets, structure, unit, language)
    return _with_empty_cells(document, found)


def _with_empty_cells(document: Document, offsets: Ints) -> Ints:
    """The tabs that open a table are its own, since they set its first row under the columns."""
    for start, end in document.layout.blocks:
        if tabs := _EMPTY_CELLS.match(document.text, start, end):
            unit = offsets.searchsorted(tabs.end())
            if offsets[unit] == tabs.end() and offsets[unit - 1] < start:
                offsets[unit] = start
    return offsets


def _cues_are_units(document: Document, unit: str, language: Language) -> bool:
    layout = document.layout
    if not layout.cues or unit == "line":
        return False
    if unit == "paragraph":
        return not (layout.paragraphs or layout.turns)
    has_model = unit == "sentence" and language.code in WITH_SENTENCE_MODEL
    return not has_model and _are_bare_captions(document, language)


def _are_bare_captions(document: Document, language: Language) -> bool:
    text, cues = document.text, document.layout.cues
    most = min(len(cues) / CUES_PER_SENTENCE, len(text) / CHARACTERS_PER_SENTENCE)
    stop = rf"[{TERMINATORS}{re.escape(language.stops)}](?![a-zA-Z0-9])"
    return bool(cues) and len(re.findall(stop, text)) < most


def _split(
    document: Document, offsets: list[int], structure: Structure, unit: str, language: Language
) -> Ints:
    """Add the sentences or clauses within each stretch, unless it is a heading or block."""
    flow = structure.flow
    text, is_joined = flow.text, len(flow.starts) > 1
    places = flow.from_source(np.array(offsets)).tolist() if is_joined else offsets
    cuts: list[int] = []
    for splitter in _splitters(unit, language):
        least = shortest_run_on(text) if splitter is run_on_starts else 0  # which saves the calls
        stretches = [(a, b) for a, b in pairwise(places) if b - a >= least]
        found = [cut for a, b in stretches for cut in splitter(text, a, b, language)]
        if splitter is run_on_starts and unit == "sentence" and (found or document.layout.cues):
            found = _spoken_starts(document, structure, places, found, language)
        places = sorted(places + found) if found else places
        cuts += found
    if is_joined or len(structure.solid):
        starts = structure.to_source(np.array(cuts, dtype=np.int64))
        places = sorted({*offsets, *starts[~structure.is_inside_solid(starts)].tolist()})
    return np.array(places)


def _spoken_starts(
    document: Document,
    structure: Structure,
    places: list[int],
    by_length: list[int],
    language: Language,
) -> list[int]:
    """Return the likely sentence starts in speech with no stops, or else the cuts `by_length`."""
    layout = document.layout
    is_speech = layout.cues or layout.turns or len(by_length) >= len(places)
    if not is_speech or language.code not in WITH_SENTENCE_MODEL:
        return by_length
    stretches: list[Span] = list(pairwise(places))
    if not _are_bare_captions(document, language):
        run_ons = np.unique(np.searchsorted(places, by_length)) - 1
        stretches = [stretches[number] for number in run_ons.tolist()]
    if not stretches:
        return []
    from subtopic.text.sentence_ends import likely_sentence_starts

    return likely_sentence_starts(structure.flow, stretches, layout, language.code)


def _splitters(unit: str, language: Language) -> Iterator[Splitter]:
    yield sentence_starts
    if language.code in ("th", "lo"):
        yield lambda text, start, end, _: thai_sentence_starts(text, start, end)
    if unit == "clause":
        yield lambda text, start, end, _: clause_starts(text, start, end)
    yield run_on_starts
