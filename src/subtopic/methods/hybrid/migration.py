"""The heads of format 1, which read fewer columns in another order, and no pretrained network."""

import numpy as np

from subtopic.methods.hybrid import head
from subtopic.methods.hybrid.features.table import COLUMNS, WIDTH
from subtopic.methods.hybrid.head import Head
from subtopic.methods.hybrid.network import shipped
from subtopic.search.decision import Exactness

EXACTNESS = Exactness(0.85, 0.3)  # so that they also give the cuts that they gave
_ORDER = (
    *("ngrams", "tokens", "associations", "encoder", "reach"),
    *("length", "position", "listed cues", "learned cues"),
)
_COLUMNS = np.concatenate([np.arange(WIDTH)[COLUMNS[name]] for name in _ORDER])
_DOCUMENT_WIDTH = head.SHAPES[3][0] - 6  # it lacked the numbers that come from words' meanings
SHAPES = (
    (len(_COLUMNS), *head.SHAPES[0][1:]),
    *head.SHAPES[1:3],
    (_DOCUMENT_WIDTH, head.SHAPES[3][1]),
)


def widen(old: Head) -> Head:
    """Return a head that gives the same probabilities, by ignoring the new inputs."""
    hidden, _, _, scale = (np.zeros(shape, np.float32) for shape in head.SHAPES)
    hidden[_COLUMNS], scale[:_DOCUMENT_WIDTH] = old.hidden, old.scale
    # Format 1 left an encoder's worth to the shipped weights. Neuron 0 is linear, so it goes there.
    if abs(factor := old.output[0]) > 0.01:
        hidden[COLUMNS["encoder"], 1, 0] += shipped().worth("encoder", "auto") / factor
    return Head(hidden, old.bias, old.output, scale)
