import pytest
import sample_files
from layouts import anchors, blocks, headings, outline, paragraphs, parts
from sample_files import web_page

from subtopic.errors import SubtopicWarning

pytestmark = pytest.mark.filterwarnings("ignore:.*look like sidebars")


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


def test_a_page_that_cannot_be_read_whole_is_refused(refusal):
    assert "no text" in refusal("<html><body><script>draw()</script></body></html>", "a.html")
    assert "cannot be parsed" in refusal("<p>Seen.</p>" + "<div>" * 5000 + "Lost.", "a.html")


PROSE = "This part of the guide explains its subject in some detail, for every new baker."
SUBJECTS = ["Cookies", "Comments", "Sharing recipes", "Related tools", "Navigation", "Authors"]


@pytest.mark.parametrize("container", ["article", "main", "div"])
@pytest.mark.parametrize(
    "form",
    [
        '<section id="{0}"><h2>{1}</h2><p>{2}</p></section>',
        '<div class="{0}"><h2>{1}</h2><p>{2}</p></div>',
        '<h2 id="{0}">{1}</h2><p class="{0}">{2}</p>',
        '<h2><button aria-controls="{0}">{1}</button></h2><div id="{0}" hidden><p>{2}</p></div>',
        '<button><h2>{1}</h2></button><section hidden="until-found">{2}</section>',
    ],
)
def test_a_section_is_not_clutter_by_its_name(only, container, form):
    content = "".join(form.format(s.lower().replace(" ", "-"), s, PROSE) for s in SUBJECTS)
    document = only(web_page(content, container), "a.html")
    assert paragraphs(document) == [part for subject in SUBJECTS for part in (subject, PROSE)]


def test_what_is_left_out_is_named_and_can_be_kept(only):
    page = f"""<div class="cookie-banner">We use cookies.</div><article><h1>Bread</h1><p>{PROSE}
        <div class="share"><a href="/x">Post this</a></div></article>
        <div id="comments"><h2>Comments</h2><div class="comment">First!</div></div>"""
    with pytest.warns(SubtopicWarning, match='"We use cookies.", "Comments First!", "Post this"'):
        assert paragraphs(only(page, "a.html")) == ["Bread", PROSE]
    assert paragraphs(only(page, "a.html", input_format="whole-html")) == [
        *("We use cookies.", "Bread", PROSE, "Post this", "Comments", "First!")
    ]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<!doctype html><title>T</title><main><h1>Guide</h1>Bread</main>", "Guide\n\nBread"),
        ("<title>T</title><my-note>Bread</my-note><p>Tides", "Bread\n\nTides"),
        ("<font>a " * 600, "a " * 599 + "a"),
        ('<p>Seen<span style="color: red; display:none"> not</span>.', "Seen."),
        ('<body style="visibility: hidden"><p>Seen once loaded.', "Seen once loaded."),
        ("<p>Press <button>Save</button> now.</p><button>Copy</button>", "Press Save now."),
        ("<p>10<sup>6</sup>, 2<sup>n+1</sup>, 3<sup>rd</sup>", "10^6, 2^(n+1), 3rd"),
        ("<p>H<sub>2</sub>O, 101<sub>2</sub><sup>[1]</sup>", "H2O, 101₂[1]"),
        ("<math><mn>2</mn><mfrac><mn>1</mn><msqrt><mn>49</mn></msqrt></mfrac></math>", "2 1/(√49)"),
        ("<svg><title>Icon</title><text>Flour</text><text>Water</text></svg>", "Flour Water"),
        ("<table>Stray<form><tr><td>a<td>b</form></table>", "Stray\na\tb"),
        ("<p>a&#1;b", "a b"),
        ('<b>a</b><b style="display: block">b</b>', "a b"),
        ("<button>Why?</button><div>To rise.</div>", "Why?\n\nTo rise."),
    ],
)
def test_the_text_is_what_a_browser_shows(only, page, text):
    assert only(page, "a.html").text == text


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("windows-1250", "cp1250", "Zażółć gęślą jaźń."),
        ("iso-8859-2", "iso8859-2", "Příliš žluťoučký kůň."),
        ("koi8-r", "koi8-r", "Хлеб и вода."),
        ("iso-8859-1", "cp1252", "“Café” – 5 €."),
        ("gb2312", "gb18030", "朱镕基做面包。"),
        ("windows-1250", "utf-8-sig", "Zażółć gęślą jaźń."),
        ("windows-1250", "utf-8", "Zażółć gęślą jaźń."),  # saved again by an editor
        ("utf-8", "utf-16", "Zażółć gęślą jaźń."),
    ],
)
@pytest.mark.parametrize(
    "meta", ['charset="{}"', 'http-equiv="Content-Type" content="text/html; charset={}"']
)
def test_a_page_is_read_by_the_charset_that_it_declares(only, meta, label, encoding, text):
    page = f"<html><head><meta {meta.format(label)}></head><body><p>{text}"
    assert only(page.encode(encoding), "a.html").text == text


