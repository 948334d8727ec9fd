"""Several systems on one gold set, with a paired bootstrap over documents."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

import numpy as np

from subtopic.arrays import Floats
from subtopic.evaluation.gold import Gold
from subtopic.evaluation.metrics import pool
from subtopic.evaluation.scoring import TOLERANCE, tally_all

RESAMPLES = 5000
FEW_DOCUMENTS = 10  # with fewer, a bootstrap is far too sure of itself
TESTED = ("pk", "window_diff", "boundary_similarity", "f1")


@dataclass(frozen=True)
class Estimate:
    """A value on the whole gold set, and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Difference(Estimate):
    p: float  # two-sided, and not corrected for the number of comparisons


@dataclass(frozen=True)
class Comparison:
    documents: int
    systems: Mapping[str, Mapping[str, Estimate]]
    differences: Mapping[tuple[str, str], Mapping[str, Difference]]  # the first less the second

    def to_dict(self) -> dict[str, Any]:
        """Return the record, in JSON's own types."""
        record = asdict(self)
        return {
            "documents": self.documents,
            "resamples": RESAMPLES,
            "systems": [{"name": name} | scores for name, scores in record["systems"].items()],
            "differences": [
                {"first": first, "second": second} | scores
                for (first, second), scores in record["differences"].items()
            ],
        }


def compare(
    gold: Sequence[Gold],
    systems: Mapping[str, Sequence[Collection[int]]],
    tolerance: int = TOLERANCE,
) -> Comparison:
    """Score each system's boundaries, and test each pair of systems on the same resamples."""
    tallies = np.stack([tally_all(gold, cuts, tolerance) for cuts in systems.values()])
    # For each system and metric: its value on the gold set itself, then on each resample.
    drawn = dict(zip(systems, map(pool, _resampled_totals(tallies)), strict=True))
    return Comparison(
        documents=len(gold),
        systems={
            name: {metric: Estimate(*_interval(values)) for metric, values in scores.items()}
            for name, scores in drawn.items()
        },
        differences={
            (a, b): {metric: _difference(drawn[a][metric] - drawn[b][metric]) for metric in TESTED}
            for a, b in combinations(systems, 2)
        },
    )


def _resampled_totals(tallies: Floats) -> Floats:
    size = tallies.shape[1]
    random = np.random.default_rng(0)
    totals = [tallies.sum(axis=1)]
    for _ in range(RESAMPLES):
        totals.append(np.bincount(random.integers(size, size=size), minlength=size) @ tallies)
    return np.stack(totals, axis=1)


def _interval(values: Floats) -> tuple[float, float, float]:
    low, high = np.quantile(values[1:], [0.025, 0.975]).tolist()
    return float(values[0]), low, high


def _difference(values: Floats) -> Difference:
    resampled = values[1:].round(12)  # so that a tie is not decided by the order of a sum
    smaller_side = int(min((resampled <= 0).sum(), (resampled >= 0).sum()))
    return Difference(*_interval(values), p=min(1.0, 2 * (smaller_side + 1) / (RESAMPLES + 1)))
