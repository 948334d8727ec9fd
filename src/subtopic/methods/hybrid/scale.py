"""From the network's logits to those of one scale: which scale, and how many segments it has."""

import math
from typing import NamedTuple

from subtopic.arrays import Floats, Vectors
from subtopic.search.decision import sigmoid

LONGEST_IN_PARAGRAPHS = 120  # units
_ESSAY, _LONG = 20, 200  # units
_USUAL_SECTIONS = 0.56  # times the square root of the number of units


class Tuning(NamedTuple):
    """The constants that `python -m pretraining.tuning` searches."""

    lean: float  # towards sections, for a text that is much longer or shorter than an essay
    paragraphs: float  # added to the logits of paragraphs
    sections: float  # and to those of sections
    pull: float  # of a long text's count of sections, towards the usual one
    cohesion: float  # the weight of repeated keywords


TUNED = Tuning(lean=1.6, paragraphs=0.15, sections=0.0, pull=0.25, cohesion=0.035)


def choose_scale(votes: Vectors, tuning: Tuning = TUNED) -> str:
    """Return "section" for a long text, or if the network finds that a short one has sections."""
    size = len(votes)
    vote = votes.sum() / size + tuning.lean * abs(math.log(size / _ESSAY))
    return "section" if size > LONGEST_IN_PARAGRAPHS or vote > 0 else "paragraph"


def count_correction(logits: Floats, scale: str, tuning: Tuning = TUNED) -> float:
    """Return what to add to every gap's logits.

    The network places sections better than it counts them: in a new kind of text its logits may
    all be too high or too low. A short text's count is trusted, since it may have any.
    """
    if scale == "paragraph":
        return tuning.paragraphs
    usual, expected = _USUAL_SECTIONS * math.sqrt(len(logits)), sigmoid(logits).sum() + 1
    return tuning.sections + tuning.pull * min(1, len(logits) / _LONG) * math.log(usual / expected)


def shortfall(logits: Floats, wanted: Floats) -> float:
    """Return what to add to `logits`, so that they expect about as many boundaries as `wanted`."""
    have, want = (sigmoid(each).sum() + 1e-9 for each in (logits, wanted))
    return math.log(want / have)
