"""What a converter found on the pages, put together as one document."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from subtopic.document import Document
from subtopic.readers.builder import Builder
from subtopic.readers.documents.headings import levels_by_numbering
from subtopic.readers.documents.paragraphs import is_page_number
from subtopic.readers.omissions import Omissions

_MOST_PAGES = 1_000_000

Kind = Literal["text", "title", "heading", "caption", "item", "code", "figure", "table", "margin"]


class Item(NamedTuple):
    kind: Kind
    text: str = ""
    pages: Sequence[tuple[int, int]] = ()  # each page, from 1, with where it starts in the text
    level: int = 1  # of a heading
    rows: Sequence[Sequence[str]] = ()
    header_rows: int = 0


def assemble(items: list[Item], name: str) -> Document:
    items = [item for item in items if item.rows or item.text.strip()]
    builder, running, reached = Builder(), Omissions(), 0
    levels = iter(_levels(items))
    for item in items:
        if item.kind == "margin":
            if not is_page_number(item.text):
                running.add("left_out_headers", item.text)
            continue
        for page, offset in item.pages:
            if page > _MOST_PAGES:
                raise ValueError(f"it names page {page}")
            for _ in range(reached, page):
                builder.page(min(max(offset, 0), len(item.text.strip())))
            reached = max(reached, page)
        match item.kind:
            case "title" | "heading":
                builder.heading(item.text, next(levels))
            case "table":
                builder.table(item.rows, item.header_rows)
            case "item" | "code" | "figure":
                builder.block(item.text, item.kind)
            case "caption":
                builder.paragraph(item.text, "caption")
            case _:
                builder.paragraph(item.text)
    running.report(name, routine=True)
    return builder.document(name)


def _levels(items: Sequence[Item]) -> list[int]:
    """From a PDF, converters give every heading the same level. Its number then tells."""
    found = [item for item in items if item.kind in ("title", "heading")]
    given = [item.level for item in found if item.kind == "heading"]
    if len(set(given)) == 1:
        given = levels_by_numbering([item.text for item in found if item.kind == "heading"])
    levels, has_title = iter(given), len(found) > len(given)
    return [1 if i.kind == "title" else min(max(next(levels), 1) + has_title, 6) for i in found]
