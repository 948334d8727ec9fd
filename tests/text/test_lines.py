import textwrap

import pytest
from analyses import analysis_of, keywords, pieces, tokens


def sliced(text, width):
    return "\n".join(text[start : start + width] for start in range(0, len(text), width))


def reading(text):
    analysis = analysis_of(text)
    words = analysis.words
    opens = analysis.opens_paragraph.tolist()
    return analysis.unit_texts(), opens, tokens(words), keywords(words), list(words.spellings)


@pytest.fixture
def english(english_text):
    return [english_text, "A well-known, long-lived baker's rule. " * 9 + "End.", english_text]


@pytest.fixture
def chinese(chinese_text):
    return [chinese_text, "我们在2024年用Python写程序。" * 17, chinese_text]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("wrap", [textwrap.fill, sliced])
@pytest.mark.parametrize("width", [50, 72, 100])
def test_wrapped_english_reads_the_same(english, width, wrap, newline):
    saved = "\n\n".join(wrap(paragraph, width) for paragraph in english).replace("\n", newline)
    assert reading(saved) == reading("\n\n".join(english))
    assert "".join(pieces(saved)) == saved


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("between", ["\n\n", "\n", "\n\u3000\u3000"])
@pytest.mark.parametrize("width", [22, 35, 40])
def test_chinese_wrapped_inside_words_reads_the_same(chinese, width, between, newline):
    saved = between.join(sliced(paragraph, width) for paragraph in chinese).replace("\n", newline)
    assert reading(saved) == reading("\n\n".join(chinese))


def test_a_short_line_ends_a_wrapped_paragraph(english_text):
    paragraphs = ["A title", english_text, english_text]
    saved = "\n".join(textwrap.fill(paragraph, 60) for paragraph in paragraphs)
    assert reading(saved) == reading("\n\n".join(paragraphs))


def test_a_long_url_does_not_hide_the_margin(english_text):
    paragraphs = [english_text, "https://example.org/" + "a" * 100]
    saved = textwrap.fill(english_text, 72) + "\n\n" + paragraphs[1]
    assert reading(saved) == reading("\n\n".join(paragraphs))


def test_two_lines_can_be_wrapped():
    sentence = "The committee will meet again on Thursday to settle the budget for the coming year."
    assert len(pieces(textwrap.fill(sentence, 72))) == 1


def test_a_wrapped_transcript_reads_the_same(english_text):
    transcript = english_text.lower().replace(".", "").replace(",", "")
    assert reading(textwrap.fill(transcript, 72)) == reading(transcript)


@pytest.mark.parametrize(
    "lines",
    [
        [
            "The first line is a whole sentence, as you see.",
            "The second one is of much that length.",
        ],
        ["Notes on the baking of a good loaf of bread", "Notes on the care of a bicycle's chain"]
        * 3,
        ["- knead the dough until it is smooth and soft", "- leave it to rise in a very warm place"]
        * 3,
        ["From: the station by the river at noon", "To: the harbour and then the old town"] * 3,
        ["床前的月光很亮，", "好像地上有霜，", "抬头看着月亮，", "低头想起家乡。"],
        ["我们今天来学习怎样做出好吃的面包", "首先要准备好面粉清水还有一点酵母和盐", "然后揉面"]
        * 3,
    ],
)
def test_lines_that_are_not_wrapped_are_paragraphs(lines):
    analysis = analysis_of("\n".join(lines))
    assert analysis.unit_texts() == lines
    assert analysis.opens_paragraph[1:].all()


def test_a_unit_of_line_is_the_line_as_saved(english_text):
    saved = textwrap.fill(english_text, 72)
    assert pieces(saved, unit="line") == saved.splitlines(keepends=True)
    assert pieces(saved, unit="paragraph") == [saved]


def test_a_line_with_room_left_ends_its_paragraph_even_with_no_stop(english_text, chinese_text):
    title = "Notes on bread, bicycles and the tides of the northern seas"
    paragraphs = [english_text, title, english_text]
    saved = "\n".join(textwrap.fill(paragraph, 72) for paragraph in paragraphs)
    assert reading(saved) == reading("\n\n".join(paragraphs))
    paragraphs = [
        chinese_text * 2,
        "我们今天来学习怎样做出好吃的面包，再说说自行车和海边的潮水：",
        chinese_text,
    ]
    saved = "\n".join(sliced(paragraph, 35) for paragraph in paragraphs)
    assert reading(saved) == reading("\n\n".join(paragraphs))
