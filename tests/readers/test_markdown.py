import pytest
from layouts import anchors, blocks, headings, paragraphs, parts

import subtopic
from subtopic.errors import SubtopicWarning


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_markdown_offsets_point_into_the_source(only, line_end):
    pieces = [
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
    pieces = [part.replace("\n", line_end) for part in pieces]
    source = (2 * line_end).join(pieces)
    document = only(source, "a.md")
    assert document.text == source
    assert paragraphs(document) == pieces
    assert headings(document) == [(1, "The big oven door"), (2, "Underlined")]
    assert blocks(document) == [pieces[0], *pieces[3:7]]


def test_a_deep_list_does_not_swallow_what_follows(only):
    items = "".join(f"{'  ' * depth}- Item.\n" for depth in range(30))
    assert headings(only(f"{items}\n# After", "a.md")) == [(1, "After")]


FENCE = "```sh\n# warm the oven\nheat 220\n\n# cool it down\n```"


@pytest.mark.parametrize("name", ["a.md", "a.mdx"])
@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("<Tab>", "</Tab>"),
        ("<details>\n<summary>Show</summary>", "</details>"),
        ('<Tabs>\n<Tab title="a > b">', "</Tab>\n</Tabs>"),
        (":::tip Hot", ":::"),
        ("{{< tab >}}", "{{< /tab >}}"),
    ],
)
def test_a_fence_right_under_a_tag_is_whole(only, name, opening, closing):
    document = only(f"# Guide\n\n{opening}\n{FENCE}\n{closing}\n## Last\n", name)
    assert headings(document) == [(1, "Guide"), (2, "Last")]
    assert [text for role, text in parts(document) if role != "markup"] == [FENCE]


def test_mdx_indents_prose_and_hides_its_statements(only):
    markup = ["export const a = {\n  b: 1,\n\n  c: 2\n}", "<Step\n  go={() => a > 1}\n>"]
    markup += ["{/* one\n\n# two */}", "</Step>"]
    source = "{}\n\n{}\n    ## Bake\n\n    Knead it.\n{}\n{}".format(*markup)
    for document in (only(source, "a.mdx"), only(source, "a", input_format="mdx")):
        assert headings(document) == [(2, "Bake")]
        assert parts(document) == [("markup", text) for text in markup]
        assert "Knead it." in paragraphs(document)


def test_a_note_of_mkdocs_holds_prose(only):
    assert parts(only("!!! note\n\n    It is hot.", "a.md")) == [("markup", "!!! note")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("front", "metadata"),
    [
        ('---\n# a comment\n\ntitle: "A: b"\n---', {"title": "A: b"}),
        ("---\ntitle: 1.10\nlang: no\n...", {"title": "1.10", "lang": "no"}),
        ("---\n日期: 2024-01-02\nx: [.nan, 2]\n---", {"日期": "2024-01-02", "x": [None, 2]}),
        ("\n---\n'og:title': a\n---", {"og:title": "a"}),
        ('+++\n# a comment\ntitle = "A"\n[x]\ny = 1\n+++', {"title": "A", "x": {"y": 1}}),
        ("---\n---", {}),
    ],
)
def test_front_matter_becomes_metadata(only, line_end, front, metadata):
    document = only(f"{front}\nText.\n\n---\n\n# End".replace("\n", line_end), "a.md")
    assert (document.metadata, headings(document)) == (metadata, [(1, "End")])
    assert parts(document) == [("front_matter", front.replace("\n", line_end))]


@pytest.mark.parametrize("between", ["# Title", "# Title\n\nSome text.\n"])
def test_text_between_two_rules_is_not_front_matter(only, between):
    document = only(f"---\n{between}\n---\nMore.", "a.md")
    assert (headings(document), parts(document)) == ([(1, "Title")], [])


@pytest.mark.parametrize(
    "rest", ["", "a: &a [*a]\n", "a: !!python/name:os.sep\n", "a: 2024-13-45\n"]
)
def test_faulty_front_matter_keeps_its_title(only, rest):
    title = "Bread" if rest else "Bread: a guide"
    with pytest.warns(SubtopicWarning, match="a.md: the front matter cannot be read"):
        document = only(f"---\ntitle: {title}\n{rest}---\nText.", "a.md")
    assert (document.metadata, headings(document)) == ({"title": title}, [])


def test_headings_give_anchors(only):
    lines = ["# Set up `a_b`!", "## Set up a_b", "## Descaling {#scale}", "## 除垢，步骤"]
    lines += ["## Use {/* #how */}", '## <a name="x"></a>Sets {a}', '<h2 id="y">Raw</h2>']
    document = only("\n".join(lines), "a.md")
    names = ["set-up-a_b", "set-up-a_b-1", "scale", "除垢步骤", "how", "x", "y"]
    assert anchors(document) == list(zip(names, lines, strict=True))
    titles = ["Descaling", "除垢，步骤", "Use", "Sets {a}", "Raw"]
    assert [title for _, title in headings(document)[2:]] == titles


def test_parts_have_their_roles(only):
    header = "| a | b |\n|---|---|"
    expected = [
        *(("figure", "[![Oven](a.png)](b)"), ("caption", "*The oven.*")),
        *(("caption", "Table 1: Doses"), ("table", f"{header}\n| 1 | 2 |")),
        *(("code", "$$\n# a\n\nb\n$$"), ("markup", "[b]: https://example.com")),
    ]
    found = parts(only("\n\n".join(text for _, text in expected), "a.md"))
    assert found == [*expected[:4], ("table_header", header), *expected[4:]]


def test_code_in_an_item_is_a_block_of_its_own(only):
    pieces = ["1. Run:", "   ```\n   a\n   ```", "   Then wait."]
    assert blocks(only("\n".join(pieces), "a.md")) == pieces


def test_a_tag_stays_with_what_it_holds(only):
    steps = [f"<Step>\n{text}\n</Step>" for text in ("Knead it well.", "Bake the loaf.", "Oil it.")]
    result = subtopic.segment(only("\n".join(steps), "a.mdx"), max_chars=42)
    assert [segment.text.strip() for segment in result.segments] == steps


@pytest.mark.parametrize(
    ("opening", "closing"), [("<!--", "-->"), ("$$", "$$"), ("<pre>", "</pre>")]
)
def test_a_block_can_close_at_the_end_of_a_long_line(only, opening, closing):
    block = f"{opening}\n\n# No heading\n\n{'Some words go on. ' * 9}{closing}"
    title = "A title that is long enough to be taken for a paragraph of prose"
    document = only(f"{block}\n\n{title}\n===\n\n{title}\n", "a.md")
    assert blocks(document) == [block]
    assert [heading.title for heading in document.layout.headings] == [title]
