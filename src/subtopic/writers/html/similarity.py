"""The map of which units share keywords."""

from dataclasses import dataclass

import numpy as np

from subtopic.arrays import Floats
from subtopic.rows import owners
from subtopic.text.words import Words

MAX_CELLS = 80  # along each side; the units of a longer text are pooled
SHADES = 5
LEAST_DARKEST = 0.4  # so that a text whose links are all weak does not look tightly knit


@dataclass(frozen=True)
class SimilarityMap:
    cells: int
    darkest: float  # the cosine at which the darkest shade is reached
    paths: tuple[str, ...]  # SVG path data for each shade, lightest first, from the diagonal up


def similarity_map(words: Words) -> SimilarityMap:
    """Shade a document of two units or more, against its strongest links."""
    upper = np.triu(cosines(words))
    links = upper[np.triu(upper > 0, 1)]
    darkest = max(LEAST_DARKEST, float(np.quantile(links, 0.97)) if len(links) else 0)
    shades = np.ceil(np.minimum(upper / darkest, 1) * SHADES)
    paths = tuple(
        "".join(f"M{column} {row}h1v1h-1z" for row, column in np.argwhere(shades == shade).tolist())
        for shade in range(1, SHADES + 1)
    )
    return SimilarityMap(len(upper), darkest, paths)


def cosines(words: Words) -> Floats:
    """Return the tf-idf cosine of each pair of cells. A cell is a unit, or a run of them."""
    cells = min(len(words), MAX_CELLS)
    cell_of_keyword = owners(words.keyword_starts) * cells // len(words)
    pairs, counts = np.unique(words.keywords * cells + cell_of_keyword, return_counts=True)
    term, cell = np.divmod(pairs, cells)
    spread = np.bincount(term)[term]
    weights = counts.astype(np.float64) * np.log1p(cells / spread)
    weights /= np.sqrt(np.bincount(cell, weights**2))[cell]
    # A term in one cell alone links nothing, and leaving those out keeps the matrix narrow.
    shared = spread > 1
    terms, column = np.unique(term[shared], return_inverse=True)
    vectors = np.zeros((cells, len(terms)))
    vectors[cell[shared], column] = weights[shared]
    products = vectors @ vectors.T
    np.fill_diagonal(products, 1)
    return products
