"""Word documents: the body and its notes, with tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

from subtopic.document import Document
from subtopic.errors import import_extra
from subtopic.readers import office
from subtopic.readers.builder import Builder
from subtopic.readers.documents import notation, ooxml
from subtopic.readers.documents.paragraphs import (
    Asides,
    Block,
    Paragraph,
    Run,
    Table,
    plain,
    with_headings,
    write,
)
from subtopic.readers.documents.word.numbering import Numbering
from subtopic.readers.documents.word.styles import Font, Styles, W, value
from subtopic.readers.source import Source

_CHARACTERS = {
    f"{W}tab": "\t",
    f"{W}ptab": "\t",
    f"{W}br": "\n",
    f"{W}cr": "\n",
    f"{W}noBreakHyphen": "-",
}
_EQUATIONS = (f"{ooxml.M}oMath", f"{ooxml.M}oMathPara")
_NOTES = {f"{W}footnoteReference": "footnotes", f"{W}endnoteReference": "endnotes"}
_TEXT_BOX, _GRAPHIC = f"{W}txbxContent", f"{ooxml.A}graphicData"
_WORD_ART = "{urn:schemas-microsoft-com:vml}textpath"
_EMOJI = "{http://schemas.microsoft.com/office/word/2015/wordml/symex}"
_LEAVES: tuple[str, ...] = (
    f"{W}t",
    f"{W}sym",
    f"{_EMOJI}symEx",
    f"{W}ddList",
    *_CHARACTERS,
    *_NOTES,
)
_LEAVES += (_TEXT_BOX, _GRAPHIC, _WORD_ART)
_DELETED = (f"{W}del", f"{W}moveFrom")
_UNSEEN = {f"{W}pPr", f"{W}rPr", *_DELETED}
_LEFT_OUT = {
    f"{W}rt": "left_out_ruby",
    f"{W}commentReference": "left_out_comments",
    f"{W}object": "left_out_objects",
    f"{W}altChunk": "left_out_inserted_file",
}


def read(source: Source) -> Iterator[Document]:
    docx = import_extra("docx", extra="formats", purpose="Reading Word files")
    builder, asides = Builder(), Asides()
    with office.reporting_damage("a Word document"):
        word = docx.Document(ooxml.package(source))
        body, reader = word.element.body, _Reader(word, asides)
        write(with_headings(reader.blocks(body)), builder)
        write(asides.notes, builder)
        for margin in (*_related(word.part, "header"), *_related(word.part, "footer")):
            asides.margin(
                " ".join(
                    "".join(t.text or "" for t in p.iter(f"{W}t")) for p in margin.iter(f"{W}p")
                )
            )
    document = builder.document(source.name)
    if not document.text and next(body.iter(f"{W}drawing", f"{W}pict"), None) is not None:
        raise office.scanned()
    asides.left_out.report(source.name)
    yield document


def _related(part: Any, kind: str) -> list[Any]:
    links = (link for link in part.rels.values() if link.reltype.endswith(f"/{kind}"))
    return [ooxml.parsed(link.target_part) for link in links if not link.is_external]


class _Reader:
    def __init__(self, word: Any, asides: Asides) -> None:
        self._part, self._asides = word.part, asides
        self._styles = Styles(word.styles.element)
        self._numbering = Numbering(_related(word.part, "numbering"))
        self._notes = {
            (tag, note.get(f"{W}id")): note
            for tag, kind in _NOTES.items()
            for notes in _related(word.part, kind)
            for note in notes
        }

    def blocks(self, container: Any) -> Iterator[Block]:
        """Yield paragraphs and tables, each followed by the text boxes anchored in it."""
        runs: list[Run] = []
        floating: list[Block] = []
        for element in self._outermost(container, f"{W}p", f"{W}tbl"):
            if element.tag == f"{W}tbl":
                yield from (Paragraph(runs), *floating, self._table(element))
                runs, floating = [], []
                continue
            style = self._styles.of_paragraph(element)
            runs += self._runs(element, style.font, floating)
            mark = element.find(f"{W}pPr/{W}rPr")
            is_deleted = mark is not None and any(each.tag in _DELETED for each in mark)
            if is_deleted or self._styles.of_run(mark, style.font).hidden:
                continue  # without its mark, a paragraph runs on into the next
            frame = element.find(f"{W}pPr/{W}framePr")
            if frame is not None and frame.get(f"{W}dropCap", "none") != "none":
                continue  # a drop cap is stored as a paragraph of its own
            if label := self._numbering.label(style.list_id, style.depth):
                size = runs[0].size if runs else style.font.size
                runs.insert(
                    0, Run(f"{label} ", "", size, all(r.bold for r in runs if r.text.strip()))
                )
            yield from (Paragraph(runs, style.kind), *floating)
            runs, floating = [], []
        if runs or floating:
            yield from (Paragraph(runs), *floating)

    def _table(self, table: Any) -> Table:
        rows = (r for r in self._outermost(table, f"{W}tr") if r.find(f"{W}trPr/{W}del") is None)
        return Table([list(self._cells(row)) for row in rows])

    def _cells(self, row: Any) -> Iterator[list[Block]]:
        """Yield an empty cell for each further column that one spans, so that columns line up."""
        for cell in self._outermost(row, f"{W}tc"):
            yield list(self.blocks(cell))
            span = cell.find(f"{W}tcPr/{W}gridSpan")
            for _ in range(1, 1 if span is None else min(int(span.get(f"{W}val", 1)), 63)):
                yield []

    def _runs(self, parent: Any, inherited: Font, floating: list[Block]) -> Iterator[Run]:
        for element in self._outermost(parent, f"{W}r", *_EQUATIONS):
            if element.tag in _EQUATIONS:
                before = element.getprevious()
                space = " " if before is not None and before.tag in _EQUATIONS else ""
                yield Run(space + ooxml.equation(element), "", inherited.size)
                continue
            font = self._styles.of_run(element.find(f"{W}rPr"), inherited)
            if not font.hidden:
                yield from self._content(element, font, floating)

    def _content(self, run: Any, font: Font, floating: list[Block]) -> Iterator[Run]:
        for leaf in self._outermost(run, *_LEAVES):
            text = _CHARACTERS.get(tag := leaf.tag, "")
            if tag == f"{W}t":
                text = notation.in_font(leaf.text or "", font.name)
            elif tag in (f"{W}sym", f"{_EMOJI}symEx"):
                text = self._symbol(leaf)
            elif tag == f"{W}ddList":
                entries = [entry.get(f"{W}val") for entry in leaf.iterfind(f"{W}listEntry")]
                text = "".join(entries[int(value(leaf, "result") or 0) :][:1])
            elif tag in _NOTES:
                note = self._notes.pop((tag, leaf.get(f"{W}id")), None)
                if note is not None:
                    yield self._asides.note(plain(self.blocks(note)))
            elif tag == _WORD_ART:
                floating.append(Paragraph([Run(leaf.get("string", ""))]))
            elif tag == _TEXT_BOX:
                floating += self.blocks(leaf)
            elif tag == _GRAPHIC:
                floating += ooxml.graphic(leaf, self._part, self._asides)
                yield from self._content(leaf, font, floating)
            yield Run(text, font.shift, font.size, font.bold)

    def _symbol(self, symbol: Any) -> str:
        space = W if symbol.tag == f"{W}sym" else _EMOJI
        font, code = symbol.get(f"{space}font", ""), int(symbol.get(f"{space}char", "20"), 16)
        text = notation.in_font(chr(code), font)
        if "\ue000" <= text <= "\uf8ff":
            self._asides.left_out.add("left_out_symbols", font)
            return "\ufffd"
        return text

    def _outermost(self, element: Any, *tags: str) -> Iterator[Any]:
        for child in element:
            if (tag := child.tag) in tags:
                yield child
            elif tag in _LEFT_OUT:
                self._asides.left_out.add(_LEFT_OUT[tag])
            elif tag == ooxml.ALTERNATIVES:
                yield from self._outermost(ooxml.chosen(child), *tags)
            elif tag not in _UNSEEN:
                yield from self._outermost(child, *tags)
