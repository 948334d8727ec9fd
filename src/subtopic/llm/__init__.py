"""Asking a language model. Nothing here runs unless the user names one."""

from subtopic.llm.model import LanguageModel, Question, connect

__all__ = ["LanguageModel", "Question", "connect"]
