"""The input's own breaks, for `heading_level` and `keep_breaks`, and a saved result's titles."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from subtopic.arrays import Flags, Ints
from subtopic.describe.provenance import visible
from subtopic.document import Document, SavedSegment
from subtopic.errors import InputError
from subtopic.options import Options
from subtopic.search.tree import Node
from subtopic.text import analyze
from subtopic.text.analysis import Analysis
from subtopic.text.speakers import speaker_changes
from subtopic.text.structure import read_structure


def opens_section(analysis: Analysis, options: Options) -> Flags:
    """Mark the headings before which `heading_level` cuts."""
    levels = analysis.heading_levels
    if not options.heading_level:
        return np.zeros(len(levels), np.bool_)
    opens: Flags = (levels > 0) & (levels <= options.heading_level)
    if options.embed_text and opens.any():
        # A heading alone is no use to an index, so of a run of headings only the first opens one.
        forced = np.flatnonzero(opens)
        runs = np.cumsum(levels == 0)[forced]
        opens[forced[1:][runs[1:] == runs[:-1]]] = False
    return opens


def own_breaks(document: Document, analysis: Analysis, options: Options, unit: str) -> list[Node]:
    """Return the spans between the breaks of the kind to keep."""
    levels = analysis.heading_levels
    if options.keep_breaks == "given":
        opens = _opened(analysis, _given_starts(document, analysis, unit))
    elif options.keep_breaks == "paragraphs":
        opens = _below_text(_opened(analysis, _paragraph_starts(document)), levels)
    else:  # a heading level then says which headings count
        opens = _below_text(levels > 0, levels) & (not options.heading_level)
    opens |= opens_section(analysis, options)
    edges = [0, *(np.flatnonzero(opens[1:]) + 1).tolist(), len(analysis)]
    saved = document.saved.segments if document.saved and options.keep_breaks == "given" else ()
    return _restored(edges, saved, analysis.offsets.tolist())


def _restored(edges: list[int], saved: Sequence[SavedSegment], offsets: list[int]) -> list[Node]:
    """Return the spans between `edges`, with the titles and the subtopics that were saved."""
    starts = [bisect_left(offsets, segment.start) for segment in saved]
    titles = _titles(edges, starts, [segment.title for segment in saved])
    below = [child for segment in saved for child in segment.children]
    cuts = [bisect_left(offsets, child.start) for child in below]
    tops = set(starts)
    nodes = []
    for (start, end), title in zip(pairwise(edges), titles, strict=True):
        first, last = bisect_left(cuts, start), bisect_left(cuts, end)
        # A top-level cut that was moved or removed does not come back on the level below.
        inner = [cut for cut in cuts[first:last] if cut > start and cut not in tops]
        children = _restored([start, *inner, end], below[first:last], offsets) if inner else ()
        nodes.append(Node(start, end, title, children=children))
    return nodes


def _titles(edges: list[int], starts: list[int], titles: list[str | None]) -> list[str | None]:
    """A title stays with its cut. If that was moved, it goes to the nearest new one."""
    by_start = dict(zip(starts, titles, strict=True))
    found = [by_start.get(start) for start in edges[:-1]]
    kept = [edge for edge in edges if edge in by_start or edge in (edges[0], edges[-1])]
    for low, high in pairwise(kept):
        old = starts[bisect_left(starts, low + 1) : bisect_left(starts, high)]
        new = list(range(bisect_left(edges, low + 1), bisect_left(edges, high)))
        # Where as many cuts came as went, they were moved in order.
        pairs = zip(old, new, strict=False) if len(old) == len(new) else _nearest(old, new, edges)
        for start, place in pairs:
            found[place] = by_start[start]
    return found


def _nearest(old: list[int], new: list[int], edges: list[int]) -> list[tuple[int, int]]:
    """Pair the old cuts and the new edges that are each other's nearest."""
    if not (old and new):
        return []
    distances = np.abs(np.subtract.outer(old, [edges[place] for place in new]))
    backward = distances.argmin(axis=0)
    return [(old[i], new[j]) for i, j in enumerate(distances.argmin(axis=1)) if backward[j] == i]


def _opened(analysis: Analysis, starts: list[int]) -> Flags:
    """Mark the units whose first visible character is at one of `starts`."""
    spans = pairwise(analysis.offsets.tolist())
    firsts = [visible(analysis.text, *span)[0] for span in spans]
    return np.isin(firsts, starts) | np.isin(analysis.offsets[:-1], starts)


def _paragraph_starts(document: Document) -> list[int]:
    """In a conversation, a new speaker starts one too."""
    changes = [turn.start for turn in speaker_changes(document.layout.turns)]
    return [*read_structure(document).paragraphs.tolist(), *changes]


def _below_text(opens: Flags, heading_levels: Ints) -> Flags:
    """Leave out the breaks right below a heading, which stays with its text."""
    follows_text: Flags = np.append(True, heading_levels[:-1] == 0)
    return opens & follows_text


def _given_starts(document: Document, analysis: Analysis, unit: str) -> list[int]:
    """Return them as offsets, since a maximum may have split the units that they count."""
    if not (boundaries := document.boundaries):
        return []
    if document.units is not None:
        return [document.units[boundary][0] for boundary in boundaries]
    starts = analyze(document, unit=unit, lang=analysis.lang).offsets[:-1]
    if boundaries[-1] >= len(starts):
        raise InputError(
            "boundary_beyond_text",
            "the boundary {boundary} lies beyond the text's {units} units. "
            'Give "sentences", so that boundaries can count those.',
            boundary=boundaries[-1],
            units=len(starts),
        )
    return [starts.item(boundary) for boundary in boundaries]
