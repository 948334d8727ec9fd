"""Jupyter notebooks, as Markdown: the cells in order, with code and its printed output fenced."""

import re
from collections.abc import Iterator
from typing import Any

from subtopic.document import Document
from subtopic.errors import import_extra
from subtopic.readers import limits, office
from subtopic.readers.markup.front_matter import read_front_matter
from subtopic.readers.markup.markdown import mark_markdown
from subtopic.readers.markup.marks import Marks
from subtopic.readers.omissions import Omissions
from subtopic.readers.source import Source

_COLOUR = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
_PASTED_PICTURE = re.compile(r"(?<=data:image/)([\w+.-]+;base64,)[\w+/=]{100,}")
_STAND_IN = re.compile(r"<[^<>\n]+>")  # such as <Figure size 640x480 with 1 Axes>

Piece = tuple[str, bool]  # a text, and whether it is fenced


def read(source: Source) -> Iterator[Document]:
    nbformat = import_extra("nbformat", extra="formats", purpose="Reading notebooks")
    left_out = Omissions()
    content = source.text(limit=limits.UNPACKED_SIZE)
    limits.check_pieces(content.count("{") + content.count("["), limits.MARKUP_PIECES)
    with office.reporting_damage("a notebook"):
        # Not nbformat.reads, which also validates, at a cost, and logs what it finds.
        notebook = nbformat.reader.reads(content)
        if notebook.nbformat < 4:
            notebook = nbformat.convert(notebook, 4)
        found = list(_pieces(notebook, left_out))
    pieces = [piece for piece in found if piece[0].strip()]
    text = "\n\n".join(each for each, _ in pieces)
    if len(text) > limits.DOCUMENT_SIZE:
        raise limits.too_large("its text")
    left_out.report(source.name)
    marks, start = Marks(text), 0
    body, metadata = read_front_matter(pieces[0][0] if pieces else "", source.name)
    marks.block((0, body), "front_matter")
    for piece, is_fenced in pieces:  # one at a time, so that a fence left open ends with its cell
        end = start + len(piece)
        if is_fenced:
            marks.block((start, end), "code")
        else:
            mark_markdown(marks, (max(start, body), end), lambda title: title.replace(" ", "-"))
        start = end + 2
    yield Document(text, id=source.name, metadata=metadata, layout=marks.layout())


def _pieces(notebook: Any, left_out: Omissions) -> Iterator[Piece]:
    """Yield what the cells show as text."""
    if not isinstance(notebook.cells, list):
        raise office.damaged("a notebook", 'it has no list of "cells"')
    about = notebook.get("metadata", {})
    language = about.get("language_info", {}).get("name") or ""
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type != "code":
            yield _PASTED_PICTURE.sub(r"\1", cell.source).strip("\n"), False
            continue
        yield _fenced(cell.source, language)
        for output in cell.get("outputs", ()):
            if piece := _output(output):
                yield piece
            else:
                left_out.add("left_out_outputs", number)


def _output(output: Any) -> Piece | None:
    if output.output_type == "stream":
        return _fenced(output.text)
    if output.output_type == "error":
        return _fenced("\n".join(output.traceback) or f"{output.ename}: {output.evalue}")
    data = output.get("data", {})
    if "text/markdown" in data:
        return data["text/markdown"].strip("\n"), False
    plain = data.get("text/plain", "")
    if len(data) > bool(plain) and (not plain or _STAND_IN.fullmatch(plain)):
        return _fenced(data["text/latex"]) if "text/latex" in data else None
    return _fenced(plain)


def _fenced(code: str, language: str = "") -> Piece:
    # A progress bar writes over its line, and only the last state is seen.
    lines = (line.rstrip("\r").rpartition("\r")[2] for line in _COLOUR.sub("", code).split("\n"))
    code = "\n".join(lines).rstrip().lstrip("\n")
    fence = "`" * (1 + max(map(len, re.findall("``+", code)), default=2))
    return code and f"{fence}{language}\n{code}\n{fence}", True
