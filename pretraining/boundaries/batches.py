"""Examples measured once, kept in half precision, and laid end to end for PyTorch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from pretraining.boundaries.sampler import Example
from subtopic.methods.hybrid.features.table import OWN, extract
from subtopic.methods.hybrid.network import FIRST_TOKENS, LAST_TOKENS, SCALES

TOKENS = 8000  # the commonest words, which get vectors of their own
ABSENT = TOKENS  # the row for a place that a short unit lacks
UNITS = 5000  # in a batch
_SCALE_WEIGHTS = {"auto": 1.0, "paragraph": 0.7, "section": 1.0}


class Measured(NamedTuple):
    units: np.ndarray
    document: np.ndarray
    tokens: np.ndarray
    lengths: np.ndarray  # of the units, in tokens
    labels: np.ndarray  # [unit, scale]
    weights: np.ndarray  # [scale]: zero where the labels are not known


class Batch(NamedTuple):
    units: torch.Tensor
    documents: torch.Tensor
    sizes: torch.Tensor
    owners: torch.Tensor  # each unit's document
    places: torch.Tensor  # in it
    tokens: torch.Tensor
    lengths: torch.Tensor
    edges: torch.Tensor  # each unit's first and last tokens
    labels: torch.Tensor
    weights: torch.Tensor


def measure(example: Example) -> Measured:
    features = extract(example.words, example.lang)
    labels, weights = np.zeros((len(features), len(SCALES)), bool), np.zeros(len(SCALES))
    for scale, opens in example.opens.items():
        labels[:, SCALES.index(scale)] = opens
        # Long segments give few boundaries, which would otherwise count for little.
        usual = len(opens) / (opens[1:].sum() + 1)
        weights[SCALES.index(scale)] = _SCALE_WEIGHTS[scale] * np.clip(usual / 8, 1, 4) ** 0.5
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
                yield batch_of(chosen)
                chosen, size = [], 0


def batch_of(chosen: Sequence[Measured]) -> Batch:
    units, documents, tokens, lengths, labels, weights = map(
        np.concatenate, zip(*chosen, strict=True)
    )
    sizes = np.array([len(document.units) for document in chosen])
    owners = np.repeat(np.arange(len(sizes)), sizes)
    places = np.arange(len(units)) - (sizes.cumsum() - sizes)[owners]
    ends = lengths.cumsum()[:, None]
    starts = ends - lengths[:, None]
    at = np.hstack([starts + np.arange(FIRST_TOKENS), ends - 1 - np.arange(LAST_TOKENS)])
    tokens = tokens.astype(np.int64)
    edges = np.where((starts <= at) & (at < ends), tokens.take(at, mode="clip"), ABSENT)
    weights = weights[owners] * (places > 0)[:, None]
    arrays = units, documents, sizes, owners, places, tokens, lengths, edges, labels, weights
    batch = Batch(*map(torch.from_numpy, arrays))
    return batch._replace(units=batch.units.float(), labels=batch.labels.float())
