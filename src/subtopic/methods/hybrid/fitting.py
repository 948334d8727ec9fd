"""Fitting the network to known boundaries."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Ints
from subtopic.methods.hybrid.evidence import Evidence
from subtopic.methods.hybrid.network import Network


class Lesson(NamedTuple):
    evidence: Evidence
    boundaries: Ints
    weight: float = 1.0


def fit(
    start: Network,
    batches: Sequence[Sequence[Lesson]],
    *,
    rate: float,
    anchor: Network,
    pull: Network,
    free: Network | None = None,
) -> Network:
    """Take a step of Adam for each batch, drawing each weight towards `anchor` by its `pull`.

    With `free`, only the weights that are one there change.
    """
    network = Network(*(part.copy() for part in start))
    means, squares = ([np.zeros_like(part) for part in start] for _ in range(2))
    for step, batch in enumerate(batches, start=1):
        slopes = [np.zeros_like(part) for part in start]
        for evidence, boundaries, weight in batch:
            for total, slope in zip(slopes, network.gradient(evidence, boundaries), strict=True):
                total += weight * slope
        pace = rate * min(1.0, 2 * (1 - (step - 1) / len(batches)))
        for part, slope, mean, square, home, strength, is_free in zip(
            network, slopes, means, squares, anchor, pull, free or [1.0] * len(start), strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
            part -= is_free * pace * (move + strength * (part - home))
    return network
