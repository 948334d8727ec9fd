"""From an essay's signs to the notes that a teacher reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from subtopic.arrays import Floats
from subtopic.describe.keywords import find_keywords
from subtopic.document import Span
from subtopic.feedback.essays import Essay
from subtopic.feedback.report import Finding
from subtopic.feedback.signs import Sign, signs, thresholds
from subtopic.model import Model
from subtopic.results import Segmentation
from subtopic.text.prose import find_prose

_KEYWORDS = 3
_SEVERAL_BREAKS = 2.0  # expected in a paragraph, from which each is pointed to


@dataclass(frozen=True)
class Evidence:
    """All that is known of one essay."""

    essay: Essay
    suggested: Segmentation  # of its sentences, with the author's breaks hidden
    strayings: Floats  # of its paragraphs
    relevance: float
    is_off_task: bool
    model: Model | None

    def signs(self) -> list[Sign]:
        return list(signs(self.essay, self._chances[1:], self.strayings))

    def findings(self) -> Iterator[Finding]:
        """Yield those on the whole essay, and then the others in the order of the text."""
        reported = [sign for sign in self.signs() if sign.strength > self._thresholds(sign)[0]]
        strays = sum(sign.kind == "off_topic" for sign in reported)
        if self.is_off_task:
            yield Finding("off_topic", keywords_after=self._keywords((0, self.essay.edges[-1])))
        # Where most paragraphs stray, the essay has no subject for them to stray from.
        if self.is_off_task or 2 * strays > len(self.essay.paragraphs):
            reported = [sign for sign in reported if sign.kind != "off_topic"]
        for sign in reported:
            if sign.paragraph is None:
                yield Finding(sign.kind)
                continue
            start, end = self.essay.paragraphs[sign.paragraph - 1]
            if sign.kind == "same_subject":
                yield self._at_gap(sign, self.essay.edges[sign.paragraph - 2], start, end)
            elif sign.kind == "two_subjects":
                edges = [start, *self._breaks_within(start, end, sign.gap), end]
                for around in zip(edges, edges[1:], edges[2:], strict=False):
                    yield self._at_gap(sign, *around)
            else:
                about = self._keywords((start, end))
                yield Finding(
                    sign.kind, sign.paragraph, self.essay.offset(start), keywords_after=about
                )

    def _breaks_within(self, start: int, end: int, likeliest: int) -> Sequence[int]:
        if sum(self._chances[start + 1 : end]) < _SEVERAL_BREAKS:
            return [likeliest]
        return [cut for cut in self.suggested.boundaries if start < cut < end] or [likeliest]

    def _at_gap(self, sign: Sign, start: int, gap: int, end: int) -> Finding:
        return Finding(
            kind=sign.kind,
            paragraph=sign.paragraph,
            offset=self.essay.offset(gap),
            probability=self._chances[gap],
            strong=sign.strength > self._thresholds(sign)[1],
            sentence=self.essay.sentences[gap],
            keywords_before=self._keywords((start, gap)),
            keywords_after=self._keywords((gap, end)),
        )

    def _keywords(self, span: Span) -> tuple[str, ...]:
        prose = find_prose(self.essay.gold.blind, self.essay.analysis)
        return find_keywords(self.essay.analysis, prose, [span], self.model)[span].keywords[
            :_KEYWORDS
        ]

    def _thresholds(self, sign: Sign) -> list[float]:
        marked = self.model is not None and self.model.breaks != "none"
        return thresholds(sign.kind, marked=marked, lang=self.essay.analysis.lang)

    @cached_property
    def _chances(self) -> list[float]:
        """That a new subject starts at each sentence."""
        return [0.0, *(self.suggested.probabilities or ())]
