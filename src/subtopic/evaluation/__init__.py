"""Score predicted boundaries against known ones."""

from subtopic.evaluation.results import DocumentEvaluation, Evaluation
from subtopic.evaluation.scoring import evaluate

__all__ = ["DocumentEvaluation", "Evaluation", "evaluate"]
