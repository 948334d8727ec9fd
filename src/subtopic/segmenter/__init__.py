"""From a document and options to its segments: the stages, joined."""

from subtopic.segmenter.segmenter import Segmenter, segment

__all__ = ["Segmenter", "segment"]
