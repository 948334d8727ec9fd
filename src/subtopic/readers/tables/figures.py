"""Tables of figures: which cells are amounts, and which rows head them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, takewhile

from subtopic.text.characters import utf8_size
from subtopic.text.html_tables import HtmlRow

_AMOUNT = re.compile(r"[-+−–(（$€£¥￥\s]*\d[\d,.' \xa0]*[%％)）\s€x]*|[$€£¥￥]\s?\d.{0,20}")
# Financial statements set these in columns of their own.
BEFORE_AMOUNT = re.compile(r"(?:US|HK|[AC])?[$€£¥￥]")
AFTER_AMOUNT = re.compile(r"\)?\s?%\)?|\)")
_YEAR_OR_DATE = re.compile(r"(?:19|20)\d\d(?:\.\d\d?\.\d\d?)?|\d\d?\.\d\d?\.(?:19|20)?\d\d")
_STEP = re.compile(r"(-?\d{1,4}(?:\.\d\d?)?) ?%?")
_BULLETS = ("•", "●", "▪", "◦", "·")
_MOST_HEADER_ROWS = 6
_LONGEST_HEAD = 90  # bytes of UTF-8


def is_amount(cell: str) -> bool:
    """Whether a cell is a number, other than a year or a date, which may head a column."""
    cell = cell.strip()
    return len(cell) < 40 and bool(_AMOUNT.fullmatch(cell)) and not _YEAR_OR_DATE.fullmatch(cell)


def count_header_rows(rows: Sequence[Sequence[str]]) -> int:
    """Count the header rows of a table that marks none.

    A later row belongs to the header if it has no amounts and no label at its left, or if it
    divides the spanning cells of the row above.
    """
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:50]]
    if len(rows) < 2 or any(cell.strip() in _BULLETS for cell in rows[0]):
        return 0
    if any(map(is_amount, rows[0])) and not _is_scale(rows[0], rows[1]):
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


def count_pipe_header_rows(lines: Sequence[str]) -> int:
    """Markdown allows one row above the rule, so converters set the rest of a header below it.

    They repeat a spanning cell in each of its columns, or leave those empty.
    """
    first, _, *rows = (
        [cell.strip() for cell in line.strip(" >").removeprefix("|").removesuffix("|").split("|")]
        for line in lines
    )
    first = [cell * (cell != left) for left, cell in pairwise(["", *first])]
    has_spans = "" in first[1:] and any(is_amount(cell) for row in rows for cell in row)
    return max(count_header_rows([first, *rows]), 1) if has_spans else 1


def with_signs_joined(row: Sequence[str]) -> list[str]:
    """Return a row's cells on one line each, with currency and percent signs in their amounts'."""
    cells = [" ".join(cell.split()) for cell in row]
    for a, b in reversed(list(pairwise(column for column, cell in enumerate(cells) if cell))):
        is_signed = BEFORE_AMOUNT.fullmatch(cells[a]) and (is_amount(cells[b]) or cells[b] == "—")
        if is_signed or (AFTER_AMOUNT.fullmatch(cells[b]) and is_amount(cells[a])):
            cells[a], cells[b] = cells[a] + cells[b], ""
    return cells


def without_spacers(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Make one column of neighbours that no row fills both of. Such columns only set spacing."""
    filled: dict[int, set[int]] = defaultdict(set)
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            if cell:
                filled[column].add(number)
    table: list[list[str]] = [[] for _ in rows]
    place, taken = 0, set[int]()
    for column, numbers in sorted(filled.items()):
        if not taken.isdisjoint(numbers):
            place, taken = place + 1, set()
        taken |= numbers
        for number in numbers:
            table[number] += [""] * (place - len(table[number])) + [rows[number][column]]
    return table


def _is_scale(row: Sequence[str], below: Sequence[str]) -> bool:
    """Whether numbers head the columns: they rise evenly, or rise beside an empty corner."""
    steps = [_STEP.fullmatch(cell.strip()) for cell in row[1:] if is_amount(cell)]
    numbers = [float(step[1]) for step in steps if step]
    rises = {round(b - a, 2) for a, b in pairwise(numbers)}
    if len(numbers) < len(steps) or min(rises, default=0) <= 0:
        return False
    has_corner = not row[0].strip() and bool("".join(below[:1]).strip())
    return has_corner or (len(rises) == 1 and len(numbers) > 2)


def _is_data(cell: str) -> bool:
    return is_amount(cell) or utf8_size(cell) > _LONGEST_HEAD
