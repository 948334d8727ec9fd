"""The small networks behind titles, and the words that they know."""

from functools import cache
from itertools import count, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from subtopic.arrays import Ints, Vectors
from subtopic.search.decision import sigmoid

SHIPPED = Path(__file__).with_name("weights.npz")
COMMON = 4000  # Only this many words are met often enough to learn an embedding.
BATCH = 4096  # rows at a time, which bounds memory


class Inputs(NamedTuple):
    symbols: Ints  # a row for each item: words, tags and the like, as rows of the embedding
    numbers: Vectors


class Network(NamedTuple):
    """One hidden layer over the embedded symbols and the numbers."""

    embedding: Vectors
    hidden: Vectors
    hidden_bias: Vectors
    output: Vectors
    output_bias: Vectors

    def logits(self, inputs: Inputs) -> Vectors:
        result = np.empty((len(inputs.symbols), len(self.output_bias)), np.float32)
        for start in range(0, len(result), BATCH):
            symbols = inputs.symbols[start : start + BATCH]
            numbers = inputs.numbers[start : start + BATCH]
            rows = self.embedding.take(symbols, 0).reshape(len(symbols), -1)
            states = (np.concatenate((rows, numbers), 1) if numbers.size else rows).dot(self.hidden)
            states += self.hidden_bias
            result[start : start + BATCH] = np.maximum(states, 0, out=states).dot(self.output)
        result += self.output_bias
        return result

    def probabilities(self, inputs: Inputs) -> Vectors:
        return sigmoid(self.logits(inputs)[:, 0].astype(float)).astype(np.float32)


class Rows(dict[str, int]):
    """The row of each form that the networks know: from 1, the commonest first."""

    def of(self, forms: list[str]) -> Ints:
        return np.fromiter(map(self.get, forms, repeat(0)), np.int64, len(forms))


class Weights(NamedTuple):
    rows: Rows
    heading_counts: Vectors  # by row: the log of how many headings hold it, open and end with it
    tagger: Network
    terms: Network  # is a word in the heading?
    phrases: Network  # how near is a phrase to the heading?
    stock: Network  # is the heading a stock one, such as "Introduction"?


@cache
def shipped() -> Weights:
    with np.load(SHIPPED) as arrays:
        forms = arrays["forms"].tobytes().decode().split("\n")
        networks = (
            Network(*(arrays[f"{name}.{part}"].astype(np.float32) for part in Network._fields))
            for name in Weights._fields[2:]
        )
        rows = Rows(zip(forms, count(1)))
        return Weights(rows, arrays["heading_counts"].astype(np.float32), *networks)


def columns(*features: ArrayLike) -> Vectors:
    """Return the features side by side. Any but the first may be one value for all rows."""
    table = np.empty((len(features), np.size(features[0])), np.float32)
    for row, feature in enumerate(features):
        table[row] = feature
    return table.T
