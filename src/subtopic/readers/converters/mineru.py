"""MinerU's content list: blocks in reading order. Its version 2 has a list for each page."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from subtopic.readers.converters.items import Item, Kind
from subtopic.readers.omissions import Omissions
from subtopic.readers.tables.figures import count_html_header_rows
from subtopic.text.html_tables import read_rows

_MARGINS = ("header", "footer", "page_number", "page_header", "page_footer")
_KINDS: dict[str, Kind] = dict.fromkeys(_MARGINS, "margin")
_KINDS |= dict.fromkeys(("code", "algorithm", "equation", "equation_interline"), "code")
_KINDS |= dict.fromkeys(("image", "chart"), "figure")
# Version 1 escapes Markdown's signs in its text, though not inside a formula.
_ESCAPED = re.compile(r"\\([*_`~$#+-])|(\$[^$\n]{1,500}(?<!\\)\$)")


def is_content_list(value: Any) -> bool:
    if not isinstance(value, list) or not any(value):
        return False
    if all(isinstance(page, list) for page in value):
        blocks = (block for page in value for block in page)
        return all(_is_block(block) and isinstance(block.get("content"), dict) for block in blocks)
    return all(_is_block(block) and "page_idx" in block for block in value)


def _is_block(value: Any) -> bool:
    return isinstance(value, dict) and "type" in value


def items(content: list[Any], left_out: Omissions) -> Iterator[Item]:
    # Some versions call everything at a page's edge "discarded", even the signatures of a report.
    flat = [entry for entry in content if isinstance(entry, dict)]
    discarded = Counter(_words(entry) for entry in flat if entry["type"] == "discarded")
    for index, entry in enumerate(content):
        if isinstance(entry, list):
            for block in entry:
                yield from _items(block["type"], block["content"], index + 1, left_out)
        else:
            recurs = entry["type"] == "discarded" and discarded[_words(entry)] > 1
            yield from _items(
                "header" if recurs else entry["type"], entry, int(entry["page_idx"]) + 1, left_out
            )


def _words(block: dict[str, Any]) -> str:
    return "".join(filter(str.isalpha, block.get("text", "")))


def _items(kind: str, fields: dict[str, Any], page: int, left_out: Omissions) -> Iterator[Item]:
    """The versions name a block's fields differently, but end the names alike."""

    def ending(*endings: str) -> list[Any]:
        return [value for name, value in fields.items() if name.endswith(endings) and value]

    pages = [(page, 0)]
    captions = [Item("caption", _text(caption), pages) for caption in ending("_caption")]
    role = _KINDS.get(kind, "text")
    if role != "figure":
        yield from captions
    if kind == "table":
        html = fields.get("table_body") or fields.get("html") or ""
        if rows := read_rows(html, 0, len(html)):
            cells = [row.cells for row in rows]
            yield Item("table", "", pages, rows=cells, header_rows=count_html_header_rows(rows))
        elif captions or fields.get("img_path"):  # not the stub of one merged into the page above
            left_out.add("left_out_tables", page)
    elif "list_items" in fields:
        yield from (Item("item", _text(entry), pages) for entry in fields["list_items"])
    else:
        bodies = [fields["text"]] if fields.get("text") else ending("content", "_body")
        text = "\n".join(b if role == "code" and isinstance(b, str) else _text(b) for b in bodies)
        level = fields.get("text_level") or fields.get("level") or 0
        yield Item("heading" if level else role, text, pages, int(level))
    if role == "figure":
        yield from captions
    yield from (Item("text", _text(note), pages) for note in ending("_footnote"))


def _text(value: Any) -> str:
    """Return the words of a string, a list of lines, or version 2's spans."""
    match value:
        case str():
            return _ESCAPED.sub(lambda found: found[1] or found[2], value)
        case [str(), *_]:
            return "\n".join(map(_text, value))
        case list():
            return "".join(map(_text, value))
        case {"item_content": spans}:
            return f"{value.get('prefix', '')} {_text(spans)}".strip()
        case {"type": "equation_inline", "content": str(formula)}:
            return f"${formula}$"
        case {"content": str(text)}:
            return text
    raise ValueError(f"{value!r:.40} is no text")
