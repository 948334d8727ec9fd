import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import subtopic
from subtopic import Document, SubtopicError, SubtopicWarning, summarize

TALK = Path(__file__).parents[2] / "examples" / "talk.vtt"
PROSE = "Vinegar removes scale from a kettle. Rinse the kettle twice with clean water."


@pytest.mark.parametrize(("text", "space"), [("english_text", " "), ("chinese_text", "")])
@pytest.mark.parametrize("chars", [60, 150, 10**30])
def test_a_summary_is_whole_sentences_in_order_within_the_length(text, space, chars, request):
    text = request.getfixturevalue(text)
    result = summarize(text, chars=chars, segments=3)
    chosen = [sentence for topic in result.outline for sentence in topic.sentences]
    whole = [text[start:end].strip() for start, end in subtopic.segment(text).units]
    assert chosen == [sentence for sentence in whole if sentence in chosen]
    assert result.summary == space.join(chosen)
    assert min(chars, len(text)) / 2 < len(result.summary) <= chars
    assert "".join(text[topic.start : topic.end] for topic in result.outline) == text
    for topic in result.outline:
        assert topic.title and all(s in text[topic.start : topic.end] for s in topic.sentences)


def test_topics_get_room_by_their_weight():
    nouns = [a + b for a in ("oak", "elm", "ash", "fir", "yew") for b in "aeioubcd"]
    sentences = [f"Bakers knead {noun} dough daily." for noun in nouns[:30]]
    sentences += [f"Sailors watch {noun} tides daily." for noun in nouns[30:]]
    document = Document.from_sentences(sentences, boundaries=[30], lang="en")
    heavy, light = summarize(document, chars=380, keep_breaks="given").outline
    assert (len(heavy.sentences), len(light.sentences)) in ((9, 3), (8, 3), (8, 4))


@pytest.mark.parametrize(
    "noise",
    [
        "```\nBoil the zorblat kettle with vinegar.\n```",
        "| Boil the zorblat kettle with vinegar. |\n|---|\n| Rinse zorblat kettle scale. |",
        "Figure 2: A zorblat kettle with scale. The zorblat vinegar stands beside the kettle.",
        "Table 1. Zorblat vinegar removes kettle scale.",
        "[1] A. Smith. Zorblat vinegar removes kettle scale. Zorblat Kettle Journal Press.",
        "Smith, A. B. (2003). Zorblat vinegar removes kettle scale.",
        "## References\n\nZorblat vinegar removes kettle scale.",
        "References\n\nZorblat vinegar removes kettle scale.",
        "## Zorblat vinegar removes kettle scale.",
        "Kettle vinegar is sold at https://example.org/zorblat every day.",
    ],
)
@pytest.mark.parametrize("as_string", [False, True])
def test_only_running_prose_is_used(tmp_path, noise, as_string):
    (path := tmp_path / "page.md").write_text(text := f"{PROSE}\n\n{noise}\n", "utf-8")
    assert summarize(text if as_string else next(iter(subtopic.read(path)))).summary == PROSE


def test_a_sentence_is_used_once_and_without_its_speaker():
    assert summarize(f"Ann Lee: {PROSE}\nBo Chan: {PROSE}\n" * 3).summary == PROSE


def test_speech_with_no_stops_is_still_summarized(english_text):
    bare = english_text.lower().replace(".", "").replace(",", "")
    assert 0 < len(summarize(bare * 3, chars=400).summary) <= 400


def test_an_empty_summary_says_why():
    with pytest.warns(SubtopicWarning, match="Raise `chars`"):
        assert summarize(PROSE, chars=10).summary == ""
    with pytest.warns(SubtopicWarning, match="no sentences of prose"):
        assert summarize("```\nboil(kettle)\n```").summary == ""
    assert summarize("").outline == ()


@pytest.mark.parametrize("chars", [0, -5, 2.5, "100", True])
def test_a_wrong_length_is_refused(chars):
    with pytest.raises(SubtopicError, match="`chars` must be"):
        summarize(PROSE, chars=chars)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::subtopic.SubtopicWarning")
@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from([*"\n #.。?|1-\ud800", PROSE, "面团需要酵母", "```", "Ann: ", "of"]))
)
def test_any_text_gets_titles_and_a_summary_that_fit(pieces):
    result = summarize("".join(pieces), chars=50, granularity=3)
    assert len(result.summary) <= 50
    assert all(0 < len(topic.title) <= 60 for topic in result.outline)


def test_the_command_writes_each_format(cli):
    flags = ("summarize", TALK, "--segments=3", "--chars=200")
    (record,) = cli(*flags, "-fjsonl").records
    assert json.loads(cli(*flags, "-fjson").out) == [record]
    text, markdown = cli(*flags).out, cli(*flags, "-fmarkdown").out
    assert f"## {record['outline'][0]['title']} (0:00)\n" in markdown
    for topic in record["outline"]:
        assert topic["sentences"] and "start_time" in topic
        assert [out.count(topic["sentences"][0]) for out in (text, markdown)] == [1, 1]


def test_the_command_goes_on_after_a_file_that_cannot_be_read(cli):
    run = cli("summarize", "absent.txt", TALK, "-fjsonl")
    assert (run.status, len(run.records), run.err.count("error: absent.txt")) == (1, 1, 1)


def captions(tmp_path, *lines):
    cues = (f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{line}\n\n" for n, line in enumerate(lines))
    (path := tmp_path / "talk.vtt").write_text("WEBVTT\n\n" + "".join(cues), encoding="utf-8")
    (document,) = subtopic.read(path)
    return document


def test_unpunctuated_chinese_keeps_a_space_where_a_caption_ended(tmp_path):
    lines = ["如果面团发酵的时间太短", "面包就会又硬又小", "因为酵母还没有产生气体"]
    assert summarize(captions(tmp_path, *lines), chars=100).summary == " ".join(lines)


def test_a_punctuated_chinese_sentence_is_joined_across_captions(tmp_path):
    lines = ["酵母产生的气体", "让面团慢慢变大。"]
    assert summarize(captions(tmp_path, *lines), chars=100).summary == "".join(lines)


@pytest.mark.parametrize("slip", ["Vi-vinegar", "Vinegar --", "[laughs] Vinegar", "-vinegar"])
def test_speech_that_stumbles_gives_way_to_speech_that_does_not(tmp_path, slip):
    clean = "Vinegar removes scale from a steel kettle."
    talk = captions(tmp_path, "Hi.", f"{slip} removes scale from a steel kettle.", clean)
    assert summarize(talk, chars=60, segments=1).summary == clean


@pytest.mark.parametrize("sound", ["[chuckles]", "[Upbeat music]", "(laughter)"])
def test_a_noted_sound_gives_no_title_or_keyword(tmp_path, sound):
    talk = captions(tmp_path, *[f"It is {sound} the kettle {sound}."] * 4)
    (segment,) = subtopic.segment(talk, segments=1, titles=True).segments
    assert segment.keywords == ("kettle",)
    assert segment.title in ("Kettle", "The kettle")
