"""A document as the methods see it."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from subtopic.arrays import Flags, Ints, Vectors
from subtopic.text.flow import Flow
from subtopic.text.words import Words


@dataclass(frozen=True)
class Units:
    """Unit u is `text[offsets[u]:offsets[u + 1]]`."""

    text: str
    lang: str
    offsets: Ints
    opens_paragraph: Flags  # for each unit
    heading_levels: Ints  # for each unit: the level of the heading that it opens, or 0
    flow: Flow  # the text with its wrapped lines joined, and no speakers' labels
    speakers: Ints | None = None  # for each unit, a number for its speaker, if the text has turns

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def unit_texts(self) -> list[str]:
        """Return each unit as it reads: wrapped lines joined, with no label or space around it."""
        offsets = self.flow.from_source(self.offsets).tolist()
        return [self.flow.text[start:end].strip() for start, end in pairwise(offsets)]


@dataclass(frozen=True, kw_only=True)
class Analysis(Units):
    """The units with their words."""

    words: Words
    embeddings: Vectors | None = None  # for each unit, from the user's encoder
    scale: str = "auto"  # what a segment should stand for: "auto", "paragraph" or "section"

    def slice(self, start: int, end: int) -> "Analysis":
        """Return units `start` to `end`. Offsets still refer to the whole text."""
        return replace(
            self,
            offsets=self.offsets[start : end + 1],
            words=self.words.take(slice(start, end)),
            opens_paragraph=self.opens_paragraph[start:end],
            heading_levels=self.heading_levels[start:end],
            embeddings=None if self.embeddings is None else self.embeddings[start:end],
            speakers=None if self.speakers is None else self.speakers[start:end],
        )

    def without_layout(self) -> "Analysis":
        """Return the same units with no paragraphs or headings marked."""
        return replace(
            self,
            opens_paragraph=np.zeros_like(self.opens_paragraph),
            heading_levels=np.zeros_like(self.heading_levels),
        )
