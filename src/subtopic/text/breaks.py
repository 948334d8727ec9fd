"""Places to cut where no stop is: clauses, words and graphemes."""

import re
from collections.abc import Iterator
from itertools import accumulate

from subtopic.text import chinese
from subtopic.text.characters import (
    CLOSERS,
    HAN,
    HIRAGANA,
    KATAKANA,
    QUOTES,
    TERMINATORS,
    WIDE,
    is_attached,
    lazy_pattern,
)

CONTEXT = 32  # characters read beside a place, to tell whether it lies inside a Chinese word

_CLAUSE_END = lazy_pattern(
    rf"""[,;:،؛，；：、]
         (?: (?<=[，；：،؛]) (?<!\d.(?=\d))       # not in a number or a time
           | (?<=[{HIRAGANA}]、)            # Japanese; in Chinese 、 only parts a list's items
           | (?<=[,;:]) (?= [{CLOSERS}{QUOTES}]{{0,3}} \s | [{WIDE}] ) )
         [,;:，；：]* (?: [{CLOSERS}{QUOTES}]{{1,3}} (?=\s) | [{CLOSERS}]* ) \s*""",
    re.VERBOSE,
)
_WORD_END = lazy_pattern(rf"[^\S\xa0\u202f](?=\S)|、(?=\w)|[{HIRAGANA}](?=[{HAN}{KATAKANA}])")
_LINE_END = lazy_pattern(r"\n(?=[^\r\n])")
_SENTENCE_END = lazy_pattern(rf"[{TERMINATORS}][{CLOSERS}{QUOTES}]{{0,3}}\s++(?=\S)|[。！？](?=\w)")
_THAI_STOP = lazy_pattern(r"\s(?<=[\u0e01-\u0eff]{10}[^ๆ]\s)\s*+(?=[\u0e01-\u0eff]{4})")
_HAN_RUN = lazy_pattern(f"[{HAN}]+")


def thai_sentence_starts(text: str, start: int, end: int) -> Iterator[int]:
    """Thai and Lao end a sentence with a space, and put none between words."""
    return map(re.Match.end, _THAI_STOP.finditer(text, start, end))


def clause_starts(text: str, start: int, end: int) -> Iterator[int]:
    """Yield the places after commas, colons and semicolons, above `start` and below `end`."""
    for match in _CLAUSE_END.finditer(text, start, end):
        if match.end() < end and match.start() > start:
            yield match.end()


def word_starts(text: str, start: int, end: int) -> list[int]:
    """Return the starts of words above `start` and below `end`."""
    places = {match.end() for match in _WORD_END.finditer(text, start, end)}
    for run in _HAN_RUN.finditer(text, max(start, end - 4 * CONTEXT), end + CONTEXT):
        lengths = map(len, chinese.cut(chinese.simplify(run[0]))[:-1])
        places.update(list(accumulate(lengths, initial=run.start()))[1:])
    return sorted(place for place in places if start < place < end and not is_attached(text[place]))


def last_break(text: str, start: int, limit: int, *, by_line: bool) -> int:
    """Return the last of the best places to cut that lie above `start`, up to `limit`."""

    def last(pattern: re.Pattern[str]) -> int:
        return max(map(re.Match.end, pattern.finditer(text, start + 1, limit + 1)), default=0)

    return (
        (last(_LINE_END) if by_line else 0)
        or max(last(_SENTENCE_END), max(clause_starts(text, start, limit + 1), default=0))
        or max(word_starts(text, start, limit + 1), default=0)
        or last_grapheme_start(text, start, limit)
        or limit
    )


def last_grapheme_start(text: str, start: int, limit: int) -> int:
    """Return 0 if one grapheme covers it all."""
    import regex  # slow to load, and seldom needed

    lengths = map(len, regex.findall(r"\X", text[start : limit + 1])[:-1])
    return start + reached if (reached := sum(lengths)) else 0
