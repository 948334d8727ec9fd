"""What each segment is about: its keywords and its key sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats
from subtopic.document import Span
from subtopic.model import Model
from subtopic.segmenter import summary_kernel
from subtopic.text.analysis import Analysis

KEYWORDS = 5
_TELLING_LENGTH = 6  # characters: up to this, a longer word tends to be a more specific one


class Summary(NamedTuple):
    keywords: tuple[str, ...]
    key_sentence: str


def summarize(
    analysis: Analysis, spans: Sequence[Span], model: Model | None
) -> dict[Span, Summary]:
    """Summarize each span of units by what sets it apart from the rest of the document."""
    words, offsets = analysis.words, analysis.offsets
    best_keywords = np.full((len(spans), KEYWORDS), -1)
    best_units = np.empty(len(spans), np.int64)
    summary_kernel.summarize(
        words.keywords,
        words.keyword_starts,
        analysis.heading_levels,
        np.bincount(words.keywords),
        _appeal(words.terms, model),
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


def _appeal(terms: Sequence[str], model: Model | None) -> Floats:
    """Return how good a keyword each term makes anywhere: long, and rare in the model's corpus."""
    lengths = np.fromiter(map(len, terms), np.float64, len(terms))
    appeal: Floats = np.log1p(np.minimum(lengths, _TELLING_LENGTH))
    if model is not None:
        counts = model.counts
        rows = counts.rows(terms)
        known, units = rows >= 0, np.zeros(len(terms))
        units[known] = counts.unit_frequency[rows[known]]
        appeal *= np.log(2 + counts.units / (1 + units))
    return appeal
