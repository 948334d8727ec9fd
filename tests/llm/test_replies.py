"""What is taken from a reply, and what never is."""

import json

import pytest
from chat import KEY

import subtopic
from subtopic import SubtopicWarning
from subtopic.llm.replies import json_in

TEXT = "The yeast feeds on the flour, and the dough rises. Knead the dough until it is smooth."
REASONINGS = [
    '<think>It is about\nyeast. {"title": "Draft"}</think>\n\n',
    "It is about yeast\n</think>",
    "[THINK]Yeast[/THINK]",
    "<|channel|>analysis<|message|>Yeast<|end|><|start|>assistant<|channel|>final<|message|>",
    "analysisYeast it isassistantfinal",
]


def title(text=TEXT, **options):
    return subtopic.segment(text, segments=1, titles=True, **options).segments[0].title


@pytest.mark.parametrize("form", [str, lambda text: json.dumps({"title": text})])
@pytest.mark.parametrize(
    "written",
    [
        *("Learning C#", 'Revenge in "Hamlet"', "2**10", "کتاب\u200cها", "#MeToo", "__init__"),
        *('"Hamlet" and "Lear"', "Made in the U.S.", "《红楼梦》", "Why bake?", "Step 1: knead"),
    ],
)
def test_a_title_stays_as_written(written, form):
    assert title(llm=lambda _: form(written)) == written


@pytest.mark.parametrize(
    "reply",
    [
        '"Making bread."',
        "**Title:** Making bread",
        "Sure! Here is a title.\n\nMaking bread",
        'Sure! Here is a title: "Making bread"',
        "Okay, here is a title: Making bread",
        "Here is a title:\n\n# Making bread\n\nIt fits because of the dough.",
        "```\nMaking\x1b bread\u202e\n```",
        "The text is about yeast, so the title should be too.\n\nMaking bread",
        'I could say {"title": "Yeast"}, or rather:\n```json\n{"title": "Making bread"}\n```',
        *(reasoning + "Making bread" for reasoning in REASONINGS),
        *(reasoning + '{"title": "Making bread"}' for reasoning in REASONINGS),
    ],
)
def test_only_the_title_is_taken_from_a_reply(reply):
    assert title(llm=lambda _: reply) == "Making bread"


@pytest.mark.slow
@pytest.mark.parametrize(
    "reply",
    [
        "<think>Making bread",
        '[THINK]{"title": "Draft", "summary": "Draft."}',
        "<|channel|>analysis<|message|>Yeast<|end|>",
        "Okay, the user wants a title.",
        "Let me think about yeast\nAnd about flour",
        "嗯，用户想要一个标题",
        "Okay, it is about yeast and dough",
        "好的，先看看酵母",
        "It is about yeast. A good title would be short",
        "Key points: yeast, dough. That is enough.\n\nYeast makes the dough rise.",
        "I'm sorry, I can't.",
        '{"title": "Making br',
        "",
        None,
    ],
)
def test_reasoning_and_broken_replies_are_never_published(reply):
    with pytest.warns(SubtopicWarning) as caught:
        found = subtopic.summarize(TEXT, llm=lambda _: reply)
    ours = subtopic.summarize(TEXT)
    assert (found.summary, found.outline[0].title) == (ours.summary, ours.outline[0].title)
    assert {warning.message.code for warning in caught} == {"llm_titles", "llm_topics"}


@pytest.mark.parametrize(
    "reply",
    ["word " * 40, "这是一段话。请用文字来回答，", '{"title": 7}', "The text is about yeast"],
)
def test_what_is_no_title_is_not_used(reply):
    with pytest.warns(SubtopicWarning, match="1 title is subtopic's own"):
        assert title(llm=lambda _: reply) == title()


def test_a_repeated_title_or_a_speakers_name_is_not_used(english_text):
    with pytest.warns(SubtopicWarning, match="2 titles"):
        found = subtopic.segment(english_text, segments=3, llm=lambda _: "Things").segments
    assert len({segment.title for segment in found}) == 3
    with pytest.warns(SubtopicWarning):
        assert "Ann" not in title(f"Ann: {TEXT}\nBob: {TEXT}\n" * 3, llm=lambda _: "Ann's bread")


def test_a_function_that_raises_gives_our_title_and_keeps_its_message():
    def broken(_):
        raise RuntimeError(KEY)

    with pytest.warns(SubtopicWarning, match="raised RuntimeError") as caught:
        assert title(llm=broken) == title()
    assert KEY not in str(caught[0].message)


def test_a_title_in_json_may_name_a_reasoning_tag():
    assert title(llm=lambda _: '{"title": "Parsing </think> tags"}') == "Parsing </think> tags"


def test_a_reply_of_endless_nesting_is_given_up_on():
    assert json_in('{"a":' * 20_000, "title") is None
