"""The method `llm`: a language model reads the whole text, and gives its cuts and titles."""

from dataclasses import dataclass
from typing import ClassVar

from subtopic.methods.hybrid import Hybrid


@dataclass(frozen=True)
class LLM(Hybrid):
    """It starts from the default method's scores, which `scoring.with_model_cuts` overrules."""

    name: ClassVar[str] = "llm"
    gives_probabilities: ClassVar[bool] = False
    asks_llm: ClassVar[bool] = True
