import json
import logging

import pytest
from layouts import headings, paragraphs, parts

from subtopic.errors import SubtopicWarning

TABLE = "<html><body><table><tr><td>Item<td>2031<tr><td>Fuel &amp; oil<td>12</table></body></html>"
CONTINUED = "<table><tr><td>Paint</td><td>3</td></tr></table>"


def pages(document):
    return [document.text[start:].split()[0] for start in document.layout.pages]


def block(kind, page, **fields):
    return {"type": kind, "page_idx": page, **fields}


def spans(text):
    return [{"type": "text", "content": text}]


CONTENT_LISTS = [
    [
        block("header", 0, text="Ferry report"),
        block("text", 0, text="Costs", text_level=1),
        block("text", 0, text=r"Fuel cost \$12, or $x\_1$."),
        block("list", 0, list_items=["Oil rose."]),
        block("page_number", 0, text="1"),
        block("table", 1, table_caption=["Table 1: Costs"], table_body=TABLE, table_footnote=[]),
        block("table", 2, table_body=CONTINUED, table_footnote=["In euros."]),
        block("image", 2, img_path="a.jpg", image_caption=["A boat"]),
    ],
    [
        [
            {"type": "page_header", "content": {"page_header_content": spans("Ferry report")}},
            {"type": "title", "content": {"title_content": spans("Costs"), "level": 1}},
            {
                "type": "paragraph",
                "content": {
                    "paragraph_content": [
                        *spans("Fuel cost $12, or "),
                        {"type": "equation_inline", "content": r"x\_1"},
                        *spans("."),
                    ]
                },
            },
            {"type": "list", "content": {"list_items": [{"item_content": spans("Oil rose.")}]}},
        ],
        [{"type": "table", "content": {"table_caption": spans("Table 1: Costs"), "html": TABLE}}],
        [
            {"type": "table", "content": {"html": CONTINUED, "table_footnote": spans("In euros.")}},
            {"type": "image", "content": {"image_caption": spans("A boat"), "content": ""}},
        ],
    ],
]


@pytest.mark.parametrize("content", CONTENT_LISTS, ids=["version 1", "version 2"])
def test_a_content_list_is_one_document(only, caplog, content):
    with caplog.at_level(logging.INFO, "subtopic"):
        document = only(json.dumps(content), "a_content_list.json")
    assert paragraphs(document)[:2] == ["Costs", r"Fuel cost $12, or $x\_1$."]
    assert paragraphs(document)[-2] == "In euros."
    assert (headings(document), pages(document)) == ([(1, "Costs")], ["Costs", "Table", "Paint"])
    assert parts(document) == [
        *(("item", "Oil rose."), ("caption", "Table 1: Costs")),
        ("table", "Item\t2031\nFuel & oil\t12\n\nPaint\t3"),
        *(("table_header", "Item\t2031"), ("caption", "A boat")),
    ]
    assert "'Ferry report'" in caplog.text


def test_headings_of_one_level_are_nested_by_their_numbers(only):
    titles = [
        "一、提示",
        "第一节 业务",
        "一、概况",
        "(一)船只",
        "说明",
        "二、风险",
        "第二节 财务",
        "附件",
    ]
    content = [block("text", 0, text=title, text_level=1) for title in titles]
    levels = [level for level, _ in headings(only(json.dumps(content), "a.json"))]
    assert levels == [1, 1, 2, 3, 4, 2, 1, 1]


def test_what_was_discarded_is_kept_unless_it_recurs(only):
    texts = ["Report, page 1", "Signed: Ann Lee", "Report, page 2"]
    content = [block("discarded", n // 2, text=text) for n, text in enumerate(texts)]
    assert only(json.dumps(content), "a.json").text == "Signed: Ann Lee"


def test_a_table_that_is_only_a_picture_is_named(only):
    with pytest.warns(SubtopicWarning, match=r"\(3\) a table is only a picture"):
        only(json.dumps([block("table", 2, img_path="a.jpg")]), "a.json")


def references(*paths):
    return [{"$ref": f"#/{path}"} for path in paths]


def node(label, text="", page=1, **fields):
    return {"label": label, "text": text, "prov": [{"page_no": page, "charspan": [0, 0]}], **fields}


def cell(row, column, text):
    place = {"start_row_offset_idx": row, "start_col_offset_idx": column}
    return {**place, "text": text, "column_header": row == 0}


DOCLING = {
    "schema_name": "DoclingDocument",
    "body": {"children": references("texts/0", "texts/1", "texts/2", "tables/0", "pictures/0")},
    "groups": [
        {"label": "list", "children": references("texts/4")},
        {"label": "inline", "children": references("texts/5", "texts/6")},
    ],
    "texts": [
        node("page_header", "Ferry report", content_layer="furniture"),
        node("title", "Ferries"),
        node("section_header", "Costs", level=1, children=references("texts/3", "groups/0")),
        node("text", "Fuel cost more.")
        | {"prov": [{"page_no": 1, "charspan": [0, 9]}, {"page_no": 2, "charspan": [10, 15]}]},
        node("list_item", page=2, enumerated=True, marker="1.", children=references("groups/1")),
        *(node("text", text, 2) for text in ("Oil", "rose.")),
        node("caption", "Table 1: Costs", 3),
        *(node("text", text, 3) for text in ("North", "South")),
    ],
    "tables": [
        node("table", page=3, children=references("texts/7"), captions=references("texts/7"))
        | {"data": {"table_cells": [cell(0, 0, "Size"), cell(0, 1, "10"), cell(1, 1, "12")]}}
    ],
    "pictures": [node("picture", page=3, children=references("texts/8", "texts/9"))],
}


@pytest.mark.parametrize("value", [DOCLING, {"document": {"json_content": DOCLING}}])
def test_docling_json_is_one_document(only, value):
    document = only(json.dumps(value), "a.json")
    assert paragraphs(document)[:3] == ["Ferries", "Costs", "Fuel cost more."]
    assert headings(document) == [(1, "Ferries"), (2, "Costs")]
    assert pages(document) == ["Ferries", "more.", "Table"]
    assert parts(document) == [
        *(("item", "1. Oil rose."), ("caption", "Table 1: Costs")),
        *(("table", "Size\t10\n\t12"), ("table_header", "Size\t10"), ("figure", "North South")),
    ]


@pytest.mark.parametrize(
    "value",
    [
        DOCLING | {"texts": []},
        DOCLING | {"body": None},
        [block("text", "first", text="Costs")],
        [block("text", 10**12, text="Costs")],
        [block("text", 0, text=5)],
    ],
)
def test_a_damaged_output_is_refused(refusal, value):
    assert "damaged" in refusal(json.dumps(value), "a.json")
