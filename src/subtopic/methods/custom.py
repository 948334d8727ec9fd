"""The user's own boundary model, as a method."""

from dataclasses import dataclass
from typing import ClassVar, NoReturn, Protocol

import numpy as np
from numpy.typing import ArrayLike

from subtopic.errors import UsageError
from subtopic.methods.base import Method
from subtopic.model import Model
from subtopic.search import SpanScores, span_scores
from subtopic.text.analysis import Analysis


class BoundaryModel(Protocol):
    @property
    def name(self) -> str: ...

    def probabilities(self, units: list[str], /) -> ArrayLike:
        """Return the probability of a boundary at each of the gaps between the units."""


def is_boundary_model(candidate: object) -> bool:
    return (
        not isinstance(candidate, type)
        and isinstance(getattr(candidate, "name", None), str)
        and callable(getattr(candidate, "probabilities", None))
    )


@dataclass(frozen=True)
class Custom(Method):
    gives_probabilities: ClassVar[bool] = True
    rescores_topics: ClassVar[bool] = False  # the user's model may be slow, or paid by the call

    boundary_model: BoundaryModel

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.boundary_model.name

    def score(self, analysis: Analysis, model: Model | None) -> SpanScores:
        returned = self.boundary_model.probabilities(analysis.unit_texts())
        try:
            probabilities = np.asarray(returned).astype(np.float64, casting="same_kind")
        except (TypeError, ValueError, RuntimeError):  # PyTorch's, for a tensor with a gradient
            self._refuse(analysis, f"{returned!r:.60}")
        if probabilities.ndim != 1:
            self._refuse(analysis, f"an array of shape {probabilities.shape}")
        if len(probabilities) != len(analysis) - 1:
            self._refuse(analysis, f"{len(probabilities)} numbers")
        if len(outside := probabilities[~((probabilities >= 0) & (probabilities <= 1))]):
            self._refuse(analysis, f"the number {outside[0]}")
        return span_scores(probabilities)

    def _refuse(self, analysis: Analysis, found: str) -> NoReturn:
        raise UsageError(
            "wrong_probabilities",
            "The method {method} returned {found} for {units} units. Its probabilities() must "
            "return a number from 0 to 1 for each gap: {gaps}.",
            method=self.name,
            found=found,
            units=len(analysis),
            gaps=len(analysis) - 1,
        )
