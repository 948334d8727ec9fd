"""Letters that a PDF stores differently from how they read: ligatures, accents and drop caps."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import numpy as np

from subtopic.readers.documents.pdf.lines import UNSPACED, Line
from subtopic.text.meaning import are_known

# Many fonts map a Chinese character to the radical of the same shape, which no search finds. These
# are the equivalents of U+2E80 to U+2EF3, from Unicode's EquivalentUnifiedIdeograph.txt.
_RADICALS = (
    "⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑彐忄心扌攵⺚旡日月歺母民氵氺灬爫爫丬牛"
    "犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑"
    "钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)
_PLAIN_FORMS = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (
        *range(0xFB00, 0xFB07),  # ligatures
        *range(0x2F00, 0x2FD6),  # Kangxi radicals
        *range(0xF900, 0xFADA),  # compatibility ideographs
        *(0xFE11, 0xFE12, *range(0xFE41, 0xFE45)),  # upright punctuation
    )
} | dict(enumerate(_RADICALS, 0x2E80))
_PLAIN_FORMS[ord("⾭")] = "青"
_SIMPLIFIED_FORMS = _PLAIN_FORMS | {ord("⼾"): "户"}
_SIMPLIFIED = re.compile("[这们为个对说发经时务账产买设现过关开]")

_ACCENTS = dict(
    zip(
        "´`ˆ˜¨¯˘˙˚˝ˇ¸˛",
        "\u0301\u0300\u0302\u0303\u0308\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_REACH = 120  # characters: PDFium may give an accent at the end of its line
_MOST_INITIALS = 30  # on a page
_INITIAL = re.compile(r"""["'“‘«¿¡]?\s?[^\W\d_]['’]?""")


def plain_forms(page: str) -> dict[int, str]:
    """Return the table that translates a page's characters into those that people type."""
    return _SIMPLIFIED_FORMS if _SIMPLIFIED.search(page) else _PLAIN_FORMS


def accented_letters(text: str, boxes: Any) -> Iterator[tuple[int, int, str]]:
    """Find the accents that are drawn over a letter, as TeX does.

    Yields the accent's index, the letter's, and the two as one character. A box is its left, top,
    right and bottom.
    """
    for found in _ACCENT.finditer(text):
        left, top, right, bottom = boxes[accent := found.start()]
        near = boxes[(first := max(accent - _REACH, 0)) : accent + _REACH]
        offsets = np.abs(near[:, 0] + near[:, 2] - left - right) / 2
        is_level = np.abs(near[:, 3] - bottom) < 0.5 * (top - bottom)
        for index in first + np.flatnonzero(is_level & (offsets < 0.4 * (near[:, 2] - near[:, 0]))):
            letter = text[index].replace("ı", "i").replace("ȷ", "j")
            if len(whole := unicodedata.normalize("NFC", letter + _ACCENTS[found[0]])) == 1:
                yield accent, int(index), whole
                break


def with_drop_caps(pieces: list[Line]) -> list[Line]:
    """Put each large initial back at the start of the line that it opens."""
    result: list[Line | None] = list(pieces)
    caps = [(i, p) for i, p in enumerate(pieces) if p.size >= 16 and _INITIAL.fullmatch(p.text)]
    for place, cap in caps[:_MOST_INITIALS]:
        beside = [
            (piece.bottom, index)
            for index, piece in enumerate(pieces)
            if 1.8 * piece.size < cap.size
            and -0.2 * cap.size < piece.left - cap.right < 2 * piece.size
            and -0.5 * piece.size < piece.bottom - cap.bottom < 0.95 * cap.size
        ]
        if beside and (text := _opened(cap.text, pieces[index := max(beside)[1]].text)):
            result[place], result[index] = None, pieces[index]._replace(text=text)
    return list(filter(None, result))


def _opened(initial: str, line: str) -> str | None:
    """Return the line with its initial. In an index, the letter A is no initial of "Apples"."""
    rest = "".join(takewhile(str.isalpha, line))
    if UNSPACED.match(line):
        return initial + line if UNSPACED.search(initial) else None
    if not (rest.islower() or rest.isupper() or line[0] in "'’") or initial.islower():
        return None
    is_whole, is_word = are_known([(initial[-1] + rest).lower(), rest.lower()])
    if not is_whole and rest[:1].lower() == initial[-1].lower() and initial[-1] not in "AI":
        return None
    stands_alone = initial[-1] in "AIOÀ" and is_word and not is_whole
    return initial + " " * bool(stands_alone) + line
