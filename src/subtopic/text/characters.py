"""The kinds of character that splitting and tokenising tell apart."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache
from typing import Any, cast

# For use inside a regular expression's [...].
COMMON_HAN = "\u4e00-\u9fff"  # the main block, for shortcuts
HAN = f"\u3005\u3007\u3400-\u4dbf{COMMON_HAN}\uf900-\ufaff\U00020000-\U000323af"
HIRAGANA = "\u3041-\u3096\u309d-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
HANGUL = "\u1100-\u11ff\uac00-\ud7a3"
SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer
WIDE = f"{HAN}\u3000-\u30ff\uff00-\uffef"  # Chinese and Japanese, with their punctuation
UNSPACED = WIDE + SOUTHEAST_ASIAN
LETTER = r"^\W\d_"
NEWLINES = "\n\r\v\f\x85\u2028\u2029"
TERMINATORS = ".!?。！？．｡…\u037e।॥؟۔։።፧။។៕"
CLOSERS = r"”’)\]}）】」』》〉〕］"
QUOTES = "\"'“‘„‚«»‹›＂"  # these open in one language or place, and close in another
OPENERS = r"(\[{（【「『《〈〔［"


def is_attached(character: str) -> bool:
    """Is it an accent, vowel sign, joiner or the like, which belongs to the character before?"""
    return unicodedata.category(character)[0] == "M" or character in "\u00ad\u200c\u200d\u2060"


def among(characters: str) -> Callable[[str], bool]:
    """Return a test of one character, given characters and ranges such as "a-z"."""
    ranges = re.findall("(?s)(.)(?:-(.))?", characters)
    lows, highs = sorted(low for low, _ in ranges), sorted(high or low for low, high in ranges)
    return lambda character: bisect_right(lows, character) > bisect_left(highs, character)


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Compile on first use: each class of Han characters would add milliseconds to start-up."""
    return cast(re.Pattern[str], _LazyPattern(source, flags))


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, method)
        return method


is_han = cache(among(HAN))  # of one character
A_WIDE_CHARACTER = lazy_pattern(f"[{WIDE}]")


def utf8_size(text: str) -> int:
    """Measure a text in bytes, which suits any language: a Chinese character is three letters."""
    return len(text.encode(errors="replace"))
