"""Summaries and minutes, with functions that stand in for a model."""

import json
import re
from itertools import count

import pytest

import subtopic
from subtopic import Document, SubtopicError, SubtopicWarning
from subtopic.llm.lines import estimate_tokens

pytestmark = pytest.mark.filterwarnings("error::subtopic.SubtopicWarning")

MEETING = """WEBVTT

00:00:05.000 --> 00:00:20.000
<v Ann>The board disapproved of 150 new chairs. So it’s agreed: we repair

00:00:20.000 --> 00:01:10.000
<v Ann>the roof in May.

00:01:10.000 --> 00:01:30.000
<v Bob>I will ring the builder on Friday.
"""
DECISION = {"text": "Repair the roof in May.", "quote": "so it's agreed, we repair the roof in May"}
ACTION = {"text": "Bob rings the *builder*.", "quote": "Bob: I will ring the builder on Friday."}


def writing(decisions=(), actions=()):
    """Return a model that gives those items for every passage, and keeps its `prompts`."""
    numbers = count(1)

    def model(prompt):
        model.prompts.append(prompt)
        number = next(numbers)
        if '{"title"' in prompt:
            return json.dumps({"title": f"Title {number}"})
        if "The notes end" in prompt:
            return json.dumps({"summary": "The whole. And far more of it."})
        return json.dumps(
            {"summary": f"Note {number}.", "decisions": decisions, "actions": actions}
        )

    model.prompts = []
    return model


@pytest.fixture
def meeting(tmp_path):
    (path := tmp_path / "meeting.vtt").write_text(MEETING)
    return next(iter(subtopic.read(path)))


def minutes(text, model, **options):
    return subtopic.summarize(text, minutes=True, llm=model, **{"segments": 1} | options)


def test_an_item_has_the_place_time_and_speaker_of_its_words(meeting):
    (topic,) = minutes(meeting, writing([DECISION], [ACTION])).to_dict()["outline"]
    (decision,), (action,) = topic["decisions"], topic["actions"]
    cited = meeting.text[decision["start"] : decision["end"]]
    assert (
        " ".join(cited.split()) == decision["quote"] == "So it’s agreed: we repair the roof in May."
    )
    assert (decision["text"], decision["speaker"]) == (DECISION["text"], "Ann")
    assert 5 <= decision["start_time"] < 20
    assert meeting.text[action["start"] : action["end"]] == "I will ring the builder on Friday."
    assert (action["speaker"], action["start_time"], topic["summary"]) == ("Bob", 70, "Note 2.")


@pytest.mark.parametrize(
    "quote",
    [
        *("we repair the roof in June", "approved of 150 new chairs", "disapproved of 15"),
        *("The board ... we repair the roof", "May", "Mayor: the roof in May", "", None),
    ],
)
def test_an_item_whose_words_are_not_in_the_text_is_dropped(meeting, quote):
    model = writing([{"text": "Invented.", "quote": quote}, DECISION], ["No citation at all"])
    with pytest.warns(SubtopicWarning, match="2 decisions or actions were dropped"):
        (topic,) = minutes(meeting, model).outline
    assert ([item.text for item in topic.decisions], topic.actions) == ([DECISION["text"]], ())


def test_a_citation_may_run_across_speakers(meeting):
    said = "the roof in May. Bob: I will ring"
    (item,) = minutes(meeting, writing([{"text": "Both.", "quote": said}])).outline[0].decisions
    assert (item.speaker, item.quote) == ("Ann", said)


def test_chinese_is_cited_in_either_script_and_labelled_in_its_own(cli, server):
    text = "王經理：我們決定下個月修理屋頂。\n李明：我週五給工人打電話。\n" * 2
    server.replies = [
        lambda prompt: json.dumps(
            {"title": "屋頂", "summary": "會議決定修理屋頂，並聯繫工人。"}
            | {"decisions": [{"text": "下個月修理屋頂。", "quote": "我们决定下个月修理屋顶"}]}
        )
    ]
    run = cli("summarize", "--minutes", *server.flags, "-fmarkdown", "--segments=1", stdin=text)
    assert "**決定**\n\n- 下個月修理屋頂。\n  > 王經理: 我們決定下個月修理屋頂。" in run.out


def test_the_markdown_has_times_and_citations(cli, server, meeting):
    server.replies = [writing([DECISION], [ACTION])]
    flags = ("meeting.vtt", "--minutes", "--segments=1", *server.flags)
    markdown = cli("summarize", *flags, "-fmarkdown").out
    assert re.search(r"## Title 1 \(0:0\d\)\n\nNote 2.\n\n\*\*Decisions\*\*\n\n- Repair", markdown)
    action = "- Bob rings the \\*builder\\*.\n  > Bob: I will ring the builder on Friday. (1:10)"
    assert f"**Actions**\n\n{action}\n" in markdown
    assert "    - Bob rings the *builder*.\n" in cli("summarize", *flags).out


@pytest.mark.parametrize("is_minutes", [False, True])
def test_every_word_of_a_long_text_is_read(is_minutes):
    units = [f"Sentence w{n}x is about the roof." for n in range(600)]
    units[300] = " ".join(f"v{n}x" for n in range(2000))
    model, document = writing(), Document.from_sentences(units)
    result = subtopic.summarize(
        document, llm=model, minutes=is_minutes, segments=2, llm_context=700
    )
    read = " ".join(prompt for prompt in model.prompts if "The passage ends" in prompt)
    assert set(document.text.split()) <= set(read.split())
    assert max(map(estimate_tokens, model.prompts)) < 700
    assert result.summary == "The whole. And far more of it."
    assert all((topic.decisions is None) != is_minutes for topic in result.outline)


def test_an_item_that_two_windows_cite_is_listed_once():
    def model(prompt):
        items = [{"text": "Done.", "quote": said} for said in re.findall(r"We settle \d+x", prompt)]
        return json.dumps({"title": "Items", "summary": "Some.", "decisions": items})

    text = " ".join(f"We settle {n}x." for n in range(200))
    (topic,) = minutes(text, model, llm_context=800).outline
    assert [item.quote for item in topic.decisions] == [f"We settle {n}x." for n in range(200)]


def test_a_written_summary_is_cut_to_whole_sentences(english_text):
    assert subtopic.summarize(english_text, chars=20, llm=writing()).summary == "The whole."


def test_a_function_may_reply_in_plain_text(english_text):
    result = subtopic.summarize(english_text, segments=1, llm=lambda _: "Bread and tides")
    assert result.summary == result.outline[0].summary == result.outline[0].title


def test_a_topic_that_was_not_read_is_reported(english_text):
    good = writing()

    def model(prompt):
        return "?" if "The passage ends" in prompt and "tyres" in prompt else good(prompt)

    with pytest.warns(SubtopicWarning, match="1 topic was not fully read.*may be missing"):
        bread, bicycles, _ = minutes(english_text, model, segments=3).outline
    assert bread.summary.startswith("Note") and bicycles.summary == " ".join(bicycles.sentences)


def test_minutes_need_a_model_that_answers(cli, server, english_text):
    with pytest.raises(SubtopicError, match="`minutes` needs `llm`"):
        subtopic.summarize(english_text, minutes=True)
    server.replies = [(401, {}, "")]
    run = cli("summarize", "--minutes", *server.flags, stdin=english_text)
    assert (run.status, run.out) == (2, "")
