"""Asking a language model. Nothing here runs unless the user names one."""

from subtopic.llm.model import LanguageModel, connect
from subtopic.llm.question import Question

__all__ = ["LanguageModel", "Question", "connect"]
