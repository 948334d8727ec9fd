"""Training a model on a stream of documents."""

from subtopic.training.training import train

__all__ = ["train"]
