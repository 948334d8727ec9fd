"""Tables of figures: which cells are amounts, and which rows head them."""

import re
from collections.abc import Sequence

_AMOUNT = re.compile(r"[-+−–(（$€£¥￥\s]*\d[\d,.' \xa0]*[%％)）\s€x]*|[$€£¥￥]\s?\d.{0,20}")
_YEAR_OR_DATE = re.compile(r"(?:19|20)\d\d(?:\.\d\d?\.\d\d?)?|\d\d?\.\d\d?\.(?:19|20)\d\d")
_MOST_HEADER_ROWS = 5


def is_amount(cell: str) -> bool:
    """Whether a cell is a number, other than a year or a date, which may head a column."""
    cell = cell.strip()
    return len(cell) < 40 and bool(_AMOUNT.fullmatch(cell)) and not _YEAR_OR_DATE.fullmatch(cell)


def count_header_rows(rows: Sequence[Sequence[str]]) -> int:
    """Count the header rows of a table that marks none. One that opens with amounts has none.

    A later row belongs to the header if it has no amounts and no label at its left, or if it
    divides the spanning cells of the row above.
    """
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:50]]
    if len(rows) < 2 or any(map(is_amount, rows[0])):
        return 0
    count = 1
    while count < min(len(rows) - 1, _MOST_HEADER_ROWS) and not any(map(is_amount, rows[count])):
        is_labelled = bool("".join(rows[count][:1]).strip())
        divides = filled[count - 1] < filled[count] or 1 < filled[count - 1] < max(filled) - 1
        if is_labelled and not (filled[count] > 1 and divides):
            break
        count += 1
    return count
