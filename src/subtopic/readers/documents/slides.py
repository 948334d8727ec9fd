"""PowerPoint presentations: each slide is a page, under its title, with its speaker's notes."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from subtopic.document import Document
from subtopic.errors import import_extra, note
from subtopic.readers import office
from subtopic.readers.builder import Builder
from subtopic.readers.documents import notation, ooxml
from subtopic.readers.documents.numerals import Counters, Level
from subtopic.readers.documents.ooxml import A, M
from subtopic.readers.documents.paragraphs import (
    Asides,
    Block,
    Kind,
    Paragraph,
    Run,
    Table,
    plain,
    write,
)
from subtopic.readers.source import Source

P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_SHAPES = (f"{P}sp", f"{P}grpSp", f"{P}graphicFrame")
_ROW = 127_000  # ten points: shapes whose tops are this close stand side by side
_NOTES_LABEL = "(Speaker notes)"
_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def read(source: Source) -> Iterator[Document]:
    pptx = import_extra("pptx", extra="formats", purpose="Reading PowerPoint files")
    builder, asides = Builder(), Asides()
    has_pictures, noted = False, 0
    with office.reporting_damage("a PowerPoint presentation"):
        for number, slide in enumerate(pptx.Presentation(ooxml.package(source)).slides, 1):
            builder.page()
            if slide.element.get("show") in ("0", "false"):
                asides.left_out.add("left_out_hidden_slides", number)
                continue
            blocks = _Slide(slide, asides).blocks()
            if not plain(blocks) and slide.element.find(f".//{P}pic") is not None:
                has_pictures = True
                asides.left_out.add("left_out_pictures", number)
            write(blocks, builder)
            if plain(notes := _notes(slide)):
                builder.paragraph(_NOTES_LABEL, "markup")
                write(notes, builder)
                noted += 1
    document = builder.document(source.name)
    if has_pictures and not document.text:
        raise office.scanned()
    asides.left_out.report(source.name)
    if noted:
        note(
            "speaker_notes",
            "read the speaker's notes too. On each slide they follow the line {label}.",
            source=source.name,
            label=_NOTES_LABEL,
            count=noted,
        )
    yield document


class _Slide:
    def __init__(self, slide: Any, asides: Asides) -> None:
        self._slide, self._asides = slide, asides
        # A placeholder that was never moved stands where its layout puts it.
        self._places = {
            shape.element: (shape.top or 0, shape.left or 0) for shape in slide.placeholders
        }

    def blocks(self) -> list[Block]:
        blocks = list(self._group(self._slide.shapes.element))
        if any(link.reltype.endswith("/comments") for link in self._slide.part.rels.values()):
            self._asides.left_out.add("left_out_comments")
        return blocks

    def _group(self, group: Any) -> Iterator[Block]:
        for shape in self._in_reading_order(list(_shapes(group))):
            kind = _placeholder(shape)
            if shape.tag == f"{P}grpSp":
                yield from self._group(shape)
            elif shape.tag == f"{P}graphicFrame":
                yield from self._graphic(shape)
            elif kind in ("title", "ctrTitle"):
                yield Paragraph([Run(plain(_paragraphs(shape)))], Kind(level=1))
            elif kind in ("hdr", "ftr", "dt", "sldNum"):
                self._asides.margin(plain(_paragraphs(shape)))
            else:
                yield from _paragraphs(shape, is_list=kind in ("body", "obj"))

    def _in_reading_order(self, shapes: list[Any]) -> list[Any]:
        """The title, and then from the top. A layout's own order keeps its columns apart."""
        if not all(_placeholder(shape) for shape in shapes):
            rows, top = {}, None
            for shape in sorted(shapes, key=self._place):
                y, x = self._place(shape)
                top = y if top is None or y - top > _ROW else top
                rows[shape] = (top, x)
            shapes = sorted(shapes, key=rows.__getitem__)
        return sorted(shapes, key=lambda shape: _placeholder(shape) not in ("title", "ctrTitle"))

    def _place(self, shape: Any) -> tuple[int, int]:
        if (offset := shape.find(f"./*/{A}xfrm/{A}off")) is None:
            offset = shape.find(f"{P}xfrm/{A}off")
        if offset is None:
            return self._places.get(shape, (0, 0))
        return int(offset.get("y", 0)), int(offset.get("x", 0))

    def _graphic(self, frame: Any) -> Iterator[Block]:
        for data in frame.iterfind(f"{A}graphic/{A}graphicData"):
            if rows := data.findall(f"{A}tbl/{A}tr"):
                yield Table([[list(_paragraphs(c)) for c in r.iterfind(f"{A}tc")] for r in rows])
            elif data.get("uri", "").endswith("/ole"):
                self._asides.left_out.add("left_out_objects")
            yield from ooxml.graphic(data, self._slide.part, self._asides)


def _notes(slide: Any) -> list[Paragraph]:
    notes = slide.notes_slide.notes_placeholder if slide.has_notes_slide else None
    return [] if notes is None else list(_paragraphs(notes.element))


def _shapes(group: Any) -> Iterator[Any]:
    for child in group:
        if child.tag == ooxml.ALTERNATIVES:
            yield from _shapes(ooxml.chosen(child))
        elif child.tag in _SHAPES and child.find(f"./*/{P}cNvPr[@hidden='1']") is None:
            yield child


def _placeholder(shape: Any) -> str | None:
    found = shape.find(f"./*/{P}nvPr/{P}ph")
    return None if found is None else str(found.get("type", "obj"))


def _paragraphs(shape: Any, *, is_list: bool = False) -> Iterator[Paragraph]:
    counters: dict[str, Counters] = defaultdict(Counters)
    for paragraph in shape.iter(f"{A}p"):
        runs = list(_runs(paragraph))
        number = paragraph.find(f"{A}pPr/{A}buAutoNum")
        if number is not None and runs:
            depth, form = int(number.getparent().get("lvl", 0)), number.get("type", "")
            brackets = "(%{})" if "Both" in form else "%{})" if "Paren" in form else "%{}."
            level = Level(
                brackets.format(depth + 1),
                _NUMERALS.get(form[:7], "1"),
                int(number.get("startAt", 1)),
            )
            runs.insert(0, Run(counters[form].next({depth: level}, depth) + " "))
        elif runs and paragraph.find(f"{A}pPr[@lvl]") is None:
            counters.clear()
        is_item = number is not None or paragraph.find(f"{A}pPr/{A}buChar") is not None
        is_item |= is_list and paragraph.find(f"{A}pPr/{A}buNone") is None
        yield Paragraph(runs, Kind(role="item" if is_item else None))


def _runs(parent: Any) -> Iterator[Run]:
    for child in parent:
        if child.tag in (f"{A}r", f"{A}fld"):
            raised, font = child.find(f"{A}rPr[@baseline]"), child.find(f"{A}rPr/{A}sym")
            height = 0 if raised is None else float(raised.get("baseline").rstrip("%"))
            text = child.findtext(f"{A}t", "")
            if font is not None:  # it draws only the characters of the private range
                name = font.get("typeface", "")
                text = "".join(notation.in_font(c, name) if c >= "\uf000" else c for c in text)
            yield Run(text, "^" if height > 0 else "_" if height < 0 else "")
        elif child.tag == f"{A}br":
            yield Run("\n")
        elif child.tag in (f"{M}oMath", f"{M}oMathPara"):
            yield Run(ooxml.equation(child))
        else:
            yield from _runs(ooxml.chosen(child) if child.tag == ooxml.ALTERNATIVES else child)
