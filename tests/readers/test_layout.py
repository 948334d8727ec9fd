"""The formats that carry an author's structure: Markdown, Word, web pages and PDF."""

from itertools import pairwise

import docx
import pytest
import sample_files
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from sample_files import MAKERS, saved, web_page

from subtopic.errors import SubtopicWarning


def headings(document):
    return [(heading.level, heading.title) for heading in document.layout.headings]


def blocks(document):
    return [document.text[start:end] for start, end in document.layout.blocks]


def paragraphs(document):
    starts = [*document.layout.paragraphs, len(document.text)]
    return [document.text[start:end].strip() for start, end in pairwise(starts)]


def outline(sections):
    return [part for title, body in sections for part in (title, *body)]


@pytest.mark.parametrize("name", ["a.md", "a.docx", "a.html", "a.pdf"])
def test_paragraphs_and_headings_are_found(only, sections, name):
    document = only(MAKERS[name](sections), name)
    assert [part.removeprefix("## ") for part in paragraphs(document)] == outline(sections)
    assert [title for _, title in headings(document)] == [title for title, _ in sections]
    assert all(document.text[h.start : h.end].endswith(h.title) for h in document.layout.headings)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_markdown_offsets_point_into_the_source(only, line_end):
    parts = [
        "---\ntitle: Notes\n---",
        "# The *big* [oven](x) `door`",
        "A form\x0cfeed, a\u2028separator and\na wrapped line. 𠮷",
        "```sh\n# no heading\n\nls\n```",
        "- One. Two.\n  - Nested.",
        "- Three.",
        "| a | b |\n|---|---|\n| 1 | 2 |",
        "Underlined\n----------",
        "> Quoted.",
    ]
    parts = [part.replace("\n", line_end) for part in parts]
    source = (2 * line_end).join(parts)
    document = only(source, "a.md")
    assert document.text == source
    assert paragraphs(document) == parts
    assert headings(document) == [(1, "The big oven door"), (2, "Underlined")]
    assert blocks(document) == [parts[0], *parts[3:7]]


def test_word_tables_lists_and_code_stay_whole_and_in_place(only):
    word = docx.Document()
    word.add_paragraph("Before.")
    table = word.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Merged"
    table.cell(1, 0).text = "Left"
    table.cell(1, 1).add_table(1, 1).cell(0, 0).text = "Nested"
    word.add_paragraph("One. Two.", "List Bullet")
    word.add_paragraph("")
    word.styles.add_style("Source Code", WD_STYLE_TYPE.PARAGRAPH)
    word.add_paragraph("if x:", "Source Code")
    word.add_paragraph("    y()", "Source Code")
    word.add_paragraph("After.\nA typed break.")
    document = only(saved(word.save), "a.docx")
    assert blocks(document) == ["Merged\nLeft\tNested", "One. Two.", "if x:\n    y()"]
    assert paragraphs(document) == ["Before.", *blocks(document), "After.", "A typed break."]


def test_word_headings_are_found_in_any_language(only):
    word = docx.Document()
    word.styles["Heading 1"].element.styleId = "1"  # as Chinese Word saves it
    word.styles.add_style("標題 2", WD_STYLE_TYPE.PARAGRAPH)
    word.styles.add_style("Own", WD_STYLE_TYPE.PARAGRAPH).base_style = word.styles["Heading 3"]
    for style in ("Title", "Heading 1", "標題 2", "Own", "TOC Heading"):
        word.add_paragraph(style, style)
    level = parse_xml(f'<w:outlineLvl {nsdecls("w")} w:val="3"/>')
    word.add_paragraph("Direct")._p.get_or_add_pPr().append(level)
    found = headings(only(saved(word.save), "a.docx"))
    assert found == [(1, "Title"), (1, "Heading 1"), (2, "標題 2"), (3, "Own"), (4, "Direct")]


def test_word_changes_are_accepted_and_boxes_read_once(only):
    box = "<w:txbxContent><w:p><w:r><w:t>In a box.</w:t></w:r></w:p></w:txbxContent>"
    compatibility = "http://schemas.openxmlformats.org/markup-compatibility/2006"
    word = docx.Document()
    control = f"""<w:sdt {nsdecls("w")} xmlns:mc="{compatibility}"><w:sdtContent><w:p>
        <w:pPr><w:tabs><w:tab w:val="left" w:pos="9"/></w:tabs></w:pPr>
        <w:ins><w:r><w:t>New </w:t></w:r></w:ins>
        <w:del><w:r><w:delText>old</w:delText></w:r></w:del>
        <w:hyperlink><w:r><w:t>link.</w:t></w:r></w:hyperlink>
        <w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>
        </mc:AlternateContent></w:r></w:p></w:sdtContent></w:sdt>"""
    word.element.body.insert(0, parse_xml(control))
    assert only(saved(word.save), "a.docx").text == "New link.\n\nIn a box."


