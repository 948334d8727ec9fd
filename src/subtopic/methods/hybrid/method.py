"""From a document to scores of spans."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from subtopic.search.scores import SpanScores
from subtopic.text.analysis import Analysis

if TYPE_CHECKING:
    from subtopic.model import Model


@dataclass(frozen=True)
class Hybrid:
    name: ClassVar[str] = "hybrid"
    nested: bool = False

    def score(self, analysis: Analysis, model: "Model | None") -> SpanScores:
        words, n = analysis.words, len(analysis)
        at, keywords = words.keyword_starts.tolist(), words.keywords.tolist()
        shared = np.array(
            [
                len(set(keywords[at[max(0, g - 3)] : at[g]]) & set(keywords[at[g] : at[min(n, g + 3)]]))
                for g in range(1, n)
            ]
        )
        odds = (shared.mean() - shared) - 1.5 + 2 * analysis.opens_paragraph[1:]
        odds = odds + 4 * (analysis.heading_levels[1:] > 0)
        head = np.concatenate([[0.0], odds])
        return SpanScores(
            head[:, None].copy(), head, np.zeros(n), probabilities=1 / (1 + np.exp(-odds))
        )
