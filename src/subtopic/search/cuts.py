"""Choose the boundaries whose spans score most."""

from dataclasses import replace

import numpy as np

from subtopic.search.counted import counted_path
from subtopic.search.lattice import Lattice
from subtopic.search.limits import Limits
from subtopic.search.scores import SpanScores


def best_cuts(
    scores: SpanScores, limits: Limits | None = None, *, count: int | None = None
) -> list[int]:
    """Return the units at which a segment starts, but for the first.

    With `count` there are that many segments, or the nearest number that `limits.earliest` and
    the number of units allow.
    """
    units = len(scores.band)
    limits = limits or Limits.none(units)
    lattice = Lattice(scores, limits)
    if count is None:
        return lattice.best_path().edges[1:-1]
    coarsest = _flat(replace(Limits.none(units), earliest=limits.earliest)).best_path(-1).edges
    count = min(max(count, len(coarsest) - 1), units)
    return counted_path(lattice, count, coarsest).edges[1:-1]


def count_range(limits: Limits) -> tuple[int, int]:
    """Return the fewest and the most segments at which the limits yield no more than they must."""
    lattice = _flat(limits)
    return lattice.best_path(-1).segments, lattice.best_path(1).segments


def _flat(limits: Limits) -> Lattice:
    """Return a lattice in which every span scores the same."""
    zeros = np.zeros(len(limits.earliest) - 1)
    return Lattice(SpanScores(zeros[:, None], zeros, zeros), limits)
