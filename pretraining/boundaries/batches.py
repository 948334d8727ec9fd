"""Examples measured once, kept in half precision, and laid end to end for PyTorch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse

from pretraining.boundaries.sampler import Example
from subtopic.methods.hybrid.features.table import OWN, extract
from subtopic.methods.hybrid.network import DILATIONS, FIRST_TOKENS, LAST_TOKENS, SCALES
from subtopic.rows import starts_of

TOKENS = 8000  # the commonest words, which get vectors of their own
UNITS = 4000  # in a batch
WORD_DROPOUT = 0.15  # of the tokens, which then count as unknown
_CHOICE_WEIGHT = 1.5  # of a document's choice of scale, against one gap's label
_LESSER_WEIGHT = 0.6  # of the labels at a scale that `auto` would not choose


class Measured(NamedTuple):
    units: np.ndarray
    document: np.ndarray
    tokens: np.ndarray
    lengths: np.ndarray  # of the units, in tokens
    labels: np.ndarray  # [unit, scale]
    weights: np.ndarray  # [scale]: zero where the labels are not known


class Batch(NamedTuple):
    """Whatever picks or adds up rows is a sparse matrix, which is far faster than indexing."""

    units: torch.Tensor
    documents: torch.Tensor
    owners: torch.Tensor  # each unit's document
    tokens: sparse.csr_array  # from the words' vectors to each unit's first, last and summed ones
    neighbours: dict[int, sparse.csr_array]  # by dilation: from three parts of a unit to its sum
    means: sparse.csr_array  # from units to their documents
    labels: torch.Tensor
    weights: torch.Tensor


def measure(example: Example) -> Measured:
    features = extract(example.words, example.lang, example.speakers)
    labels, weights = np.zeros((len(features), len(SCALES)), bool), np.zeros(len(SCALES))
    for scale, opens in example.opens.items():
        labels[:, SCALES.index(scale)] = opens
        # Long segments give few boundaries, which would otherwise count for little.
        usual = len(opens) / (opens[1:].sum() + 1)
        weight = 1.0 if scale == example.auto else _LESSER_WEIGHT
        weights[SCALES.index(scale)] = weight * np.clip(usual / 8, 1, 4) ** 0.5
    if example.auto:  # the whole document's label, spread over its gaps
        labels[:, 0], weights[0] = example.auto == "section", _CHOICE_WEIGHT / (len(labels) - 1)
    return Measured(
        features.units[:, OWN].astype(np.float16),
        features.document[None],
        np.where(features.token_rows < TOKENS, features.token_rows, 0).astype(np.int16),
        np.diff(features.token_starts),
        labels,
        weights[None].astype(np.float32),
    )


def batches(documents: Sequence[Measured], rng: np.random.Generator) -> Iterator[Batch]:
    """Go through the documents for ever, each time in a new order."""
    chosen, size = [], 0
    while True:
        for index in rng.permutation(len(documents)):
            chosen.append(documents[index])
            if (size := size + len(documents[index].units)) >= UNITS:
                yield batch_of([_with_words_dropped(document, rng) for document in chosen])
                chosen, size = [], 0


def _with_words_dropped(document: Measured, rng: np.random.Generator) -> Measured:
    kept = rng.random(len(document.tokens), np.float32) >= WORD_DROPOUT
    return document._replace(tokens=document.tokens * kept)


def batch_of(chosen: Sequence[Measured]) -> Batch:
    units, documents, tokens, lengths, labels, weights = map(
        np.concatenate, zip(*chosen, strict=True)
    )
    sizes = np.array([len(document.units) for document in chosen])
    owners = np.repeat(np.arange(len(sizes)), sizes)
    places = np.arange(len(units)) - (sizes.cumsum() - sizes)[owners]
    return Batch(
        torch.from_numpy(units).float(),
        torch.from_numpy(documents),
        torch.from_numpy(owners),
        _token_matrix(tokens, lengths),
        {step: _neighbour_matrix(places, sizes[owners], step) for step in set(DILATIONS)},
        _matrix(1 / sizes[owners], np.arange(len(units)), sizes, len(units)),
        torch.from_numpy(labels).float(),
        torch.from_numpy(weights[owners] * (places > 0)[:, None]),
    )


def _token_matrix(tokens: np.ndarray, lengths: np.ndarray) -> sparse.csr_array:
    """Return a row for each of a unit's first and last tokens, and then one for their sum."""
    starts = starts_of(lengths)
    firsts, ends = starts[:-1, None], starts[1:, None]
    edges = np.hstack([firsts + np.arange(FIRST_TOKENS), ends - 1 - np.arange(LAST_TOKENS)])
    sizes = np.column_stack([(firsts <= edges) & (edges < ends), lengths]).ravel()
    origins = np.hstack([edges, firsts]).ravel()
    places = np.repeat(origins - starts_of(sizes)[:-1], sizes) + np.arange(sizes.sum())
    values = np.column_stack([np.ones(edges.shape), (lengths + 1) ** -0.5])
    return _matrix(np.repeat(values, sizes), tokens[places], sizes, TOKENS)


def _neighbour_matrix(places: np.ndarray, sizes: np.ndarray, dilation: int) -> sparse.csr_array:
    """Return rows that add a unit's own part to one of each neighbour's in its document."""
    steps = np.array([-dilation, 0, dilation])
    inside = (places[:, None] + steps >= 0) & (places[:, None] + steps < sizes[:, None])
    parts = (3 * (np.arange(len(places))[:, None] + steps) + np.arange(3))[inside]
    return _matrix(np.ones(len(parts)), parts, inside.sum(axis=1), 3 * len(places))


def _matrix(values, columns, row_sizes, width: int) -> sparse.csr_array:
    entries = values.astype(np.float32), columns.astype(np.int64), starts_of(row_sizes)
    return sparse.csr_array(entries, shape=(len(row_sizes), width))
