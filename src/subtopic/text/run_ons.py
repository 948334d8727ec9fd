"""Units for text that lacks sentence marks: transcripts, Thai, Chinese with no punctuation."""

import re
from collections.abc import Iterator

from subtopic.text.breaks import clause_starts, last_grapheme_start, word_starts
from subtopic.text.characters import CLOSERS, QUOTES, TERMINATORS, UNSPACED, count_wide
from subtopic.text.language import Language

# Sizes are in letters, of which a Chinese or Japanese character is worth three.
WIDE_WEIGHT = 3
LONGEST_SENTENCE = 900
LONGEST_CLAUSE = 400
LONGEST_UNFINISHED = 180  # for a stretch with no stop at its end
TARGET = 100
SHORTEST_RUN_ON = LONGEST_UNFINISHED // WIDE_WEIGHT  # in characters

_FINISHED = re.compile(rf"[{TERMINATORS}:：][\s{CLOSERS}{QUOTES}]*\Z")
_PAUSE = re.compile(rf"[{UNSPACED}]\s+(?=[{UNSPACED}])")  # a space does a comma's work there
_MARK = re.compile("[,;，；、،]")
_PAUSELESS = re.compile(f"[{UNSPACED}\uac00-\ud7a3](?<=\\w)")
_REST_OF_WORD = re.compile(rf"(?s).(?:[^\s\w]|[^\W{UNSPACED}])*+\s*")


def run_on_starts(text: str, language: Language) -> Iterator[int]:
    """Yield places to cut a supposed sentence, if it is too long to be one."""
    text = text.rstrip()
    size = len(text) + (WIDE_WEIGHT - 1) * count_wide(text)
    if size <= LONGEST_UNFINISHED:
        return
    if _FINISHED.search(text, max(len(text) - 8, 0)):
        if size <= (LONGEST_SENTENCE if _MARK.search(text) else LONGEST_CLAUSE):
            return
    elif size <= LONGEST_CLAUSE and _MARK.search(text):
        return
    target = TARGET * len(text) // size
    start = len(text) - len(text.lstrip())
    while len(text) - start > 3 * target // 2:
        start = _next_start(text, start, target, language)
        if start < len(text):
            yield start


def _next_start(text: str, start: int, target: int, language: Language) -> int:
    """Choose the likeliest pause about `target` characters on."""
    low, high = start + target // 3, min(start + 2 * target, len(text) - target // 3)
    places = list(clause_starts(text, low, high))
    places = places or [match.end() for match in _PAUSE.finditer(text, low, high)]
    if not places:
        words = word_starts(text, low, high)
        places = [place for place in words if language.pauses_at(text, place)] or words
    if places:
        return min(places, key=lambda place: abs(place - start - target))
    place = last_grapheme_start(text, start, start + target)
    if place and _PAUSELESS.match(text, place):
        return place
    # A URL, a long number or a row of marks stays whole.
    rest = _REST_OF_WORD.match(text, start + target)
    return rest.end() if rest else len(text)
