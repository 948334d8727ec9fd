"""Each tool's export of a talk gives its words, its speakers and its times."""

import json
from pathlib import Path

import pytest
from sample_files import stamp
from talks import clock

import subtopic
from subtopic.text.speakers import with_turns
from subtopic.writers.formats import FORMATS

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


@pytest.mark.parametrize(
    "content",
    [
        "start\tend\ttext\t\n1500\t4000\tBread rises.\t\n",
        "start\tend\ttext\n1.5\t4.0\tBread rises.\n",
        'start,end,speaker,text\n1.500,4.000,,"Bread rises."\n',
    ],
)
def test_a_tables_times_are_seconds_or_milliseconds(only, content):
    document = only(content, "a.tsv")
    assert (document.text, list(document.layout.cues)) == ("Bread rises.", [(0, 1.5, 4)])


def test_a_named_column_makes_each_row_a_text_of_its_own(load):
    documents, _ = load("start,end,text\n0,5,Bread.\n6,9,Tides.\n", "a.csv", column="text")
    assert [document.text for document in documents] == ["Bread.", "Tides."]


def test_deepgrams_words_are_all_read_or_the_file_is_refused(only, refusal):
    def saved(start):
        words = [{"word": "Bread", "start": 1, "end": 2, "speaker": 0.0}]
        words += [{"word": "rises.", "start": start, "end": 3, "speaker": 0}]
        return json.dumps({"results": {"channels": [{"alternatives": [{"words": words}]}]}})

    document = only(saved("2.0"), "a.json")
    assert (document.text, speakers(document)) == ("Bread rises.", ["Speaker 0"])
    assert "lacks a text or a time" in refusal(saved(None), "a.json")


def test_quotes_in_whispers_table_are_speech(only):
    assert only('start\tend\ttext\n0\t9\t"Well\n9\t20\tno" so\n', "a.tsv").text == '"Well\nno" so'


MEETING = [
    (40 * n, PEOPLE[n % 2], each["text"])
    for n, each in enumerate(json.loads((SAMPLES / "assembly-utterances.json").read_text()))
]
MEET_ENDS = (
    "### Transcription ended after 00:06:00\n\n*This editable transcript was computer generated "
    "and might contain errors. People can also change the text after it was created.*"
)


