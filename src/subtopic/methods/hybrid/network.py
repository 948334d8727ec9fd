"""A small network that weighs the evidence."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid import chain, units_kernel
from subtopic.methods.hybrid.evidence import Evidence

SHIPPED = Path(__file__).with_name("weights.npz")
# Added to any network when there are embeddings, which take over part of word overlap's work.
ENCODER_CHANGES = Path(__file__).with_name("encoder_weights.npz")


class Network(NamedTuple):
    """Each gap's odds come from three rows of evidence; the spans' weights from the document's."""

    hidden: Vectors  # [column, row of the three, neuron]; neuron 0 is linear, the rest rectified
    bias: Vectors
    output: Vectors
    scale: Vectors  # from the document to the odds of any gap, and then to the spans' weights

    def chances(self, evidence: Evidence, layout_odds: Floats | float = 0.0) -> Floats:
        """Return the chance of a boundary at each of the units 1 to n - 1."""
        _, odds, weights = self._forward(evidence)
        return chain.posterior(evidence, odds + layout_odds, weights)[0][1:-1]

    def gradient(self, evidence: Evidence, boundaries: Ints) -> "Network":
        """Return the slope of the true cuts' negative log likelihood."""
        active, odds, weights = self._forward(evidence)
        by_odds, by_weights = chain.gradient(evidence, odds, weights, boundaries)
        by_odds = by_odds.astype(np.float32)
        by_neuron = by_odds[:, None] * self.output * (active != 0)
        rows = evidence.units
        by_hidden = [part.T @ by_neuron for part in (rows[:-2], rows[1:-1], rows[2:])]
        by_scale = np.outer(evidence.document, np.append(by_odds.sum(), by_weights))
        return Network(
            np.stack(by_hidden, axis=1),
            by_neuron.sum(axis=0),
            (by_odds @ active).astype(np.float32),
            by_scale.astype(np.float32),
        )

    def _forward(self, evidence: Evidence) -> tuple[Vectors, Floats, Floats]:
        hidden, by_document = self.hidden, self.scale
        if evidence.has_embeddings:
            changes = shipped(ENCODER_CHANGES)
            hidden, by_document = hidden + changes.hidden, by_document + changes.scale
        parts = evidence.units.dot(hidden.reshape(len(hidden), -1))
        active = units_kernel.activate(parts, self.bias)
        scale = evidence.document.dot(by_document)
        return active, active.dot(self.output) + scale[0], scale[1:]


@cache
def shipped(path: Path = SHIPPED) -> Network:
    """Return the weights that benchmarks/fit_hybrid.py fitted."""
    with np.load(path) as arrays:
        return Network(**arrays)
