"""Tables written in HTML inside another text, as converters write them into Markdown."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from subtopic.document import Span

_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z\d]*+)([^<>]*+)>")
_WRAPPER = r"(?:html|body|div|center|figure)\b[^<>]{0,200}>"
TABLE_OPENING = re.compile(rf"(?:<{_WRAPPER}\s*+){{0,4}}<table(?=[\s>]|$)", re.IGNORECASE)
_TABLE_TAG = re.compile(rf"<table(?=[\s>])|(</table\s*>(?:\s*+</{_WRAPPER})*+)", re.IGNORECASE)
_SPAN = re.compile(r"""(row|col)span\s*=\s*\\?["']?\s*(\d{1,4})""", re.IGNORECASE)
_BREAKS = ("br", "p", "div", "li", "tr", "td", "th")
_WIDEST_SPAN = 50


class HtmlRow(NamedTuple):
    start: int
    cells: list[str]  # with an empty one wherever a cell spans, so that columns line up
    is_header: bool  # by its tags
    is_spanned: bool  # a cell of a row above reaches into it


class Grid:
    """Places a table's cells, each in the first column that the cells above leave free."""

    def __init__(self) -> None:
        self.rows: list[HtmlRow] = []
        self._free_from: dict[int, int] = {}  # for a column, the row
        self._spanned_to = 0
        self._room = 2000  # for empty cells. It grows with the table, so spans cannot multiply it.

    def add_row(self, start: int = 0, *, is_header: bool = False) -> None:
        self.rows.append(HtmlRow(start, [], is_header, len(self.rows) < self._spanned_to))

    def add_cell(self, text: str, rows: int = 1, columns: int = 1) -> None:
        cells, number = self.rows[-1].cells, len(self.rows) - 1
        self._room += 10 + len(cells)
        while self._free_from.get(len(cells), 0) > number and len(cells) < self._room:
            cells.append("")
        for column in range(max(min(columns, _WIDEST_SPAN, self._room - len(cells)), 1)):
            if rows > 1:
                self._free_from[len(cells)] = number + rows
            cells.append("" if column else text)
        self._room -= len(cells)
        self._spanned_to = max(self._spanned_to, number + rows)


def find_tables(text: str, start: int, end: int) -> Iterator[Span]:
    """Yield the outermost tables, with the tags around them. One left open runs to the end."""
    while opening := TABLE_OPENING.search(text, start, end):
        depth, start = 0, end
        for tag in _TABLE_TAG.finditer(text, opening.start(), end):
            depth += -1 if tag[1] else 1
            if not depth:
                start = tag.end()
                break
        yield opening.start(), start


def read_rows(text: str, start: int, end: int) -> list[HtmlRow]:
    """Return the rows of a table. One inside a cell is read as that cell's words."""
    grid, depth, in_head = Grid(), 0, False
    words: list[str] = []
    spans: dict[str, int] | None = None  # of the open cell

    def close_cell() -> None:
        cell = " ".join(unescape("".join(words)).split())
        if spans is not None or cell:
            if not grid.rows:
                grid.add_row(opening)
            grid.add_cell(cell, (spans or {}).get("row", 1), (spans or {}).get("col", 1))
        words.clear()

    opening = start
    for tag in _TAG.finditer(text, start, end):
        words.append(text[start : tag.start()])
        start, is_end, name = tag.end(), bool(tag[1]), tag[2].lower()
        if name == "table":
            depth += -1 if is_end else 1
        elif depth > 1 or name not in ("tr", "td", "th", "thead"):
            words.append(" " if name in _BREAKS else "^" * (name == "sup" and not is_end))
        else:
            close_cell()
            spans = None
            if name == "thead":
                in_head = not is_end
            elif name == "tr" and not is_end:
                grid.add_row(tag.start(), is_header=True)
            elif not is_end:
                spans = {kind.lower(): int(count) for kind, count in _SPAN.findall(tag[3])}
                if name == "td" and not in_head and grid.rows and grid.rows[-1].is_header:
                    grid.rows[-1] = grid.rows[-1]._replace(is_header=False)
    words.append(text[start:end])
    close_cell()
    return grid.rows


def shown_header(header: str) -> str:
    """Return a table's header without tags or padding, to be repeated above its pieces."""
    if TABLE_OPENING.search(header):
        rows = ("\t".join(row.cells).rstrip() for row in read_rows(header, 0, len(header)))
        return "\n".join(filter(None, rows))
    return re.sub(r"(?<= ) +|(?<=---)-+", "", header) if header.startswith("|") else header
