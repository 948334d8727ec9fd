"""What a model fits to known breaks: a hidden layer over the pretrained network, and a chain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats, Ints, Vectors
from subtopic.methods.hybrid import chain, head_kernel
from subtopic.methods.hybrid.features.table import DOCUMENT_WIDTH, WIDTH, Features
from subtopic.methods.hybrid.network import CHANNELS, SCALES, Output

NEURONS = 24
_FIRST_SPREAD = 0.03  # of the weights that fitting starts from
LOGITS = slice(WIDTH, WIDTH + len(SCALES))  # the columns after the features; the states come last
SHAPES = (
    (LOGITS.stop + CHANNELS, 3, NEURONS),
    (NEURONS,),
    (NEURONS,),
    (DOCUMENT_WIDTH, 1 + chain.SPAN_WEIGHTS),
)

EPOCHS = 15
BATCH = 8  # documents
FEWEST_STEPS = 50
RATE = 0.005
WEIGHT_DECAY = 160.0  # over the square root of the number of segments
LENGTH_DECAY = 0.05  # of that: the usual length of a segment shows after a few documents


class Inputs(NamedTuple):
    features: Features
    rows: Vectors  # row u + 1 is unit u's; the outer rows are zero

    @classmethod
    def of(cls, features: Features, output: Output) -> "Inputs":
        rows = np.zeros((len(features) + 2, LOGITS.stop + CHANNELS), np.float32)
        np.concatenate([features.units, output.logits, output.states], axis=1, out=rows[1:-1])
        return cls(features, rows)


class Head(NamedTuple):
    """Each gap's logits come from three rows of inputs; the spans' weights from the document's."""

    hidden: Vectors  # [column, row of the three, neuron]; neuron 0 is linear, the rest rectified
    bias: Vectors
    output: Vectors
    scale: Vectors  # from the document to the logits of any gap, and then to the spans' weights

    @classmethod
    def following(cls, scale: str) -> "Head":
        """Return a head that changes nothing yet: it gives the network's logits at that scale."""
        head = cls(*(np.zeros(shape, np.float32) for shape in SHAPES))
        head.hidden[:] = np.random.default_rng(0).normal(0, _FIRST_SPREAD, head.hidden.shape)
        head.hidden[LOGITS] = head.hidden[:, :, 0] = 0
        head.hidden[LOGITS.start + SCALES.index(scale), 1, 0] = head.output[0] = 1
        return head

    def probabilities(self, inputs: Inputs, layout_logits: Floats | float = 0.0) -> Floats:
        """Return the probability of a boundary at each of the units 1 to n - 1."""
        _, logits, weights = self._forward(inputs)
        return chain.posterior(inputs.features, logits + layout_logits, weights)[0][1:-1]

    def gradient(self, inputs: Inputs, boundaries: Ints) -> "Head":
        """Return the gradient of the true cuts' negative log likelihood."""
        features, rows = inputs
        active, logits, weights = self._forward(inputs)
        by_logits, by_weights = chain.gradient(features, logits, weights, boundaries)
        by_logits = by_logits.astype(np.float32)
        by_neuron = by_logits[:, None] * self.output * (active != 0)
        by_hidden = [part.T @ by_neuron for part in (rows[:-2], rows[1:-1], rows[2:])]
        by_scale = np.outer(features.document, np.append(by_logits.sum(), by_weights))
        return Head(
            np.stack(by_hidden, axis=1),
            by_neuron.sum(axis=0),
            (by_logits @ active).astype(np.float32),
            by_scale.astype(np.float32),
        )

    def _forward(self, inputs: Inputs) -> tuple[Vectors, Floats, Floats]:
        parts = inputs.rows.dot(self.hidden.reshape(len(self.hidden), -1))
        active = head_kernel.activate(parts, self.bias)
        scale = inputs.features.document.dot(self.scale).astype(float)
        return active, active.dot(self.output) + scale[0], scale[1:]


class Labelled(NamedTuple):
    inputs: Inputs
    boundaries: Ints


def fit(start: Head, examples: Sequence[Labelled]) -> Head:
    """Run Adam, with weight decay towards `start`: the fewer the examples, the stronger."""
    steps = max(FEWEST_STEPS, EPOCHS * len(examples) // BATCH)
    shape = steps, min(BATCH, len(examples))
    batches = np.random.default_rng(0).integers(len(examples), size=shape)
    strength = WEIGHT_DECAY / np.sqrt(sum(len(example.boundaries) + 1 for example in examples))
    decay = Head(*(np.full_like(part, strength) for part in start))
    decay.scale[0] *= LENGTH_DECAY
    rate = min(RATE, 0.3 / strength)

    head = Head(*(part.copy() for part in start))
    means, squares = ([np.zeros_like(part) for part in start] for _ in range(2))
    for step, batch in enumerate(batches, start=1):
        gradients = map(sum, zip(*(head.gradient(*examples[pick]) for pick in batch), strict=True))
        pace = rate * min(1.0, 2 * (1 - (step - 1) / steps))
        for part, gradient, mean, square, home, pull in zip(
            head, gradients, means, squares, start, decay, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-6)
            part -= pace * (move + pull * (part - home))
    return head
