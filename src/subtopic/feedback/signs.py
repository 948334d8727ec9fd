"""How strongly each paragraph, and each break, disagrees with the shifts found."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from subtopic.evaluation.gold import Gold
from subtopic.feedback.essays import is_customary
from subtopic.feedback.report import Kind

THRESHOLDS = files("subtopic.feedback") / "thresholds.json"  # written by benchmarks/feedback.py
_LEAST_DOUBT = 1e-4


class Sign(NamedTuple):
    kind: Kind
    paragraph: int
    start: int  # the units in question run from `start` to `end`, and the place is `gap`
    gap: int
    end: int
    strength: float  # comparable only within a kind


def signs(essay: Gold, probabilities: Sequence[float]) -> Iterator[Sign]:
    """Yield a sign for each paragraph and each break that can be judged, in the text's order."""
    chances = [0.0, *probabilities]
    sentences = [essay.blind.text[start:end].strip() for start, end in essay.blind.units or ()]
    previous = 0
    for number, (start, end) in enumerate(pairwise([0, *essay.boundaries, len(sentences)]), 1):
        if start and not is_customary(sentences[start - 1], sentences[start]):
            yield Sign("same_subject", number, previous, start, end, 1 - chances[start])
        if gaps := [gap for gap in range(start + 1, end) if sentences[gap]]:
            gap = max(gaps, key=chances.__getitem__)
            # The odds of one shift against none: a clear shift counts, and so do several hints.
            odds = sum(chances[at] / max(1 - chances[at], _LEAST_DOUBT) for at in gaps)
            yield Sign("two_subjects", number, start, gap, end, odds)
        previous = start


def thresholds(kind: Kind, *, marked: bool, lang: str) -> list[float]:
    """Return the strengths past which a sign is reported, and past which it is called strong."""
    by_lang = _table()["marked" if marked else "corpus"]
    return by_lang.get(lang, by_lang["en"])[kind]


@cache
def _table() -> dict[str, dict[str, dict[str, list[float]]]]:
    table: dict[str, dict[str, dict[str, list[float]]]] = json.loads(THRESHOLDS.read_bytes())
    return table