def test_a_page_gives_its_parts_and_anchors(only):
    page = """<title>Kettle</title><section id="use"><span id="old"></span><h2>Use</h2>
        <ol><li>Run:<pre>if x:\n    y()</pre></li><li>Wait.</li></ol>
        <a name="data"></a><h2>Data</h2><table><caption>Doses</caption>
        <tr><th colspan="2">Flour<th>Water<tr><td rowspan="2">a<td>b<td>c<tr><td>d<td>e</table>
        <h2 id="end">End</h2><figure><img src="x"><figcaption>A kettle</figcaption></figure>"""
    document = only(page, "a.html")
    assert document.metadata == {"title": "Kettle"}
    assert anchors(document) == [("use", "Use"), ("data", "Data"), ("end", "End")]
    assert parts(document) == [
        *(("code", "if x:\n    y()"), ("item", "Wait."), ("caption", "Doses")),
        *(("table", "Flour\t\tWater\na\tb\tc\n\td\te"), ("table_header", "Flour\t\tWater")),
        ("caption", "A kettle"),
    ]


def test_a_title_that_goes_with_the_banner_is_named(only):
    page = f'<header><h1>My essay</h1><nav><a href="/">Home</a></nav></header><p>{PROSE}'
    with pytest.warns(SubtopicWarning, match='"My essay Home"'):
        assert only(page, "a.html").text == PROSE


@pytest.mark.parametrize(
    "heading",
    [
        '<p style="font-weight:bold;font-size:14pt">{} {}</p>',
        '<div><span style="FONT: 700 1em Times">{}</span> <b>{}</b></div>',
        "<b>{} {}</b><br>",
        '<p><font size="5">{} {}</font></p>',
        '<p class="c3">{} {}</p>',
        "<table><tr><td><p><b>{}</b></p><td><p><b>{}</b></p></table>",
    ],
)
def test_headings_without_tags_are_found_by_their_look(only, heading):
    titles = [("Item 1.", "Business"), ("Item 1A.", "Risks")]
    page = "".join(f"{heading.format(*title)}<p>{PROSE}</p>" for title in titles)
    document = only(f"<style>p.c3 {{font-weight: bold}}</style>{page}", "a.html")
    assert headings(document) == [(1, " ".join(title)) for title in titles]
    assert paragraphs(document)[1::2] == [PROSE, PROSE]


@pytest.mark.parametrize(
    "line",
    ["<h2>Use</h2><p><b>Bold</b>", '<p><a href="x"><b>Read more</b></a>', "<li><b>Bold</b></li>"],
)
def test_other_bold_lines_are_no_headings(only, line):
    assert headings(only(f"<p>{PROSE}</p>{line}<p>{PROSE}", "a.html")) in ([], [(2, "Use")])


def test_a_filing_s_table_loses_its_spacing_and_gains_a_header(only):
    page = """<table><tr><td><td><td><td><td><td><td>
        <tr><td><td colspan=3>2031<td><td colspan=2>2030
        <tr><td>Fares<td>$<td>(1,200<td>)<td><td>$<td>900
        <tr><td>Hire<td><td>40<td><td><td colspan=2>30</table>"""
    assert parts(only(page, "a.html")) == [
        ("table", "\t2031\t2030\nFares\t$(1,200)\t$900\nHire\t40\t30"),
        ("table_header", "\t2031\t2030"),
    ]


def test_a_drop_cap_stays_in_its_word(only):
    page = '<p><span style="display:block;float:left;font-size:3em">W</span>inter came.</p>'
    assert only(page, "a.html").text == "Winter came."


def test_a_heading_between_items_is_a_part_of_the_first(only):
    titles = ["Item 1. Business", "Products", "Item 2. Properties"]
    page = "".join(f"<p><b>{title}</b><p>{PROSE}" for title in titles)
    assert headings(only(page, "a.html")) == list(zip([1, 2, 1], titles, strict=True))
