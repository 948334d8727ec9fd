"""An essay's own paragraphs against the shifts of subject found in it."""

from subtopic.feedback.checking import check
from subtopic.feedback.report import ClassReport

__all__ = ["ClassReport", "check"]
