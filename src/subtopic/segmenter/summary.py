"""What each segment is about: its keywords and its key sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints
from subtopic.document import Span
from subtopic.model import Model
from subtopic.segmenter import summary_kernel
from subtopic.text.analysis import Analysis

KEYWORDS = 5


class Summary(NamedTuple):
    keywords: tuple[str, ...]
    key_sentence: str


def summarize(
    analysis: Analysis, spans: Sequence[Span], model: Model | None
) -> dict[Span, Summary]:
    """Summarize each span of units by what sets it apart from the rest of the document."""
    words, offsets = analysis.words, analysis.offsets
    in_document = np.bincount(words.keywords, minlength=len(words.terms))
    best_keywords = np.empty((len(spans), KEYWORDS), np.int64)
    best_units = np.empty(len(spans), np.int64)
    summary_kernel.summarize(
        words.keywords,
        words.keyword_starts,
        analysis.heading_levels,
        in_document,
        _appeal(words.terms, in_document, model),
        np.array(spans, np.int64).reshape(-1, 2),
        np.zeros((3, len(words.terms))),
        best_keywords,
        best_units,
    )
    return {
        span: Summary(
            tuple([words.spellings[at] for at in places if at >= 0]),
            analysis.text[offsets.item(unit) : offsets.item(unit + 1)].strip(),
        )
        for span, places, unit in zip(
            spans, best_keywords.tolist(), best_units.tolist(), strict=True
        )
    }


def _appeal(terms: Sequence[str], in_document: Ints, model: Model | None) -> Floats:
    """Return how good a keyword each term makes anywhere in the document."""
    appeal = np.empty(len(terms))
    summary_kernel.weigh_by_length(list(terms), appeal)
    if model is not None:
        counts = model.counts
        in_corpus = counts.frequency, counts.document_frequency, counts.units
        summary_kernel.weigh_by_corpus(counts.rows(terms), in_document, *in_corpus, appeal)
    return appeal
