"""Writing `embed_text`: a chunk's label, its text, and words of its topic."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from subtopic.arrays import Flags
from subtopic.chunks.budget import Budget, reserve
from subtopic.chunks.labels import Labels
from subtopic.chunks.topic_words_kernel import topic_words
from subtopic.describe.provenance import visible
from subtopic.document import Document, Span
from subtopic.limits.sizes import Size, fits_all
from subtopic.text.analysis import Analysis
from subtopic.text.fitting import Fits
from subtopic.text.prose import Prose

WORDS_PER_TEXT = 0.4  # in characters, at most: more would drown the chunk's own meaning


class Context:
    """The context of one document's chunks, under the user's limits on their size."""

    def __init__(self, document: Document, sizes: Sequence[Size]) -> None:
        self._document, self._sizes, self._labels = document, sizes, Labels(document)
        self._fits = fits_all(sizes)

    def piece_fits(self, start: int, end: int) -> Fits:
        """Return the test for the pieces of an over-long unit, such as a table."""
        _, last = visible(self._document.text, start, end)
        label = self._labels.of(last, last + 1)
        rooms = [(s, s.maximum - reserve(s, label)) for s in self._sizes if s.maximum]
        # One character must fit, whatever was to be kept free.
        return lambda text: (
            self._fits(text) if len(text) == 1 else all(s.measure(text) <= n for s, n in rooms)
        )

    def budget(self, size: Size, offsets: list[int], keeps_with_next: Flags) -> Budget:
        return Budget(size, self._document.text, offsets, self._labels, keeps_with_next)

    def embed_texts(
        self, analysis: Analysis, prose: Prose, spans: Sequence[Span], overlaps: Mapping[Span, str]
    ) -> dict[Span, str]:
        """Return each span of units, and its overlap, with as much context as the maxima allow."""
        if not spans:
            return {}
        offsets, found = analysis.offsets.tolist(), {}
        for units, words in zip(spans, topic_words(analysis, prose, spans), strict=True):
            overlap = overlaps.get(units, "")
            start, end = offsets[units[0]], offsets[units[1]]
            text = overlap + analysis.text[start:end]
            for label in self._labels.of(start, end, overlap).shortenings():
                if self._fits(labelled := label.heading() + text):
                    break
            found[units] = self._with_words(labelled, words, len(text))
        return found

    def _with_words(self, text: str, words: list[str], own_length: int) -> str:
        opening = text if text.endswith("\n") else text + "\n"

        def is_too_many(count: int) -> bool:
            line = ", ".join(words[:count])
            return len(line) > WORDS_PER_TEXT * own_length or not self._fits(opening + line)

        count = len(words)
        if count and is_too_many(count):
            count = bisect_left(range(1, count), True, key=is_too_many)
        return opening + ", ".join(words[:count]) if count else text
