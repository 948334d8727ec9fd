import io
import logging
import zipfile

import pptx
import pytest
import sample_files
from layouts import blocks, headings, paragraphs
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches
from sample_files import saved

from subtopic.errors import SubtopicWarning


def box(top, left=1):
    return Inches(left), Inches(top), Inches(2), Inches(1)


def test_a_slide_is_a_page_read_from_its_title_down_to_its_notes(only, caplog):
    deck = pptx.Presentation()
    first, hidden, last = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(3))
    table = first.shapes.add_table(1, 2, *box(5)).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Rye", "12"
    first.shapes.add_group_shape().shapes.add_textbox(*box(3, left=4)).text = "Right"
    first.shapes.add_textbox(*box(3.05)).text = "Left"
    first.notes_slide.notes_text_frame.text = "Say hello."
    first.shapes.title.text, hidden.shapes.title.text, last.shapes.title.text = "A\vloaf", "B", "C"
    hidden.element.set("show", "0")
    data = CategoryChartData()
    data.categories = ["May"]
    data.add_series("Sales", [3])
    chart = last.shapes.add_chart(XL_CHART_TYPE.PIE, *box(3), data).chart
    chart.chart_title.text_frame.text = "By month"
    with pytest.warns(SubtopicWarning) as caught, caplog.at_level(logging.INFO, "subtopic"):
        document = only(saved(deck.save), "a.pptx")
    assert {each.message.code: each.message.fields["examples"] for each in caught} == {
        "left_out_charts": "",
        "left_out_hidden_slides": "2",
    }
    assert "read the speaker's notes" in caplog.text
    assert paragraphs(document) == [
        "A loaf",
        "Left",
        "Right",
        "Rye\t12",
        "(Speaker notes)",
        "Say hello.",
        "C",
        "By month",
    ]
    assert headings(document) == [(1, "A loaf"), (1, "C")]
    assert list(document.layout.pages) == [0, *[document.text.index("C")] * 2]


def odt(body, styles="", manifest=b""):
    spaces = " ".join(
        f'xmlns:{name.split("-")[-1]}="urn:oasis:names:tc:opendocument:xmlns:{name}{more}:1.0"'
        for name, more in [
            *((n, "") for n in ("office", "text", "style", "table")),
            ("xsl-fo", "-compatible"),
        ]
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document-content>"
    )
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(sample_files.odt([]))) as old,
        zipfile.ZipFile(stream, "w") as new,
    ):
        for name in old.namelist():
            extra = manifest if name.endswith("manifest.xml") else b""
            new.writestr(name, content if name == "content.xml" else old.read(name) + extra)
    return stream.getvalue()


def test_opendocument_text_reads_as_it_looks(only):
    styles = """<style:style style:name="Up" style:family="text">
        <style:text-properties style:text-position="super 58%"/></style:style>
        <text:list-style style:name="L"><text:list-level-style-number text:level="1"
        style:num-format="a" style:num-suffix=")"/></text:list-style>"""
    body = """<text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes>
        <text:p>It<text:s/>has 10<text:span text:style-name="Up">6</text:span><office:annotation>
        <text:p>Sure?</text:p></office:annotation> cells.<text:note>
        <text:note-citation>i</text:note-citation>
        <text:note-body><text:p>About.</text:p></text:note-body></text:note></text:p>
        <text:section text:display="none"><text:p>Hidden.</text:p></text:section>
        <text:list text:style-name="L"><text:list-item><text:p>Mix.</text:p></text:list-item>
        <text:list-item><text:p>Bake.</text:p></text:list-item></text:list>"""
    with pytest.warns(SubtopicWarning, match="left out the comments"):
        document = only(odt(body, styles), "a.odt")
    assert paragraphs(document) == ["It has 10^6 cells.[1]", "a) Mix.", "b) Bake.", "[1] About."]


def test_an_opendocument_that_repeats_itself_is_read(only):
    document = only(sample_files.odt([("Lines", ["I must not talk. " * 20_000])]), "a.odt")
    assert document.text.count("talk") == 20_000


def test_an_encrypted_opendocument_is_named_as_such(refusal):
    assert "encrypted" in refusal(odt("", manifest=b"<manifest:encryption-data/>"), "a.odt")


