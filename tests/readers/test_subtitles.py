import json
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import rolling, srt, stamp, vtt, whisper
from talks import ASS, TTML, sbv

from subtopic.errors import SubtopicWarning

CUES = [(1.5, 4, "Bread needs"), (4, 6.25, "flour."), (3700, 3702, "Bake it.")]
PIECES = [{"start": start, "end": end, "text": text} for start, end, text in CUES]
CPP = [{"offsets": {"from": s * 1000, "to": e * 1000}, "text": t} for s, e, t in CUES]
CHUNKS = [{"timestamp": [start, end], "text": text} for start, end, text in CUES]
PHRASES = ["good bread starts with flour", "and a spoon of yeast", "knead it", "then it rests"]


def in_turn(texts):
    return [(3 * i, 3 * i + 3, text) for i, text in enumerate(texts)]


def whisperx(said):
    pieces = in_turn(said)
    return [{"start": s, "end": e, "speaker": who, "text": text} for s, e, (who, text) in pieces]


def turns(document):
    return [
        (turn.speaker, document.text[turn.speech :].split()[0]) for turn in document.layout.turns
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.srt", srt(CUES)),
        ("a.vtt", vtt(CUES)),
        ("a.sbv", sbv(CUES)),
        ("sbv", sbv(CUES)),
        ("shuffled.srt", srt(CUES[::-1])),
        ("misnamed.vtt", srt(CUES)),
        ("misnamed.srt", vtt(CUES)),
        ("commas.vtt", vtt(CUES).replace(b"06.250", b"06,250")),
        ("whole.srt", srt(CUES).replace(b"00:00:04,000 -->", b"00:00:04 -->")),
        ("no-hours.srt", srt(CUES).replace(b"00:00:04,000 -->", b"00:04,000 ->")),
        ("colons.srt", srt(CUES).replace(b",", b":")),
        ("openai.json", whisper(CUES)),
        ("cpp.json", json.dumps({"transcription": CPP})),
        ("transformers.json", json.dumps({"text": "", "chunks": CHUNKS})),
        ("list.json", json.dumps(PIECES)),
        ("faster.json", json.dumps([{**piece, "seek": 0, "tokens": []} for piece in PIECES])),
        ("chunks.json", json.dumps(CHUNKS)),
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


@pytest.mark.parametrize(
    ("phrases", "space"),
    [(PHRASES, " "), (["做面包需要面粉", "还有一点酵母", "揉十分钟", "然后等它发酵"], "")],
)
@pytest.mark.parametrize("held", [2, 3, 9])
def test_phrases_that_roll_within_one_line_are_read_once(only, phrases, space, held):
    shown = [space.join(phrases[max(i - held + 1, 0) : i + 1]) for i in range(len(phrases))]
    assert only(vtt(in_turn(shown)), "a.vtt").text.split("\n") == phrases


def test_captions_that_grow_by_a_word_are_read_once(only):
    growing = [p.split()[: n + 1] for p in PHRASES for n in range(len(p.split()))]
    document = only(srt(in_turn(map(" ".join, growing))), "a.srt")
    assert document.text.split() == " ".join(PHRASES).split()


@pytest.mark.parametrize(
    "lines",
    [
        ["Who is it?", "No.", "No.", "Go\naway.", "Why?"],
        ["we bake the bread", "the bread is hot", "so we wait", "an hour or so", "and we eat"],
        ["la la la", "la la la", "la la la", "la la la"],
        ["1984", "The year was\n1984", "3", "4"],
        ["We meet at", "10:30 -> 11:00", "or\n00:01:00,000 --> 00:02:00,000 as it says"],
        ["00:00:05,000 --> 00:00:06,000", "is how times are written."],
        [r"Open C:\New folder\hplease.", "Go to a.org/?b=1&copy=2", "if a <b and c> d"],
        ["Note: it is hot.", "So wait.", "Note: it burns.", "Step 1: mix.", "Step 2: knead."],
        ["Two protocols.", "TCP: It resends.", "UDP: It does not.", "TCP: Slow.", "UDP: Fast."],
        ["TCP: it resends.", "So it is slow.", "UDP: it does not.", "TCP: again.", "So.", "Bye."],
        ["We ran two tests.", "DNA: it matched.", "The jury heard it."],
        ["Python: It is slow.", "Rust: It is fast.", "So choose."],
        ["有两种水果", "苹果：很脆", "香蕉：很软", "苹果：很贵", "就是这样"],
        ["We have two tools.", "One is\nPython: it is slow.", "But it is easy."],
    ],
)
@pytest.mark.parametrize("write", [srt, vtt, sbv])
def test_what_was_said_stays_as_typed(only, lines, write):
    document = only(write(in_turn(lines)), f"a.{write.__name__}")
    assert (document.text, list(document.layout.turns)) == ("\n".join(lines), [])


def test_markup_and_notes_are_not_speech(only):
    text = '<v.loud\tAnn><i>Salt</i> &amp; &lrm;<font color="red">pepper</font>, if a < b and c > d'
    notes = b"NOTE cuts\n10:30 -> 11:00 is noisy\n\nSTYLE\n::cue { color: red }\n\n"
    expected = "Salt & pepper, if a < b and c > d"
    noted = vtt([(0, 1, text)]).replace(b"\n\n", b"\n\n" + notes)
    assert only(noted, "a.vtt").text == expected
    assert only(srt([(0, 1, r"{\an8}" + text)]), "a.srt").text == expected


@pytest.mark.parametrize(
    "ruby",
    [
        "<ruby>漢字<rt.small>かんじ</rt></ruby>",
        "<ruby.big>漢<rt>かん</rt>字<rt><i>じ</i></ruby>",
        "<ruby><rb>漢字</rb><rp>(</rp><rt>かんじ</rt><rp>)</rp></ruby>",
    ],
)
def test_readings_are_left_out_with_a_warning(only, ruby):
    with pytest.warns(SubtopicWarning, match="ruby"):
        assert only(vtt([(0, 1, f"{ruby}を読む。")]), "a.vtt").text == "漢字を読む。"


def test_text_with_no_times_is_left_out_with_a_warning(only):
    with pytest.warns(SubtopicWarning, match="left out: 'Episode one'"):
        assert only(b"Episode one\n\n" + srt(CUES[:1]), "a.srt").text == "Bread needs"


def test_pauses_are_found_between_timed_words(only):
    text = "we<00:00.200><c> knead</c><00:01.700><c> then</c><00:01.900><c> rest</c>"
    words = [("we", 0), ("knead", 0.2), ("then", 1.7), ("rest", 1.9)]
    piece = {"start": 0, "end": 3, "text": "we knead then rest"}
    piece["words"] = [{"word": f" {word}", "start": start} for word, start in words]
    for document in only(vtt([(0, 3, text)]), "a.vtt"), only(json.dumps([piece]), "a.json"):
        assert list(document.layout.pauses) == [(len("we knead "), 1.0)]


SAID = [("Ann Lee", "Hello."), ("Ann Lee", "Welcome."), ("王芳", "Thanks."), ("Ann Lee", "So.")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("zoom.vtt", vtt(in_turn(f"{who}: {text}" for who, text in SAID))),
        ("teams.vtt", vtt(in_turn(f"<v {who}>{text}</v>" for who, text in SAID))),
        ("x.srt", srt(in_turn(f"[{who}]: {text}" for who, text in SAID))),
        (
            "sparse.sbv",
            sbv(in_turn(["Ann Lee: Hello.", "Welcome.", "王芳：Thanks.\nAnn Lee:\nSo."])),
        ),
        (
            "x.json",
            json.dumps({"segments": whisperx(SAID)}),
        ),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_speakers_are_known_and_are_not_in_the_text(only, name, content):
    document = only(content, name)
    assert document.text == "Hello.\nWelcome.\nThanks.\nSo."
    assert turns(document) == [("Ann Lee", "Hello."), ("王芳", "Thanks."), ("Ann Lee", "So.")]


def test_an_acronym_among_speakers_stays_in_the_speech(only):
    lines = ["Ann: Hello.", "Bo: Hi.", "SQL: It is a language.", "Ann: Yes.", "So.", "Bo: No."]
    document = only(srt(in_turn(lines)), "a.srt")
    assert turns(document) == [("Ann", "Hello."), ("Bo", "Hi."), ("Ann", "Yes."), ("Bo", "No.")]
    assert "SQL: It is a language." in document.text


@pytest.mark.parametrize("label", ["(speaker {}) ", "<v Speaker{}>", "[speaker {}]\n"])
def test_numbered_speakers_are_named_alike_in_any_format(only, label):
    lines = [label.format(who) + text for who, text in zip("0?1", ["A.", "B.", "C."], strict=True)]
    document = only(srt(in_turn(lines)), "a.srt")
    assert (document.text, turns(document)) == (
        "A.\nB.\nC.",
        [("Speaker 0", "A."), ("Speaker 1", "C.")],
    )


@pytest.mark.parametrize(
    "style",
    [
        "<u>{}</u>",
        "<i>{}</i>",
        '<span class="on">{}</span>',
        '<font color="#00ff00">{}</font>',
        r"{{\1c&HFF&}}{}{{\r}}",
    ],
)
@pytest.mark.parametrize(("words", "space"), [(["no", "no", "bread."], " "), ("做面包", "")])
def test_a_sentence_is_read_once_however_many_words_are_highlighted(only, style, words, space):
    def shown(lit):
        return space.join(style.format(w) if n == lit else w for n, w in enumerate(words))

    document = only(srt(in_turn(map(shown, [0, 1, None, 2, 0, 1, 2]))), "a.srt")
    assert document.text.split("\n") == [space.join(words)] * 2  # It was said twice.
    assert [cue[1:] for cue in document.layout.cues] == [(0, 12), (12, 21)]
    assert document.layout.pauses


@pytest.mark.parametrize(
    ("maps", "starts"),
    [([900_000, 1_800_000, 2_700_000], [0, 10, 20]), ([None] * 3, [0, 4, 8]), ([7] * 3, [0, 4, 8])],
)
@pytest.mark.parametrize("between", ["", "\n"])
def test_a_live_streams_pieces_are_timed_by_their_headers(only, maps, starts, between):
    clocks = (f"X-TIMESTAMP-MAP=MPEGTS:{m},LOCAL:00:00:00.000\n" if m else "" for m in maps)
    pieces = (
        f"WEBVTT\n{clock}Kind: captions\n\n00:00.000 --> 00:04.000\n{phrase}\n"
        for clock, phrase in zip(clocks, PHRASES, strict=False)
    )
    with pytest.warns(SubtopicWarning, match="3 pieces"):
        document = only(between.join(pieces), "a.vtt")
    assert document.text.split("\n") == PHRASES[:3]
    assert [cue.start_time for cue in document.layout.cues] == starts


def test_a_caption_that_spans_two_pieces_of_a_stream_is_read_once(only):
    cues = in_turn(PHRASES)
    assert only(vtt(cues[:2]) + b"\n" + vtt(cues[1:]), "a.vtt").text.split("\n") == PHRASES


def test_unrounded_milliseconds_are_read(only):
    document = only("1\n00:00:00,59.99999999 --> 00:00:04,560.0000000000009\nBread.\n", "a.srt")
    assert list(document.layout.cues) == [(0, 0.06, 4.56)]
    document = only("1\n00:00:03,4.44e-13 --> 00:00:04,000\nBread.\n", "a.srt")
    assert list(document.layout.cues) == [(0, 3, 4)]


def test_raised_and_lowered_type_reads_as_in_documents(only):
    assert only(srt([(0, 3, "5 m<sup>2</sup> of CO<sub>2</sub>")]), "a.srt").text == "5 m^2 of CO₂"


def test_substation_gives_what_is_shown_once_and_in_order(only):
    events = [
        r"Dialogue: 0,0:00:04.00,0:00:06.00,Default,Bo,0,0,0,,{\i1}Salt,{\i0} if\ha<b.\NYes.",
        r"Dialogue: 0,0:00:01.50,0:00:04.00,Default,Ann,0,0,0,,Bread{check this} needs",
        r"Dialogue: 1,0:00:01.50,0:00:04.00,Default,Ann,0,0,0,,Bread needs",
        r"Comment: 0,0:00:01.50,0:00:04.00,Default,,0,0,0,,Not shown",
        r"Dialogue: 0,0:00:02.00,0:00:04.00,Default,,0,0,0,,{\p1}m 0 0 l 9 9{\p0}",
    ]
    document = only(ASS + "\n".join(events), "a.ass")
    assert document.text == "Bread needs\nSalt, if a<b.\nYes."
    assert turns(document) == [("Ann", "Bread"), ("Bo", "Salt,")]
    assert [cue[1:] for cue in document.layout.cues] == [(1.5, 4), (4, 6)]


def test_substations_styles_cannot_spoil_its_speech(only):
    styles = "[V4+ Styles]\nFormat: Name, Colour\nStyle: Default,&H00ffff,&H0,x\n\n[Events]"
    event = "Dialogue: 0,0:00:01.50,0:00:04.00,Default,,0,0,0,,Bread."
    assert only(ASS.replace("[Events]", styles) + event, "a.ass").text == "Bread."


@pytest.mark.parametrize(
    "content",
    [
        '<transcript><text start="1.5" dur="2.5">It&amp;#39;s bread</text></transcript>',
        '<timedtext><text t="1500" d="2500">It&#39;s bread</text></timedtext>',
        '<timedtext format="3"><body><p t="1500" d="2500"><s>It&#39;s</s><s t="9"> bread</s></p>'
        '<p t="3000" a="1">\n</p></body></timedtext>',
    ],
)
def test_youtubes_xml_is_read_in_each_version(only, content):
    document = only(f'<?xml version="1.0" encoding="utf-8" ?>{content}', "captions.xml")
    assert (document.text, list(document.layout.cues)) == ("It's bread", [(0, 1.5, 4)])


@pytest.mark.parametrize(
    "paragraph",
    [
        '<p begin="00:00:01.500" end="00:00:04.000">{}</p>',
        '<p begin="1500ms" dur="2.5s">{}</p>',
        '<p begin="00:00:01:15" end="120f">{}</p>',
        '<p begin="15t" end="40t">{}</p>',
        '<div begin="1s"><div><p begin="0.5s" end="3s">{}</p></div></div>',
        '<p><span begin="1.5" end="0:04.000">{}</span></p>',
    ],
)
@pytest.mark.parametrize("namespace", ["ns/ttml", "2006/10/ttaf1"])
def test_ttml_is_read_in_each_of_its_ways_of_timing(only, paragraph, namespace):
    content = TTML.format(paragraph.format("Salt\n  <span>&amp;</span><br/>&lt;b&gt;"))
    content = content.replace("ns/ttml", namespace).replace("<tt ", '<tt tickRate="10" ')
    document = only(content, "captions.xml")
    assert (document.text, list(document.layout.cues)) == ("Salt &\n<b>", [(0, 1.5, 4)])


def test_a_voice_with_no_name_opens_a_turn(only):
    document = only(vtt(in_turn(["&gt;&gt; Why?", "Tell me.", ">> Because."])), "a.vtt")
    assert turns(document) == [("", "Why?"), ("", "Because.")]


@pytest.mark.parametrize(
    ("times", "starts"),
    [
        ([(0, 9), (9, 29.5), (0, 9), (9, 20)], [0, 9, 30, 39]),
        ([(0, 9), (9, 26), (0, 28), (0, None)], [0, 9, 26, 54]),
        ([(0, 90), (90, 100), (1, 9), (9, 20)], [0, 90, 101, 109]),
    ],
)
def test_times_that_start_again_keep_the_order_of_the_file(only, times, starts):
    chunks = [{"timestamp": t, "text": text} for t, text in zip(times, PHRASES, strict=True)]
    with pytest.warns(SubtopicWarning, match="times start again"):
        document = only(json.dumps({"chunks": chunks}), "a.json")
    assert document.text.split("\n") == PHRASES
    assert [cue.start_time for cue in document.layout.cues] == starts


def test_subtitles_that_were_joined_keep_their_order(only):
    second = [phrase.upper() for phrase in PHRASES]
    with pytest.warns(SubtopicWarning, match="times start again"):
        document = only(srt(in_turn(PHRASES)) + srt(in_turn(second)), "a.srt")
    assert document.text.split("\n") == PHRASES + second


@pytest.mark.parametrize(
    ("fields", "text", "lang"),
    [
        ({"language": "sw"}, "Habari za asubuhi.", "sw"),
        ({"language": "swahili"}, "Habari za asubuhi.", "sw"),
        ({"result": {"language": "yue"}}, "你好", "zh"),
        ({"language": "haw"}, "Aloha kakahiaka.", None),
        ({"language": "de"}, "This is what it says in English.", None),
    ],
)
def test_the_language_that_was_heard_is_kept(only, fields, text, lang):
    value = {**fields, "segments": [{"start": 0, "end": 1, "text": text}]}
    assert only(json.dumps(value), "a.json").lang == lang


@pytest.mark.filterwarnings("ignore::subtopic.SubtopicWarning")
@pytest.mark.parametrize("field", ["segments", "chunks", "transcription"])
def test_silence_is_an_empty_transcript(only, field):
    assert only(json.dumps({field: [], "language": "en"}), "a.json").text == ""


def test_records_that_only_resemble_pieces_stay_records(load):
    records = [{**piece, "author": "Ann"} for piece in PIECES]
    assert len(load(json.dumps(records), "a.json")[0]) == 3


def cpp(texts):
    pieces = (
        b'{"offsets": {"from": 0, "to": 0}, "text": "%s", "tokens": ["\xe9"]}' % t for t in texts
    )
    return b'{"transcription": [%s]}' % b",".join(pieces)


def test_words_and_characters_that_were_cut_in_two_are_joined(only):
    assert only(cpp([b" my", b" Amer", b"icans", b","]), "a.json").text == "my\nAmericans,"
    data = "做面包".encode()
    assert only(cpp([data[:4], data[4:]]), "a.json").text == "做面包"
    with pytest.warns(SubtopicWarning, match="1 of its characters"):
        assert only(cpp([data[:4]]), "a.json").text == "做\ufffd"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.srt", srt(CUES).replace(b"00:00:04,000 -->", b"00:00:O4,000 -->"), "line 6"),
        ("a.srt", srt(CUES).replace(b"00:00:01,500 -->", b"00:00:O1,500 -->"), "line 2"),
        ("a.vtt", vtt(CUES).replace(b"06.250", b"06.2.50"), "line 7"),
        ("a.sbv", sbv(CUES).replace(b"06.250", b"O6.250"), "line 4"),
        ("a.ass", b"Only prose.", "no timed caption"),
        ("a.ass", f"{ASS}Dialogue: 0,soon,0:00:04.00,,,0,0,0,,Hi".encode(), "soon"),
        ("a.ass", ASS.replace("Name, ", "").encode(), "ten fields"),
        ("a.ttml", TTML.format('<p begin="soon">Hi</p>').encode(), "soon"),
        ("a.ttml", TTML.format("<p>Hi").encode(), "not valid TTML"),
        ("a.tsv", b"start\tend\ttext\n0\t9\tHi\nsoon\t9\tHo\n", "line 3"),
        ("a.srt", b"Only prose.", "no timed caption"),
        ("a.json", whisper([(0, 1, "a"), (float("nan"), 2, "b")]), "piece 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_caption_is_dropped_unsaid(refusal, name, content, cause):
    assert cause in refusal(content, name)


WORDS = st.sampled_from(
    ["bread", "Yeast,", "面包。", "1984", "a<b", "R&D", r"C:\New", "10:30", "é"]
)
SPEECH = st.lists(
    st.lists(st.lists(WORDS, min_size=1, max_size=4), min_size=1, max_size=3),
    min_size=1,
    max_size=8,
)


def distinct(speech):
    """Each cue opens with a word of its own, so that none seems to roll."""
    return [[[f"w{n}", *lines[0]], *lines[1:]] for n, lines in enumerate(speech)]


@pytest.mark.slow
@settings(max_examples=150, deadline=None)
@given(SPEECH.map(distinct), st.sampled_from(["srt", "vtt", "sbv"]), st.data())
def test_every_word_of_any_subtitles_is_found_in_order(only, speech, kind, data):
    def any_of(*choices):
        return data.draw(st.sampled_from(choices))

    text = any_of("WEBVTT\n\n", "\ufeffWEBVTT - a\nKind: captions\n\n") if kind == "vtt" else ""
    style = any_of("{}", "<i>{}</i>", "<c.a.b>{}</c>", " {} ")
    for n, lines in enumerate(speech):
        start, end = (stamp(time, "," if kind == "srt" else ".") for time in (n, n + 1))
        if kind == "vtt":
            text += any_of("", "NOTE a\n1:30 --> 2:00 is noisy\n\n")
            text += any_of("", f"{n}\n", "a name\n")
            text += f"{start} --> {end}{any_of('', ' align:start line:0%')}"
        else:
            text += f"{n + 1}\n{start} --> {end}" if kind == "srt" else f"{start},{end}"
        text += any_of("\n", "\n\n", " \n \n")
        text += "\n".join(style.format(" ".join(line)) for line in lines)
        text += any_of("\n\n", "\n\n\n", "\n \n", "\n" if kind != "vtt" else "\n\n")
    content = text.replace("\n", any_of("\n", "\r\n", "\r", "\r\r\n"))
    document = only(content, f"a.{kind}", encoding="utf-8")
    assert document.text.split() == [word for lines in speech for line in lines for word in line]
    assert [cue.start_time for cue in document.layout.cues] == list(range(len(speech)))


@pytest.mark.slow
@settings(max_examples=60, deadline=None)
@given(SPEECH, st.sampled_from(["segments", "chunks", "transcription", None]), st.data())
def test_every_word_of_any_recognition_is_found_in_order(only, speech, field, data):
    pieces = []
    for lines in speech:
        start, end = data.draw(st.tuples(st.floats(0, 99), st.floats(0, 99)))
        times = {
            "chunks": {"timestamp": [start, end]},
            "transcription": {"offsets": {"from": start * 1000, "to": end * 1000}},
        }.get(field, {"start": start, "end": end})
        pieces.append({**times, "text": " " + "\n".join(map(" ".join, lines))})
    with warnings.catch_warnings(action="ignore", category=SubtopicWarning):
        document = only(json.dumps({field: pieces} if field else pieces), "a.json")
    assert document.text.split() == [word for lines in speech for line in lines for word in line]
    starts = [cue.start_time for cue in document.layout.cues]
    assert starts == sorted(starts)


@pytest.mark.parametrize("write", [srt, vtt, sbv])
def test_subtitles_that_were_saved_as_text_are_still_subtitles(only, write):
    document = only(write(in_turn(PHRASES)), "talk.txt")
    assert document.text.splitlines() == PHRASES and len(document.layout.cues) == len(PHRASES)
    assert only("WEBVTT is a format.\n", "notes.txt").text == "WEBVTT is a format.\n"


def test_runs_of_invisible_marks_are_not_speech(only):
    assert only(srt([(0, 3, "می\u200cروم" + "\u200b\u200c" * 50)]), "a.srt").text == "می\u200cروم"
