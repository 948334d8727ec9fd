"""What each segment is about: its keywords and its key sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subtopic.document import Span
from subtopic.model import Model
from subtopic.segmenter import summary_kernel
from subtopic.text.analysis import Analysis


class Summary(NamedTuple):
    keywords: tuple[str, ...]
    key_sentence: str


def summarize(
    analysis: Analysis, spans: Sequence[Span], model: Model | None
) -> dict[Span, Summary]:
    """Summarize each span of units by what sets it apart from the rest of the document."""
    words, offsets = analysis.words, analysis.offsets
    in_document = np.bincount(words.keywords, minlength=len(words.terms))
    appeal = summary_kernel.appeal_by_length(words.terms)
    if model is not None:
        counts = model.counts
        in_corpus = counts.frequency, counts.document_frequency, counts.units
        summary_kernel.weigh_by_corpus(counts.rows(words.terms), in_document, *in_corpus, appeal)
    best = summary_kernel.best_of(words, analysis.heading_levels, in_document, appeal, spans)
    return {
        span: Summary(keywords, analysis.text[offsets.item(unit) : offsets.item(unit + 1)].strip())
        for span, (keywords, unit) in zip(spans, best, strict=True)
    }
