"""Summaries of any length in one document's own sentences."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from subtopic.document import Document
from subtopic.results import Segmentation
from subtopic.summaries.selection import Selection
from subtopic.summaries.sentences import usable_sentences
from subtopic.text import analyze
from subtopic.text.characters import utf8_size

_UNSPACED_STOPS = tuple("。！？”」』")


class Extract:
    def __init__(self, document: Document, topics: Segmentation) -> None:
        analysis = analyze(document, lang=topics.lang)  # in sentences, whatever the topics' unit
        self._texts, factors = usable_sentences(document, analysis)
        self._starts = [segment.start for segment in topics.segments]
        self._topics = np.searchsorted(self._starts, analysis.offsets[:-1], "right") - 1
        self._lengths = np.array([len(_spaced(text)) for text in self._texts])
        self._selection = Selection(analysis, self._lengths, factors, self._topics)
        self.has_prose = bool(factors.any())

    def sentences(self, chars: int) -> list[list[str]]:
        """Return each topic's sentences. Joined, they have at most `chars` characters."""
        chars = min(chars, int(self._lengths.sum()))
        chosen = self._within(chars + 1)  # the last sentence needs no space
        return chosen if len(joined(chain(*chosen))) <= chars else self._within(chars)

    def _within(self, room: int) -> list[list[str]]:
        by_topic: list[list[str]] = [[] for _ in self._starts]
        for unit in self._selection.within(room):
            by_topic[self._topics[unit]].append(self._texts[unit])
        return by_topic


def joined(sentences: Iterable[str]) -> str:
    return "".join(map(_spaced, sentences)).rstrip()


def bytes_per_character(text: str) -> float:
    """Lengths are set in bytes of UTF-8, since a Chinese character says what three letters do."""
    return utf8_size(text) / len(text)


def _spaced(sentence: str) -> str:
    is_unspaced = sentence.endswith(_UNSPACED_STOPS) and not sentence[-3:-1].isascii()
    return sentence if is_unspaced else f"{sentence} "
