"""The search of one document, level by level: its topics, and the subtopics within them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from subtopic.arrays import Flags
from subtopic.chapters.pacing import Pacing
from subtopic.limits.constraints import Constraints
from subtopic.limits.sizes import LengthLimit
from subtopic.options import Options
from subtopic.search import Limits, SpanScores, best_cuts, count_range, scores_within
from subtopic.search.tree import Node

ALWAYS_DIVIDED = 4  # units: a topic this long gets subtopics, if the minima leave room
_UNPACED = Pacing()


class Section(NamedTuple):
    """A span of units that was scored as a text of its own."""

    first: int
    last: int
    scores: SpanScores | None  # None for one unit


@dataclass(frozen=True)
class Nesting:
    """Spans are given in the document's units, and cuts from the start of their span."""

    options: Options
    limits: Sequence[LengthLimit]
    keeps_with_next: Flags  # for each unit
    scores: SpanScores  # of the whole document
    subtopic_scores: Callable[[int, int], SpanScores]  # of a span

    def topics(self, pacing: Pacing, must_open: Flags) -> list[Node]:
        """Cut the whole document, and always before the units that `must_open` a topic."""
        units = len(self.keeps_with_next)
        constraints = self._constraints(0, units, maxima=self.options.depth == 1)
        constraints.force_cuts(must_open)
        cuts = self._search(self.scores, constraints, pacing, count=self.options.segments)
        return self._nodes(0, units, cuts, self.scores, level=1)

    def sections(self, sections: Sequence[Section]) -> Iterator[Node]:
        """Cut each section alone, so that no other has a say in its cuts."""
        for first, last, scores in sections:
            constraints = self._constraints(first, last, maxima=self.options.depth == 1)
            cuts = self._search(scores, constraints) if scores else []
            yield from self._nodes(first, last, cuts, scores, level=1)

    def kept(self, nodes: Sequence[Node], level: int = 1) -> Iterator[Node]:
        """Yield given nodes, with the subtopics and the further cuts that the options need."""
        for node in nodes:
            if node.children:
                children = list(self.kept(node.children, level + 1))
                yield node._replace(children=children)
                continue
            cuts, is_leaf = [], level >= self.options.depth
            if is_leaf and any(limit.is_long(*node.span) for limit in self.limits):
                scores = scores_within(self.scores, *node.span)
                cuts = self._search(scores, self._constraints(*node.span, maxima=True), fewest=True)
            first, *rest = self._nodes(*node.span, cuts, None, level)
            yield from (first._replace(title=node.title or first.title), *rest)

    def _nodes(
        self, first: int, last: int, cuts: list[int], scores: SpanScores | None, level: int
    ) -> list[Node]:
        fuzzy_score = scores.fuzzy_score if scores else None
        return [
            Node(
                first + start,
                first + end,
                fuzzy_score=fuzzy_score(start, end) if fuzzy_score else None,
                children=self._subtopics(first + start, first + end, level + 1),
            )
            for start, end in pairwise([0, *cuts, last - first])
        ]

    def _subtopics(self, first: int, last: int, level: int) -> Sequence[Node]:
        depth = self.options.depth
        if level > depth or last - first < 2:
            return ()
        scores = self.subtopic_scores(first, last)
        at_least = 2 if last - first >= ALWAYS_DIVIDED else 1
        constraints = self._constraints(first, last, maxima=level == depth)
        cuts = self._search(scores, constraints, at_least=at_least)
        if not cuts and level < depth:  # it stays a leaf, so the maxima apply to it now
            cuts = self._search(scores, self._constraints(first, last, maxima=True))
        return self._nodes(first, last, cuts, scores, level) if cuts else ()

    def _constraints(self, first: int, last: int, *, maxima: bool) -> Constraints:
        return Constraints(self.limits, self.keeps_with_next, first, last, maxima=maxima)

    def _search(
        self,
        scores: SpanScores,
        constraints: Constraints,
        pacing: Pacing = _UNPACED,
        *,
        count: int | None = None,
        at_least: int = 1,
        fewest: bool = False,
    ) -> list[int]:
        """Search until the cuts meet the limits as measured, and not only as estimated."""
        while True:
            limits = pacing.limited(constraints.limits)
            if fewest:
                count = count_range(limits)[0]
            if count is None:
                cuts = self._preferred_cuts(scores, limits, pacing, max(at_least, pacing.fewest))
            else:
                cuts = best_cuts(scores.for_count(count), limits, count=count)
            cuts = pacing.evened(cuts, scores, limits)
            if constraints.confirm(cuts):
                return cuts

    def _preferred_cuts(
        self, scores: SpanScores, limits: Limits, pacing: Pacing, at_least: int
    ) -> list[int]:
        """Let the method and the granularity choose the count. Unlike `segments`, it yields."""
        cuts = best_cuts(scores, limits)
        has_maximum = bool(self.limits and limits.earliest.item(-1))
        needs_finer = has_maximum and len(cuts) > len(best_cuts(scores))
        if needs_finer:
            cuts = best_cuts(scores.for_count(len(cuts) + 1), limits)
        found = len(cuts) + 1
        paced = max(pacing.count(found, limits), found if needs_finer else 1)
        scaled = min(paced * (self.options.granularity or 1), len(scores.band))
        wanted = max(int(scaled + 0.5), at_least)
        if wanted == found:
            return cuts
        fewest, most = count_range(limits)
        count = min(max(wanted, fewest), most)
        return best_cuts(scores.for_count(count), limits, count=count)
