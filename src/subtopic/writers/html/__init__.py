"""Self-contained pages. They hold no script and load nothing."""

from subtopic.writers.html.evaluation import evaluation_page
from subtopic.writers.html.feedback import feedback_page
from subtopic.writers.html.handouts import handouts_page

__all__ = ["evaluation_page", "feedback_page", "handouts_page"]
