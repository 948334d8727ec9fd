"""What the default method learns from a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from subtopic.arrays import Ints, Vectors
from subtopic.text.words import Words

if TYPE_CHECKING:
    from subtopic.model.counts import Counts


@dataclass(frozen=True)
class Example:
    words: Words
    lang: str
    boundaries: Ints | None
    embeddings: Vectors | None


def learn(counts: "Counts", examples: Sequence[Example]) -> dict[str, NDArray[Any]]:
    return {}
