"""Chang and Lee, "Subtopic Segmentation for Small Corpus Using a Novel Fuzzy Model" (2007)."""

from subtopic.methods.fuzzy.method import Fuzzy

__all__ = ["Fuzzy"]
