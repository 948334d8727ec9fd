"""What gets scored: a segmenter that is not shown the answers, and two baselines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from subtopic.document import Document
from subtopic.evaluation.gold import Gold, nearest_gaps
from subtopic.parallel import ordered_map
from subtopic.segmenter import Segmenter


def predict(
    segmenter: Segmenter,
    gold: Sequence[Gold],
    *,
    gold_count: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[set[int]]:
    """Yield each document's predicted boundaries, on its gold units."""
    if segmenter.pipeline.method.asks_llm:  # one connection for every document's segmenter
        segmenter = replace(segmenter, llm=segmenter.pipeline.llm)
    elif segmenter.llm:  # it would only write titles
        segmenter = replace(segmenter, llm=None, llm_model=None, llm_context=None)
    tasks = ((g.blind, len(g.boundaries) + 1 if gold_count else None) for g in gold)
    return ordered_map(partial(_predict_one, segmenter), tasks, jobs=jobs, scheduler=scheduler)


def _predict_one(segmenter: Segmenter, task: tuple[Document, int | None]) -> set[int]:
    blind, count = task
    result = (replace(segmenter, segments=count) if count else segmenter).segment(blind)
    return nearest_gaps(blind.units or (), (segment.start for segment in result.segments[1:]))


def no_cuts(gold: Sequence[Gold]) -> list[set[int]]:
    return [set() for _ in gold]


def even_cuts(gold: Sequence[Gold], *, gold_count: bool = False) -> list[set[int]]:
    """Cut into equal parts of the whole set's mean length, or into each document's true number."""
    length = sum(len(g.units) for g in gold) / sum(len(g.boundaries) + 1 for g in gold)
    cuts = []
    for reference in gold:
        size = len(reference.units)
        count = len(reference.boundaries) + 1 if gold_count or not size else round(size / length)
        cuts.append({round(size * part / count) for part in range(1, count)} - {0, size})
    return cuts
