"""Ranking a search's hits again, since an answer seldom keeps to one chunk."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from subtopic.errors import UsageError

Record = TypeVar("Record", bound=Mapping[str, Any])


def rescore(
    hits: Iterable[tuple[Record, float]], *, weight: float = 0.2
) -> list[tuple[Record, float]]:
    """Add to each hit's score a share of its two neighbours', and return the hits best first.

    A neighbour counts by its lead over the worst hit, so scores may be on any scale.

    Args:
        hits: Pairs of a chunk's record, with its `document` and `index`, and a score that is
            higher for a better match. Ask the index for about 50.
        weight: The share of a neighbour's lead that a hit gains.
    """
    hits = list(hits)
    try:
        places = [(record["document"], int(record["index"])) for record, _ in hits]
    except (KeyError, TypeError, ValueError):
        raise UsageError(
            "wrong_hits",
            'rescore takes (record, score) pairs, and a record needs its "document" and "index". '
            "Store them with each chunk.",
        ) from None
    worst = min((score for _, score in hits), default=0)
    leads = {place: score - worst for place, (_, score) in zip(places, hits, strict=True)}
    rescored = [
        (record, score + weight * sum(leads.get((document, index + step), 0) for step in (-1, 1)))
        for (document, index), (record, score) in zip(places, hits, strict=True)
    ]
    return sorted(rescored, key=lambda hit: -hit[1])
