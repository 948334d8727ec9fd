"""What word processors and slides have in common: paragraphs of styled runs, tables and notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from subtopic.document import Role
from subtopic.readers.builder import Builder
from subtopic.readers.documents import notation
from subtopic.readers.documents.headings import CAPTION, Look, body_type, find_headings, is_numbered
from subtopic.readers.omissions import Omissions
from subtopic.readers.tables.figures import count_header_rows

# Word stores built-in names in English whatever it shows. Other programs store what they show.
_HEADING = re.compile(r"(?:heading|标题|標題|見出し|überschrift|titre|t[ií]tulo) ?([1-9])")
_CODE = re.compile(r"\bcode\b|preformatted|macro")
_PRIVATE_BULLET = re.compile(r"^[\uf020-\uf0ff](?=\s)")
_PAGE_NUMBER = re.compile(r"(?i)\b(?:page|of|[ivx]+)\b|[第页頁共\W\d_]")


class Run(NamedTuple):
    text: str
    shift: notation.Shift = ""
    size: float = 0
    bold: bool = False


class Kind(NamedTuple):
    """What a paragraph's style says that it is."""

    level: int = 0  # of a heading
    role: Role | None = None
    is_title: bool = False
    is_contents: bool = False


class Paragraph(NamedTuple):
    runs: Sequence[Run]
    kind: Kind = Kind()

    @property
    def text(self) -> str:
        return notation.joined((run.text, run.shift) for run in self.runs)


class Table(NamedTuple):
    rows: Sequence[Sequence[Sequence["Block"]]]

    @property
    def cells(self) -> list[list[str]]:
        return [[plain(cell) for cell in row] for row in self.rows]

    @property
    def text(self) -> str:
        return " ".join(cell for row in self.cells for cell in row)


Block = Paragraph | Table


def plain(blocks: Iterable[Block]) -> str:
    return " ".join(" ".join(block.text for block in blocks).split())


def is_page_number(text: str) -> bool:
    return not _PAGE_NUMBER.sub("", text)


def kind_named(style: str) -> Kind | None:
    name = style.lower()
    if heading := _HEADING.fullmatch(name):
        return Kind(level=int(heading[1]))
    if name in ("title", "标题", "標題"):
        return Kind(level=1, is_title=True)
    if name.startswith(("toc ", "contents ")):
        return Kind(is_contents=True)
    if name == "caption":
        return Kind(role="caption")
    return Kind(role="code") if _CODE.search(name) else None


class Asides:
    """What stands outside the flow of the text: notes, which follow it, and what is left out."""

    def __init__(self) -> None:
        self.notes: list[Paragraph] = []
        self.left_out = Omissions()

    def note(self, text: str) -> Run:
        """Keep a footnote or an endnote, and return the mark that refers to it."""
        mark = f"[{len(self.notes) + 1}]"
        self.notes.append(Paragraph([Run(f"{mark} {text}")], Kind(role="item")))
        return Run(mark)

    def margin(self, text: str) -> None:
        """Leave out a page's header or footer. A bare page number is not worth a warning."""
        if not is_page_number(text):
            self.left_out.add("left_out_headers", text)


def with_headings(blocks: Iterable[Block]) -> list[Block]:
    """Where no style marks a heading, find them by their look."""
    blocks = list(_unframed(blocks))
    kinds = [b.kind for b in blocks if isinstance(b, Paragraph) and b.kind.level and b.text.strip()]
    if not all(kind.is_title for kind in kinds):
        return blocks
    blocks = [line for block in blocks for line in _lines(block)]
    places = [index for index, block in enumerate(blocks) if _has_text(block)]
    for found, level in find_headings([_look(blocks[place]) for place in places]).items():
        if isinstance(block := blocks[places[found]], Paragraph):
            blocks[places[found]] = block._replace(kind=Kind(level + bool(kinds)))
    return blocks


def write(blocks: Iterable[Block], builder: Builder) -> None:
    for is_code, group in groupby(
        blocks, lambda b: isinstance(b, Paragraph) and b.kind.role == "code"
    ):
        if is_code:  # each line of it is a paragraph
            builder.block("\n".join(line.text for line in group), "code")
            continue
        for block in group:
            if isinstance(block, Table):
                cells = block.cells
                builder.table(cells, max(count_header_rows(cells), 1))
            elif block.kind.level:
                builder.heading(block.text, block.kind.level)
            elif block.kind.role == "item":
                builder.block(_PRIVATE_BULLET.sub("•", block.text.strip()), "item")
            else:
                text = block.text
                builder.paragraph(text, "caption" if CAPTION.match(text) else block.kind.role)


def _unframed(blocks: Iterable[Block]) -> Iterator[Block]:
    """A table may be a form with an essay in one cell, and then must not stay whole."""
    for block in blocks:
        cells = [cell for row in block.rows for cell in row] if isinstance(block, Table) else []
        if any(len(cell) > 2 and len(plain(cell).encode()) > 600 for cell in cells):
            yield from _unframed(inner for cell in cells for inner in cell)
        else:
            yield block


def _has_text(block: Block) -> bool:
    return isinstance(block, Table) or any(run.text.strip() for run in block.runs)


def _lines(block: Block) -> list[Block]:
    """A typed line break may be all that parts a heading from its text."""
    if isinstance(block, Table) or block.kind != Kind():
        return [block]
    lines: list[list[Run]] = [[]]
    for run in block.runs:
        first, *others = run.text.split("\n")
        lines[-1].append(run._replace(text=first))
        lines += ([run._replace(text=text)] for text in others)
    return [Paragraph(line) for line in lines]


def _look(block: Block) -> Look:
    if isinstance(block, Table):
        return Look("", may_head=False)
    words = [Look(r.text, r.size, r.bold) for r in block.runs if any(map(str.isalpha, r.text))]
    bold = bool(words) and all(word.bold for word in words)
    text = block.text.strip()
    may_head = block.kind == Kind() or (block.kind == Kind(role="item") and is_numbered(text))
    return Look(text, body_type(words)[0], bold, may_head)
