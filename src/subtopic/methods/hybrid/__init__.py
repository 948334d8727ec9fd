"""The default method."""

from subtopic.methods.hybrid.method import Hybrid

__all__ = ["Hybrid"]
