"""Units for text that lacks sentence marks: transcripts, Thai, Chinese with no punctuation."""

import re

from subtopic.text.breaks import clause_starts, last_grapheme_start, word_starts
from subtopic.text.character_kernel import CharacterSet
from subtopic.text.characters import (
    CLOSERS,
    HANGUL,
    QUOTES,
    TERMINATORS,
    UNSPACED,
    WIDE,
    among,
    lazy_pattern,
)
from subtopic.text.language import Language

# Sizes are in letters, of which a Chinese, Japanese or Korean character is worth three.
DENSE_WEIGHT = 3
LONGEST_SENTENCE = 900
LONGEST_CLAUSE = 400  # with either a stop at its end or a comma within
LONGEST_UNMARKED = 180  # with neither
TARGET = 100

_DENSE = CharacterSet(among(f"{WIDE}{HANGUL}"))
_FINISHED = lazy_pattern(rf"[{TERMINATORS}:：][\s{CLOSERS}{QUOTES}]*\Z")
_COMMA = lazy_pattern("[,;，；、،]")
_PAUSE = lazy_pattern(rf"[{UNSPACED}]\s++(?=[{UNSPACED}])")  # a space does a comma's work there
_UNSPACED_LETTER = lazy_pattern(rf"[{UNSPACED}{HANGUL}](?<=\w)")
_REST_OF_WORD = lazy_pattern(rf"(?:[^\s\w]|[^\W{UNSPACED}{HANGUL}])*+\s*")


def shortest_run_on(text: str) -> int:
    """Return a length in characters, under which no sentence of this text is cut."""
    return LONGEST_UNMARKED if text.isascii() else LONGEST_UNMARKED // DENSE_WEIGHT


def run_on_starts(text: str, start: int, end: int, language: Language) -> list[int]:
    """Return places to cut a supposed sentence, if it is too long to be one."""
    sentence = text[start:end].rstrip()
    size = len(sentence)
    if not sentence.isascii():
        size += (DENSE_WEIGHT - 1) * _DENSE.count(sentence)
    is_stopped = sentence[-1:] in TERMINATORS + language.stops
    if size <= LONGEST_UNMARKED or (size <= LONGEST_CLAUSE and is_stopped):
        return []
    marks = bool(is_stopped or _FINISHED.search(sentence[-8:])) + bool(_COMMA.search(sentence))
    if size <= (LONGEST_UNMARKED, LONGEST_CLAUSE, LONGEST_SENTENCE)[marks]:
        return []

    target = TARGET * len(sentence) // size
    cuts = []
    place = len(sentence) - len(sentence.lstrip())
    while len(sentence) - place > 3 * target // 2:
        place = _next_start(sentence, place, target, language)
        if place < len(sentence):
            cuts.append(start + place)
    return cuts


def _next_start(text: str, start: int, target: int, language: Language) -> int:
    """Choose the likeliest pause about `target` characters on."""
    low, high = start + target // 3, min(start + 2 * target, len(text) - target // 3)
    places = list(clause_starts(text, low, high))
    places = places or [match.end() for match in _PAUSE.finditer(text, low, high)]
    if not places:
        words = word_starts(text, low, high)
        pauses = map(re.Match.end, language.pauses.finditer(text, low, high))
        places = sorted(set(pauses).intersection(words)) or words
    if places:
        return min(places, key=lambda place: abs(place - start - target))
    place = last_grapheme_start(text, start, start + target)
    if place and _UNSPACED_LETTER.match(text, place):
        return place
    # A URL, a long number or a row of marks stays whole.
    rest = _REST_OF_WORD.match(text, start + target)
    return rest.end() if rest else len(text)
