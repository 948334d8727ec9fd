from itertools import pairwise

import pytest
from sample_files import sentences_of
from talks import nameless_saves, saves

from subtopic import Document, Segmenter, SubtopicWarning
from subtopic.readers import read_bytes
from subtopic.text.speakers import with_turns

NAMES = {"en": ("Ann Lee", "Bo", "Cy Park"), "zh": ("王老师", "李明", "张小华")}


def talk_of(text):
    """Three speakers, who change in the middle of each subject."""
    names = NAMES["en" if text.isascii() else "zh"]
    lines = enumerate(sentences_of(text) * 2)
    return [(6 * n, 6 * n + 6, names[(n + 2) // 4 % 3], line) for n, line in lines]


def segmented(name, content):
    data = content.encode() if isinstance(content, str) else content
    # Times would otherwise decide a short talk's scale and its shortest chapter.
    segmenter = Segmenter(segments=6, titles=True, scale="section", min_seconds=0)
    return segmenter.segment(next(read_bytes(data, name)))


def gist(result):
    starts = [start for start, _ in result.units]
    return [(starts.index(s.start), s.title, s.keywords, s.speakers) for s in result.segments]


def speakers_in(text):
    return [turn.speaker for turn in with_turns(Document(text)).layout.turns]


@pytest.mark.slow
@pytest.mark.parametrize("text", ["english_text", "chinese_text"])
@pytest.mark.parametrize("save", [saves, nameless_saves])
def test_a_talk_gives_the_same_segments_however_it_was_saved(request, text, save):
    talk = talk_of(request.getfixturevalue(text))
    results = {name: segmented(name, content) for name, content in save(talk).items()}
    expected = gist(next(iter(results.values())))
    assert {name: gist(result) for name, result in results.items()} == dict.fromkeys(
        results, expected
    )
    names = {speaker for _, _, speaker, _ in talk}
    for (first, title, keywords, speakers), following in pairwise(expected):
        heard = tuple(dict.fromkeys(speaker for _, _, speaker, _ in talk[first : following[0]]))
        assert speakers == (heard if save is saves else None)
        assert not any(name in " ".join([title, *keywords]) for name in names)


@pytest.mark.parametrize(
    "turn",
    [
        "{name}: {words}\n",
        "{name}:\n{words}\n\n",
        "**{name}** (0:0{n}): {words}\r\n\r\n",
        "[00:00:0{n}] {name}: {words}\n",
        "[{name}] 10:15:0{n}\n{words}\n\n",
        "{name}   0:0{n}\n{words}\n\n",
        "{name}: 0:0{n}\n\n{words}\n\n",
        "{name} ([00:0{n}](https://example.org/a?t=1:30)): {words}\n\n",
        "\\[00:00:0{n}\\] **{name}:** {words}\n\n",
        "**{name}:** [00:00:0{n}] {words}\n\n",
        "0:00:0{n}.0 **{name}** {words}\n\n",
        "00:00:0{n}\n \n{name}: {words}\n \n",
        "0:0:{n}.0 --> 0:0:{n}.900\n{name}\n{words}\n",
    ],
)
def test_labels_give_speakers_and_any_times(turn, english_text):
    names = ["Ann Lee", "Bo van Dam"] * 3
    lines = enumerate(zip(names, sentences_of(english_text), strict=False))
    text = "".join(turn.format(n=n, name=name, words=words) for n, (name, words) in lines)
    layout = with_turns(Document(text)).layout
    assert [turn.speaker for turn in layout.turns] == names
    assert text[layout.turns[0].speech :].startswith("Good bread")
    assert [cue.start_time for cue in layout.cues] == ([*range(6)] if "{n}" in turn else [])


def test_short_captions_with_no_stops_keep_their_speakers():
    names = ["王老师"] * 4 + ["李明"] * 4 + ["王老师"] * 3
    assert speakers_in("".join(f"{name}：做面包\n" for name in names)) == names


@pytest.mark.parametrize(
    "text",
    [
        "Note: mind the oven.\nWarning: it is hot.\nNote: it stays hot.\nTip: wear gloves.\n",
        "Yeast: a fungus.\nFlour: milled grain.\nCrust: the outside.\nCrumb: the inside.\n",
        "Loaf: rye\nGrams: 500\nLoaf: spelt\nGrams: 750\nLoaf: wheat\nGrams: 900\n",
        "他说：面包好了。\n她问：真的吗？\n他说：真的。\n她问：在哪里？\n",
        "单位：千元\n夏季售票增加。\n经办：无\n单位：千元\n燃料支出超过预算。\n经办：无\n" * 3,
        "渡口：北岸\n夏季售票增加。\n船只：两艘\n渡口：南岸\n燃料超过预算。\n船只：一艘\n" * 3,
        "一、票款\n母公司：收入比上期增加。\n子公司：收入与上期持平。\n" * 5,
        "公司名称：甲公司\n\n法定代表人：张三负责经营。\n\n主营业务：制造芯片。\n\n" * 5,
        "Ferry\n\nRoute: It sails north.\n\nCrew: Four sailors work on it.\n\n" * 5,
        "Oven:\nTray:\nOven:\nTray: It is a flat one that came with the oven.\n" * 2,
        "1:1 The dough was made.\n1:2 The dough rose.\n1:3 It was baked.\n1:4 It was good.\n",
        "9:00 Doors open.\n9:30 First talk.\n10:15 Coffee.\n11:00 Second talk.\n",
    ],
)
def test_other_text_with_colons_has_no_speakers(text):
    assert speakers_in(text) == []


def test_an_interview_with_long_answers_has_speakers():
    assert (
        speakers_in("Ann: Why rye?\n\nBo: It keeps.\n\nIt is cheap, too.\n\n" * 3)
        == ["Ann", "Bo"] * 3
    )


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "  \n"])
def test_line_ends_do_not_change_the_times(line_end):
    text = "Club\nAnn Lee  0:00\n" + "We knead.\n\n" * 40 + "Bo  3:20\nThank you very much.\n"
    plain, other = (with_turns(Document(t)).layout for t in (text, text.replace("\n", line_end)))
    assert [cue[1:] for cue in other.cues] == [cue[1:] for cue in plain.cues] != []


def test_labels_that_come_once_under_each_heading_are_fields():
    section = "## Loaf {}\n\nCrust: It is dark and thick.\n\nCrumb: It is open and moist.\n\n"
    text = "".join(map(section.format, range(5)))
    assert not with_turns(next(read_bytes(text.encode(), "a.md"))).layout.turns


def starts_of(times, words="We should order more flour before the weekend."):
    turns = (f"[{time}] {['Ann', 'Bo'][n % 2]}: {words}\n" for n, time in enumerate(times))
    layout = with_turns(Document("".join(turns))).layout
    labels = {turn.start for turn in layout.turns}
    return [cue.start_time for cue in layout.cues if cue.start in labels]


@pytest.mark.parametrize(
    ("times", "starts"),
    [
        (["23:59:00", "23:59:30", "00:00:10", "00:01:00"], [0, 30, 70, 120]),
        (["12:59:00", "12:59:30", "1:00:10", "1:01:00"], [0, 30, 70, 120]),
        (["11:58 AM", "11:59 AM", "12:00 PM", "1:00 PM"], [0, 60, 120, 3720]),
        (["23:58", "23:59", "00:00", "00:05"], [0, 60, 120, 420]),
        (["09:00", "09:03", "09:06", "09:09"], [540, 543, 546, 549]),  # at the pace of speech
        (["00:00", "09:10", "19:25", "23:40"], [0, 550, 1165, 1420]),
    ],
)
def test_times_of_day_count_from_the_first(times, starts):
    assert starts_of(times) == starts


def test_times_too_close_for_what_was_said_are_hours_and_minutes():
    assert starts_of(["09:00", "09:01", "09:02", "09:03"], "We talk on. " * 70) == [0, 60, 120, 180]


def test_times_that_could_be_either_get_a_warning():
    with pytest.warns(SubtopicWarning, match="hours and minutes or minutes and seconds"):
        assert starts_of(["09:00", "09:10", "09:55", "10:20"]) == [0, 600, 3300, 4800]


@pytest.mark.parametrize("sentence", ["We knead the dough. ", "we knead the dough ", "我们揉面团"])
def test_a_long_turn_has_times_within_it(sentence):
    text = f"Ann Lee  0:00\n{sentence * 100}\n\nBo  3:20\nThank you very much.\n"
    *cues, last = with_turns(Document(text)).layout.cues
    assert len(cues) > 20 and last.start_time == 200
    assert all(
        abs(cue.start_time - 200 * (cue.start - 14) / (last.start - 14)) < 1 for cue in cues[1:]
    )
