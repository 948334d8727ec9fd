"""From a document to its analysis: structure, language, units, words."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from subtopic.arrays import Flags, Ints
from subtopic.document import Document, Turn, language_code
from subtopic.errors import UsageError
from subtopic.text.analysis import Analysis, Units
from subtopic.text.detection import detect_language
from subtopic.text.fitting import Fits, PieceFits, split_to_fit
from subtopic.text.keywords import find_words, with_given_keywords
from subtopic.text.language import load_language
from subtopic.text.speakers import with_turns
from subtopic.text.structure import Structure, read_structure
from subtopic.text.units import UNITS, find_offsets


def analyze(
    document: Document,
    *,
    unit: str = "sentence",
    lang: str | None = None,
    fits: Fits | None = None,
) -> Analysis:
    """Find a document's units and words. A unit that fails `fits` is split until the pieces fit."""
    document = with_turns(document)
    return with_words(find_units(document, unit, lang, fits), document)


def find_units(
    document: Document,
    unit: str,
    lang: str | None,
    fits: Fits | None = None,
    piece_fits: PieceFits | None = None,
) -> Units:
    """Take a document in which speakers' turns have already been sought."""
    if unit not in UNITS:
        raise UsageError(
            "no_unit",
            "there is no unit {unit!r}. Choose one of {units}.",
            unit=unit,
            units=", ".join(UNITS),
        )
    structure = read_structure(document)
    flow = structure.flow
    if lang is not None:
        lang = language_code(lang, UsageError)
    lang = lang or document.lang or detect_language(flow.text)
    language = load_language(lang)

    offsets = find_offsets(document, structure, unit, language)
    if fits is not None:
        is_block = structure.is_inside_solid((offsets[:-1] + offsets[1:]) // 2)
        offsets = split_to_fit(document.text, offsets, is_block, fits, document.layout, piece_fits)
    edges = offsets.tolist()
    return Units(
        document.text,
        lang,
        offsets,
        opens_paragraph=_opens_paragraph(document, structure, edges),
        heading_levels=_heading_levels(document, structure, edges),
        flow=flow,
        speakers=_speakers(document.layout.turns, offsets),
    )


def with_words(units: Units, document: Document) -> Analysis:
    flow = units.flow
    words = find_words(flow.text, flow.from_source(units.offsets), load_language(units.lang))
    if document.words and document.text:
        words = with_given_keywords(words, document, units.offsets)
    return Analysis(**vars(units), words=words)


def _speakers(turns: Sequence[Turn], offsets: Ints) -> Ints | None:
    """Number the speaker in the middle of each unit. Unnamed speakers count as two, in turn."""
    if not turns:
        return None
    known: dict[str, int] = {}
    numbers = [0]  # for any text before the first turn
    for turn in turns:
        if turn.speaker:
            numbers.append(known.setdefault(turn.speaker, len(known) + 2))
        else:
            numbers.append(numbers[-1] if turn.goes_on else int(numbers[-1] == 0))
    middles = (offsets[:-1] + offsets[1:]) // 2
    return np.take(numbers, np.searchsorted([turn.start for turn in turns], middles, "right"))


def _opens_paragraph(document: Document, structure: Structure, offsets: list[int]) -> Flags:
    """The first unit is not marked: only a break between two units is evidence.

    Nor is any in a conversation, whose breaks say only who spoke, and how the file was saved.
    """
    opens = np.zeros(len(offsets) - 1, dtype=np.bool_)
    if document.layout.turns:
        return opens
    for unit in _units_opened(structure.text, offsets, structure.paragraphs.tolist()[1:]):
        opens[unit] = True
    return opens


def _heading_levels(document: Document, structure: Structure, offsets: list[int]) -> Ints:
    levels = np.zeros(len(offsets) - 1, dtype=np.int64)
    header_end = document.layout.header_end
    for heading in reversed(document.layout.headings):
        if heading.start >= header_end and structure.text[heading.start : heading.end].strip():
            starts = structure.align([heading.start]).tolist()
            for unit in _units_opened(structure.text, offsets, starts):
                levels[unit] = heading.level
    return levels


def _units_opened(text: str, offsets: list[int], starts: list[int]) -> Iterator[int]:
    """Yield the units whose first visible character is at one of `starts`."""
    previous = -1
    for start in starts:
        unit = bisect_right(offsets, start) - 1
        # Only the first of a unit's starts can open it, so no text is read twice.
        if unit != previous and not text[offsets[unit] : start].strip():
            yield unit
        previous = unit
