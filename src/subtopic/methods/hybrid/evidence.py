"""What the default method measures in a document.

Most of it is relative to the document's own average, so that it means the same in any domain.
"""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid import cues, strings_kernel
from subtopic.methods.hybrid.associations import WordVectors
from subtopic.methods.hybrid.units_kernel import (
    BLOCKS,
    centre,
    compare_blocks,
    measure,
    standardize,
)
from subtopic.methods.hybrid.uses_kernel import Uses
from subtopic.text.words import Words

_WORD_PRIOR = 0.3  # the Dirichlet prior of each keyword

# A model file holds weights for these columns, so a change to them needs a migration.
_WIDTHS = {
    "pieces": len(BLOCKS),
    "tokens": len(BLOCKS),
    "associations": len(BLOCKS),
    "embeddings": len(BLOCKS),
    "reach": 8,
    "length": 2,
    "position": 5,
    "listed cues": len(cues.KINDS),
    "learned cues": 1,
}
COLUMNS = {
    name: slice(*edges)
    for name, edges in zip(_WIDTHS, pairwise(accumulate(_WIDTHS.values(), initial=0)), strict=True)
}
WIDTH = sum(_WIDTHS.values())
STYLE = [column for column, (place, _) in enumerate(cues.KINDS) if place == "holds"]


@dataclass(frozen=True)
class Evidence:
    units: Vectors  # row u + 1 describes unit u and the gap before it; the outer rows are zero
    document: Floats  # what sets the scale of its segments
    repetition: Floats  # [end, start]: how well a span's keywords predict each other
    token_starts: Ints
    has_embeddings: bool

    def __len__(self) -> int:
        return len(self.token_starts) - 1

    def add_learned_cues(self, odds: Floats) -> None:
        """Fill the one column that `gather` leaves empty, given a score for each inner gap."""
        self.units[2:-1, COLUMNS["learned cues"].start] = odds - math.fsum(odds.tolist()) / len(
            odds
        )


def gather(
    words: Words,
    lang: str,
    associations: WordVectors | None = None,
    embeddings: Vectors | None = None,
) -> Evidence:
    """Measure a document of two or more units. Time and memory grow with its size squared."""
    size = len(words)
    padded = np.zeros((size + 2, WIDTH))
    table = padded[1:-1]
    keywords = Uses(words.keywords, words.keyword_starts, len(words.terms))
    tokens = Uses(words.tokens, words.token_starts, len(words.forms))
    # Pieces match where whole words do not: in compounds, derived words and misspellings.
    pieces = Uses(*strings_kernel.pieces(words))

    compare_blocks(pieces.overlap(), table[:, COLUMNS["pieces"]])
    compare_blocks(tokens.overlap(), table[:, COLUMNS["tokens"]])
    if embeddings is not None:
        compare_blocks((embeddings @ embeddings.T).astype(float), table[:, COLUMNS["embeddings"]])
    if associations is not None:
        products, trust = associations.compare(words)
        compare_blocks(products, table[:, COLUMNS["associations"]], trust)

    clustering = keywords.reach(reach := table[:, COLUMNS["reach"]])
    standardize(reach, 1.0)
    spread = measure(words.token_starts, table[:, COLUMNS["length"]], table[:, COLUMNS["position"]])
    cues.mark_listed(words, lang, listed := table[:, COLUMNS["listed cues"]])
    usual = centre(listed)

    # The divisors bring ordinary prose near zero.
    ratios = [
        size / 50,
        min(size / 14, 1) ** 3,  # very short texts follow a rule of their own
        ((len(words.tokens) / size + 1) / 20) ** 2,
        (len(words.keywords) / size + 0.1) / 8,
        ((len(words.keywords) + 1) / (len(words.terms) + 1) / 1.6) ** 3,
    ]
    document = [1, 3 * spread - 1.5, 2 * clustering - 1, *map(math.log, ratios)]
    return Evidence(
        padded.astype(np.float32),
        np.array(document + [2 * usual[column] for column in STYLE]),
        keywords.repetition(_WORD_PRIOR),
        words.token_starts,
        has_embeddings=embeddings is not None,
    )
