"""OpenDocument text: the body and its notes, with tracked changes accepted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from html import unescape
from typing import Any, NamedTuple

from subtopic.document import Document
from subtopic.errors import import_extra
from subtopic.readers import limits, office
from subtopic.readers.builder import Builder
from subtopic.readers.documents import notation
from subtopic.readers.documents.numerals import Counters, Level
from subtopic.readers.documents.odt.styles import Style, Styles, attribute
from subtopic.readers.documents.paragraphs import (
    Asides,
    Block,
    Kind,
    Paragraph,
    Run,
    Table,
    plain,
    with_headings,
    write,
)
from subtopic.readers.source import Source

_CHARACTERS = {"text:tab": "\t", "text:line-break": "\n"}
_UNSEEN = {"text:tracked-changes", "text:number", "svg:title", "svg:desc", "office:binary-data"}
_LEFT_OUT = {
    "office:annotation": "left_out_comments",
    "text:ruby-text": "left_out_ruby",
    "draw:object-ole": "left_out_objects",
    "form:form": "left_out_forms",
}
_COMMENT = re.compile(
    rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|<!--.*?(?:-->|\Z)|<\?(?!xml\s).*?(?:\?>|\Z)", re.DOTALL
)
_HIDDEN_PARAGRAPHS = (
    "descendant::text:hidden-paragraph[@text:is-hidden='true']"
    "/ancestor::*[self::text:p or self::text:h][1]"
)
_SPACE = re.compile(r"[ \t\r\n]+")


def read(source: Source) -> Iterator[Document]:
    odfdo = import_extra("odfdo", extra="formats", purpose="Reading OpenDocument text")
    builder, asides = Builder(), Asides()
    with office.reporting_damage("an OpenDocument text"):
        archive = office.open_package(source)
        office.check_markup(archive)
        # odfdo would refuse a small file that packs well, and fails on comments in the XML.
        file = odfdo.Document(office.without_media(archive, partial(_COMMENT.sub, rb"\1")))
        for paragraph in file.body.get_elements(_HIDDEN_PARAGRAPHS):
            paragraph.delete()
        reader = _Reader(file, asides)
        write(with_headings(reader.blocks(file.body)), builder)
        write(asides.notes, builder)
        for page in file.styles.get_elements("//style:master-page/*[not(@style:display='false')]"):
            asides.margin(plain(reader.blocks(page)))
    document = builder.document(source.name)
    if not document.text and file.body.get_element("descendant::draw:image") is not None:
        raise office.scanned()
    asides.left_out.report(source.name)
    yield document


class _List(NamedTuple):
    levels: dict[int, Level]
    counters: Counters
    depth: int = 0


class _Reader:
    def __init__(self, file: Any, asides: Asides) -> None:
        self._file, self._asides = file, asides
        self._parts = set(file.container.parts)

        self._styles = Styles(file)
        self._outline = Counters()
        self._counters: dict[str, Counters] = defaultdict(Counters)
        self._copies = 1  # of the cell that is being read
        self._repeated = 0

    def blocks(self, container: Any, within: _List | None = None) -> Iterator[Block]:
        for element in self._seen(container):
            match element.tag:
                case "text:p" | "text:h":
                    yield from self._paragraph(element)
                case "text:list":
                    yield from self._list(element, within)
                case "table:table":
                    yield Table(list(self._rows(element)))
                case "draw:object":
                    yield Paragraph([Run(self._formula(element))])
                case tag if not tag.endswith("-source"):  # the template of an index
                    yield from self.blocks(element, within)

    def _seen(self, container: Any) -> Iterator[Any]:
        return (child for child in container.children if self._is_seen(child))

    def _is_seen(self, element: Any) -> bool:
        if (tag := element.tag) in _LEFT_OUT and (element.children or element.text):
            self._asides.left_out.add(_LEFT_OUT[tag])
        return (
            tag not in _LEFT_OUT
            and tag not in _UNSEEN
            and attribute(element, "text:display") != "none"
            and attribute(element, "text:is-hidden") != "true"
        )

    def _rows(self, table: Any) -> Iterator[list[list[Block]]]:
        for element in table.children:
            if element.tag != "table:table-row":
                yield from self._rows(element)
                continue
            yield [copy for cell in element.children for copy in self._cell(cell)]

    def _cell(self, cell: Any) -> list[list[Block]]:
        """Return a cell as often as it is repeated. In nested tables the repeats multiply."""
        times = min(max(int(attribute(cell, "table:number-columns-repeated") or 1), 1), 20)
        outer, self._copies = self._copies, self._copies * times
        blocks = list(self.blocks(cell))
        size = sum(len(block.text) for block in blocks if isinstance(block, Paragraph))
        self._repeated += (self._copies - 1) * (size + (outer > 1))
        self._copies = outer
        if self._repeated > limits.REPEATED_SIZE:
            raise limits.too_large("what its tables repeat", limits.REPEATED_SIZE)
        return [blocks] * times

    def _list(self, element: Any, within: _List | None) -> Iterator[Block]:
        name = attribute(element, "text:style-name")
        if within:
            within = _List(
                self._styles.lists.get(name, within.levels), within.counters, within.depth + 1
            )
        else:
            if attribute(element, "text:continue-numbering") != "true" and not attribute(
                element, "text:continue-list"
            ):
                self._counters.pop(name, None)
            within = _List(self._styles.lists.get(name, {}), self._counters[name])
        for item in element.children:
            if start := attribute(item, "text:start-value"):
                within.counters.restart(within.depth, int(start))
            first = next(self._seen(item), None)
            is_counted = (
                item.tag == "text:list-item"
                and first is not None
                and first.tag in ("text:p", "text:h")
            )
            label = within.counters.next(within.levels, within.depth) if is_counted else ""
            for block in self.blocks(item, within):
                if isinstance(block, Paragraph):
                    block = _labelled(
                        block._replace(kind=block.kind._replace(role=block.kind.role or "item")),
                        label,
                    )
                label = ""
                yield block

    def _paragraph(self, element: Any) -> Iterator[Block]:
        style = self._styles.of(element, Style())
        floating: list[Block] = []
        paragraph = Paragraph(list(self._runs(element, style, floating)), style.kind)
        if element.tag == "text:h":
            level = min(max(int(attribute(element, "text:outline-level") or 1), 1), 9)
            paragraph = paragraph._replace(kind=Kind(level))
            if (
                element.parent.tag != "text:list-item"
                and attribute(element, "text:is-list-header") != "true"
            ):
                label = self._outline.next(self._styles.outline, level - 1)
                paragraph = _labelled(paragraph, label)
        yield from (paragraph, *floating)

    def _runs(self, parent: Any, style: Style, floating: list[Block]) -> Iterator[Run]:
        def run(text: str) -> Run:
            return style.run._replace(
                text="" if style.hidden else notation.in_font(text, style.font)
            )

        yield run(_SPACE.sub(" ", parent.text or ""))
        for child in parent.children:
            if (tag := child.tag) in _CHARACTERS:
                yield run(_CHARACTERS[tag])
            elif tag == "text:s":
                yield run(" " * min(int(attribute(child, "text:c") or 1), 200))
            elif tag == "text:note":
                yield self._asides.note(plain(self.blocks(child)))
            elif tag == "draw:frame" and (inner := child.get_element("draw:object")) is not None:
                yield run(self._formula(inner))
            elif tag.startswith("draw:"):
                floating += self.blocks(child)
            elif self._is_seen(child):
                yield from self._runs(child, self._styles.of(child, style), floating)
            yield run(_SPACE.sub(" ", child.tail or ""))

    def _formula(self, embedded: Any) -> str:
        """Return a formula as its author typed it. Any other object is left out."""
        path = f"{attribute(embedded, 'xlink:href').removeprefix('./').rstrip('/')}/content.xml"
        content = self._file.container.get_part(path) if path in self._parts else b""
        if typed := re.search(rb"<(?:\w+:)?annotation [^<>]*>([^<]+)<", content):
            return " ".join(unescape(typed[1].decode()).split())
        self._asides.left_out.add("left_out_objects")
        return ""


def _labelled(paragraph: Paragraph, label: str) -> Paragraph:
    first = next((run for run in paragraph.runs if run.text), None)
    if not (label and first):
        return paragraph
    return paragraph._replace(runs=[first._replace(text=f"{label} ", shift=""), *paragraph.runs])
