"""Feedback on a class's essays: each essay's own paragraphs against the subjects found in it.

`roster` reads the files and `essays` finds the paragraphs. `features`, `relevance` and `findings`
judge them, `checking` makes the `report` of that, and `wording` puts it into words.
"""

from subtopic.feedback.checking import check
from subtopic.feedback.report import ClassReport

__all__ = ["ClassReport", "check"]
