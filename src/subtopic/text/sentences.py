"""Where sentences start.

Each stop is judged by its neighbours alone, so a stray quote or bracket cannot hide later ones.
sentencex, which knows many languages' abbreviations, decides the doubtful cases.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

import sentencex

from subtopic.text.character_kernel import next_stop
from subtopic.text.characters import CLOSERS, OPENERS, QUOTES, TERMINATORS, WIDE, lazy_pattern
from subtopic.text.language import Language

CONTEXT = 24  # characters read on each side of a stop

_STOP = lazy_pattern(
    rf"""(?P<stop> [{TERMINATORS}] (?![^《》]{{0,20}}+》)  # not inside a Chinese title
                   [{TERMINATORS}]*+ )
         (?P<closers> (?: [{QUOTES}{CLOSERS}*_`]++ (?=\s|\Z)
                        | [{CLOSERS}]++
                        | [ \xa0\u202f] [»”)\]] (?=\s|\Z)   # French sets a space first
                        | \[ \d{{1,3}} \] ){{0,8}} )        # a citation
         \s*+""",
    re.VERBOSE,
)
_THAI_STOP = lazy_pattern(r"\s(?<=[\u0e01-\u0eff]{10}[^ๆ]\s)\s*+(?=[\u0e01-\u0eff]{4})")
_AFTER_QUOTATION = ("的", "と", "って")  # “加油！”的声音
_GLUED = lazy_pattern(r"(?<![^\s(“])[A-Za-z']*[a-z]{2}[.!?]+(?:[A-Z][a-z']+|I|A)[ ,]")
_LETTER = lazy_pattern(r"[^\W\d_]")
_WIDE = lazy_pattern(f"[{WIDE}]")
_LAST_WORD = lazy_pattern(rf"[^\s{OPENERS}{QUOTES}{WIDE}\ud800-\udfff]*")
_SURROGATE = lazy_pattern("[\ud800-\udfff]")  # sentencex raises on these


def sentence_starts(text: str, start: int, end: int, language: Language) -> Iterator[int]:
    """Yield the start of each sentence of a paragraph, but for the first."""
    letter = _LETTER.search(text, start, end)
    quotes, counted = 0, start
    place = next_stop(text, start, end)
    while letter and (stop := _STOP.search(text, place, end)) and (following := stop.end()) < end:
        place = next_stop(text, following, end)
        # A list's number or a row of dots is no sentence.
        if stop.start() < letter.start() or not _ends_sentence(text, stop, language):
            continue
        if text[following] == '"' and stop.end("closers") == following:
            # With no space to go by, a straight quote closes if one is open.
            quotes, counted = quotes + text.count('"', counted, following), following
            following += quotes % 2
            if quotes % 2 and text.startswith(_AFTER_QUOTATION, following):
                continue
        yield following
        letter = _LETTER.search(text, following, end)


def thai_sentence_starts(text: str, start: int, end: int) -> Iterator[int]:
    """Thai and Lao end a sentence with a space, and put none between words."""
    return map(re.Match.end, _THAI_STOP.finditer(text, start, end))


def _ends_sentence(text: str, stop: re.Match[str], language: Language) -> bool:
    marks, closers = stop.groups()
    place, following = stop.span()
    before, after = text[place - 1], text[following]
    if after in ",;:，；：、":
        return False
    if closers and (after.islower() or text.startswith(_AFTER_QUOTATION, following)):
        return False
    if marks.endswith(("…", "..")):
        return after.isupper() or bool(closers)
    if not marks.isascii():
        return not (marks == "．" and before.isalnum() and after.isdecimal())
    if not text[following - 1].isspace():
        return _ends_with_no_space(text, stop, language)
    if marks != ".":
        return not after.islower() or _library_splits(text, place, following, language)
    if after == ".":
        return False
    word = text[max(place - CONTEXT, 0) : place].rpartition(" ")[2]
    if closers or after in "¿¡" or (after.isupper() and _is_plain_word(word, language)):
        return True
    return not _never_ends(word, language) and _library_splits(text, place, following, language)


def _ends_with_no_space(text: str, stop: re.Match[str], language: Language) -> bool:
    """Such a stop is most often part of a number, URL or file name."""
    place, following = stop.span()
    before, after = text[place - 1], text[following]
    if _WIDE.match(after):
        return stop["stop"] != "." or not before.isdecimal()
    if _WIDE.match(before):
        return stop["stop"] != "." or not after.isalnum()
    word = _last_word(text[max(place - CONTEXT, 0) : place])
    return bool(_GLUED.match(text, place - len(word))) and _is_plain_word(word, language)


def _last_word(text: str) -> str:
    reversed_word = _LAST_WORD.match(text[::-1])
    return reversed_word[0][::-1] if reversed_word else ""


def _never_ends(word: str, language: Language) -> bool:
    word = _last_word(word)
    if language.dotted_ordinals and word.isdecimal():
        return len(word) <= 2
    return word.lower() in language.abbreviations


@lru_cache(maxsize=1 << 15)
def _is_plain_word(word: str, language: Language) -> bool:
    """Does a full stop after it end the sentence, whichever capital follows?"""
    probe = f"{word}. Word"
    splits = _library_splits(probe, len(word), len(word) + 2, language)
    return splits and not _never_ends(word, language)


def _library_splits(text: str, place: int, following: int, language: Language) -> bool:
    # It would take the t of "don't" for an initial.
    before = text[max(place - CONTEXT, 0) : place].replace("'", "").replace("’", "")
    head = f"word {_last_word(before)}{text[place]} "
    tail = _SURROGATE.sub("?", text[following : following + CONTEXT])
    return bool(len(sentencex.segment(language.sentence_rules, head + tail)[0]) == len(head))
