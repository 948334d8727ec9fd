"""Finding a language model's quotation in the text, so that no item rests on invented words."""

import re
import unicodedata
from functools import lru_cache, partial
from itertools import chain, pairwise

import numpy as np

from subtopic.describe.provenance import Provenance
from subtopic.document import Document, Span
from subtopic.llm.lines import one_line
from subtopic.summaries.summary import Item
from subtopic.text import chinese
from subtopic.text.analysis import Analysis
from subtopic.text.speakers import speaker_changes

SHORTEST_QUOTE = 6  # bytes of letters and digits: a shorter one is found by chance

_CLOSING = re.compile(r"[.!?。！？%)）”’」]*")


class Citations:
    """Case, spaces and punctuation are ignored, as a model tidies those. Every word must match."""

    def __init__(self, document: Document, analysis: Analysis) -> None:
        self._flow = analysis.flow
        self._offsets = self._flow.from_source(analysis.offsets)
        self._provenance, self._changes = (
            Provenance(document),
            speaker_changes(document.layout.turns),
        )
        names = sorted({one_line(turn.speaker) for turn in self._changes} - {""}, key=len)
        self._labels = re.compile("|".join(f"{re.escape(name)} ?[:：]" for name in names[::-1]))
        self._letters = lru_cache(maxsize=1)(_letters)  # a passage's items come one after another

    def item(self, text: str, quote: str, units: Span) -> Item | None:
        """Return the item with its place, if the quotation is in that span of units."""
        first, last = self._offsets[list(units)].tolist()
        passage = self._flow.text[first:last]  # it holds no speakers' labels, but the prompt did
        find = partial(_find, passage, *self._letters(passage))
        found = find(self._labels.sub("", quote)) or find(quote)
        if not found:
            return None
        start, last = self._flow.to_source(first + np.array([found[0], found[1] - 1])).tolist()
        fields = self._provenance.fields(start, last + 1)
        speaker = next(iter(fields.get("speakers", ())), None)
        quoted = self._quoted(start, last + 1)
        return Item(text, start, last + 1, quoted, fields.get("start_time"), speaker)

    def _quoted(self, start: int, end: int) -> str:
        """Return the words of a span of the text. Each later speaker is named."""
        turns = [turn for turn in self._changes if start < turn.speech < end and turn.speaker]
        edges = self._flow.from_source(np.array([start, *(turn.speech for turn in turns), end]))
        labels = ["", *(f" {turn.speaker}: " for turn in turns)]
        pieces = (self._flow.text[slice(*span)] for span in pairwise(edges.tolist()))
        return one_line("".join(chain(*zip(labels, pieces, strict=True))))


def _find(passage: str, letters: str, places: list[int], quote: str) -> Span | None:
    wanted, _ = _letters(quote)
    if len(wanted.encode()) < SHORTEST_QUOTE:
        return None
    at = -1
    while (at := letters.find(wanted, at + 1)) >= 0:
        start, end = places[at], places[at + len(wanted) - 1] + 1
        if not (_is_within_word(passage, start) or _is_within_word(passage, end)):
            closing = _CLOSING.match(passage, end)
            return start, closing.end() if closing else end
    return None


def _letters(text: str) -> tuple[str, list[int]]:
    """Return the letters and digits in one case and script, and the place of each."""
    pairs = [
        (letter, place)
        for place, character in enumerate(chinese.simplify(text))
        for letter in unicodedata.normalize("NFKD", character).casefold()
        if unicodedata.category(letter)[0] in "LNM"
    ]
    return "".join(letter for letter, _ in pairs), [place for _, place in pairs]


def _is_within_word(text: str, place: int) -> bool:
    """So that "approved" is not found in "disapproved", nor 15 in 150."""
    pair = text[place - 1 : place + 1] if place else ""
    return len(pair) == 2 and all(c.isdigit() or c.lower() != c.upper() for c in pair)
