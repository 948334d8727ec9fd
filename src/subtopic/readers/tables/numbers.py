"""A spreadsheet's numbers as the sheet shows them: 00042, 85% or $1,234.50."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

# Quoted or escaped text, a currency, and then what shows nothing: a colour, a spacer or a filler.
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]<>=]*\]|[_*].')
_SECTION = re.compile(
    r"(?P<before>[^#0?@\[]*)(?P<whole>[#?,]*0[-0, ]*(?<=0)|[#?,]*[#?])"
    r"(?:\.(?P<places>0*)(?P<optional>[#?]*))?(?P<scale>,*)(?P<after>[^#0?@]*)"
)
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)
_SHIFT = 0xF0000  # moves literal ASCII into a private plane, where it is taken for no code
_HIDDEN = {code: code + _SHIFT for code in range(128)}
_RESTORED = {code + _SHIFT: code for code in range(128)}


class Shown(NamedTuple):
    """A number with a format."""

    value: float
    text: str

    def __str__(self) -> str:
        return self.text


def shown(value: float, number_format: str) -> Shown | float:
    """Apply one of Excel's formats. A fraction, an exponent or a condition is not applied."""
    sections = _sections(number_format)
    is_signed = value < 0 and len(sections) > 1  # that section shows the sign in its own way
    if not (section := sections[is_signed]) or not math.isfinite(value):
        return value
    before, whole, places, optional, scale, after = section.groups("")
    power = 2 * ("%" in before + after) - 3 * len(scale)
    number = Decimal(f"{abs(value):.15g}").scaleb(power)
    number = _EXACT.quantize(number, Decimal(1).scaleb(-len(places + optional)))
    digits, _, decimals = format(number, ",f" if "," in whole else "f").partition(".")
    digits = digits.zfill(whole.count("0"))
    if re.search("[- ]", whole) and len(digits) == whole.count("0"):  # such as 000-0000
        digits = whole.replace("0", "{}").format(*digits)
    decimals = decimals.rstrip("0").ljust(len(places), "0")
    sign = "-" * (value < 0 and not is_signed)
    text = f"{sign}{before}{digits}{'.' * bool(decimals)}{decimals}{after}"
    return Shown(value, text.translate(_RESTORED).strip())


@lru_cache(maxsize=1024)
def _sections(number_format: str) -> list[re.Match[str] | None]:
    """Return the format's parts for positive and for negative numbers."""

    def hidden(literal: re.Match[str]) -> str:
        text = "".join(literal.groups(""))
        return text if text in ("-", " ") else text.translate(_HIDDEN)

    return [_SECTION.fullmatch(s) for s in _LITERAL.sub(hidden, number_format[:255]).split(";")[:2]]
