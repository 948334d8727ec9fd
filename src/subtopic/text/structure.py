"""A document's lines, paragraphs and blocks, from its layout or else from its line breaks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from subtopic.arrays import Flags, Ints
from subtopic.document import Document, Turn
from subtopic.text.flow import Flow, join_lines, leave_out
from subtopic.text.lines import find_lines, find_wraps
from subtopic.text.speakers import speaker_changes

_VISIBLE = re.compile(r"\S")
_NO_SPANS = np.zeros((0, 2), dtype=np.int64)


@dataclass(frozen=True)
class Structure:
    """Every start is that of a visible character: whitespace belongs to what comes before."""

    text: str
    flow: Flow
    line_starts: Ints
    paragraphs: Ints  # their starts, the first included
    solid: Ints  # the (start, end) of headings and blocks, which are never split; no two overlap
    labels: Ints = field(default_factory=_NO_SPANS.view)  # the (start, end) of speakers' labels

    def align(self, offsets: Iterable[int]) -> Ints:
        return _align(self.text, offsets)

    def is_inside_solid(self, offsets: Ints) -> Flags:
        return _is_inside(self.solid, offsets)

    def to_source(self, places: Ints) -> Ints:
        """Return where cuts of the flow fall in the text. A label stays with its speech."""
        offsets = self.flow.to_source(places)
        if not len(self.labels):
            return offsets
        label = self.labels.take(self.labels[:, 1].searchsorted(offsets), axis=0, mode="clip")
        return np.where(label[:, 1] == offsets, label[:, 0], offsets)


def read_structure(document: Document) -> Structure:
    structure, turns = _read_lines(document), document.layout.turns
    if document.layout.header_end:  # left out with the first label
        turns = [turns[0]._replace(start=0), *turns[1:]]
    return _with_speakers(structure, turns) if turns else structure


def _with_speakers(structure: Structure, turns: Sequence[Turn]) -> Structure:
    """Open a paragraph where the speaker changes, and let the words flow past every label."""
    text = structure.text
    labels = np.array([turn[:2] for turn in turns if turn.speech > turn.start], dtype=np.int64)
    labels = labels.reshape(-1, 2)
    changes = _align(text, [0, *(turn.start for turn in speaker_changes(turns))])

    def outside(starts: Ints) -> Ints:
        return starts[~_is_inside(labels + np.array([0, 1]), starts)]

    paragraphs = np.union1d(np.setdiff1d(outside(structure.paragraphs), labels[:, 0]), changes)
    line_starts = np.union1d(outside(structure.line_starts), changes)
    flow = leave_out(text, structure.flow, labels)
    return Structure(text, flow, line_starts, paragraphs, structure.solid, labels)


def _read_lines(document: Document) -> Structure:
    text, layout = document.text, document.layout
    lines = find_lines(text)
    line_starts = lines[:, 0]
    solid = _solid_spans(document)
    if layout.paragraphs is None and (layout.turns or not layout.cues):
        wraps = find_wraps(text, lines)
        if not (len(solid) or np.count_nonzero(wraps.soft) or document.units):
            return Structure(text, Flow(text), line_starts, line_starts, solid)
        paragraphs = np.concatenate((line_starts[:1], line_starts[1:][~wraps.soft]))
    else:
        wraps = None
        paragraphs = _align(text, [0, *(layout.paragraphs or ())])
    if len(solid):
        paragraphs = np.union1d(
            paragraphs[~_is_inside(solid, paragraphs)], _align(text, solid.ravel().tolist())
        )

    # A line break is closed up unless a paragraph or a given unit starts there.
    if wraps is not None and not document.units and not len(solid):
        soft = wraps.soft
    else:
        given = [start for start, _ in document.units or ()]
        hard = np.sort(np.append(paragraphs, given))
        soft = hard.searchsorted(lines[:-1, 1]) == hard.searchsorted(line_starts[1:], "right")
    if not soft.any():
        return Structure(text, Flow(text), line_starts, paragraphs, solid)
    gaps = lines.ravel()[1:-1].reshape(-1, 2)
    mid_word = (wraps or find_wraps(text, lines)).mid_word
    flow = join_lines(text, gaps[soft], mid_word[soft])
    return Structure(text, flow, line_starts, paragraphs, solid)


def _solid_spans(document: Document) -> Ints:
    layout = document.layout
    if not (layout.blocks or layout.headings):
        return _NO_SPANS
    spans: list[tuple[int, int]] = []
    for start, end in sorted([*layout.blocks, *(heading[:2] for heading in layout.headings)]):
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    aligned = [
        (found.start(), end)
        for start, end in spans
        if (found := _VISIBLE.search(document.text, start, end))
    ]
    return np.array(aligned, dtype=np.int64).reshape(-1, 2)


def _align(text: str, offsets: Iterable[int]) -> Ints:
    """Move offsets on to visible characters, and drop repeats and those that find none."""
    aligned: list[int] = []
    for offset in sorted(offsets):
        if aligned and offset <= aligned[-1]:
            continue
        if not (found := _VISIBLE.search(text, offset)):
            break
        aligned.append(found.start())
    return np.array(aligned, dtype=np.int64)


def _is_inside(spans: Ints, offsets: Ints) -> Flags:
    started = spans[:, 0].searchsorted(offsets, "left")
    return started > spans[:, 1].searchsorted(offsets, "right")