def typed(turn, before=lambda time: ""):
    """`turn` is the form of each turn, and `before` gives what stands above the one at a time."""
    return "".join(
        before(time).format(h=stamp(time)[:8], m=time // 60)
        + turn.format(h=stamp(time)[:8], m=clock(time), name=name, words=words)
        for time, name, words in MEETING
    )


def every(seconds, line, first=0):
    return lambda time: line * (time % seconds == 0 and time >= first)


@pytest.mark.parametrize(
    ("name", "content"),
    {
        "meet.md": "May 7, 2026\n\n## Club \\- Transcript\n\n"
        + typed("**{name}:** {words}  \n", every(120, "\n### **{h}** {{#{h}}}\n\n   \n"))
        + f"\n{MEET_ENDS}",
        "older-meet.txt": "Attendees\nAda Brook, Ben Cole\nTranscript\n"
        + typed("{name}: {words}\n", every(240, "{h}\n", first=1))
        + "Meeting ended after 00:06:00 👋\n",
        "teams.txt": "Club-Meeting Recording\nApril 2, 2026, 2:24PM\n6m 0s\n\n"
        + typed("{name}   {m}\n{words}\n\n"),
        "word.txt": "Audio file\nclub.mp3\nTranscript\n" + typed("{h} {name}\n{words}\n"),
        "fathom.txt": typed("{m} - {name}\n  {words}\n\n"),
        "happy-scribe.txt": "Club\n\n" + typed("[{h}.00] - {name}\n{words}\n\n"),
        "dashed.txt": typed("{name} - {m}\n{words}\n\n"),
        "descript.md": "---\ntitle: Club\n---\n\n# Club\n\n"
        + typed("**{name}** [{h}] {words}\n\n"),
    }.items(),
    ids=lambda value: value[:14],
)
def test_a_header_is_shown_but_is_no_chapter(only, name, content):
    result = subtopic.segment(only(content, name), titles=True, segments=3)
    assert [(s.title, s.start_time, sorted(s.speakers)) for s in result.segments] == [
        (title, pytest.approx(time, abs=3), PEOPLE)
        for title, time in [("Compost bins", 0), ("Greenhouse roof", 120), ("Plant sale", 240)]
    ]
    markdown = FORMATS["markdown"].write([result])
    assert content.split()[0] in markdown and "\n**Ada Brook** (0:00): Welcome" in markdown


def test_a_heading_has_the_time_of_the_speech_under_it(only):
    content = "# Club\n\n" + typed(
        "[{h}] **{name}:** {words}\n\n", every(120, "## [{h}] No. {m}\n\n")
    )
    result = subtopic.segment(only(content, "a.md"), titles=True, segments=3)
    chapters = [(segment.title, segment.start_time) for segment in result.segments]
    assert chapters == [("No. 0", 0), ("No. 2", 120), ("No. 4", 240)]


def test_speech_before_the_first_time_is_no_header(only):
    content = "".join(f"We knead {n}. [00:0{n}:00] It rises.\n\n" for n in (1, 2, 3))
    document = with_turns(only(content, "a.txt"))
    assert (time_of(document, "We knead 1"), document.layout.header_end) == (0, 0)


@pytest.mark.parametrize("turn", ["{name} ({h}):\n{words}\n\n", "**{name}:** {words}\n\n"])
def test_a_title_with_a_colon_is_no_speaker_where_labels_have_another_form(only, turn):
    document = only(typed(turn) + "The Garden: A History is the book.\n", "a.md")
    assert sorted(set(speakers(with_turns(document)))) == PEOPLE


def test_markdowns_escapes_are_no_part_of_a_name(only):
    content = typed("**{name} \\- Club:** {words}\n\n")
    assert speakers(with_turns(only(content, "a.md"))) == [f"{name} - Club" for name in PEOPLE]


def test_a_time_needs_no_space_after_its_bracket(only):
    document = with_turns(only("[00:00.00]揉面\n[00:05.50]发酵\n[00:09.00]烘烤\n", "a.txt"))
    assert (speech(document), time_of(document, "发酵")) == (["揉面", "发酵", "烘烤"], 5.5)


def test_webvtt_may_lack_its_minutes(only):
    document = only("WEBVTT\n\n1.000 --> 56.440\nKnead.\n\n56.440 --> 1:01.080\nBake.\n", "a.vtt")
    assert (document.text, document.layout.cues[1][1:]) == ("Knead.\nBake.", (56.44, 61.08))


def test_funasrs_lines_and_bilibilis_bare_list_are_transcripts(only):
    sentences = [{"text_seg": "面 包 ", "punc": "。", "start": 9000, "end": 9400}]
    line = json.dumps({"key": "a", "text": "面包。", "stamp_sents": sentences})
    body = json.dumps([{"from": 9, "to": 9.4, "content": "面包。"}])
    for document in only(line, "a.jsonl"), only(body, "a.json"):
        assert (document.text, list(document.layout.cues)) == ("面包。", [(0, 9, 9.4)])


@pytest.mark.parametrize(
    "results",
    [
        {"transcripts": [{"transcript": "Hello."}], "items": []},
        {"channels": [{"alternatives": [{"transcript": "Hello.", "words": []}]}]},
    ],
)
def test_a_text_whose_words_are_missing_is_not_taken_for_silence(refusal, results):
    assert "lacks a text or a time" in refusal(json.dumps({"results": results}), "a.json")


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ('start,end,text\n0,900," Well, ""no""."\n900,2000," So."\n', []),
        ('start,end,speaker,text\n0,900,1," Well, ""no""."\n900,2000,?," So."\n', ["Speaker 1"]),
        ('Start;End;Text\r\n0.0;900.0;"Well, ""no""."\r\n900.0;2000.0;So.\r\n;;\r\n', []),
    ],
)
def test_whisper_cpps_table_is_one_transcript(only, content, names):
    document = only(content, "a.csv")
    assert (document.text, speakers(document)) == ('Well, "no".\nSo.', names)
    assert time_of(document, "So") == 0.9


@pytest.mark.parametrize("kind", [float, str])
def test_milliseconds_are_known_however_they_are_written(only, kind):
    pieces = [{"text": "Hi, Ann.", "start": kind(2000), "end": kind(3000)}]
    assert only(json.dumps({"utterances": pieces}), "a.json").layout.cues[0][1:] == (2, 3)
