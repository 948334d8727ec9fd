"""What the default method measures in a document.

Most of it is relative to the document's own average, so that it means the same in any domain.
"""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid import cues, strings_kernel, units_kernel, uses_kernel
from subtopic.methods.hybrid.associations import Associations
from subtopic.text.words import Words

# The units compared before and after a gap.
_BLOCKS = np.array([(1, 1), (2, 2), (4, 4), (8, 8), (16, 16), (40, 40), (4, 1), (1, 4)], np.int64)
_WORD_PRIOR = 0.3  # the Dirichlet prior of each keyword

# A model file holds weights for these columns, so a change to them needs a migration.
_WIDTHS = {
    "pieces": len(_BLOCKS),
    "tokens": len(_BLOCKS),
    "associations": len(_BLOCKS),
    "embeddings": len(_BLOCKS),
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
STYLE = np.flatnonzero([place == "holds" for place, _ in cues.KINDS])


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
        self.units[2:-1, COLUMNS["learned cues"].start] = odds - odds.sum() / len(odds)


def gather(
    words: Words,
    lang: str,
    associations: Associations | None = None,
    embeddings: Vectors | None = None,
) -> Evidence:
    """Measure a document of two or more units. Time and memory grow with its size squared."""
    size = len(words)
    padded = np.zeros((size + 2, WIDTH))
    table = padded[1:-1]
    keywords = _Uses.of(words.keywords, words.keyword_starts, len(words.terms))
    tokens = _Uses.of(words.tokens, words.token_starts, len(words.forms))

    compare_blocks(_pieces(words).overlap(), table[:, COLUMNS["pieces"]])
    compare_blocks(tokens.overlap(), table[:, COLUMNS["tokens"]])
    if embeddings is not None:
        compare_blocks((embeddings @ embeddings.T).astype(float), table[:, COLUMNS["embeddings"]])
    if associations is not None:
        products, trust = associations.compare(words)
        compare_blocks(products, table[:, COLUMNS["associations"]], trust)

    reach = table[:, COLUMNS["reach"]]
    clustering = uses_kernel.reach(*keywords, np.zeros((3, len(words.terms))), reach)
    units_kernel.standardize(reach, 1.0)

    spread = units_kernel.measure(
        words.token_starts, table[:, COLUMNS["length"]], table[:, COLUMNS["position"]]
    )
    listed = table[:, COLUMNS["listed cues"]]
    cues.mark_listed(words, lang, listed)
    usual = listed.sum(axis=0) / size
    listed -= usual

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
        np.concatenate([document, 2 * usual[STYLE]]),
        keywords.repetition(),
        words.token_starts,
        has_embeddings=embeddings is not None,
    )


def compare_blocks(products: Floats, out: Floats, trust: float = 1.0) -> None:
    """Turn the dot products of units into similarities across each gap, at several widths."""
    size = len(products)
    sums = np.zeros((size + 1, size + 1))
    units_kernel.block_cosines(products, _BLOCKS, np.empty(size), sums, out)
    units_kernel.standardize(out[1:], trust)


class _Uses(NamedTuple):
    """A document's words, each use linked to the one before."""

    words: Ints
    starts: Ints
    earlier: Ints
    units: Ints
    counts: Floats

    @classmethod
    def of(cls, words: Ints, starts: Ints, distinct: int) -> "_Uses":
        uses = cls(words, starts, np.empty_like(words), np.empty_like(words), np.zeros(distinct))
        latest = np.empty(distinct, np.int64)
        uses_kernel.chain_uses(words, starts, latest, uses.earlier, uses.units, uses.counts)
        return uses

    def overlap(self) -> Floats:
        size = len(self.starts) - 1
        products = np.zeros((size, size))
        uses_kernel.overlap(self.words, self.earlier, self.units, self.counts, products)
        return products

    def repetition(self) -> Floats:
        size = len(self.starts) - 1
        crowding = np.zeros(len(self.words) + 1)
        mass = _WORD_PRIOR * len(self.counts) + 1
        np.log1p(np.arange(len(self.words)) / mass).cumsum(out=crowding[1:])
        spans, seen = np.zeros((size + 1, size)), np.zeros(size + 1, np.int64)
        uses_kernel.repetition(
            self.words, self.earlier, self.units, _WORD_PRIOR, crowding, seen, spans
        )
        return spans


def _pieces(words: Words) -> _Uses:
    """Pieces match where whole words do not: in compounds, derived words and misspellings."""
    terms = list(words.terms)
    room = len("".join(terms)) + len(terms) + 1
    pieces, starts = np.empty(room, np.int64), np.zeros(len(terms) + 1, np.int64)
    distinct = strings_kernel.split_terms(terms, np.zeros((2 * room, 2), np.int64), pieces, starts)
    firsts = starts[words.keywords]
    sizes = starts[1:][words.keywords] - firsts
    edges = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=edges[1:])
    places = (firsts - edges[:-1]).repeat(sizes) + np.arange(edges[-1])
    return _Uses.of(pieces[places], edges[words.keyword_starts], distinct)
