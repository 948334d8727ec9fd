"""reStructuredText, with Sphinx's directives."""

import re
from collections.abc import Iterator

from subtopic.document import Document
from subtopic.errors import InputError, MissingExtraError, import_extra, warn
from subtopic.readers.markup.marks import Marks
from subtopic.readers.source import Source

_ROLE = re.compile(r":[\w:.-]+:(?=`)")
_INLINE = re.compile(
    r"``(.+?)``|`~?([^`<]+?) ?(?:<[^`<>]+>)?`_{0,2}|(?<![\w\\])\*{1,2}([^*\s][^*]*)\*{1,2}|\\(.)"
)
_LONGEST_TITLE = 1000


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    try:
        docutils = import_extra("docutils.nodes", extra="formats", purpose="Finding its headings")
    except MissingExtraError as error:
        warn("read_as_text", "read as plain text. {cause}", source=source.name, cause=error)
        yield Document(text, id=source.name)
        return
    from subtopic.readers.markup.rst_blocks import find_blocks

    marks = Marks(text)
    try:
        blocks = find_blocks(marks.lines(0, len(text)))
    except RecursionError as error:
        raise InputError(
            "too_deep", "it is nested too deeply. Read it with {--input-format:text}."
        ) from error
    levels: dict[str, int] = {}  # by style of underline, in the order in which they come
    names: set[str] = set()
    metadata: dict[str, str] = {}
    label, is_opening = "", True
    for block in blocks:
        span = marks.span(block.lines)
        if block.kind == "title":
            title = _shown(block.text)
            name = docutils.make_id(title)
            # A repeated title, or one with no Latin letter, gets a number that cannot be foreseen.
            anchor = docutils.make_id(label) if name in names or not name else name
            names.add(name)
            marks.heading(span, levels.setdefault(block.name, len(levels) + 1), title, anchor)
        elif block.kind == "field" and is_opening:
            metadata[block.name.lower()] = block.text
            marks.block(span, "front_matter")
        elif block.kind == "field":
            marks.block(span, "item")
        elif block.kind in ("paragraph", "caption"):
            marks.paragraph(span, None if block.kind == "paragraph" else "caption")
        elif block.kind == "table_header":
            marks.part(span, "table_header")
        else:
            marks.block(span, block.kind)
        label = block.name if block.kind == "markup" else ""
        is_first_title = block.kind == "title" and len(names) == 1
        is_opening &= is_first_title or block.kind in ("field", "markup")
    yield Document(text, id=source.name, metadata=metadata, layout=marks.layout())


def _shown(title: str) -> str:
    plain = _INLINE.sub(lambda m: m[m.lastindex or 0], _ROLE.sub("", title[:_LONGEST_TITLE]))
    return " ".join(plain.split())
