"""A table of any format is cut between its rows, and each piece is embedded under the header."""

import json
import re

import docx
import pytest
from layouts import parts
from printing import Text, printed
from sample_files import saved, xlsx

import subtopic

ROWS = [("Item", "FY2031", "FY2030")]
ROWS += [(f"Boat {n} hire", f"1,234,5{n:02}", f"7,654,3{n:02}") for n in range(30)]


def tags(rows, between=""):
    cells = (between.join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return f"<table>{between}" + "".join(f"<tr>{row}</tr>{between}" for row in cells) + "</table>"


def word():
    document = docx.Document()
    for row, texts in zip(document.add_table(len(ROWS), 3).rows, ROWS, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return saved(document.save)


def pdf():
    cells = ((x, y, cell) for y, row in enumerate(ROWS) for x, cell in enumerate(row))
    return printed([Text(50 + 150 * x, 650 - 14 * y, cell) for x, y, cell in cells])


def pipes():
    lines = ["| " + " | ".join(cell.ljust(14) for cell in row) + " |" for row in ROWS]
    return "\n".join([lines[0], f"|{'-' * 16}" * 3 + "|", *lines[1:]])


FILES = {
    "a.pdf": pdf,
    "a.docx": word,
    "a.xlsx": lambda: xlsx(ROWS),
    "a.html": lambda: tags(ROWS),
    "pipes.md": pipes,
    "one-line.md": lambda: f"# Costs\n\n<html><body>{tags(ROWS)}</body></html>\n\nIn euros.",
    "blank-lines.md": lambda: "Costs:\n" + tags(ROWS, "\n\n"),
    "after-words.md": lambda: f"Table 1 {tags(ROWS)} In euros.",
    "two-pages.md": lambda: f"{tags(ROWS[:20])}\n\n{tags(ROWS[20:])}",
    "a.mdx": lambda: tags(ROWS, "\n"),
    "a.json": lambda: json.dumps([{"type": "table", "table_body": tags(ROWS), "page_idx": 0}]),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_each_piece_has_whole_rows_and_the_header(only, name):
    document = only(FILES[name](), name)
    for most in (200, 333):
        segments = subtopic.segment(document, max_chars=most, embed_text=True).segments
        assert max(len(segment.embed_text) for segment in segments) <= most
        for row in ROWS[1:]:
            (segment,) = (each for each in segments if all(cell in each.text for cell in row))
            assert re.search("Item.*FY2031.*FY2030", segment.embed_text, re.DOTALL)
            assert segment.text.count("<tr>") == segment.text.count("</tr>")


def test_an_html_header_is_repeated_without_its_tags(only):
    head = '<table><tr><td rowspan="2">Item<td colspan="2">Year<tr><td>1<td>2</tr>'
    document = only(head + tags(ROWS[1:]).removeprefix("<table>"), "a.md")
    last = subtopic.segment(document, max_chars=300, embed_text=True).segments[-1]
    assert last.embed_text.startswith("Item\tYear\n\t1\t2\n<tr><td>Boat")


@pytest.mark.parametrize("first", ["| | Year | Year |", "| | Year | |", "| | | |"])
def test_a_markdown_header_may_go_on_below_its_rule(only, first):
    lines = [first, "|---|---|---|", *(f"| {' | '.join(row)} |" for row in ROWS)]
    segments = subtopic.segment(only("\n".join(lines), "a.md"), max_chars=250, embed_text=True)
    assert all("| Item | FY2031 | FY2030 |" in each.embed_text for each in segments.segments)


def test_an_empty_corner_keeps_the_header_over_its_columns(only):
    rows = [("", *ROWS[0][1:]), *ROWS[1:]]
    document = only(f"<p>{'Boats cost money. ' * 10}</p>{tags(rows)}", "a.html")
    segments = subtopic.segment(document, max_chars=200, embed_text=True).segments
    pieces = [each for each in segments if "\t" in each.text]
    assert len(pieces) > 2
    assert all("\tFY2031\tFY2030" in each.embed_text.split("\n") for each in pieces)


@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_rows_that_share_a_label_stay_together(only, name):
    rows = (f'<tr><td rowspan="2">Boat {n}<td>in<td>1{n}<tr><td>out<td>2{n}' for n in range(20))
    document = only(f"<table><tr><th>Boat<th>Way<th>Trips{''.join(rows)}</table>", name)
    for most in range(150, 170, 4):
        segments = subtopic.segment(document, max_chars=most).segments
        assert len(segments) > 1
        assert all(each.text.count("in") == each.text.count("out") for each in segments)


def test_a_row_over_the_maximum_is_cut_between_cells(only):
    document = only(tags([["Item"] * 12, ["1,234,567"] * 12]), "a.md")
    for segment in subtopic.segment(document, max_chars=70).segments:
        assert re.fullmatch(r"(?:</?(?:table|tr)>|<td>(?:Item|1,234,567)</td>)+", segment.text)


def test_a_table_that_lays_out_markdown_does_not_swallow_it(only):
    document = only(
        "<table><tr><td>\n\n## Install\n\n```sh\nmake\n```\n\n</td></tr></table>", "a.md"
    )
    assert [heading.title for heading in document.layout.headings] == ["Install"]
    assert ("code", "```sh\nmake\n```") in parts(document)


def test_words_about_tables_are_no_table(only):
    assert parts(only("Write `<table><tr>` first. A <table> has rows.", "a.md")) == []
