"""From the network's logits to those of one scale: which scale, and how many segments it has."""

import math
from typing import NamedTuple

from subtopic.arrays import Floats, Vectors
from subtopic.search.decision import sigmoid

LONGEST_IN_PARAGRAPHS = 120  # units
# The constants below are measured from an ordinary text.
_UNITS, _SEGMENTS, _SHARPNESS = 200, 8, 0.25


class Tuning(NamedTuple):
    """The constants that `python -m pretraining.tuning` chooses."""

    lean: float  # towards sections: cutting at paragraphs by mistake is the worse error
    paragraphs: float  # added to the logits of paragraphs
    sections: float  # and to those of sections
    trust: float  # in the network's own count of sections
    growth: float  # of that count with the text's length
    sharpness: float  # and with how sure the network is of its boundaries
    cohesion: float  # the weight of repeated keywords


TUNED = Tuning(
    lean=1.0, paragraphs=-0.1, sections=0.0, trust=0.42, growth=0.12, sharpness=0.19, cohesion=0.06
)


def choose_scale(votes: Vectors, tuning: Tuning = TUNED) -> str:
    """Return "section" for a long text, or if the network finds that a short one has sections."""
    is_long = len(votes) > LONGEST_IN_PARAGRAPHS
    return "section" if is_long or votes.sum() / len(votes) + tuning.lean > 0 else "paragraph"


def count_correction(logits: Floats, scale: str, tuning: Tuning = TUNED) -> float:
    """Return what to add to every gap's logits.

    The network places sections better than it counts them: in a new kind of text its logits may
    all be too high or too low. So its count moves towards the usual one.
    """
    if scale == "paragraph":
        return tuning.paragraphs
    probabilities = sigmoid(logits) + 1e-9
    expected = float(probabilities.sum())
    sharpness = float(probabilities.dot(probabilities)) / expected
    return (
        tuning.sections
        + (tuning.trust - 1) * math.log((expected + 1) / _SEGMENTS)
        + tuning.growth * math.log((len(logits) + 1) / _UNITS)
        + tuning.sharpness * math.log(sharpness / _SHARPNESS)
    )


def shortfall(logits: Floats, wanted: Floats) -> float:
    """Return what to add to `logits`, so that they expect about as many boundaries as `wanted`."""
    have, want = (sigmoid(each).sum() + 1e-9 for each in (logits, wanted))
    return math.log(want / have)
