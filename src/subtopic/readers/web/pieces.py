"""A page's tree as paragraphs, headings and blocks, with whitespace as a browser shows it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from subtopic.readers.builder import Builder
from subtopic.readers.tables.figures import count_html_header_rows
from subtopic.readers.web.page import HEADINGS
from subtopic.text.html_tables import Grid

BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("dialog", "dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form"),
    *("header", "hgroup", "hr", "legend", "li", "main", "menu", "nav", "ol", "p", "pre", "search"),
    *("section", "summary", "table", "td", "textarea", "th", "tr", "ul", "xmp", "br", *HEADINGS),
}
_BOXES = ("button", "option", "select", "text")  # on the line, but apart from their neighbours
_BOXED = re.compile(r"display\s*:\s*(?:block|flex|grid|table)")
_FLOATING = re.compile(r"(?i)float\s*:\s*left|drop.?cap")
_CODE = ("pre", "textarea", "xmp")
_CAPTIONS = ("caption", "figcaption")
_WHOLE = {*HEADINGS, *_CODE, *_CAPTIONS, "li", "table", "svg"}
_BREAK = "\0"  # where a tag ends a line; the parser lets none through
_SPACES = re.compile(r"[ \t\r\n]+")
_WRAPPED_CHINESE = re.compile(r"(?<=[、-鿿！-～])[\r\n][ \t\r\n]*(?=[、-鿿！-～])")
_LONGEST_CELL = 600  # bytes; a longer one with several paragraphs lays out an article


def write_page(root: Any, builder: Builder, link: Callable[[str], str] = str) -> None:
    """Add a page to a builder. `link` makes an anchor's name from an id."""
    frames = find_frames(root)
    runs: list[str] = []
    target = ""  # an id that has been passed since the last text
    for item in _flow(root, lambda element: element.tag in _WHOLE and element not in frames):
        if isinstance(item, str):
            runs.append(item)
            target = "" if item.strip(" \t\r\n" + _BREAK) else target
        elif item.tag not in _WHOLE or item in frames:
            if item.tag == "dt" and _id(item):  # an entry of a reference manual
                builder.paragraph(_shown(runs))
                runs.clear()
                builder.anchor(link(_id(item)))
            # Of several, the innermost box's is the section's own, and an empty tag's an alias.
            target = (_id(item) or target) if item.tag in BLOCKS else (target or _id(item))
        elif item.tag == "svg" and not "".join(item.itertext()).strip():  # an icon
            continue
        else:
            builder.paragraph(_shown(runs))
            runs.clear()
            if item.tag in HEADINGS:
                if name := next(filter(None, map(_id, item.iter())), target):
                    builder.anchor(link(name))
                target = ""
            _write_whole(item, builder)
    builder.paragraph(_shown(runs))


def _write_whole(element: Any, builder: Builder) -> None:
    if element.tag in HEADINGS:
        builder.heading(_text(element), HEADINGS[element.tag])
    elif element.tag in _CAPTIONS:
        builder.paragraph(_text(element), "caption")
    elif element.tag in _CODE:
        code = "".join(_runs(element))
        builder.block(re.sub(f"\n?{_BREAK}+\n?", "\n", code), "code")
    elif element.tag == "table":
        _write_table(element, builder)
    else:
        builder.block(_text(element), "item" if element.tag == "li" else "figure")


def _write_table(table: Any, builder: Builder) -> None:
    grid = Grid()
    for item in _flow(table, lambda element: element.tag in ("tr", "caption")):
        if isinstance(item, str):
            if stray := _shown([item]):
                grid.add_row()
                grid.add_cell(stray)
        elif item.tag == "caption":
            builder.paragraph(_text(item), "caption")
        elif item.tag == "tr":
            has_heads = item.find("td") is None and item.find("th") is not None
            grid.add_row(is_header=has_heads or item.getparent().tag == "thead")
            _add_cells(item, grid)
    builder.table([row.cells for row in grid.rows], count_html_header_rows(grid.rows))


def _add_cells(row: Any, grid: Grid) -> None:
    for item in _flow(row, lambda element: element.tag in ("td", "th")):
        if isinstance(item, str):
            if stray := _shown([item]):
                grid.add_cell(stray)
        elif item.tag in ("td", "th"):
            grid.add_cell(_text(item), _span(item, "rowspan"), _span(item, "colspan"))


def _span(cell: Any, name: str) -> int:
    value = cell.get(name, "").strip()[:4]
    return int(value) if value.isdecimal() else 1


def find_frames(root: Any) -> set[Any]:
    """Find the tables and list items that lay out other blocks, and so must not stay whole."""
    frames: set[Any] = set()
    for element in root.iter(*HEADINGS, *_CODE, "table", "td"):
        if element.tag == "td" and not _is_article(element):
            continue
        for above in element.iterancestors():
            if above in frames:
                break
            if element.tag in _CODE and above.tag == "td" and not _is_listing(above):
                break
            frames.add(above)
    return {each for each in frames if each.tag not in (*HEADINGS, *_CODE) or _is_unclosed(each)}


def _is_listing(cell: Any) -> bool:
    """Whether a cell is code beside its lines' numbers, and not one example among rows."""
    row = cell.getparent()
    return row.getnext() is None and row.getprevious() is None


def _is_unclosed(element: Any) -> bool:
    return element.tag in HEADINGS and element.find("p") is not None


def _is_article(cell: Any) -> bool:
    if cell.find(".//table") is not None:
        return True
    breaks = sum(1 for _ in cell.iter("p", "br", "div"))
    return breaks > 2 and len("".join(cell.itertext()).encode()) > _LONGEST_CELL


def _flow(root: Any, is_whole: Callable[[Any], bool]) -> Iterator[Any]:
    """Yield the runs of text under an element, and each element as it opens.

    One that `is_whole` is not entered. There is no recursion, as unclosed tags nest deeply.
    """
    yield root.text or ""
    stack = [(root, iter(root))]
    while stack:
        element = next(stack[-1][1], None)
        if element is None:
            element = stack.pop()[0]
            if stack:
                yield _edge(element) + (element.tail or "")
            continue
        yield element
        if is_whole(element):
            yield element.tail or ""
        else:
            yield ("" if element.tag == "br" else _edge(element)) + (element.text or "")
            stack.append((element, iter(element)))


def _edge(element: Any) -> str:
    if len(element.attrib) and _is_drop_cap(element):
        return ""
    if element.tag in BLOCKS:
        return _BREAK
    return " " if element.tag in _BOXES or _BOXED.search(element.get("style", "")) else ""


def _is_drop_cap(element: Any) -> bool:
    initial = (element.text or "").strip("\"'“‘")
    is_letter = len(initial) == 1 and initial.isupper() and not len(element)
    return is_letter and bool(_FLOATING.search(f"{element.get('class')} {element.get('style')}"))


def _runs(element: Any) -> Iterator[str]:
    return (item for item in _flow(element, lambda _: False) if isinstance(item, str))


def _text(element: Any) -> str:
    return _shown(_runs(element))


def _shown(runs: Iterable[str]) -> str:
    text = _SPACES.sub(" ", _WRAPPED_CHINESE.sub("", "".join(runs)))
    return "\n".join(filter(None, map(str.strip, text.split(_BREAK))))


def _id(element: Any) -> str:
    name: str = element.get("id") or (element.get("name", "") if element.tag == "a" else "")
    return name
