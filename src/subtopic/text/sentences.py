"""Sentence starts. sentencex knows the abbreviations; quotes and brackets are handled here."""

import re
from collections.abc import Iterator

import sentencex

from subtopic.text.characters import CLOSERS, OPENERS, QUOTES, WIDE
from subtopic.text.language import Language

WINDOW = 4000  # characters given to sentencex at once, which keeps its cost linear
LOOKAHEAD = 100  # a cut this near a window's end is judged again in the next

# sentencex never splits inside quotes or brackets, so one stray mark would stop it, and it raises
# on lone surrogates. It is shown spaces in their place.
_HIDDEN = re.compile(rf"[{QUOTES}{OPENERS}{CLOSERS}`\ud800-\udfff](?<![a-zA-Z]['’](?=[a-zA-Z]))")
_CLOSING = re.compile(
    rf"""(?: [{QUOTES}{CLOSERS}*_`]++ (?=\s|\Z)   # any mark between the stop and a space
           | [{CLOSERS}]+
           | [ \xa0\u202f] [»”)\]] (?=\s|\Z) )*    # French sets a space first
    """,
    re.VERBOSE,
)
_GOES_ON = re.compile("[,;:，；：、的と]|って")
_SPACE = re.compile(r"\s*")
_LETTER = re.compile(r"[^\W\d_]")
_LAST_WORD = re.compile(r"(?<![\w.])[\w.]+(?=\.\Z)")
_WIDE = re.compile(f"[{WIDE}]")


def sentence_starts(text: str, language: Language) -> Iterator[int]:
    """Yield where each sentence of a paragraph starts, but for the first."""
    start = 0
    has_letter = False
    searched = 0
    for stop in _stops(_HIDDEN.sub(" ", text), language.sentence_rules):
        # A list's number or a row of dots is no sentence.
        has_letter = has_letter or bool(_LETTER.search(text, searched, stop))
        searched = max(searched, stop)
        if stop <= start or not has_letter:
            continue
        closed = _after_closing_marks(text, start, stop)
        following = _skip(_SPACE, text, closed)
        if following == len(text) or _goes_on(text, stop, closed, following, language):
            continue
        yield following
        start, has_letter = following, False


def _stops(text: str, rules: str) -> Iterator[int]:
    """Yield the offset after each mark that sentencex takes for a sentence's end."""
    start = 0
    while start < len(text):
        window = text[start : start + WINDOW]
        is_last = start + WINDOW >= len(text)
        settled = len(window) if is_last else WINDOW - LOOKAHEAD
        position = 0
        for sentence in sentencex.segment(rules, window)[:-1]:
            if position + len(sentence) > settled:
                break
            if stripped := sentence.rstrip():
                yield start + position + len(stripped)
            position += len(sentence)
        if is_last:
            return
        start += position if position > LOOKAHEAD else settled - LOOKAHEAD


def _after_closing_marks(text: str, start: int, stop: int) -> int:
    closed = _skip(_CLOSING, text, stop)
    # With no space to go by, a straight quote closes if one is open.
    if text.startswith('"', closed):
        recent = max(closed - WINDOW // 10, 0)
        is_open = (
            text.count('"', max(start, recent), closed) % 2 or text.count('"', recent, closed) % 2
        )
        return closed + is_open
    return closed


def _goes_on(text: str, stop: int, closed: int, following: int, language: Language) -> bool:
    if text[following] in ",;:，；：、":
        return True
    if closed > stop:  # "Stop!" she said.
        return (
            text[following].islower() or text[stop] == "》" or bool(_GOES_ON.match(text, following))
        )
    return False


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position
