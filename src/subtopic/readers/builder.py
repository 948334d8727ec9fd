"""Put together the text and layout of a format that has no plain text of its own."""

from collections.abc import Sequence
from typing import Any

from subtopic.document import Anchor, Document, Heading, Layout, Part, Role, Span, Turn
from subtopic.readers import limits
from subtopic.readers.tables.figures import with_signs_joined, without_spacers


class Builder:
    """Takes a document's pieces in order, and sets a blank line between them."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._paragraphs: list[int] = []
        self._headings: list[Heading] = []
        self._blocks: list[Span] = []
        self._parts: list[Part] = []
        self._pages: list[int] = []
        self._anchors: list[Anchor] = []
        self._turns: list[Turn] = []
        self._last_table = (-1, 0)  # where it ends, and its number of columns

    def paragraph(self, text: str, role: Role | None = None) -> None:
        """Add prose. A line break that the author typed starts a paragraph, as in plain text."""
        spans = [span for line in text.split("\n") if (span := self._add(line.strip()))]
        if role and spans:
            self._parts.append(Part(spans[0][0], spans[-1][1], role))

    def heading(self, text: str, level: int) -> None:
        title = " ".join(text.split())
        if span := self._add(title):
            self._headings.append(Heading(*span, level, title))

    def block(self, text: str, role: Role | None = None) -> None:
        """Add code, a list item or a figure, which is to stay whole."""
        if span := self._add(text.rstrip().lstrip("\n")):
            self._blocks.append(span)
            if role:
                self._parts.append(Part(*span, role))

    def table(self, rows: Sequence[Sequence[str]], header_rows: int = 1) -> None:
        """Add a table: a line for each row that has text, and tabs between its cells.

        One with no header continues a table of the same width right above it, as on a new page.
        """
        width = max(map(len, rows), default=0)
        is_continued = not header_rows and self._last_table == (self._length, width)
        cells = list(map(with_signs_joined, rows))
        lines = [
            "\t".join(row).rstrip() for row in (cells if is_continued else without_spacers(cells))
        ]
        header = "\n".join(filter(None, lines[:header_rows]))
        text = "\n".join(filter(None, lines))
        if is_continued:
            self.block(text)
            extend_table(self._parts, self._length)
        elif text:
            self.block(text, "table")
            if header and header != text:
                start = self._blocks[-1][0]
                self._parts.append(Part(start, start + len(header), "table_header"))
        if text:
            self._last_table = self._length, width

    def anchor(self, name: str) -> None:
        """Say that a link to `name` leads to the next piece."""
        self._anchors.append(Anchor(self._next, name))

    def page(self, offset: int = 0) -> None:
        """Start a page or a slide with the next piece, or that far into it."""
        self._pages.append(self._next + offset)

    def turn(self, speaker: str, label_length: int = 0) -> None:
        """Start a turn with the next piece, which may open with a label such as "Ann: "."""
        self._turns.append(Turn(self._next, self._next + label_length, speaker))

    def document(self, name: str, **fields: Any) -> Document:
        """Return the result. `fields` are a Document's, such as `metadata`."""
        layout = Layout(
            self._paragraphs,
            self._headings,
            self._blocks,
            pages=[min(start, self._length) for start in self._pages],
            turns=[turn for turn in self._turns if turn.start < self._length],
            anchors=[anchor for anchor in self._anchors if anchor.start < self._length],
            parts=self._parts,
        )
        return Document("\n\n".join(self._pieces), id=name, layout=layout, **fields)

    @property
    def _next(self) -> int:
        return self._length + 2 if self._pieces else 0

    def _add(self, text: str) -> Span | None:
        if not text:
            return None
        start = self._next
        self._length = start + len(text)
        if self._length > limits.DOCUMENT_SIZE:
            raise limits.too_large("its text")
        self._pieces.append(text)
        limits.check_pieces(len(self._pieces), limits.PIECES)
        self._paragraphs.append(start)
        return start, self._length


def extend_table(parts: list[Part], end: int) -> None:
    """Move the end of the table that was added last. Its header may come after it."""
    place = -1 if parts[-1].role == "table" else -2
    parts[place] = parts[place]._replace(end=end)
