"""Web pages: their content, without what surrounds it."""

from collections.abc import Iterator, Sequence

from subtopic.document import Document
from subtopic.errors import InputError, note, warn
from subtopic.readers.builder import Builder
from subtopic.readers.source import Source
from subtopic.readers.web.clutter import Clutter, remove_clutter
from subtopic.readers.web.headings import mark_headings
from subtopic.readers.web.page import parse_page
from subtopic.readers.web.pieces import write_page


def read(source: Source) -> Iterator[Document]:
    page = source.text()
    root, title = parse_page(page, is_xml=source.name.lower().endswith(".xhtml"))
    if source.format != "whole-html":
        _report(source.name, remove_clutter(root))
    mark_headings(root, page)
    builder = Builder()
    write_page(root, builder)
    document = builder.document(source.name, metadata={"title": title} if title else {})
    if page.strip() and not document.text:
        raise InputError(
            "no_text", "the page has no text. If a script fills it in, save it from a browser."
        )
    yield document


def _report(name: str, removed: Sequence[Clutter]) -> None:
    if doubtful := [each.text for each in removed if not each.is_navigation]:
        longest = sorted(doubtful, key=len, reverse=True)[:3]
        quoted = ", ".join(f'"{text[:40]}{"..." * (len(text) > 40)}"' for text in longest)
        warn(
            "left_out_sidebars",
            "left out {count:,} characters that look like sidebars, comments or banners "
            "({examples}). {--input-format:whole-html} keeps all.",
            source=name,
            count=sum(map(len, doubtful)),
            examples=quoted,
        )
    elif removed:  # With no name, the command says this once for a whole site.
        note(
            "left_out_menus",
            "Web pages are read without their menus, headers and footers. "
            "{--input-format:whole-html} keeps all.",
        )
