"""Places to cut inside a sentence: clauses, words and graphemes."""

import re
from collections.abc import Iterator
from itertools import accumulate

from subtopic.text import chinese
from subtopic.text.characters import CLOSERS, HAN, QUOTES, WIDE, is_attached

CONTEXT = 32  # characters read beside a place, to tell whether it lies inside a Chinese word

_CLAUSE_END = re.compile(
    rf"""[,;:،؛，；：、]
         (?: (?<=[，；：،؛]) (?<!\d.(?=\d))       # not in a number or a time
           | (?<=[\u3041-\u30ff]、)               # Japanese; in Chinese 、 only parts a list's items
           | (?<!、) (?= [{CLOSERS}{QUOTES}]{{0,3}} \s | [{WIDE}] ) )
         [,;:，；：]* (?: [{CLOSERS}{QUOTES}]{{1,3}} (?=\s) | [{CLOSERS}]* ) \s*""",
    re.VERBOSE,
)
_WORD_END = re.compile(
    rf"[^\S\xa0\u202f](?=\S)|[、。！？](?=\w)|[\u3041-\u3096](?=[{HAN}\u30a1-\u30fa])"
)
_HAN_RUN = re.compile(f"[{HAN}]+")


def clause_starts(text: str, start: int, end: int) -> Iterator[int]:
    """Yield the places after commas, colons and semicolons, above `start` and below `end`."""
    for match in _CLAUSE_END.finditer(text, start, end):
        if match.end() < end and match.start() > start:
            yield match.end()


def word_starts(text: str, start: int, end: int) -> list[int]:
    """Return the starts of words above `start` and below `end`."""
    places = {match.end() for match in _WORD_END.finditer(text, start, end)}
    for run in _HAN_RUN.finditer(text, max(start, end - 4 * CONTEXT), end + CONTEXT):
        lengths = map(len, chinese.cutter()(chinese.simplify(run[0]))[:-1])
        places.update(list(accumulate(lengths, initial=run.start()))[1:])
    return sorted(place for place in places if start < place < end and not is_attached(text[place]))


def last_break(text: str, start: int, limit: int) -> int:
    """Return the last of the best places to cut that lie above `start`, up to `limit`."""
    return (
        max(clause_starts(text, start, limit + 1), default=0)
        or max(word_starts(text, start, limit + 1), default=0)
        or last_grapheme_start(text, start, limit)
        or limit
    )


def last_grapheme_start(text: str, start: int, limit: int) -> int:
    """Return 0 if one grapheme covers it all."""
    import regex  # slow to load, and seldom needed

    lengths = map(len, regex.findall(r"\X", text[start : limit + 1])[:-1])
    return start + reached if (reached := sum(lengths)) else 0