def rtf(body):
    fonts = r"{\f0\fcharset0 Arial;}{\f1\fcharset2 Symbol;}"
    fonts += r"{\f2\fcharset134 SimSun;}{\f3\fcharset128 Mincho;}"
    styles = r"{\stylesheet{\s0 Normal;}{\s2\b\fs32 heading 2;}}"
    return (r"{\rtf1\ansi\ansicpg1252{\fonttbl" + fonts + "}" + styles + body + "}").encode(
        "latin-1"
    )


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"caf\'e9s, caf" + "\xe9" + r"s \{1\} \u-10179?\u-8694?", "cafés, cafés {1} 😊"),
        (r"{\f2\'c3\'e6" + "\xb0\xfc}" + r"{\f3\'83e\'83\\}", "面包テソ"),
        (r"10{\super 6} {\v hidden }{\deleted gone }5 {\f1 m}g", "10^6 5 µg"),
        (r'5 {\field{\*\fldinst SYMBOL 87 \\f "Symbol" \\s 12}{\fldrslt\f1}}', "5 Ω"),
        (r'{\field{\*\fldinst{HYPERLINK "http://a.example"}}{\fldrslt{\ul a link}}}', "a link"),
        (r"One {\*\shppict{\pict\bin3 }{}}}two", "One two"),
        (r"Rye.{\super\chftn{\*\footnote\chftn A grain.}} Oats.", "Rye.[1] Oats.\n\n[1] A grain."),
        (r"A{\shp{\*\shpinst{\shptxt In a box.\par}}}\par B", "A\n\nB\n\nIn a box."),
    ],
)
def test_rtf_reads_as_it_looks(only, body, text):
    assert only(rtf(body), "a.rtf").text == text


def test_rtf_has_headings_and_tables_and_names_its_header(only):
    rows = r"\pard\intbl a|b\cell c\par d\cell\row\intbl e\cell f\cell\row\pard After."
    with pytest.warns(SubtopicWarning, match=r"headers and footers \('Ann Lee'"):
        document = only(rtf(r"{\header Ann Lee\par}\s2 Bread\par" + rows), "a.rtf")
    assert (headings(document), blocks(document)) == ([(2, "Bread")], ["a|b\tc d\ne\tf"])
    assert document.text.endswith("\n\nAfter.")


@pytest.mark.parametrize("name", ["a.pptx", "a.odt", "a.rtf"])
@pytest.mark.parametrize("share", [0, 0.6])
def test_a_file_cut_short_is_named_as_damaged(refusal, name, share):
    data = sample_files.MAKERS[name]([("Bread", ["It rises."])])
    assert "damaged" in refusal(data[: int(share * len(data))], name)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (r"\deff0{\fonttbl{\f0\fcharset204 Arial;}}\'cf\'f0\'e8\'e2\'e5\'f2", "Привет"),
        (r"{\fonttbl{\f0\cpg1251 Arial;}}\f0\'cf\'f0\'e8\'e2\'e5\'f2", "Привет"),
        (r"\ansicpg936\deff0{\fonttbl{\f0\fcharset1 SimSun;}}\f0 \'c4\'e3\'ba\'c3", "你好"),
        (r" {\upr{??}{\*\ud{\u20320?\u22909?}}} there", "你好 there"),
        (r" First.\par}Second.\par Third.\par", "First.\n\nSecond.\n\nThird."),
        (r" flour\column Yeast", "flour\n\nYeast"),
        (r" a\zwnj b", "a\u200cb"),
    ],
)
def test_rtf_as_other_programs_write_it(only, code, text):
    assert only(rf"{{\rtf1\ansi{code}}}", "a.rtf").text == text


@pytest.mark.parametrize(("system", "byte"), [("mac", "8e"), ("pc", "82"), ("pca", "82")])
def test_rtf_from_other_systems_has_their_code_page(only, system, byte):
    assert only(rf"{{\rtf1\{system} caf\'{byte}}}", "a.rtf").text == "café"


def test_only_what_is_shown_is_read_from_other_programs_files(case):
    assert case("hidden.odt").text == "What is the capital of Peru?"
    assert case("xml-comment.odt").text == "Bread needs yeast."
    assert case("drop-cap-winter.docx").text.startswith("Winter came early")
    assert 'if a < b: print("low")' in case("cdata.epub").text
