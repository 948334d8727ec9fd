"""Chang and Lee, "Topic Segmentation for Short Texts" (2003)."""

from subtopic.methods.cohesion.method import Cohesion

__all__ = ["Cohesion"]
