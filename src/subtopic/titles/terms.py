"""How likely each word of a segment is to stand in its heading."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subtopic.arrays import Flags, Floats, Ints, Vectors
from subtopic.rows import owners
from subtopic.text.characters import utf8_size
from subtopic.text.meaning import rarity, word_vectors
from subtopic.titles.network import Inputs, columns, common
from subtopic.titles.tagged import Tagged

OPENING = 60  # tokens: speakers and writers mostly name their subject within these


class Uses(NamedTuple):
    """An item is a term in one segment."""

    places: Ints  # the tokens that have a term
    items: Ints  # the item of each
    firsts: Ints  # each item's first token
    segments: Ints  # and its segment


def find_uses(tagged: Tagged, edges: Ints) -> Uses:
    places = edges[0] + np.flatnonzero(tagged.terms[edges[0] : edges[-1]] >= 0)
    segments = edges.searchsorted(places, "right") - 1
    keys = segments << 32 | tagged.terms[places]
    _, firsts, items = np.unique(keys, return_index=True, return_inverse=True)
    return Uses(places, items, places[firsts], segments[firsts])


def term_inputs(tagged: Tagged, edges: Ints, uses: Uses, heading_counts: Vectors) -> Inputs:
    places, items, firsts, segments = uses

    def total(values: Flags | Floats | Ints) -> Floats:
        return np.bincount(items, values, len(firsts)).astype(np.float64)

    counts = np.bincount(items, minlength=len(firsts))
    terms = np.unique(tagged.terms[firsts], return_inverse=True)[1]
    elsewhere = np.bincount(terms, counts)[terms] - counts
    sizes = np.bincount(segments, counts)[segments]
    lengths, depth = np.diff(edges)[segments], firsts - edges[segments]
    depths = places - edges[segments][items]
    units = tagged.starts.searchsorted(places, "right") - 1
    first_units = tagged.starts.searchsorted((firsts, edges[segments]), "right")
    is_asked = tagged.facts["is_question_mark"][tagged.tokens[tagged.starts[units + 1] - 2]]
    forms = [tagged.forms[token] for token in tagged.tokens[firsts].tolist()]
    rarities = rarity(forms)
    keyness = counts * np.log1p(counts / sizes * (len(places) - sizes + 200) / (elsewhere + 1))
    letters = tagged.letters[places]
    numbers = columns(
        np.log(counts),
        counts == 1,
        np.log(counts / sizes),
        np.log1p(elsewhere),
        np.bincount(terms)[terms] / (len(edges) - 1),
        np.log(keyness),
        *(np.log1p(ranks(values, segments)) for values in (keyness, counts * rarities)),
        *(np.log1p(_beside(counts, segments << 32 | terms, step)) for step in (-1, 1)),
        np.log1p(depth),
        depth / lengths,
        np.log1p(first_units[0] - first_units[1]),
        total(depths) / counts / lengths,
        np.log1p(total(np.exp(-depths / OPENING))),
        np.log1p(total(is_asked * np.exp(-depths / OPENING))),
        *(total(letters == ord(tag)) / counts for tag in "NPAGVvM-"),
        rarities,
        _centrality(word_vectors(forms), keyness * rarities, segments),
        np.log([utf8_size(form) for form in forms]),
        *heading_counts[tagged.rows[firsts]].T,
        tagged.rows[firsts] == 0,
        np.log(lengths),
        np.log(min(len(edges), 20)),
        segments == 0,
        tagged.lang == "zh",
    )
    around = tagged.rows.take(firsts[:, None] + np.arange(-3, 2), mode="clip")
    return Inputs(common(around), numbers)


def ranks(values: NDArray[Any], segments: Ints) -> Ints:
    """Rank from the greatest within each segment. `segments` ascend."""
    ranks = np.empty(len(values), np.int64)
    ranks[np.lexsort((-values, segments))] = np.arange(len(values))
    return ranks - segments.searchsorted(segments)


def _beside(counts: Ints, keys: Ints, step: int) -> Ints:
    """Return the count of the same term in the segment before, or after."""
    wanted = keys + (step << 32)
    found = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return np.where(keys[found] == wanted, counts[found], 0)


def _centrality(vectors: Vectors, weights: NDArray[Any], segments: Ints) -> Floats:
    """Return how near each item's meaning is to that of the rest of its segment."""
    starts = np.append(np.unique(segments, return_index=True)[1], len(segments))
    weighted = vectors * weights[:, None].astype(np.float32)
    rest = np.add.reduceat(weighted, starts[:-1])[owners(starts)] - weighted
    nearness: Floats = (vectors * rest).sum(axis=1) / np.linalg.norm(rest, axis=1).clip(0.01)
    return nearness
