"""Tables of figures: which cells are amounts, and which rows head them."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from subtopic.text.html_tables import HtmlRow

_AMOUNT = re.compile(r"[-+−–(（$€£¥￥\s]*\d[\d,.' \xa0]*[%％)）\s€x]*|[$€£¥￥]\s?\d.{0,20}")
# Financial statements set these in columns of their own.
BEFORE_AMOUNT = re.compile(r"(?:US|HK|[AC])?[$€£¥￥]")
AFTER_AMOUNT = re.compile(r"\)?\s?%\)?|\)")
_YEAR_OR_DATE = re.compile(r"(?:19|20)\d\d(?:\.\d\d?\.\d\d?)?|\d\d?\.\d\d?\.(?:19|20)\d\d")
_MOST_HEADER_ROWS = 6
_LONGEST_HEAD = 90  # bytes of UTF-8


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
    while count < min(len(rows) - 1, _MOST_HEADER_ROWS) and not any(map(_is_data, rows[count])):
        is_labelled = bool("".join(rows[count][:1]).strip())
        divides = filled[count - 1] < filled[count] or 1 < filled[count - 1] < max(filled) - 1
        if is_labelled and not (filled[count] > 1 and divides):
            break
        count += 1
    return count


def count_html_header_rows(rows: Sequence[HtmlRow]) -> int:
    """Converters and financial filings write even the header's cells as <td>."""
    if marked := sum(1 for _ in takewhile(lambda row: row.is_header, rows)):
        return marked
    filled = [index for index, row in enumerate(rows) if any(row.cells)]
    count = count_header_rows([rows[index].cells for index in filled[:50]])
    if not count:
        return 0
    count = filled[count - 1] + 1
    while count < min(len(rows) - 1, _MOST_HEADER_ROWS) and rows[count].is_spanned:
        count += 1
    return count


def tidied(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Join currency and percent signs to their amounts, and drop the columns that are empty."""
    table = [[" ".join(cell.split()) for cell in row] for row in rows]
    for row in table:
        for a, b in pairwise([column for column, cell in enumerate(row) if cell]):
            is_signed = BEFORE_AMOUNT.fullmatch(row[a]) and (is_amount(row[b]) or row[b] == "—")
            if is_signed or (AFTER_AMOUNT.fullmatch(row[b]) and is_amount(row[a])):
                row[a], row[b] = row[a] + row[b], ""
    used = {column for row in table for column, cell in enumerate(row) if cell}
    return [[cell for column, cell in enumerate(row) if column in used] for row in table]


def _is_data(cell: str) -> bool:
    return is_amount(cell) or len(cell.encode(errors="replace")) > _LONGEST_HEAD
