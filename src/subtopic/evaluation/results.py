"""What scoring returns."""

from dataclasses import dataclass, fields
from typing import Any

from subtopic.document import Span


@dataclass(frozen=True)
class Scores:
    """Every metric, for one document or for many."""

    pk: float
    window_diff: float
    boundary_similarity: float
    precision: float
    recall: float
    f1: float
    cut_ratio: float
    # The papers' four kinds of shift, each as a share of all four.
    hits: float
    moves: float
    insertions: float
    deletions: float

    def to_dict(self) -> dict[str, Any]:
        """Return the record, in JSON's own types."""
        return {name: getattr(self, name) for name in METRICS}


METRICS = tuple(field.name for field in fields(Scores))


@dataclass(frozen=True)
class DocumentEvaluation(Scores):
    """One document's scores. Both lists of boundaries count the gold `units`."""

    id: str | int
    units: tuple[Span, ...]  # offsets into the gold document's text
    gold: tuple[int, ...]
    predicted: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        boundaries = {"gold": list(self.gold), "predicted": list(self.predicted)}
        return {"id": self.id, **super().to_dict(), **boundaries}


@dataclass(frozen=True)
class Evaluation(Scores):
    """Pk, WindowDiff and boundary similarity are means over documents; the rest are pooled."""

    per_document: tuple[DocumentEvaluation, ...]  # one for each gold document, in their order

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"per_document": [d.to_dict() for d in self.per_document]}
