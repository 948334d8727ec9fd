"""A document as the methods see it."""

from dataclasses import dataclass

from subtopic.arrays import Flags, Ints, Vectors
from subtopic.text.words import Words


@dataclass(frozen=True)
class Analysis:
    """Unit u is `text[offsets[u]:offsets[u + 1]]`."""

    text: str
    lang: str
    offsets: Ints
    words: Words
    opens_paragraph: Flags  # for each unit
    heading_levels: Ints  # for each unit: the level of the heading that it opens, or 0
    embeddings: Vectors | None = None  # for each unit, from the user's encoder

    def __len__(self) -> int:
        return len(self.offsets) - 1
