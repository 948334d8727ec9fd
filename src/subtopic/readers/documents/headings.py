"""Headings where a file marks none: short lines set off by their size, weight or numbering."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

LARGE = 1.12  # times the size of the body's type
LONGEST = 160  # characters

CAPTION = re.compile(
    r"(?:(?i:fig(?:ure|ura)?|table(?:au)?|tab(?:elle|la)?|chart|exhibit|listing|algorithm|abb(?:ildung)?)"
    r"|[图圖図表]|그림|표)\.? ?(?:[A-Z]?\d+(?:[-.–]\d+)*|[IVX]+\b|[一二三四五六七八九十]+)"
    r"(?:\s*[.:：|—–-](?!\d)|\s+[^a-z\s]|$)"
)
_HAN = "[一二三四五六七八九十百零〇]+"
_NUMBER = re.compile(
    rf"""(?P<part>(?i:part|teil|partie)\s(?:\d+|[IVX]+)\b|第\s?(?:{_HAN}|\d+)\s?(?:部分?|[编編篇卷]))
    |(?P<chapter>(?i:chapter|appendix|annex|kapitel|chapitre|cap[ií]tulo|unit|lesson)
        \s(?:\d+|[IVX]+|[A-Z])\b|第\s?(?:{_HAN}|\d+)\s?[章课課讲講回]|附[录錄])
    |(?P<section>(?i:section|article|question|exercise|problem|task|step|item|note)\s\d+[A-C]?\b|§\s?\d+
        |第\s?(?:{_HAN}|\d+)\s?[节節条條题題])
    |(?P<han>{_HAN}[、．.])
    |(?P<bracketed>[（(]{_HAN}[）)])
    |(?P<roman>[IVX]{{1,5}}\.\s)
    |(?P<decimal>(?:\d{{1,2}}|[A-Z](?=\.\d))(?:\.\d{{1,2}}){{0,5}}(?:[.．、](?!\d)\s*|\s+)(?=[^\W\da-z]|["“]))
    |(?P<letter>[A-H]\.\s)""",
    re.VERBOSE,
)
_DIVISIONS = ("part", "chapter", "section")
_SENTENCE = re.compile(r"""[.。!！]["'”’)）」]*$""")
# A clause, a line of contents, or a speaker and a time.
_OTHER_LINE = re.compile(r"[,，;；、=]$|\. ?\. ?\. ?\.|……|\t\d+$|\s\d+:\d\d(?::\d\d)?$")
_ENDS_A_CLAUSE = re.compile(r"""[.!?:。！？：；]["'”’)）」]*(?:\s|$)|[。，]""")


class Look(NamedTuple):
    """A paragraph as a reader sees it."""

    text: str
    size: float = 0  # in points, where it is known
    bold: bool = False
    may_head: bool = True  # a table, say, may not


class _Scheme(NamedTuple):
    kind: str
    depth: int  # 2 for "3.1"


def is_numbered(text: str) -> bool:
    return _NUMBER.match(text) is not None


def find_headings(looks: Sequence[Look]) -> dict[int, int]:
    """Return the level of each heading, by its index."""
    size, bold = body_type(looks)
    schemes = [_scheme(look.text) for look in looks]
    short = [_is_short(look, scheme) for look, scheme in zip(looks, schemes, strict=True)]
    stressed = [
        look.size > LARGE * size or (look.bold and not bold and look.size > 0.85 * size)
        for look in looks
    ]
    leads = _lead_to_prose(looks, [a and b for a, b in zip(short, stressed, strict=True)], size)
    numbered = [
        index
        for index, scheme in enumerate(schemes)
        if scheme
        and short[index]
        and (stressed[index] or _stands_alone(looks, schemes, index, size))
    ]
    # With nothing else to show for it, one number is no numbering.
    counts = Counter(_kind(schemes[index]) for index in numbered)
    numbered = [i for i in numbered if stressed[i] or counts[_kind(schemes[i])] > 1]
    named = [i for i in range(len(looks)) if short[i] and stressed[i] and not schemes[i]]
    sure = {_type(looks[i]) for i in numbered if stressed[i]}
    named = [i for i in named if leads[i] or _type(looks[i]) in sure]
    named = _without_empty(looks, named, {*named, *numbered}) + _title(looks, short, size)
    if len(numbered) >= 3:
        named = [i for i in named if _fits_numbering(looks, i, numbered[0], sure)]
    return _levels(looks, schemes, sorted({*numbered, *named}))


def levels_by_numbering(titles: Sequence[str]) -> list[int]:
    """Nest headings that all look alike. One with no number goes under the last that has one."""
    schemes = [_scheme(title.strip()) for title in titles]
    last = max((index for index, scheme in enumerate(schemes) if scheme), default=0)
    levels = []
    above: list[_Scheme] = []
    for index, scheme in enumerate(schemes):
        if scheme is None:
            levels.append(1 if index > last else len(above) + 1)
            continue
        if scheme.kind in _DIVISIONS:
            above = [s for s in above if s.kind in _DIVISIONS[: _DIVISIONS.index(scheme.kind)]]
        else:
            ended = (i for i, s in enumerate(above) if s.kind == scheme.kind and s >= scheme)
            del above[next(ended, len(above)) :]
        above.append(scheme)
        levels.append(len(above))
    return levels


def body_type(looks: Sequence[Look]) -> tuple[float, bool]:
    """Return the size that most of the text is set in, and whether most of it is bold."""
    sizes, weights = Counter[float](), Counter[bool]()
    for look in looks:
        sizes[look.size] += len(look.text)
        weights[look.bold] += len(look.text)
    return max(sizes, key=sizes.__getitem__, default=0), weights[True] > 2 * weights[False]


def _scheme(text: str) -> _Scheme | None:
    if not (found := _NUMBER.match(text)):
        return None
    return _Scheme(str(found.lastgroup), 1 + len(re.findall(r"\.\d", found[0])))


def _kind(scheme: _Scheme | None) -> str:
    return scheme.kind if scheme else ""


def _type(look: Look) -> tuple[float, bool]:
    return look.size, look.bold


def _is_short(look: Look, scheme: _Scheme | None) -> bool:
    """Whether it could be a heading by its words alone."""
    text = look.text
    if not look.may_head or len(text) > LONGEST or len(text.encode()) > 1.25 * LONGEST:
        return False
    letters = sum(map(str.isalpha, text))
    opening = re.match(r"[a-z]+\b(?![-.]\w)", text)
    return (
        letters >= (1 if scheme else max(2, len(text) // 2))
        and not (opening or CAPTION.match(text) or _OTHER_LINE.search(text) or "\n" in text)
        and not (_SENTENCE.search(text) and not (scheme and look.bold and len(text) < 50))
    )


def _is_prose(look: Look, size: float) -> bool:
    ends = _ENDS_A_CLAUSE.search(look.text, 8) or len(look.text) > 60
    return bool(ends) and 0.8 * size <= look.size <= LARGE * size


def _lead_to_prose(looks: Sequence[Look], set_off: list[bool], size: float) -> list[bool]:
    """Whether the body's text follows each paragraph. A chart's label leads to a caption."""
    leads, ahead = [], False
    for look, is_set_off in zip(reversed(looks), reversed(set_off), strict=True):
        leads.append(ahead)
        if CAPTION.match(look.text):
            ahead = ahead and look.text.lower().startswith(("tab", "表"))  # set above its table
        elif not is_set_off and (_is_prose(look, size) or len(leads) == 1):
            ahead = True
    return leads[::-1]


def _stands_alone(
    looks: Sequence[Look], schemes: list[_Scheme | None], index: int, size: float
) -> bool:
    """Whether a numbered line in the body's type is no item of a list, nor a footnote."""
    look, scheme = looks[index], schemes[index]
    if index + 1 == len(looks) or look.size < size or len(look.text.encode()) > LONGEST // 2:
        return False
    is_in_list = scheme == schemes[index + 1] or (index > 0 and scheme == schemes[index - 1])
    if is_in_list or look.text.endswith((":", "：")):
        return False
    return bool(schemes[index + 1]) or _is_prose(looks[index + 1], size)


def _without_empty(looks: Sequence[Look], named: list[int], found: set[int]) -> list[int]:
    """Authors' names and a table's heads stand one above another, with no text of their own."""

    def is_empty(index: int) -> bool:
        return (
            index in found and index + 1 in found and _type(looks[index + 1]) >= _type(looks[index])
        )

    return [
        i
        for i in named
        if i == 0
        or not (
            is_empty(i)
            or (is_empty(i - 1) and is_empty(i - 2) and _type(looks[i - 1]) == _type(looks[i]))
        )
    ]


def _title(looks: Sequence[Look], short: list[bool], size: float) -> list[int]:
    """The largest of the opening lines, whatever follows it."""
    opening = takewhile(lambda index: not _is_prose(looks[index], size), range(min(len(looks), 5)))
    large = [index for index in opening if short[index] and looks[index].size > LARGE * size]
    return sorted(large, key=lambda index: -looks[index].size)[:1]


def _fits_numbering(
    looks: Sequence[Look], index: int, first: int, sure: set[tuple[float, bool]]
) -> bool:
    """Among numbered headings, another is set like them, or is the title, or is bold."""
    look = looks[index]
    if index < first and not look.bold and _type(look) not in sure:
        return all(look.size >= other.size for other in looks[: min(first, 20)] if other.may_head)
    return look.bold or _type(look) in sure


def _levels(
    looks: Sequence[Look], schemes: list[_Scheme | None], found: list[int]
) -> dict[int, int]:
    """A heading goes under the last one that outranks it, by size, then weight, then numbering."""
    kinds = list(dict.fromkeys(scheme.kind for i in found if (scheme := schemes[i])))
    numbering = {i: (kinds.index(s.kind), s.depth) for i in found if (s := schemes[i])}
    tops: dict[tuple[float, bool], tuple[int, int]] = {}
    for index, rank in numbering.items():
        tops[_type(looks[index])] = min(rank, tops.get(_type(looks[index]), rank))
    # Where there are sections such as "Item 2", a heading with no number is a part of one.
    last = max((index for index in found if _kind(schemes[index]) == "section"), default=0)
    numbering |= {i: (len(kinds), 0) for i in found if i < last and i not in numbering}
    levels: dict[int, int] = {}
    above: list[tuple[float, bool, tuple[int, int]]] = []
    for index in found:
        look = looks[index]
        is_strong = look.bold or _kind(schemes[index]) in _DIVISIONS
        place = (-look.size, not is_strong, numbering.get(index, tops.get(_type(look), (0, 0))))
        while above and above[-1] >= place:
            above.pop()
        above.append(place)
        levels[index] = min(len(above), 6)
    return levels
