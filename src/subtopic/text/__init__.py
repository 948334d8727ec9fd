"""Text into units and keywords, with exact offsets."""

from subtopic.text.analysis import Analysis
from subtopic.text.pipeline import analyze
from subtopic.text.units import UNITS
from subtopic.text.words import Words

__all__ = ["UNITS", "Analysis", "Words", "analyze"]
