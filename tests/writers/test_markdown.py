import random
from dataclasses import replace

from markdown_it import MarkdownIt

from subtopic.results import Segment, Segmentation
from subtopic.writers.markdown import markdown

PARSER = MarkdownIt("commonmark").enable(["strikethrough", "table"])


def segment(text, *keywords, **fields):
    return replace(Segment(0, len(text), text, None, keywords, text), **fields)


def written(*segments, lang="en", name="a.txt"):
    return markdown(Segmentation(name, lang, "hybrid", {}, (), (), None, segments))


def test_each_segment_is_under_its_keywords():
    first = segment("Salt & snake_case, 1 < 2, C#. \r\n\r\n", "salt", "case", pages=(1, 2))
    assert written(first, segment("...", start_time=75.9)) == (
        "# a.txt\n\n## Salt, case (pp. 1–2)\n\nSalt & snake_case, 1 < 2, C#.\n\n"
        "## Part 2 (1:15)\n\n...\n\n"
    )


def test_children_get_deeper_headings_and_the_text_appears_once():
    children = (segment("面粉。", "面粉"), segment("酵母。", "酵母"))
    assert written(
        segment("面粉。酵母。", "面粉", "酵母", children=children), lang="zh", name=""
    ) == ("## 面粉、酵母\n\n### 面粉\n\n面粉。\n\n### 酵母\n\n酵母。\n\n")


def test_markup_in_a_text_shows_as_it_was_typed():
    text = r"<script>x</script> ![a](b) *c* _d_ `e` &amp; \* ~~f~~ <g@h.org>"
    inline = PARSER.parse(written(segment(text)))[-2]
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


def test_the_headings_of_a_markdown_source_become_bold():
    output = written(segment("## Bread\n\nText.", "yeast", headings=("Bread",)), name="")
    assert output == "## Yeast\n\n**Bread**\n\nText.\n\n"


def test_a_heading_that_is_the_title_is_written_once():
    for text in ("## Bread\n\nText.", "Bread\r\nText."):
        output = written(segment(text, headings=("Bread",), title="Bread"), name="")
        assert output == "## Bread\n\nText.\n\n"


def test_code_stays_code_and_an_open_fence_ends_with_its_segment():
    output = written(segment("```py\nif a<b:\n    c[0]"), segment("After.", "next"))
    assert "```py\nif a<b:\n    c[0]\n```\n\n## Next" in output


def test_no_text_can_add_a_heading_link_or_tag_or_drive_a_terminal():
    marks = ["\n", "\r", " ", "    ", "a", "# ", "#", "- ", "1. ", ">", "```", "~~~", "===", "---"]
    marks += [
        "<b>",
        "<!--",
        "<1@b.c>",
        "[a](b)",
        "[a]: b",
        "!",
        "\\",
        "|",
        "\x1b[2J",
        "\ud800",
        "`",
    ]
    rng = random.Random(0)
    for _ in range(1500):
        text = "".join(rng.choices(marks, k=rng.randint(1, 12)))
        output = written(segment(text, text, headings=("a",)), segment("End."), name=f"a{text}")
        tokens = PARSER.parse(output)
        kinds = [token.type for block in tokens for token in (block, *(block.children or ()))]
        assert kinds.count("heading_open") == 3, text
        assert not {"html_block", "html_inline", "image", "link_open"} & set(kinds), text
        assert b"\x1b" not in output.encode()
