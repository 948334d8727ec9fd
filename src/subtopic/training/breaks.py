"""The breaks in a document that can serve as examples."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Ints
from subtopic.document import Document
from subtopic.errors import warn
from subtopic.model import BREAKS
from subtopic.text.analysis import Analysis


class Marked(NamedTuple):
    kind: str
    units: Ints  # those of the document that the example keeps
    boundaries: Ints | None  # counted in kept units


def find_breaks(document: Document, analysis: Analysis, wanted: str) -> Iterator[Marked]:
    """Yield the wanted kind of breaks, if the document has them; for `auto`, the first it has."""
    every = np.arange(len(analysis))
    for kind in BREAKS if wanted == "auto" else [wanted]:
        if kind == "none":
            yield Marked(kind, every, None)
        elif kind == "given":
            if (given := _given(document, analysis)) is not None:
                # Given but empty is an example too: the document has one subject.
                yield Marked(kind, every, given)
                if len(given):
                    return
        else:
            units, boundaries = _headings(analysis) if kind == "headings" else _paragraphs(analysis)
            if len(boundaries):
                yield Marked(kind, units, boundaries)
                return


def _given(document: Document, analysis: Analysis) -> Ints | None:
    if document.boundaries is None:
        return None
    boundaries = document.boundaries
    if document.units is not None:
        # The analysis may have split the given units further.
        starts = [document.units[boundary][0] for boundary in boundaries]
        return _inside(np.searchsorted(analysis.offsets, starts), len(analysis))
    if boundaries and boundaries[-1] >= len(analysis):
        warn(
            "boundary_beyond_units",
            "boundary {boundary} lies beyond its {units} units, so its boundaries are not learned "
            "from. Give `sentences`, so that boundaries can count those.",
            source=document.id,
            boundary=boundaries[-1],
            units=len(analysis),
        )
        return None
    return np.array(boundaries, np.int64)


def _headings(analysis: Analysis) -> tuple[Ints, Ints]:
    """Leave the headings out, or the model would learn that short lines open subjects."""
    is_heading = analysis.heading_levels > 0
    body = np.flatnonzero(~is_heading)
    return body, _inside(np.searchsorted(body, np.flatnonzero(is_heading)), len(body))


def _paragraphs(analysis: Analysis) -> tuple[Ints, Ints]:
    # A heading belongs with the paragraph below it.
    opens = analysis.opens_paragraph[1:] & (analysis.heading_levels[:-1] == 0)
    return np.arange(len(analysis)), np.flatnonzero(opens) + 1


def _inside(boundaries: Ints, units: int) -> Ints:
    return np.unique(boundaries[(boundaries > 0) & (boundaries < units)])