def test_an_essay_written_inside_a_form_can_be_cut(only, english_text):
    word = docx.Document()
    cell = word.add_table(1, 1).cell(0, 0)
    for _ in range(3):
        cell.add_paragraph(english_text)
    page = f"<table><tr><td>{f'<p>{english_text}</p>' * 3}</td></tr></table>"
    for document in (only(saved(word.save), "a.docx"), only(page, "a.html")):
        assert (paragraphs(document), blocks(document)) == ([english_text] * 3, [])


@pytest.mark.parametrize("container", ["article", "main", "div"])
def test_a_page_loses_its_navigation(only, sections, container):
    for part in (sections, sections[:1]):
        assert paragraphs(only(sample_files.html(part, container), "a.html")) == outline(part)


def test_a_page_keeps_its_structure(only, english_text):
    content = f"""<div class="titlepage"><h1>Notes on C#<a href="#top">¶</a></h1></div>
        <p>{english_text}</p><p>One <b>bold</b>,\n  <a href="/x">linked</a> &amp; <code>coded</code>
        line.<br>做面包\n需要面粉。</p><p hidden>Unseen.</p>
        <ul><li>First. Item.<ul><li>Nested item.</li></ul></li><li><p>Second item.</p></li></ul>
        <pre><code>if x:\n\n    y()</code></pre>
        <table><thead><tr><th>Flour</th><th>Water</th></tr></thead>
        <tr><td>500 g</td><td><p>300 g</p></td></tr></table>"""
    document = only(web_page(content), "a.html")
    assert headings(document) == [(1, "Notes on C#")]
    assert paragraphs(document)[2:4] == ["One bold, linked & coded line.", "做面包需要面粉。"]
    assert (
        paragraphs(document)[4:]
        == blocks(document)
        == [
            *("First. Item.\nNested item.", "Second item."),
            *("if x:\n\n    y()", "Flour\tWater\n500 g\t300 g"),
        ]
    )


def test_text_after_the_end_of_a_page_is_read(only):
    assert only("<p>One.</p></body></html><p>Two\0.</p>", "a.html", encoding="utf-8").text == (
        "One.\n\nTwo ."
    )


def test_a_deep_list_does_not_swallow_what_follows(only):
    items = "".join(f"{'  ' * depth}- Item.\n" for depth in range(30))
    assert headings(only(f"{items}\n# After", "a.md")) == [(1, "After")]


def test_a_page_that_cannot_be_read_whole_is_refused(refusal):
    assert "no text" in refusal("<html><body><script>draw()</script></body></html>", "a.html")
    assert "cannot be parsed" in refusal("<p>Seen.</p>" + "<div>" * 5000 + "Lost.", "a.html")


@pytest.mark.parametrize("style", [{"spaceAfter": 8}, {"firstLineIndent": 22}])
@pytest.mark.parametrize("columns", [1, 2])
def test_pdf_paragraphs_run_across_lines_columns_and_pages(only, sections, style, columns):
    long = [(title, [body[0]] * 9) for title, body in sections]
    document = only(sample_files.pdf(long, style=style, columns=columns), "a.pdf")
    assert len(document.layout.pages) > 2
    assert paragraphs(document) == outline(long)


def drawn(*pages):
    """A PDF from each page's lines. None is a scanned page."""

    def draw(stream):
        canvas = Canvas(stream)
        for lines in pages:
            if lines is None:
                canvas.drawImage(ImageReader(Image.new("L", (20, 20))), 0, 0, 500, 700)
            for number, line in enumerate(lines or ()):
                canvas.drawString(50, 700 - 14 * number, line)
            canvas.showPage()
        canvas.save()

    return saved(draw)


def test_pdf_words_broken_at_a_line_end_are_joined(only):
    lines = ["A well-made loaf needs fer-", "mentation, and so a well-", "made loaf takes a day."]
    expected = "A well-made loaf needs fermentation, and so a well-made loaf takes a day."
    assert only(drawn(lines), "a.pdf").text == expected


def test_pdf_pages_start_at_their_text(only):
    with pytest.warns(SubtopicWarning, match=r"pictures but no text \(2\)"):
        document = only(drawn(["First page."], None, ["Third page."]), "a.pdf")
    third = document.text.index("Third")
    assert list(document.layout.pages) == [0, third, third]


def test_scanned_and_encrypted_files_are_named_as_such(refusal, sections):
    assert "scanned" in refusal(drawn(None), "a.pdf")
    assert "encrypted" in refusal(sample_files.pdf(sections, encrypt="secret"), "a.pdf")
    locked = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le")
    assert "encrypted" in refusal(locked, "a.docx")
    assert "encrypted" in refusal(locked, "a.xlsx")
