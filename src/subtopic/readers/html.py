"""Web pages: the main content, without navigation, footers and comments."""

import re
from collections.abc import Iterator
from typing import Any

from subtopic.document import Document
from subtopic.errors import InputError, import_extra
from subtopic.readers.builder import Builder
from subtopic.readers.source import Source

# In trafilatura's own tree, these stand within a line. The rest are blocks.
_INLINE = ("hi", "ref", "del", "lb", "code")
_SPACES = re.compile(r"[ \t\r\n]+")
_WRAPPED_CHINESE = re.compile(
    r"(?<=[\u3001-\u9fff\uff00-\uffef])[\r\n][ \t\r\n]*(?=[\u3001-\u9fff\uff00-\uffef])"
)


def read(source: Source) -> Iterator[Document]:
    builder = Builder()
    if (page := source.text()).strip():
        _add_contents(builder, _main_content(page))
    yield builder.document(source.name)


def _main_content(page: str) -> Any:
    trafilatura = import_extra("trafilatura", extra="formats", purpose="Reading web pages")
    options = trafilatura.settings.Extractor(comments=False, fast=True)
    # Below its usual minimum, trafilatura returns the whole page as one paragraph, menus and all.
    options.min_extracted_size = 1
    tree = trafilatura.load_html(page if re.search("(?i)<html", page) else f"<html><body>{page}")
    body = None if tree is None else tree.find("body")
    if body is not None and body.find(".//main") is None:
        _wrap_in_main(body)  # where it finds no container, it keeps no heading or list
    extracted = None if tree is None else trafilatura.bare_extraction(tree, options=options)
    if extracted is None:
        raise InputError(
            "the page has no main text. If a script fills it in, save it from a browser."
        )
    return extracted.body


def _wrap_in_main(body: Any) -> None:
    main = body.makeelement("main", {})
    main.text, body.text = body.text, None
    main.extend(body)
    body.append(main)


def _add_contents(builder: Builder, container: Any) -> None:
    prose = [_collapsed(container.text)]
    for child in container:
        if child.tag in _INLINE and not _is_code_block(child):
            prose.append(_flat(child))
        else:
            builder.paragraph(_tidy("".join(prose)))
            prose.clear()
            _add_block(builder, child)
        prose.append(_collapsed(child.tail))
    builder.paragraph(_tidy("".join(prose)))


def _add_block(builder: Builder, element: Any) -> None:
    if element.tag == "head":
        level = element.get("rend", "")[1:]
        builder.heading(_flat(element), int(level) if level.isdecimal() else 6)
    elif _is_code_block(element):
        builder.block(_verbatim(element).replace("\r\n", "\n"))
    elif element.tag == "item":
        builder.block(_tidy(_flat(element)))
    elif element.tag == "table" and not _is_frame(element):
        rows = ([" ".join(_flat(cell).split()) for cell in row] for row in element)
        builder.block("\n".join("\t".join(cells) for cells in rows if any(cells)))
    else:
        _add_contents(builder, element)


def _is_code_block(element: Any) -> bool:
    if element.tag == "code":
        return element.getparent().tag == "body" or "\n" in _verbatim(element).strip()
    return bool(element.get("rend") == "pre")


def _is_frame(table: Any) -> bool:
    """Whether a table only lays out a page, whose article is in one cell."""
    return any(len(cell) > 2 and len(_flat(cell).encode()) > 600 for cell in table.iter("cell"))


def _flat(element: Any) -> str:
    """Return an element's text as a browser flows it, with a line for each block inside."""
    if element.tag == "lb":
        return "\n"
    inner = "".join(_flat(child) + _collapsed(child.tail) for child in element)
    text = _collapsed(element.text) + inner
    return text if element.tag in _INLINE else f"\n{text}\n"


def _verbatim(element: Any) -> str:
    inner = "".join(_verbatim(child) + (child.tail or "") for child in element)
    return "\n" if element.tag == "lb" else (element.text or "") + inner


def _collapsed(text: str | None) -> str:
    return _SPACES.sub(" ", _WRAPPED_CHINESE.sub("", text or ""))


def _tidy(text: str) -> str:
    return "\n".join(filter(None, (_SPACES.sub(" ", line).strip() for line in text.split("\n"))))
