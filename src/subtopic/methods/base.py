"""What every method is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

if TYPE_CHECKING:
    import numpy as np

    from subtopic.arrays import Ints, Vectors
    from subtopic.model import Counts, Model
    from subtopic.search.scores import SpanScores
    from subtopic.text.analysis import Analysis
    from subtopic.text.words import Words

MOST_UNITS = 1000  # that a method should measure at once, if its cost grows with their square


class Example(NamedTuple):
    """A document to learn from, or a part of one, of at most `MOST_UNITS` units."""

    words: "Words"
    lang: str
    boundaries: "Ints | None"
    embeddings: "Vectors | None"
    speakers: "Ints | None" = None


class Learned(NamedTuple):
    arrays: "Mapping[str, np.ndarray]"
    versions: Mapping[str, str]  # of whatever they depend on


class Method(ABC):
    """A frozen dataclass whose fields are the method's own parameters.

    It states here what it can do and what it needs, so that no other code asks for it by name.
    """

    name: ClassVar[str]

    gives_probabilities: ClassVar[bool] = False
    gives_fuzzy_scores: ClassVar[bool] = False
    has_scales: ClassVar[bool] = False  # it heeds `analysis.scale`
    reads_embeddings: ClassVar[bool] = False
    needs_corpus: ClassVar[bool] = False  # with no model, it trains on each document alone
    needs_passages: ClassVar[bool] = False  # it cannot use a model that kept none
    asks_llm: ClassVar[bool] = False  # a language model's cuts overrule its scores
    rescores_topics: ClassVar[bool] = True  # for subtopics; if not, the document's scores serve

    @abstractmethod
    def score(self, analysis: "Analysis", model: "Model | None") -> "SpanScores":
        """Score the spans of a document of two or more units."""

    @classmethod
    def learn(cls, counts: "Counts", examples: Sequence[Example]) -> Learned:
        """Return what a model should hold beside its counts. Training asks the default method."""
        return Learned({}, {})
