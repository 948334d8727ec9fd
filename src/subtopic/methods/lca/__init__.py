"""Ponte and Croft, "Text Segmentation by Topic" (1997)."""

from subtopic.methods.lca.method import LCA

__all__ = ["LCA"]
