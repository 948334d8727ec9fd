"""Each tool's export of a talk gives its words, its speakers and its times."""

import json
from pathlib import Path

import pytest

import subtopic
from subtopic.text.speakers import with_turns

SAMPLES = Path(__file__).with_name("transcripts")
LETTERS, PEOPLE = ["Speaker A", "Speaker B"], ["Ada Brook", "Ben Cole"]

pytestmark = pytest.mark.filterwarnings("ignore:.*pieces joined")


def sample(name):
    (document,) = subtopic.read(SAMPLES / name)
    return with_turns(document)


def speech(document):
    turns, text = document.layout.turns, document.text
    if not turns:
        return text.split()
    ends = [*(turn.start for turn in turns[1:]), len(text)]
    return " ".join(text[turn.speech : end] for turn, end in zip(turns, ends, strict=True)).split()


def speakers(document):
    return list(dict.fromkeys(turn.speaker for turn in document.layout.turns))


def time_of(document, words):
    place = document.text.index(words)
    return [cue.start_time for cue in document.layout.cues if cue.start <= place][-1]


@pytest.mark.parametrize(
    ("name", "names", "error"),
    [
        ("assembly.json", LETTERS, 0),
        ("assembly-utterances.json", LETTERS, 0),
        ("descript.txt", PEOPLE, 0),
        ("linked-times.md", PEOPLE, 0),
        ("live.vtt", [], 0),
        ("live8-noheader.vtt", [], 0),
        ("long-turn.txt", PEOPLE, 3),
        ("meet.txt", PEOPLE, 10),
        ("talk.ttml", [], 0),
        ("whisper.tsv", [], 0),
        ("yt.json3", [], 0),
    ],
)
def test_a_meeting_is_the_same_from_each_tool(name, names, error):
    document = sample(name)
    said = json.loads((SAMPLES / "assembly.json").read_text())["text"]
    assert speech(document) == (said + " Thank you." * (name == "long-turn.txt")).split()
    assert speakers(document) == names
    assert time_of(document, "The next item") == pytest.approx(120, abs=error)
    assert time_of(document, "The last item") == pytest.approx(240, abs=error)


@pytest.mark.parametrize("name", ["bilibili.json", "talk.ass", "feishu.txt"])
def test_a_chinese_meeting_is_the_same_from_each_tool(name):
    document = sample(name)
    body = json.loads((SAMPLES / "bilibili.json").read_text("utf-8"))["body"]
    assert speech(document) == [piece["content"] for piece in body]
    assert time_of(document, "第二件事") == pytest.approx(120, abs=2)


def test_a_header_is_no_chapter():
    document = sample("feishu.txt")
    for count in (3, 6):
        first = subtopic.segment(document, segments=count).segments[0]
        assert "今天先讨论" in first.text and "运动会" not in first.keywords


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("rolling-short-clip.vtt", ["okay", "right", "let us open the parcel"]),
        (
            "live-rolling.vtt",
            [
                "The compost bins by the gate",
                "are full of wet leaves, so we",
                "need straw before Friday.",
                "Who can bring some?",
            ],
        ),
    ],
)
def test_rolling_captions_give_each_phrase_once(name, lines):
    assert sample(name).text.split("\n") == lines


def test_words_give_their_times_to_the_punctuated_text(only):
    said = [("Well", 0), ("known", 1), ("1000", 2), ("times", 3), ("Then", 50), ("rest", 51)]
    words = [{"word": word, "start": start, "end": start + 1} for word, start in said]
    text = "Well-known, 1,000 times. Then rest."
    document = only(json.dumps({"text": text, "words": words}), "a.json")
    assert (document.text, time_of(document, "Then")) == (text, 50)


SAID = [("Hello", ".", 0, 0), ("Hi", ",", 2, 1), ("Ann", ".", 2.5, 1)]  # with time and speaker


def aws_items(said, **more):
    for word, mark, start, _ in said:
        times = {"start_time": str(start), "end_time": str(start + 0.5)}
        yield {**times, "alternatives": [{"content": word}], "type": "pronunciation", **more}
        yield {"alternatives": [{"content": mark}], "type": "punctuation"}


def aws(**results):
    return {"results": {"transcripts": [{}], "items": list(aws_items(SAID)), **results}}


def deepgram(*channels):
    def word(text, mark, start, speaker):
        times = {"start": start, "end": start + 0.5}
        return {"word": text.lower(), "punctuated_word": text + mark, "speaker": speaker, **times}

    lists = [{"alternatives": [{"words": [word(*each) for each in said]}]} for said in channels]
    return {"results": {"channels": lists}}


AWS_SPEAKERS = [{"start_time": str(t), "speaker_label": f"spk_{who}"} for *_, t, who in SAID]
AWS_CHANNELS = [{"items": list(aws_items(said))} for said in (SAID[:1], SAID[1:])]
AWS_ITEMS = [item for s in SAID for item in aws_items([s], speaker_label=f"spk_{s[3]}")]
ASSEMBLY_WORDS = [
    {"text": word + mark, "start": int(t * 1000), "end": int(t * 1000) + 500, "speaker": who}
    for word, mark, t, who in SAID
]


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        (aws(speaker_labels={"segments": [{"items": AWS_SPEAKERS}]}), "Speaker"),
        (aws(items=AWS_ITEMS), "Speaker"),
        (aws(channel_labels={"channels": AWS_CHANNELS}), "Channel"),
        (deepgram(SAID), "Speaker"),
        (deepgram(SAID[:1], SAID[1:]), "Channel"),
        ({"text": "Hello. Hi, Ann.", "words": ASSEMBLY_WORDS, "utterances": None}, "Speaker"),
    ],
)
def test_timed_words_are_gathered_into_sentences(only, value, kind):
    document = only(json.dumps(value), "a.json")
    assert (document.text, speakers(document)) == ("Hello.\nHi, Ann.", [f"{kind} 0", f"{kind} 1"])
    assert [cue[1:] for cue in document.layout.cues] == [(0, 0.5), (2, 3)]


def test_funasr_gives_a_transcript_for_each_recording(load):
    document = sample("funasr-sentence-info.json")
    assert speakers(document) == ["Speaker 0", "Speaker 1"]
    assert time_of(document, "接下来") == 20
    times = [[0, 200], [200, 400], [9000, 9200], [9200, 9400]]
    results = [{"key": key, "text": "面包。ok 好。", "timestamp": times} for key in "ab"]
    documents, _ = load(json.dumps(results), "a.json")
    assert [(d.id, time_of(d, "ok")) for d in documents] == [("a.json:1", 9), ("a.json:2", 9)]


def test_youtubes_automatic_captions_are_read_without_their_windows(only):
    events = [
        {"tStartMs": 0, "dDurationMs": 99000, "id": 1},
        {"tStartMs": 900, "dDurationMs": 5000, "segs": [{"utf8": "we"}]},
        {"tStartMs": 2990, "aAppend": 1, "segs": [{"utf8": "\n"}]},
        {"tStartMs": 3000, "dDurationMs": 4000, "segs": [{"utf8": "knead"}]},
    ]
    events[3]["segs"].append({"utf8": " it", "tOffsetMs": 1500})
    document = only(json.dumps({"events": events}), "a.en.json3")
    assert document.text == "we\nknead it"
    assert [cue[1:] for cue in document.layout.cues] == [(0.9, 3), (3, 7)]
    assert list(document.layout.pauses) == [(len("we\nknead "), 1.0)]


def test_quotes_in_whispers_table_are_speech(only):
    assert only('start\tend\ttext\n0\t9\t"Well\n9\t20\tno" so\n', "a.tsv").text == '"Well\nno" so'
