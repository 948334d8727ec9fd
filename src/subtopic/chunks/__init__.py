"""Segments as a search index wants them: with context, an id and a citation, and ranked."""

from subtopic.chunks.records import chunk_records
from subtopic.chunks.rescoring import rescore

__all__ = ["chunk_records", "rescore"]
