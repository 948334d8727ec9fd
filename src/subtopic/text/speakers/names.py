"""Whether what stands before a colon could be somebody's name."""

import re
from functools import cache
from pathlib import Path

from subtopic.text import chinese
from subtopic.text.characters import HANGUL, WIDE, lazy_pattern

_PARTICLE = re.compile(r"al|and|bin|d[aeiu]|del|della|der|el|l[ae]|of|ten|the|v[ao]n")
_ASIDE = re.compile(r"\s*[(（|].*")  # a role, a firm or pronouns
_NUMBERING = re.compile(r"[\s\d一二三四五六七八九十]+$")
_GENERIC = re.compile(r"(?i:speaker)[ _]?\w+|(?:说话人|說話人|发言人|發言人|讲话人|講者) ?\w{1,3}")
_DENSE = lazy_pattern(f"[{WIDE}{HANGUL}]")
# The lead-in to a quotation or a list, an ordinal, or a clause.
_LEAD_IN = re.compile(
    r".[说說道曰云问問答是为為有]$|如下|包括|指出|表示|认为|認為|^第|[的了是我你]"
)


def is_field(label: str) -> bool:
    """Is it a word such as "Note" or "Step 2"?"""
    bare = _NUMBERING.sub("", _ASIDE.sub("", chinese.simplify(label))).lower()
    words = bare.split() or [bare]
    forms = {form for word in (words[0], words[-1]) for form in (word, word.removesuffix("s"))}
    if _DENSE.match(bare[-1:]) and bare[-2:] in _fields():  # as 其他说明 ends in 说明
        return True
    # A name may hold one such word, as Page and Day are surnames.
    if len(words) > 1 and label.istitle() and words[0] not in _fields():
        return False
    return not bare or not _fields().isdisjoint(forms)


def is_generic(label: str) -> bool:
    """Is it what a recogniser calls a voice, such as "SPEAKER_01"?"""
    return bool(_GENERIC.fullmatch(label))


def is_name(label: str, *, longest: int) -> bool:
    """Is it written as names are: in capitalised words, or in `longest` Chinese characters?"""
    if label.count("(") > label.count(")"):  # as in "Actaeon (Greek: Ἀκταίων)"
        return False
    bare = _ASIDE.sub("", label)
    if dense := _DENSE.findall(bare):
        return len(dense) <= longest and not _LEAD_IN.search(bare)
    words = [word for word in bare.split() if not _PARTICLE.fullmatch(word)]
    is_capitalised = not any(word[0].islower() for word in words)
    return 0 < len(words) <= 5 and is_capitalised and not words[0].isdecimal()


def is_screen_name(label: str) -> bool:
    return label[0].islower() and len(label.split()) <= 2 and not is_field(label)


@cache
def _fields() -> frozenset[str]:
    """Return the words that prose, forms, manuals and logs put before a colon."""
    return frozenset(Path(__file__).with_name("fields.txt").read_text("utf-8").split())
