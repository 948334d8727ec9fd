"""Asking the method for a document's scores: at which scale, and whole or section by section."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from subtopic.chapters.pacing import wants_chapters
from subtopic.document import Document
from subtopic.methods.base import Method
from subtopic.model import Model
from subtopic.options import Options
from subtopic.search import SpanScores, scores_within, span_scores
from subtopic.segmenter.breaks import opens_section
from subtopic.segmenter.nesting import Section
from subtopic.text.analysis import Analysis

if TYPE_CHECKING:
    from subtopic.llm import LanguageModel


@dataclass(frozen=True)
class Scorer:
    options: Options
    method: Method
    model: Model | None

    def sections(self, document: Document, analysis: Analysis) -> Sequence[int]:
        """Return the edges of the sections of `heading_level`, if each can be cut alone."""
        method, options = self.method, self.options
        can_part = method.gives_probabilities and method.rescores_topics and not options.segments
        is_paced = wants_chapters(document, analysis) and not options.embed_text  # as a whole
        if is_paced or not (options.heading_level and can_part):
            return ()
        starts = np.flatnonzero(opens_section(analysis, options)[1:]) + 1
        return [0, *starts.tolist(), len(analysis)] if len(starts) else ()

    def scale(self, document: Document, analysis: Analysis, sections: Sequence[int]) -> str:
        """Chapters are sections, and so are topics that have subtopics or stand under headings."""
        knows_breaks = self.model is not None and self.model.breaks != "none"
        if self.options.scale != "auto" or knows_breaks:
            return self.options.scale
        is_coarse = self.options.depth > 1 or sections or wants_chapters(document, analysis)
        return "section" if is_coarse else "auto"

    def whole(self, analysis: Analysis, scale: str) -> SpanScores:
        return self.method.score(self._shown(analysis, scale), self.model)

    def by_section(
        self, analysis: Analysis, scale: str, edges: Sequence[int]
    ) -> tuple[SpanScores, list[Section]]:
        """Score each section alone, and join those scores. The cuts between them are certain."""
        probabilities, sections = np.ones(len(analysis) - 1), []
        for first, last in pairwise(edges):
            scores = self.whole(analysis.slice(first, last), scale) if last - first > 1 else None
            probabilities[first : last - 1] = scores.probabilities if scores else ()
            sections.append(Section(first, last, scores))
        return span_scores(probabilities), sections

    def by_language_model(
        self, llm: "LanguageModel", document: Document, analysis: Analysis, scale: str
    ) -> SpanScores:
        from subtopic.methods.llm.scoring import with_model_cuts

        scales = (scale, "paragraph")[: self.options.depth]
        levels = [self.whole(analysis, each) for each in scales]
        shown = self._shown(analysis, scale)
        return with_model_cuts(llm, document, shown, levels, self.options.segments)

    def subtopics(
        self, analysis: Analysis, scores: SpanScores, first: int, last: int
    ) -> SpanScores:
        """Return the scores within one topic, given the whole document's."""
        if scores.subtopics:
            return scores.subtopics(first, last)
        if self.method.rescores_topics:
            return self.whole(analysis.slice(first, last), "paragraph")
        return scores_within(scores, first, last)

    def _shown(self, analysis: Analysis, scale: str) -> Analysis:
        """Return the document as the method is to see it."""
        if self.options.ignore_layout:
            analysis = analysis.without_layout()
        return analysis if scale == analysis.scale else replace(analysis, scale=scale)
