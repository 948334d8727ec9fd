"""A row of numbers for each unit and the gap before it, and one for the whole document.

Most are relative to the document's own average, so that they mean the same in any domain.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid.features import cues, strings_kernel, turns_kernel, units_kernel
from subtopic.methods.hybrid.features.associations import Associations
from subtopic.methods.hybrid.features.index_kernel import InvertedIndex
from subtopic.methods.hybrid.features.turns_kernel import measure_turns
from subtopic.methods.hybrid.features.units_kernel import BLOCKS, compare_blocks
from subtopic.text import meaning
from subtopic.text.words import Words

VERSION = 3  # weights are fitted to these columns, so a change to them needs a migration

_WIDTHS = {
    "ngrams": len(BLOCKS),
    "tokens": len(BLOCKS),
    "reach": 8,
    "length": 2,
    "position": 5,
    "listed cues": len(cues.KINDS),
    "word embeddings": len(BLOCKS),
    "neighbour": 1,
    "size": 1,
    "direction": meaning.DIMENSIONS,
    "turns": turns_kernel.COLUMNS,
    "associations": len(BLOCKS),
    "learned cues": 1,
    "encoder": len(BLOCKS),
}
COLUMNS = {
    name: slice(*edges)
    for name, edges in zip(_WIDTHS, pairwise(accumulate(_WIDTHS.values(), initial=0)), strict=True)
}
WIDTH = sum(_WIDTHS.values())
# The text alone gives the first columns. The rest are zero without a model or an encoder.
OWN, OPTIONAL = slice(COLUMNS["turns"].stop), slice(COLUMNS["turns"].stop, WIDTH)

_QUESTION = COLUMNS["listed cues"].start + cues.KINDS.index(("holds", "question"))
_STYLE = [column for column, (place, _) in enumerate(cues.KINDS) if place == "holds"]
DOCUMENT_WIDTH = 14 + len(_STYLE)
_WORD_PRIOR = 0.3  # the Dirichlet prior of each keyword
# Measured against ordinary prose, a document's numbers lie near zero.
_USUAL_UNITS, _USUAL_KEYWORDS, _USUAL_USES = 50, 8, 1.6  # a text, a unit and a term
_FEW_UNITS = 14  # shorter texts follow a rule of their own


@dataclass(frozen=True)
class Features:
    units: Vectors  # [unit, column]
    document: Vectors
    token_rows: Ints  # in the shipped vocabulary
    token_starts: Ints
    keywords: InvertedIndex

    def __len__(self) -> int:
        return len(self.units)

    @cached_property
    def repetition(self) -> Floats:
        """At [end, start], how well a span's keywords predict each other."""
        return self.keywords.repetition(_WORD_PRIOR, np.arange(len(self) + 1))

    def add_learned_cues(self, logits: Floats) -> None:
        """Fill the one column that `extract` leaves empty, given a score for each inner gap."""
        mean = math.fsum(logits.tolist()) / len(logits)
        self.units[1:, COLUMNS["learned cues"].start] = logits - mean


def extract(
    words: Words,
    lang: str,
    speakers: Ints | None = None,
    associations: Associations | None = None,
    embeddings: Vectors | None = None,
) -> Features:
    """Measure a document of two to `MOST_UNITS` units."""
    table = np.zeros((len(words), WIDTH))
    keywords = InvertedIndex(words.keywords, words.keyword_starts, len(words.terms))
    token_rows = words.of_forms(meaning.form_rows).take(words.tokens)
    document = [
        *_measure_words(words, lang, keywords, table),
        *_measure_embeddings(words, token_rows, table),
    ]
    if speakers is not None and speakers.min() < speakers.max():
        questions = (table[:, _QUESTION] > 0).astype(float)
        numbers = np.unique(speakers, return_inverse=True)[1].astype(np.int64)
        measure_turns(numbers, words.token_starts, questions, table[:, COLUMNS["turns"]])
    if embeddings is not None:
        compare_blocks((embeddings @ embeddings.T).astype(float), table[:, COLUMNS["encoder"]])
    if associations is not None:
        products, trust = associations.compare(words)
        compare_blocks(products, table[:, COLUMNS["associations"]], trust)
    units = table.astype(np.float32)
    return Features(units, np.array(document, np.float32), token_rows, words.token_starts, keywords)


def _measure_words(words: Words, lang: str, keywords: InvertedIndex, table: Floats) -> list[float]:
    """Fill the columns that need no vocabulary, and return the document's size and style."""
    tokens = InvertedIndex(words.tokens, words.token_starts, len(words.forms))
    # Character n-grams match where whole words do not, as in compounds and misspellings.
    ngrams = InvertedIndex(*strings_kernel.ngrams(words))
    compare_blocks(ngrams.overlap(), table[:, COLUMNS["ngrams"]])
    compare_blocks(tokens.overlap(), table[:, COLUMNS["tokens"]])
    clustering = keywords.reach(reach := table[:, COLUMNS["reach"]])
    units_kernel.standardize(reach, 1.0)
    spread = units_kernel.measure(
        words.token_starts, *(table[:, COLUMNS[name]] for name in ("length", "size", "position"))
    )
    cues.mark_listed(words, lang, listed := table[:, COLUMNS["listed cues"]])
    usual = units_kernel.centre(listed)

    size = len(words)
    ratios = [
        size / _USUAL_UNITS,
        min(size / _FEW_UNITS, 1) ** 3,
        ((len(words.tokens) / size + 1) / units_kernel.USUAL_TOKENS) ** 2,
        (len(words.keywords) / size + 0.1) / _USUAL_KEYWORDS,
        ((len(words.keywords) + 1) / (len(words.terms) + 1) / _USUAL_USES) ** 3,
    ]
    style = [2 * usual[column] for column in _STYLE]
    return [1, 3 * spread - 1.5, 2 * clustering - 1, *map(math.log, ratios), *style]


def _measure_embeddings(words: Words, token_rows: Ints, table: Floats) -> list[float]:
    """Fill the columns of the shipped vectors. Return their means, and the share of words unknown.

    The factors give each number a spread of about one.
    """
    directions = units_kernel.normalize(meaning.unit_vectors(words))
    cosines = directions.dot(directions.T)
    np.multiply(directions, 4, out=table[:, COLUMNS["direction"]])
    means = compare_blocks(cosines, table[:, COLUMNS["word embeddings"]])
    table[1:, COLUMNS["neighbour"].start] = neighbours = 3 * cosines.diagonal(1) - 1
    unknown = (len(token_rows) - np.count_nonzero(token_rows)) / (len(token_rows) + 1)
    nearest = math.fsum(neighbours.tolist()) / len(neighbours)
    return [*(3 * mean for mean in means[:4]), nearest, 4 * unknown]
