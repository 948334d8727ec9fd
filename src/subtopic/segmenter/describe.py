"""From an outline to the segments that the user gets."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from subtopic.results import Segment
from subtopic.segmenter.provenance import Provenance
from subtopic.segmenter.sizes import Size
from subtopic.segmenter.summary import Summary
from subtopic.segmenter.tokens import CountTokens
from subtopic.segmenter.topics import Topic


@dataclass(frozen=True)
class Describer:
    text: str
    offsets: list[int]
    probabilities: Sequence[float] | None
    summaries: dict[tuple[int, int], Summary]  # by span of units
    provenance: Provenance
    overlap: int
    sizes: Sequence[Size]
    count_tokens: CountTokens | None

    def segment(self, topic: Topic) -> Segment:
        start, end = self.offsets[topic.start], self.offsets[topic.end]
        lead_in = self._context_start(topic) if self.overlap else start
        opens_at_gap = topic.start > 0
        return Segment(
            start,
            end,
            self.text[start:end],
            self.probabilities[topic.start - 1] if self.probabilities and opens_at_gap else None,
            *self.summaries[topic.start, topic.end],
            children=tuple(map(self.segment, topic.children)),
            fuzzy_score=topic.fuzzy_score,
            tokens=self.count_tokens(self.text[lead_in:end]) if self.count_tokens else None,
            context=self.text[lead_in:start] if self.overlap else None,
            **self.provenance.fields(start, end),
        )

    def _context_start(self, topic: Topic) -> int:
        """Return where the context begins: its earliest units are dropped to fit the maxima."""
        starts = self.offsets[max(topic.start - self.overlap, 0) : topic.start + 1]
        end = self.offsets[topic.end]

        def fits(start: int) -> bool:
            return all(size.fits(self.text[start:end]) for size in self.sizes)

        if len(starts) == 1 or topic.children or fits(starts[0]):
            return starts[0]
        return starts[bisect_left(starts, True, 1, len(starts) - 1, key=fits)]
