"""What every method is."""

from typing import TYPE_CHECKING, ClassVar, Protocol

if TYPE_CHECKING:
    from subtopic.model import Model
    from subtopic.search.scores import SpanScores
    from subtopic.text.analysis import Analysis


class Method(Protocol):
    """A frozen dataclass whose fields are the method's own parameters."""

    name: ClassVar[str]

    def score(self, analysis: "Analysis", model: "Model | None") -> "SpanScores":
        """Score the spans of a document of two or more units."""
