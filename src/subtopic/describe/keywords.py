"""What each segment is about: its keywords and its key sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subtopic.describe import keywords_kernel
from subtopic.document import Span
from subtopic.model import Model
from subtopic.text.analysis import Analysis
from subtopic.text.prose import Prose


class Keywords(NamedTuple):
    keywords: tuple[str, ...]
    key_sentence: str


def find_keywords(
    analysis: Analysis, prose: Prose, spans: Sequence[Span], model: Model | None
) -> dict[Span, Keywords]:
    """Describe each span of units by what sets it apart from the rest of the document.

    Both come from prose. A span that has none takes its keywords from its tables and captions.
    """
    words, offsets = analysis.words, analysis.offsets
    in_document = np.bincount(words.keywords, minlength=len(words.terms))
    appeal = words.of_terms(keywords_kernel.appeal_by_form)
    if model is not None:
        counts = model.counts
        in_corpus = counts.frequency, counts.document_frequency, counts.units
        keywords_kernel.weigh_by_corpus(counts.rows(words.terms), in_document, *in_corpus, appeal)
    best = keywords_kernel.best_of(
        words, prose.kinds, prose.is_own.view(np.uint8), in_document, appeal, spans
    )

    def text_of(unit: int) -> str:
        return (
            analysis.text[offsets.item(unit) : offsets.item(unit + 1)].strip() if unit >= 0 else ""
        )

    return {
        span: Keywords(keywords, text_of(unit))
        for span, (keywords, unit) in zip(spans, best, strict=True)
    }
