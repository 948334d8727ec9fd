"""The heads of earlier model formats, which read fewer columns and an earlier network.

Each is widened with zeros and runs on the network that it was fitted to, so it gives the cuts that
it always gave.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Ints, Vectors
from subtopic.methods.hybrid import head, network
from subtopic.methods.hybrid.features.table import COLUMNS, OPTIONAL, OWN, WIDTH
from subtopic.methods.hybrid.head import Head
from subtopic.methods.hybrid.network import Pretrained
from subtopic.search.decision import Decision

NETWORK_2 = network.SHIPPED.with_name("weights-2.npz")


class HeadFormat(NamedTuple):
    columns: Ints  # where each of its columns is in today's head
    document_width: int
    decision: Decision

    @property
    def shapes(self) -> tuple[tuple[int, ...], ...]:
        hidden, bias, output, scale = head.SHAPES
        return (len(self.columns), *hidden[1:]), bias, output, (self.document_width, scale[1])

    def widen(self, old: Head) -> Head:
        hidden, _, _, scale = (np.zeros(shape, np.float32) for shape in head.SHAPES)
        hidden[self.columns], scale[: self.document_width] = old.hidden, old.scale
        # Format 1 left an encoder's weights to the package. They go to neuron 0, which is linear.
        if self is FORMAT_1 and abs(factor := old.output[0]) > 0.01:
            weights = np.pad(network_2().optional[:, 0], (OPTIONAL.start, 0))
            hidden[COLUMNS["encoder"], 1, 0] += weights[COLUMNS["encoder"]] / factor
        return Head(hidden, old.bias, old.output, scale)


_ORDER_1 = (
    *("ngrams", "tokens", "associations", "encoder", "reach"),
    *("length", "position", "listed cues", "learned cues"),
)
FORMAT_1 = HeadFormat(
    np.concatenate([np.arange(WIDTH)[COLUMNS[name]] for name in _ORDER_1]),
    head.SHAPES[3][0] - 6,  # it lacked the numbers that come from word embeddings
    Decision(window=0.6, exactness=0.85, hurdle=0.3),
)
FORMAT_2 = HeadFormat(
    np.delete(np.arange(head.SHAPES[0][0]), COLUMNS["turns"]),
    head.SHAPES[3][0],
    Decision(window=0.6, exactness=1.8, hurdle=0.35),
)


@cache
def network_2() -> Pretrained:
    """Return the network of format 2, which read no speakers' turns."""
    old = Pretrained.load(NETWORK_2)
    missing = OWN.stop - len(old.network.from_unit)
    from_unit: Vectors = np.pad(old.network.from_unit, ((0, missing), (0, 0)))
    return old._replace(network=old.network._replace(from_unit=from_unit))
