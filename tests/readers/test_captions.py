import json

import pytest
from sample_files import rolling, srt, vtt, whisper

CUES = [(1.5, 4, "Bread needs"), (4, 6.25, "flour."), (3700, 3702, "Bake it.")]
CPP = [{"offsets": {"from": s * 1000, "to": e * 1000}, "text": t} for s, e, t in CUES]
CHUNKS = [{"timestamp": [start, end], "text": text} for start, end, text in CUES]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.srt", srt(CUES)),
        ("a.vtt", vtt(CUES)),
        ("shuffled.srt", srt(CUES[::-1])),
        ("openai.json", whisper(CUES)),
        ("cpp.json", json.dumps({"transcription": CPP})),
        ("transformers.json", json.dumps({"text": "", "chunks": CHUNKS})),
    ],
    ids=lambda value: value[:17] if isinstance(value, str) else "",
)
def test_cues_keep_their_times(only, name, content):
    document = only(content, name)
    assert document.text.split() == ["Bread", "needs", "flour.", "Bake", "it."]
    assert list(document.layout.cues) == [(document.text.index(t), s, e) for s, e, t in CUES]


@pytest.mark.parametrize(("name", "write"), [("a.srt", srt), ("a.vtt", vtt)])
def test_rolling_lines_are_read_once(only, name, write):
    lines = ["so today we bake", "some bread", "some bread", "with a hot oven"]
    document = only(write(rolling(lines)), name)
    assert document.text.split("\n") == lines
    assert [cue.start_time for cue in document.layout.cues] == [0, 4, 8, 12]


def test_a_line_said_twice_in_ordinary_subtitles_stays(only):
    lines = ["Who is it?", "No.", "No.", "Go\naway.", "Why?"]
    document = only(srt([(i, i + 1, line) for i, line in enumerate(lines)]), "a.srt")
    assert document.text == "\n".join(lines)


def test_markup_and_notes_are_not_speech(only):
    text = '<v Ann><i>Salt</i> &amp; <font color="red">pepper</font>, if a < b and c > d'
    notes = b"NOTE checked twice\n\nSTYLE\n::cue { color: red }\n"
    expected = "Salt & pepper, if a < b and c > d"
    assert only(vtt([(0, 1, text)]) + notes, "a.vtt").text == expected
    assert only(srt([(0, 1, r"{\an8}" + text)]), "a.srt").text == expected


def test_a_number_that_was_said_stays(only):
    cues = [(0, 1, "1984"), (1, 2, "The year was\n1984")]
    assert only(srt(cues), "a.srt").text == "1984\nThe year was\n1984"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.srt", srt(CUES).replace(b"00:00:04,000 -->", b"00:00:04 -->"), "line 6"),
        ("a.srt", srt(CUES).replace(b"00:00:04,000 -->", b"00:04,000 -->"), "line 6"),
        ("a.vtt", vtt(CUES).replace(b"06.250", b"06,250"), "line 7"),
        ("a.vtt", srt(CUES), "WEBVTT"),
        ("a.srt", b"Only prose.", "no timed caption"),
        ("a.json", whisper([(0, 1, "a"), (float("nan"), 2, "b")]), "piece 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_caption_is_dropped_unsaid(refusal, name, content, cause):
    assert cause in refusal(content, name)
