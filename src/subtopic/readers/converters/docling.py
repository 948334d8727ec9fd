"""A DoclingDocument: a tree whose nodes refer to texts, tables and pictures kept in flat lists."""

from collections.abc import Iterator
from typing import Any

from subtopic.readers import limits
from subtopic.readers.converters.items import Item, Kind
from subtopic.readers.omissions import Omissions
from subtopic.readers.tables.figures import count_header_rows

_KINDS: dict[str, Kind] = {
    "title": "title",
    "section_header": "heading",
    "caption": "caption",
    "list_item": "item",
    "code": "code",
    "formula": "code",
    "page_header": "margin",
    "page_footer": "margin",
}
_CHECK_BOXES = {"checkbox_selected": "☒", "checkbox_unselected": "☐"}
_PLACEHOLDER = "<!-- rich cell -->"


def recognised(value: Any) -> dict[str, Any] | None:
    """Return the document, which docling-serve's reply holds two levels down."""
    for key in ("document", "json_content"):
        if isinstance(value, dict) and isinstance(value.get(key), dict):
            value = value[key]
    is_document = isinstance(value, dict) and value.get("schema_name") == "DoclingDocument"
    return value if is_document else None


def items(document: dict[str, Any], left_out: Omissions) -> Iterator[Item]:
    tree = _Tree(document, left_out)
    yield from tree.below(document["body"])
    for node in tree.children(document.get("furniture") or {}):
        yield Item("margin", node.get("text", ""))


class _Tree:
    def __init__(self, document: dict[str, Any], left_out: Omissions) -> None:
        self._document, self._left_out = document, left_out
        self._seen: set[str] = set()  # A caption is both a child and a caption.

    def children(self, node: Any, key: str = "children") -> Iterator[Any]:
        for reference in node.get(key) or ():
            path = reference.get("$ref") or reference["cref"]
            if path not in self._seen:
                self._seen.add(path)
                _, kind, index = path.split("/")
                yield self._document[kind][int(index)]

    def below(self, node: Any, key: str = "children") -> Iterator[Item]:
        for child in self.children(node, key):
            yield from self._items(child)

    def _items(self, node: Any) -> Iterator[Item]:
        label, layer = node.get("label", ""), node.get("content_layer", "body")
        pages = [(at["page_no"], at.get("charspan", [0])[0]) for at in node.get("prov") or ()]
        text = node.get("text") or node.get("orig") or ""
        if layer != "body":
            if layer == "furniture":
                yield Item("margin", text)
            elif layer == "notes":
                self._left_out.add("left_out_comments")
            yield from self.below(node)
        elif label == "inline":
            yield from _joined(list(self.below(node)), "text")
        elif label in ("table", "document_index"):
            yield from self.below(node, "captions")
            yield self._table(node)._replace(pages=[(page, 0) for page, _ in pages[:1]])
            yield from self.below(node, "footnotes")
        elif label in ("picture", "chart"):
            notes = [*self.below(node, "captions"), *self.below(node, "footnotes")]
            yield from _joined(list(self.below(node)), "figure")
            yield from notes
        else:
            yield from self._text(node, Item(_KINDS.get(label, "text"), text, pages))

    def _text(self, node: Any, item: Item) -> Iterator[Item]:
        children = list(self.children(node))
        if not item.text and item.kind != "text" and children and children[0]["label"] == "inline":
            item = item._replace(text=" ".join(each.text for each in self._items(children.pop(0))))
        if cells := (node.get("graph") or {}).get("cells"):  # a form's keys and values
            item = item._replace(text=" ".join(cell["text"] for cell in cells))
        mark = _CHECK_BOXES.get(node.get("label")) or (
            node.get("enumerated") and node.get("marker")
        )
        if mark and item.text and not item.text.startswith(mark):
            item = item._replace(text=f"{mark} {item.text}")
        yield item._replace(level=int(node.get("level", 1)))
        for child in children:
            yield from self._items(child)

    def _table(self, node: Any) -> Item:
        cells = node["data"]["table_cells"]
        places = [(cell["start_row_offset_idx"], cell["start_col_offset_idx"]) for cell in cells]
        height, width = (max((place[axis] + 1 for place in places), default=0) for axis in (0, 1))
        if height * width > limits.SHEET_CELLS:
            raise limits.too_many_cells()
        rows = [[""] * width for _ in range(height)]
        marked = set()
        for (row, column), cell in zip(places, cells, strict=True):
            text = cell["text"]
            if cell.get("ref") and text.strip() in ("", _PLACEHOLDER):
                text = " ".join(each.text for each in self.below({"children": [cell["ref"]]}))
            rows[row][column] += f" {text}"
            if cell.get("column_header"):
                marked.add(row)
        count = next(row for row in range(height + 1) if row not in marked)
        if not count and node["label"] != "document_index":
            count = count_header_rows(rows)
        return Item("table", rows=rows, header_rows=count)


def _joined(items: list[Item], kind: Kind) -> Iterator[Item]:
    """Join the styled runs of one paragraph, or the labels in one picture."""
    words = [item for item in items if item.kind not in ("table", "margin") and item.text]
    if words:
        yield Item(kind, " ".join(item.text for item in words), words[0].pages[:1])
    yield from (item for item in items if item.kind in ("table", "margin"))
