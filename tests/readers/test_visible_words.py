"""Varied documents are written in each format, and every visible word is found again, in order."""

import gzip
import json
import re
import textwrap
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from layouts import blocks, headings
from sample_books import book
from sample_files import separated, xlsx

varied = settings(
    max_examples=30, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")

STEMS = st.sampled_from(["bread", "Café", "面包", "cookies", "Łódź", "𠮷"])
NAMES = st.sampled_from(["", "cookies", "comments", "related-tools", "sharing", "footer", "tags"])
KINDS = ("heading", "paragraph", "item", "code", "table", "quote")
WORD = re.compile(r"[^\W\d]+\d+z")


@st.composite
def outlines(draw):
    """Blocks, each a kind and its words. Numbers make each word the only one of its kind."""
    numbers = count()
    drawn = st.tuples(st.sampled_from(KINDS), st.lists(STEMS, min_size=2, max_size=5))
    return [
        (kind, [f"{stem}{next(numbers)}z" for stem in stems])
        for kind, stems in draw(st.lists(drawn, min_size=1, max_size=10))
    ]


def written(draw, outline, forms):
    """Write each block in one of its kind's forms, in which {0} is a word and {1} the others."""
    for kind, (first, *rest) in outline:
        yield draw(st.sampled_from(forms[kind])).format(first, " ".join(rest), name=draw(NAMES))


def check(document, outline):
    assert WORD.findall(document.text) == [word for _, words in outline for word in words]
    titles = [" ".join(words) for kind, words in outline if kind == "heading"]
    assert [title for _, title in headings(document)] == titles
    whole = [set(WORD.findall(block)) for block in blocks(document)]
    for kind, words in outline:
        if kind in ("code", "table", "item", "paragraph"):
            assert any(set(words) <= each for each in whole) == (kind != "paragraph"), words
    starts = list(document.layout.paragraphs)
    assert starts == sorted(set(starts))


HTML = {
    "heading": [
        '<h2 id="{name}">{0} <i>{1}</i><a href="#x">¶</a></h2>',
        "<h3><button>{0}\n{1}</button></h3>",
        "<header><h2>{0} {1}</h2></header>",
    ],
    "paragraph": [
        '<p class="{name}">{0} <a href="/x">{1}</a></p>',
        "<div>{0}<br/>{1}<span hidden>unseen0z</span></div><script>unseen1z</script>",
        "<details><summary>{0}</summary>{1}</details>",
        '<section id="{name}" hidden="until-found">{0} <my-tag>{1}</my-tag></section>',
        "<dl><dt>{0}</dt><dd>{1}</dd></dl>",
        '<figure><img alt="unseen2z"/><figcaption>{0} {1}</figcaption></figure>',
        "<aside>{0}</aside><footer>{1}</footer>",
        "<form><fieldset><legend>{0}</legend><label>{1}</label></fieldset></form>",
    ],
    "item": ["<ul><li>{0}<ol><li>{1}</li></ol></li></ul>", '<ul><li><a href="/">{0} {1}</a></ul>'],
    "code": [
        '<pre><span class="comment">{0}</span>\n\n  {1}</pre>',
        "<pre><div>{0}</div>{1}</pre>",
    ],
    "table": [
        '<table><tr><th>{0}<tr><td class="{name}"><a href="/x">{1}</a></table>',
        '<table><tbody><tr><td rowspan="2">{0}</td><td><p>{1}</p></td></tr></tbody></table>',
    ],
    "quote": ["<blockquote>{0}<footer><cite>{1}</cite></footer></blockquote>"],
}
PAGES = [
    "<!doctype html><title>unseen3z</title><main>{}</main>",
    '<html><body class="has-sidebar"><nav>unseen4z</nav><article>{}</article></body></html>',
    '<form><div id="nav-wrapper"><div role="main">{}</div></div></form><footer>unseen5z</footer>',
]
MARKDOWN = {
    "heading": ["## {0} *{1}*", "{0} {1}\n---", "# {0} `{1}` {{#x{name}}}", "<Tab>\n### {0} {1}"],
    "paragraph": [
        "{0}\n{1}",
        "**{0}** [{1}](x)",
        ":::note\n{0} {1}\n:::",
        "<Tip>\n{0} {1}\n</Tip>",
    ],
    "item": ["- {0}\n  - {1}", "1. {0}\n\n   {1}"],
    "code": ["Run:\n```\n# {0}\n\n{1}\n```", "<Tab>\n~~~sh\n{0}\n\n# {1}\n~~~\n</Tab>"],
    "table": ["| {0} |\n|---|\n| {1} |"],
    "quote": ["> {0}\n>\n> {1}"],
}
RST = {
    "heading": ["{0} *{1}*\n" + "=" * 80, "-" * 80 + "\n {0} ``{1}``\n" + "-" * 80],
    "paragraph": [
        "{0}\n{1}",
        ".. note::\n\n   {0}\n   {1}",
        "{0}\n   {1}",
        ".. tip:: a b c {0} {1}",
    ],
    "item": ["- {0}\n\n  - {1}", "#. {0}\n   {1}", "*\n  {0} {1}"],
    "code": ["So::\n\n  {0}\n  =====\n\n  {1}", ".. code:: sh\n\n   {0}\n\n   {1}", ">>> {0}\n{1}"],
    "table": ["+---+\n| {0} |\n+===+\n| {1} |\n+---+", ".. list-table::\n\n   * - {0}\n     - {1}"],
    "quote": ["..\n\nSaid:\n\n    {0} {1}"],
}


@pytest.mark.slow
@varied
@given(outlines(), st.sampled_from(PAGES), st.data())
def test_web_pages_and_books(only, outline, page, data):
    pieces = list(written(data.draw, outline, HTML))
    check(only(page.format("".join(pieces)), "a.html"), outline)
    check(only(book(pieces), "a.epub"), outline)


@varied
@given(outlines(), st.sampled_from(["\n", "\r\n"]), st.data())
def test_markdown_and_notebooks(only, outline, line_end, data):
    pieces = list(written(data.draw, outline, MARKDOWN))
    source = "\n\n".join(pieces).replace("\n", line_end)
    for name in ("a.md", "a.mdx"):
        check(only(source, name), outline)
    check(only(f"<Steps>\n{textwrap.indent(source, '    ')}\n</Steps>", "a.mdx"), outline)
    cells = [{"cell_type": "markdown", "source": piece, "metadata": {}} for piece in pieces]
    check(only(json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}), "a.ipynb"), outline)


@varied
@given(outlines(), st.sampled_from(["\n", "\r\n"]), st.data())
def test_restructured_text(only, outline, line_end, data):
    source = "\n\n".join(written(data.draw, outline, RST))
    check(only(source.replace("\n", line_end), "a.rst"), outline)


MARKS = st.sampled_from([" ", "\n", "\n\n", ",", ";", "\t", "|", '"', "'", "\\", "\u2028", "<&"])
TEXTS = st.lists(st.tuples(STEMS, MARKS).map("".join), min_size=1, max_size=12).map("".join)


@varied
@given(st.lists(TEXTS, min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_plain_text_records_and_tables(load, texts, separator):
    rows = [["id", "text"], *([f"n{number}", text] for number, text in enumerate(texts))]
    lines = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
    files = {"a.csv": separated(rows, separator), "a.xlsx": xlsx(rows), "a.jsonl": lines.encode()}
    files["a.csv.gz"] = gzip.compress(files["a.csv"])
    for name, data in files.items():
        documents, errors = load(data, name)
        assert ([document.text for document in documents], errors) == (texts, [])
    assert [document.text for document in load(texts[0], "a.txt")[0]] == texts[:1]
