"""The metrics. A document is first tallied; tallies add up, and any sum of them gives scores."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from subtopic.arrays import Floats


class Tally(NamedTuple):
    documents: int
    pk: float
    window_diff: float
    boundary_similarity: float
    gold: int
    predicted: int
    hits: int
    moves: int


def tally(size: int, gold: Collection[int], predicted: Collection[int], tolerance: int) -> Tally:
    """Count how two sets of boundaries differ in a document of `size` units."""
    missed, extra = sorted(set(gold) - set(predicted)), sorted(set(predicted) - set(gold))
    hits = len(gold) - len(missed)
    # Boundary similarity (Fournier 2013) gives half credit for a miss by one unit.
    near = count_moves(missed, extra, 1)
    edits = len(missed) + len(extra) - near
    similarity = (hits + near / 2) / (hits + edits) if hits + edits else 1.0
    pk, window_diff = window_errors(size, gold, predicted)
    moves = count_moves(missed, extra, tolerance)
    return Tally(1, pk, window_diff, similarity, len(gold), len(predicted), hits, moves)


def pool(totals: Floats) -> dict[str, Floats]:
    """Turn summed tallies, which lie along the last axis, into the fields of `Scores`."""
    documents, pk, window_diff, similarity, gold, predicted, hits, moves = totals.T
    shifts = np.maximum(1, gold + predicted - hits - moves)
    return {
        "pk": pk / documents,
        "window_diff": window_diff / documents,
        "boundary_similarity": similarity / documents,
        "precision": hits / np.maximum(1, predicted),
        "recall": hits / np.maximum(1, gold),
        "f1": 2 * hits / np.maximum(1, gold + predicted),
        "cut_ratio": predicted / np.maximum(1, gold),
        "hits": hits / shifts,
        "moves": moves / shifts,
        "insertions": (predicted - hits - moves) / shifts,
        "deletions": (gold - hits - moves) / shifts,
    }


def window_errors(
    size: int, gold: Collection[int], predicted: Collection[int]
) -> tuple[float, float]:
    """Return Pk and WindowDiff, with a window of half the mean gold segment."""
    if size < 2:
        return 0.0, 0.0
    window = min(size - 1, max(2, round(size / (len(gold) + 1) / 2)))
    marks = np.zeros((2, size), np.int64)
    marks[0, list(gold)] = marks[1, list(predicted)] = 1
    passed = marks.cumsum(axis=1)
    wanted, found = passed[:, window:] - passed[:, :-window]
    return float(np.mean((wanted > 0) != (found > 0))), float(np.mean(wanted != found))


def count_moves(missed: Sequence[int], extra: Sequence[int], tolerance: int) -> int:
    """Count the most pairs, one from each sorted list, that lie within `tolerance` units.

    On a line, pairing from the left is optimal. Preferring the nearest would change who is paired
    with whom, but not how many.
    """
    moves = i = j = 0
    while i < len(missed) and j < len(extra):
        if abs(missed[i] - extra[j]) <= tolerance:
            moves, i, j = moves + 1, i + 1, j + 1
        elif missed[i] < extra[j]:
            i += 1
        else:
            j += 1
    return moves
