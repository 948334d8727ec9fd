"""How many segments a long text should have.

The network places boundaries better than it counts them: in a new kind of text its logits may be
too high or too low. People cut four times the text into about twice the parts, whatever its kind.
"""

import math

from subtopic.arrays import Floats
from subtopic.search.decision import sigmoid

_USUAL_SEGMENTS = 0.42  # times the square root of the units
_PULL = 0.85  # the share of the way from the network's count to the usual one
_SHORT, _LONG = 40, 120  # units: the pull grows from nothing to full between these


def correction(logits: Floats) -> float:
    """Return what to add to every gap's logits."""
    units = len(logits) + 1
    if (strength := min(1.0, (units - _SHORT) / (_LONG - _SHORT))) <= 0:
        return 0.0
    usual = _USUAL_SEGMENTS * math.sqrt(units)
    return _PULL * strength * math.log(usual / (sigmoid(logits).sum() + 1))


def shortfall(logits: Floats, wanted: Floats) -> float:
    """Return what to add to `logits`, so that they expect about as many boundaries as `wanted`."""
    have, want = (sigmoid(each).sum() + 1e-9 for each in (logits, wanted))
    return math.log(want / have)
