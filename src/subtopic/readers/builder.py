"""Put together the text and layout of a format that has no plain text of its own."""

from subtopic.document import Document, Heading, Layout, Span
from subtopic.readers import limits


class Builder:
    """Takes a document's parts in order, and sets a blank line between them."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._paragraphs: list[int] = []
        self._headings: list[Heading] = []
        self._blocks: list[Span] = []

    def paragraph(self, text: str) -> None:
        """Add prose. A line break that the author typed starts a paragraph, as in plain text."""
        for line in text.split("\n"):
            self._add(line.strip())

    def heading(self, text: str, level: int) -> None:
        title = " ".join(text.split())
        if span := self._add(title):
            self._headings.append(Heading(*span, level, title))

    def block(self, text: str) -> None:
        """Add code, a table or a list item, which is to stay whole."""
        if span := self._add(text.rstrip().lstrip("\n")):
            self._blocks.append(span)

    def document(self, name: str) -> Document:
        layout = Layout(self._paragraphs, self._headings, self._blocks)
        return Document("\n\n".join(self._parts), id=name, layout=layout)

    def _add(self, text: str) -> Span | None:
        if not text:
            return None
        start = self._length + 2 if self._parts else 0
        self._length = start + len(text)
        if self._length > limits.DOCUMENT_SIZE:
            raise limits.too_large("its text")
        self._parts.append(text)
        self._paragraphs.append(start)
        return start, self._length
