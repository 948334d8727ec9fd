"""Training a model on a stream of documents."""

from subtopic.training.train import train

__all__ = ["train"]
