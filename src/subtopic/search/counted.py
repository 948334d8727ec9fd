"""The best path with a given number of segments, in time and memory linear in the text."""

import math

import numpy as np

from subtopic.search.lattice import Lattice, Path

# The search is exact up to this many segments, or this many segments times units.
EXACT_SEGMENTS = 32
EXACT_CELLS = 1_000_000
# Past both, each cut may move by this many segments from where a guide path has it.
CORRIDOR = 8
_MOST_BONUSES = 40


def counted_path(lattice: Lattice, count: int, coarsest: list[int]) -> Path:
    """`coarsest` holds the edges of an allowed path of at most `count` segments."""
    units = lattice.units
    if count <= EXACT_SEGMENTS or count * units <= EXACT_CELLS:
        lowest = list(range(count))
        highest = list(range(units - count + 1, units + 1))
        return lattice.best_path_between([*lowest, units], [0, *highest])
    fewer, more = _bracket(lattice, count, coarsest)
    if fewer.segments == more.segments:
        return fewer
    guide = _splice(more.edges, fewer.edges, count)
    lowest = [guide[max(k - CORRIDOR, 0)] for k in range(count)]
    highest = [guide[min(k + CORRIDOR, count)] for k in range(1, count + 1)]
    return lattice.best_path_between([*lowest, units], [0, *highest])


def _bracket(lattice: Lattice, count: int, coarsest: list[int]) -> tuple[Path, Path]:
    """Seek the bonus per segment at which the free search itself picks `count` segments.

    Such a path is the best of its count, and is returned twice. Where the count jumps past it,
    return the nearest paths with fewer and with more.
    """
    finest = list(range(lattice.units + 1))
    fewer, more = (lattice.best_path_between(edges, edges) for edges in (coarsest, finest))
    for _ in range(_MOST_BONUSES):
        if fewer.segments == more.segments:
            break
        bonus = (fewer.total - more.total) / (more.segments - fewer.segments)  # makes the two tie
        path = lattice.best_path(bonus)
        if path.segments == count:
            return path, path
        rival = fewer if path.segments < count else more
        if path.segments == rival.segments and math.isclose(path.total, rival.total):
            break
        fewer, more = (path, more) if path.segments < count else (fewer, path)
    return fewer, more


def _splice(more: list[int], fewer: list[int], count: int) -> list[int]:
    """Follow `more`, then `fewer`, changing over at the last place that gives `count` segments.

    The span that joins them lies within one of `fewer` and holds one of `more`, so it is neither
    longer nor shorter than the limits let those be.
    """
    resume = np.searchsorted(fewer, more, side="right")
    counts = np.arange(len(more)) + len(fewer) - resume
    change = np.flatnonzero(counts == count)[-1]
    return more[: change + 1] + fewer[resume[change] :]
