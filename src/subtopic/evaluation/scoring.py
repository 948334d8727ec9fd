"""Score a system on a set of gold documents."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from subtopic.arrays import Floats
from subtopic.document import Document, as_document
from subtopic.errors import Message, UsageError
from subtopic.evaluation.gold import Gold, gold_set
from subtopic.evaluation.metrics import pool, tally
from subtopic.evaluation.predictions import Prediction, align
from subtopic.evaluation.results import DocumentEvaluation, Evaluation
from subtopic.options import wrong_value

TOLERANCE = 2


def evaluate(
    gold: Iterable[Document], predicted: Iterable[Prediction], *, tolerance: int = TOLERANCE
) -> Evaluation:
    """Score results, or records with `id` and `boundaries`, against the gold documents' breaks.

    The two are matched by id, or by order if no gold document has one. A cut within `tolerance`
    units of a true boundary counts as a move.

    Args:
        gold: `Document`s with known `boundaries`.
        predicted: A `Segmentation`, or a mapping with `id` and `boundaries`, for each of them.
        tolerance: In units.
    """
    for name, value in (("gold", gold), ("predicted", predicted)):
        if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
            template = "{name} must be a list, not one {kind}."
            raise UsageError("not_a_list", template, name=name, kind=type(value).__name__)
    references = gold_set([as_document(document) for document in gold])
    return score(references, align(references, predicted), tolerance)


def score(
    gold: Sequence[Gold], predicted: Sequence[Collection[int]], tolerance: int = TOLERANCE
) -> Evaluation:
    """Score boundaries that are already on the gold units, and in the gold documents' order."""
    tallies = tally_all(gold, predicted, tolerance)
    per_document = tuple(
        DocumentEvaluation(
            id=reference.blind.id,
            units=reference.units,
            gold=reference.boundaries,
            predicted=tuple(sorted(cuts)),
            **_scores(row),
        )
        for reference, cuts, row in zip(gold, predicted, tallies, strict=True)
    )
    return Evaluation(per_document=per_document, **_scores(tallies.sum(axis=0)))


def tally_all(gold: Sequence[Gold], predicted: Sequence[Collection[int]], tolerance: int) -> Floats:
    """Return a `Tally` for each document, as the rows of an array."""
    check_tolerance(tolerance)
    pairs = zip(gold, predicted, strict=True)
    return np.array([tally(len(g.units), g.boundaries, cuts, tolerance) for g, cuts in pairs])


def check_tolerance(tolerance: object) -> None:
    if not isinstance(tolerance, int) or tolerance < 0:
        wanted = Message("whole_number", "a whole number, {least} or more", least=0)
        raise wrong_value("tolerance", tolerance, wanted)


def _scores(totals: Floats) -> dict[str, float]:
    return {name: float(value) for name, value in pool(totals).items()}
