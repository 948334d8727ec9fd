import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from layouts import blocks, headings, paragraphs
from sample_files import saved

from subtopic.errors import SubtopicWarning
from subtopic.readers import limits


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


def test_word_markup_is_limited(refusal):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b"<w:p/>" * 10 * limits.MB)
    assert "markup that it unpacks to is over the limit" in refusal(stream.getvalue(), "a.docx")


def test_symbols_equations_and_changes_read_as_they_look(case):
    assert case("equations.docx").text == (
        "Add 1/2 cup of milk. The tray is √49 cm wide, and holds 2(3+4) buns. "
        "A gram has 10^6 cells."
    )
    assert paragraphs(case("symbols-emoji-hidden.docx")) == [
        "Add 5 µg of yeast. It rose 😊 well.",
        "Left\tRight",
    ]
    assert case("deleted-paragraph-mark.docx").text == "The sentence goes on here."
    assert case("strict-ooxml.docx").text == "Strict text."


def with_paragraph(content):
    word = docx.Document()
    word.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w', 'm')}>{content}</w:p>"))
    return word


def m(tag, *content):
    inner = (c if c.startswith("<") else f"<m:r><m:t>{c}</m:t></m:r>" for c in content)
    return f"<m:{tag}>{''.join(inner)}</m:{tag}>"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (["1", m("f", m("num", "1"), m("den", "2"))], "1 1/2"),
        ([m("f", m("num", "a+b"), m("den", "2c"))], "(a+b)/(2c)"),
        ([m("sSup", m("e", "x"), m("sup", "n+1")), "y"], "x^(n+1)y"),
        ([m("sSubSup", m("e", "x"), m("sub", "i"), m("sup", "2")), "3"], "x_i^2 3"),
        ([m("rad", m("deg", "3"), m("e", "27"))], "∛27"),
        (
            [m("nary", '<m:naryPr><m:chr m:val="∑"/></m:naryPr>', m("sub", "i=1"), m("e", "i"))],
            "∑_(i=1) i",
        ),
        ([m("d", '<m:dPr><m:begChr m:val="["/></m:dPr>', m("e", "0,1"))], "[0,1)"),
        ([m("func", m("fName", "sin"), m("e", "x"))], "sin x"),
        (
            [m("m", m("mr", m("e", "1"), m("e", "2")), m("mr", m("e", "3"), m("e", "4")))],
            "[1, 2; 3, 4]",
        ),
    ],
)
def test_an_equation_is_written_on_one_line(only, content, line):
    assert only(saved(with_paragraph(m("oMath", *content)).save), "a.docx").text == line


def test_runs_are_raised_lowered_and_hidden_by_their_styles_too(only):
    word = docx.Document()
    word.styles.add_style("Answer", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    line = word.add_paragraph()
    for text, setting in zip(
        ["The 1", "st", " has 10", "-", "3", " g of CO", "2"],
        ["", "superscript", "", "superscript", "superscript", "", "subscript"],
        strict=True,
    ):
        setattr(line.add_run(text).font, setting or "italic", True)
    line.add_run(" secret", "Answer")
    line.add_run(" at 5 ", "Answer").font.hidden = False
    line.add_run("W").font.name = "Symbol"
    assert only(saved(word.save), "a.docx").text == "The 1st has 10^-3 g of CO₂ at 5 Ω"


def test_automatic_numbers_are_printed(only):
    word = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate([("chineseCounting", "%1、"), ("lowerRoman", "(%2)")])
    )
    numbering = word.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>')
    )
    first, again = numbering.add_num(90), numbering.add_num(90)
    again.add_lvlOverride(0).add_startOverride(11)
    for instance, depth in [(first, 0), (first, 1), (first, 1), (first, 0), (first, 1), (again, 0)]:
        number = word.add_paragraph("Mix.")._p.get_or_add_pPr().get_or_add_numPr()
        number.get_or_add_ilvl().val, number.get_or_add_numId().val = depth, instance.numId
    labels = [item.removesuffix(" Mix.") for item in blocks(only(saved(word.save), "a.docx"))]
    assert labels == ["一、", "(i)", "(ii)", "二、", "(i)", "十一、"]


def test_footnotes_follow_the_text_and_a_warning_names_the_rest(only):
    word = with_paragraph('<w:r><w:t>Rye.</w:t><w:footnoteReference w:id="5"/><w:object/></w:r>')
    note = '<w:footnote w:id="5"><w:p><w:r><w:t>A grain.</w:t></w:r></w:p></w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes)
    word.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    word.add_comment(word.add_paragraph("Oats.").runs, "Why?")
    word.sections[0].header.paragraphs[0].text = "Ann Lee"
    word.sections[0].footer.paragraphs[0].text = "Page 1 of 2"
    with pytest.warns(SubtopicWarning) as caught:
        assert paragraphs(only(saved(word.save), "a.docx")) == ["Rye.[1]", "Oats.", "[1] A grain."]
    assert {each.message.code: each.message.fields["examples"] for each in caught} == {
        "left_out_objects": "",
        "left_out_comments": "",
        "left_out_headers": "'Ann Lee'",
    }
