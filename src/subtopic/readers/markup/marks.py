"""Collect the layout of a source from what its parser says about its lines."""

import io
import re
from itertools import accumulate

from subtopic.document import Anchor, Heading, Layout, Part, Role, Span
from subtopic.readers import limits
from subtopic.readers.builder import extend_table
from subtopic.readers.documents.headings import CAPTION
from subtopic.readers.tables.figures import count_html_header_rows
from subtopic.text.html_tables import read_rows

Lines = tuple[int, int]  # the first, and the one after the last

_BLANK = re.compile(r"\s*+")


class Marks:
    """Takes a source's pieces in order."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = [0]
        self._paragraphs: list[int] = []
        self._headings: list[Heading] = []
        self._blocks: list[Span] = []
        self._parts: list[Part] = []
        self._anchors: list[Anchor] = []
        self._last_table = (0, -1)  # where it ends, and its number of columns

    def lines(self, start: int, end: int) -> list[str]:
        """Return the lines of a stretch. Until the next call, line numbers count from its start."""
        count = max(self.text.count(ending, start, end) for ending in "\r\n")
        limits.check_pieces(count, limits.MARKUP_PIECES)
        ended = io.StringIO(self.text[start:end], newline="").readlines()
        self._starts = list(accumulate(map(len, ended), initial=start))
        lines = [line.rstrip("\r\n") for line in ended]
        if lines[-1:] != ended[-1:] or not lines:  # nothing follows the last line's end
            lines.append("")
        limits.check_pieces(len(lines) - lines.count(""), limits.PIECES)
        return lines

    def span(self, lines: Lines) -> Span:
        start, end = (self._starts[min(line, len(self._starts) - 1)] for line in lines)
        return start, start + len(self.text[start:end].rstrip())

    def paragraph(self, span: Span, role: Role | None = None) -> None:
        self._paragraphs.append(span[0])
        opening = self.text[span[0] : min(span[0] + 40, span[1])]
        if role or CAPTION.match(opening.replace("*", "").lstrip("_ ")):
            self.part(span, role or "caption")

    def heading(self, span: Span, level: int, title: str, anchor: str = "") -> None:
        self._paragraphs.append(span[0])
        self._headings.append(Heading(*span, level, title))
        if anchor:
            self._anchors.append(Anchor(span[0], anchor))

    def block(self, span: Span, role: Role | None = None) -> None:
        """Add what is to stay whole."""
        if span[0] < span[1]:
            self._paragraphs.append(span[0])
            self._blocks.append(span)
            if role:
                self.part(span, role)

    def html_table(self, span: Span) -> None:
        """Add a table. One with no header continues a table of the same width right above it."""
        limits.check_pieces(self.text.count("<", *span), limits.MARKUP_PIECES)
        rows = read_rows(self.text, *span)
        count, width = count_html_header_rows(rows), max((len(r.cells) for r in rows), default=0)
        end, last_width = self._last_table
        self._last_table = span[1], width
        if not count and width == last_width and _BLANK.fullmatch(self.text, end, span[0]):
            self.block(span)
            extend_table(self._parts, span[1])
            return
        self.block(span, "table")
        if 0 < count < len(rows):
            self.part((span[0], rows[count].start), "table_header")

    def part(self, span: Span, role: Role) -> None:
        self._parts.append(Part(*span, role))

    def layout(self) -> Layout:
        return Layout(
            self._paragraphs, self._headings, self._blocks, anchors=self._anchors, parts=self._parts
        )
