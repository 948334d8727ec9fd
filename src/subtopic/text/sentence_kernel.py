# cython: boundscheck=False, wraparound=False
# mypy: disable-error-code="untyped-decorator"
"""Where sentences start.

Each stop is judged by its neighbours alone, so a stray quote or bracket cannot hide later ones.
sentencex, which knows many languages' abbreviations, decides the doubtful cases.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache

import cython
import sentencex

from subtopic.text.character_kernel import CharacterSet
from subtopic.text.characters import (
    A_WIDE_CHARACTER,
    CLOSERS,
    LETTER,
    OPENERS,
    QUOTES,
    TERMINATORS,
    WIDE,
    among,
    lazy_pattern,
)
from subtopic.text.language import Language

CONTEXT = cython.declare(cython.Py_ssize_t, 24)  # characters read on each side of a stop
LONGEST_TITLE = cython.declare(cython.Py_ssize_t, 20)

_LETTERS = CharacterSet(lazy_pattern(f"[{LETTER}]").match)
_CLOSERS = lazy_pattern(
    rf"""(?: [{QUOTES}{CLOSERS}*_`]++ (?=\s|\Z)
           | [{CLOSERS}]++
           | [ \xa0\u202f] [»”)\]] (?=\s|\Z)  # French sets a space first
           | \[ \d{{1,3}} \] ){{1,8}}         # a citation
    """,
    re.VERBOSE,
)
_AFTER_QUOTATION = ("的", "と", "って")  # “加油！”的声音
_GLUED = lazy_pattern(r"(?<![^\s(“])[A-Za-z']*[a-z]{2}[.!?]+(?:[A-Z][a-z']+|I|A)[ ,]")
_LAST_WORD = lazy_pattern(rf"[^\s{OPENERS}{QUOTES}{WIDE}\ud800-\udfff]*")
_NEXT_WORD = lazy_pattern(r"\w*")
_DAY = lazy_pattern(r"(?:.*[-–/])?\d\d?(?:\.\d\d?)?")  # 9, 9.11 or 8.-9.11
_SURROGATE = lazy_pattern("[\ud800-\udfff]")  # sentencex raises on these


def sentence_starts(
    text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t, language: Language
) -> list[int]:
    """Return the start of each sentence of a paragraph, but for the first."""
    starts: list[int] = []
    stops = _stops(language.stops)
    letter: cython.Py_ssize_t = _LETTERS.find(text, start, end)
    following: cython.Py_ssize_t = start
    counted: cython.Py_ssize_t = start
    quotes: cython.Py_ssize_t = 0
    has_titles: cython.bint = text.find("》", start, end) >= 0
    while letter < end:
        # A stop runs from `place`: marks, then closing quotes and brackets, then whitespace.
        place: cython.Py_ssize_t = stops.find(text, following, end)
        following = place + 1
        if following >= end:
            break
        if has_titles and _is_in_title(text, following, end):
            continue
        while following < end and _is_stop(text[following]):
            following += 1
        marks_end: cython.Py_ssize_t = following
        closed: cython.Py_ssize_t = _past_closers(text, marks_end, end)
        following = closed
        while following < end and text[following].isspace():
            following += 1
        if following >= end:
            break
        # A list's number or a row of dots is no sentence.
        if place < letter or not _ends_sentence(
            text, place, text[place:marks_end], closed > marks_end, following, language
        ):
            continue
        if text[following] == '"' and closed == following:
            # With no space to go by, a straight quote closes if one is open.
            quotes, counted = quotes + text.count('"', counted, following), following
            following += quotes % 2
            if quotes % 2 and text.startswith(_AFTER_QUOTATION, following):
                continue
        starts.append(following)
        letter = _LETTERS.find(text, following, end)
    return starts


@cache
def _stops(own: str) -> CharacterSet:
    return CharacterSet(among(TERMINATORS + own))


@cython.cfunc
@cython.inline
def _is_stop(character: cython.Py_UCS4) -> cython.bint:
    return character != " " and not character.isalpha() and character in TERMINATORS


@cython.cfunc
def _is_in_title(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    place: cython.Py_ssize_t
    for place in range(start, min(start + LONGEST_TITLE + 1, end)):
        if text[place] in "《》":
            return text[place] == "》"
    return False


@cython.cfunc
def _past_closers(text: str, place: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
    letter: cython.Py_ssize_t = place + (place < end and text[place] == " ")
    if letter >= end or text[letter].isalpha() or text[letter] == "\n":  # spares most a search
        return place
    closers = _CLOSERS.match(text, place, end)
    return closers.end() if closers else place


@cython.cfunc
def _ends_sentence(
    text: str,
    place: cython.Py_ssize_t,
    marks: str,
    has_closers: cython.bint,
    following: cython.Py_ssize_t,
    language: Language,
) -> cython.bint:
    before: cython.Py_UCS4 = text[place - 1]
    after: cython.Py_UCS4 = text[following]
    if after in ",;:，；：、":
        return False
    if has_closers and (after.islower() or text.startswith(_AFTER_QUOTATION, following)):
        return False
    if marks.endswith(("…", "..")):
        return after.isupper() or has_closers
    if not marks.isascii():
        return not (marks == "．" and before.isalnum() and after.isdecimal())
    if not text[following - 1].isspace():
        return _ends_with_no_space(text, place, marks, following, language)
    if marks != ".":
        return not after.islower() or _library_splits(text, place, following, language)
    if after == ".":
        return False
    start: cython.Py_ssize_t = place
    while start > max(place - CONTEXT, 0) and text[start - 1] != " ":
        start -= 1
    word = text[start:place]
    if has_closers or after in "¿¡" or (after.isupper() and _is_plain_word(word, language)):
        return True
    return _ends_after(_last_word(word).lower(), text, place, following, language)


def _ends_after(word: str, text: str, place: int, following: int, language: Language) -> bool:
    """Judge a full stop after what may be an abbreviation, an ordinal or a date."""
    after = text[following]
    if word in language.final_abbreviations:
        return after.isupper() or after in QUOTES
    if word in language.abbreviations and word in language.function_words:
        # Russian "им." is a pronoun, unless a name follows.
        next_word = _NEXT_WORD.findall(text, following, following + CONTEXT)[0]
        return after.isupper() and len(next_word) > 1 and next_word.lower() in language.stop_words
    goes_on = after.islower() or after.isdecimal() or after in "([-–/"
    if goes_on and language.dotted_ordinals and _DAY.fullmatch(word):
        return False
    return not _never_ends(word, language) and _library_splits(text, place, following, language)


def _ends_with_no_space(
    text: str, place: int, marks: str, following: int, language: Language
) -> bool:
    """Such a stop is most often part of a number, URL or file name."""
    before, after = text[place - 1], text[following]
    if A_WIDE_CHARACTER.match(after):
        return marks != "." or not before.isdecimal()
    if A_WIDE_CHARACTER.match(before):
        return marks != "." or not after.isalnum()
    word = _last_word(text[max(place - CONTEXT, 0) : place])
    return bool(_GLUED.match(text, place - len(word))) and _is_plain_word(word, language)


def _last_word(text: str) -> str:
    reversed_word = _LAST_WORD.match(text[::-1])
    return reversed_word[0][::-1] if reversed_word else ""


def _never_ends(word: str, language: Language) -> bool:
    word = _last_word(word)
    if language.capitals_after_ordinals and word.isdecimal():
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
