"""What the document itself says of a place in it: its title, headings, speakers and table."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from subtopic.describe.provenance import Provenance
from subtopic.document import Document
from subtopic.text.html_tables import shown_header

# A first line that stands apart, holds a word, and is no sentence, row, address or markup.
_FIRST_LINE = re.compile(
    r"\s*+(?![-*+<>{\[|`#]|\w+://)(?=.{0,20}[^\W\d_])(?!.{200}[ \t]*+\S)"
    r"([^\t\n]{2,200}?)(?<![.。!！:：,，;；\s])[ \t]*\r?\n(?![a-z])"
)
_LONGEST_CAPTION = 150  # characters
_SITE = re.compile(r" [-|–—·] (?!.* [-|–—·] )")


class Label(NamedTuple):
    path: tuple[str, ...]  # the title, the headings and a table's caption, outermost first
    speakers: str  # those whom the text itself does not name
    header: str  # of the table that the text starts in

    def heading(self) -> str:
        """Return the lines to put above the text."""
        return "\n".join([*filter(None, (" > ".join(self.path), self.speakers, self.header)), ""])

    def shortenings(self) -> Iterator["Label"]:
        """Yield the label, and then ever less of it. The header is the last to go."""
        for header in (self.header, ""):
            for skipped in range(len(self.path) + 1):
                yield Label(self.path[skipped:], self.speakers, header)
            yield Label((), "", header)


_NO_LABEL = Label((), "", "")


class _Table(NamedTuple):
    start: int  # of the rows below the header
    end: int
    header: str
    caption: str


class Labels:
    def __init__(self, document: Document) -> None:
        self._text, self._provenance = document.text, Provenance(document)
        self._title = _title(document)
        self._tables = list(_tables(document))
        layout = document.layout
        self.changes = [  # the places at which a label can change
            0,
            *(at for mark in (*layout.headings, *self._tables) for at in mark[:2]),
            *(turn.start for turn in layout.turns),
        ]

    def of(self, start: int, end: int, overlap: str = "") -> Label:
        """Return what `text[start:end]`, with the overlap before it, does not say itself."""
        fields = self._provenance.fields(start, end)
        if not (fields or self._title or self._tables):
            return _NO_LABEL
        text = overlap + self._text[start:end]
        path = list(dict.fromkeys(filter(None, fields.get("headings", ()))))
        # A page's title is often its top heading, and then the name of its site.
        if self._title and not (path and _is_named_by(self._title, path[0])):
            path.insert(0, self._title)
        if len(path) == 1 and text.lstrip("\ufeff#= \r\n").partition("\n")[0].strip() == path[0]:
            path = []
        speakers = ", ".join(name for name in fields.get("speakers", ()) if name not in text)
        table = self._table_at(start - len(overlap))
        if table and table.caption:
            path.append(table.caption)
        return Label(tuple(path), speakers and f"{speakers}:", table.header if table else "")

    def _table_at(self, start: int) -> _Table | None:
        passed = bisect_right(self._tables, start, key=lambda table: table.start)
        return self._tables[passed - 1] if passed and start < self._tables[passed - 1].end else None


def _tables(document: Document) -> Iterator[_Table]:
    """Yield those that have a header, each with the caption right above it."""
    text, parts = document.text, document.layout.parts
    for above, table, header in zip([None, *parts], parts, parts[1:], strict=False):
        if (table.role, header.role) == ("table", "table_header"):
            caption = ""
            if above and above.role == "caption" and not text[above.end : table.start].strip():
                caption = " ".join(text[above.start : above.end].split())
            shown = shown_header(text[header.start : header.end].rstrip().lstrip(" "))
            yield _Table(header.end, table.end, shown, caption * (len(caption) <= _LONGEST_CAPTION))


def _is_named_by(title: str, heading: str) -> bool:
    return heading in (title, *_SITE.split(title))


def _title(document: Document) -> str:
    """Return the title in the metadata, or else a first line that reads as one."""
    title, layout = document.metadata.get("title"), document.layout
    if isinstance(title, str) and title.strip():
        return " ".join(title.split())
    line = _FIRST_LINE.match(document.text, document.text.startswith("\ufeff"))
    if not line or layout.cues:
        return ""
    marks = (layout.headings, layout.turns, layout.parts)
    return "" if any(kind and kind[0].start < line.end(1) for kind in marks) else line[1]
