"""The pretrained network: dilated convolutions over a document's units."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from subtopic.arrays import Floats, Vectors
from subtopic.methods.hybrid import network_kernel
from subtopic.methods.hybrid.features.table import OPTIONAL, OWN, Features

SHIPPED = Path(__file__).with_name("weights.npz")  # `python -m pretraining` fits them
SCALES = ("auto", "paragraph", "section")
CHANNELS = 40
FIRST_TOKENS, LAST_TOKENS = 4, 2  # of a unit, which are read one by one
DILATIONS = (1, 1, 2, 4, 8, 16, 32)  # how far off the two neighbours are that each layer reads
OVERVIEW_LAYER = 2  # before it, each unit is shown the mean of them all


class Output(NamedTuple):
    states: Vectors  # [unit, channel]
    logits: Vectors  # [unit, scale]: of a boundary before it; for `auto`, its vote for sections


class Network(NamedTuple):
    tokens: Vectors  # [row, dimension], of the commonest words; the rest count as unknown
    from_tokens: Vectors
    from_unit: Vectors
    from_document: Vectors
    overview: Vectors
    layers: Vectors  # [layer, channel, what it adds to the unit after, itself and the one before]
    biases: Vectors
    output: Vectors  # [channel, scale]
    output_bias: Vectors

    def run(self, features: Features) -> Output:
        """Read one document, so that its result cannot depend on any other's."""
        tokens = network_kernel.embed(
            features.token_rows, features.token_starts, self.tokens, FIRST_TOKENS, LAST_TOKENS
        )
        states = tokens.dot(self.from_tokens)
        states += features.units[:, OWN] @ self.from_unit
        states += features.document.dot(self.from_document)
        active = np.maximum(states, 0)
        for layer, dilation in enumerate(DILATIONS[: len(self.layers)]):
            if layer == OVERVIEW_LAYER:
                states += np.add.reduce(active).dot(self.overview) / len(states)
                np.maximum(states, 0, out=active)
            parts = active.dot(self.layers[layer])
            network_kernel.convolve(parts, self.biases[layer], dilation, states, active)
        return Output(active, active.dot(self.output) + self.output_bias)


class Pretrained(NamedTuple):
    network: Network
    optional: Vectors  # [column, scale]: what a model's and an encoder's features add to the logits
    layout: Vectors  # [column, scale]: what the author's own breaks add

    def run(self, features: Features) -> Output:
        states, logits = self.network.run(features)
        return Output(states, logits + self.optional_logits(features))

    def optional_logits(self, features: Features) -> Vectors:
        return features.units[:, OPTIONAL] @ self.optional

    def layout_logits(self, layout: Floats, scale: str) -> Floats:
        logits: Floats = layout.dot(self.layout[:, SCALES.index(scale)])
        return logits

    def save(self, path: Path = SHIPPED) -> None:
        arrays = self.network._asdict() | {"optional": self.optional, "layout": self.layout}
        halves: dict[str, Any] = {name: array.astype(np.float16) for name, array in arrays.items()}
        np.savez(path, **halves)

    @classmethod
    def load(cls, path: Path) -> "Pretrained":
        with np.load(path) as file:
            arrays = {name: array.astype(np.float32) for name, array in file.items()}
        optional, layout = arrays.pop("optional"), arrays.pop("layout")
        return cls(Network(**arrays), optional, layout)


@cache
def shipped() -> Pretrained:
    return Pretrained.load(SHIPPED)
