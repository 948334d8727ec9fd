"""The words that say what is being talked about in and around a chunk."""

from collections.abc import Sequence

import numpy as np

from subtopic.chunks.topic_words_kernel import best_uses
from subtopic.describe.keywords_kernel import appeal_by_form
from subtopic.document import Span
from subtopic.text.analysis import Analysis
from subtopic.text.meaning import rarity
from subtopic.text.prose import HEADING, Prose
from subtopic.text.spellings_kernel import number_strings

_REACH = 4  # chunks' lengths


def topic_words(analysis: Analysis, prose: Prose, spans: Sequence[Span]) -> list[list[str]]:
    """Rank the keywords of each span's section by their rarity and their nearness to the span.

    A span that is a whole section gets none.
    """
    words, offsets = analysis.words, analysis.offsets
    starts, ends = offsets[np.array(spans)].T
    sections = offsets[np.concatenate(([True], analysis.heading_levels[1:] > 0, [True]))]
    firsts = sections[sections.searchsorted(starts, "right") - 1]
    lasts = sections[sections.searchsorted(ends)]
    is_part = (firsts < starts) | (ends < lasts)
    if not is_part.any():
        return [[] for _ in spans]

    counts = words.keyword_starts[1:] - words.keyword_starts[:-1]
    places = ((offsets[:-1] + offsets[1:]) / 2).repeat(counts)
    # The shipped rarities know an English word as it is spelt, and a Chinese one as a term.
    spellings, spelt = number_strings(words.spellings)
    by_spelling = rarity(list(map(str.lower, spellings)))[spelt]
    worths = appeal_by_form(words.terms)[words.keywords]
    worths *= np.minimum(by_spelling, rarity(words.terms)[words.keywords])
    worths *= prose.is_own & (prose.kinds >= HEADING).repeat(counts)

    reach = _REACH * (ends - starts)
    first_uses = places.searchsorted(np.maximum(firsts, starts - reach))
    last_uses = places.searchsorted(np.minimum(lasts, ends + reach)) * is_part
    chunks = np.column_stack((starts, ends, first_uses, last_uses))
    best = best_uses(chunks, places, words.keywords, worths, len(words.terms))
    return [[words.spellings[use] for use in uses] for uses in best]
