import random
import re

import pytest
from sample_files import rolling, sections_of, sentences_of, srt, timed, vtt

from subtopic import Document, Segmenter
from subtopic.errors import InputError, SubtopicWarning
from subtopic.readers import read_bytes
from subtopic.writers.formats import FORMATS


def chapters(result):
    return FORMATS["chapters"].write([result])


def transcript(cues):
    return next(read_bytes(srt(cues), "talk.srt"))


def starts(lines):
    times = [re.fullmatch(r"(?:(\d+):)?(\d\d?):(\d\d) \S.*", line) for line in lines.splitlines()]
    return [3600 * int(time[1] or 0) + 60 * int(time[2]) + int(time[3]) for time in times]


def assert_accepted(lines, end):
    seconds = starts(lines)
    assert lines.startswith("0:00 ") and len(seconds) >= 3
    assert all(b - a >= 10 for a, b in zip(seconds, [*seconds[1:], end], strict=True))


@pytest.mark.parametrize(
    ("text", "word"), [("english_text", "bicycle"), ("chinese_text", "自行车")]
)
def test_chapters_follow_the_subjects(request, text, word):
    document = transcript(timed(sections_of(request.getfixturevalue(text))))
    lines = chapters(Segmenter(segments=3).segment(document))
    assert starts(lines) == [0, 20, 40]
    assert word in lines.splitlines()[1].lower()


def test_the_first_chapter_is_at_zero_and_hours_are_written(english_text):
    cues = [(30 + 100 * s, 30 + 100 * e, text) for s, e, text in timed(sections_of(english_text))]
    lines = chapters(Segmenter(segments=3).segment(transcript(cues)))
    assert [line.split()[0] for line in lines.splitlines()] == ["0:00", "33:50", "1:07:10"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(20))
def test_enough_chapters_are_found_in_any_short_transcript(english_text, seed):
    rng = random.Random(seed)
    cues, time = [], 0
    while time < 45:
        cues.append(
            (time, time := time + rng.uniform(1, 5), rng.choice(sentences_of(english_text)))
        )
    assert_accepted(chapters(Segmenter().segment(transcript(cues))), time)


@pytest.mark.filterwarnings("error")
def test_captions_with_no_punctuation_get_chapters(english_text):
    lines = [re.sub("[.,]", "", sentence.lower()) for sentence in sentences_of(english_text)]
    result = Segmenter().segment(next(read_bytes(vtt(rolling(lines)), "a.vtt")))
    assert all(segment.text.split("\n")[0] in lines for segment in result.segments)
    assert_accepted(chapters(result), 48)


@pytest.mark.parametrize(("count", "code"), [(12, "short_chapters"), (2, "few_chapters")])
def test_a_count_that_youtube_would_refuse_stands_with_a_warning(english_text, count, code):
    result = Segmenter(segments=count).segment(transcript(timed(sections_of(english_text))))
    with pytest.warns(SubtopicWarning) as caught:
        assert starts(chapters(result)) == [segment.start_time for segment in result.segments]
    assert [warning.message.code for warning in caught] == [code]


def test_segments_that_start_in_one_cue_are_timed_within_it_and_a_second_apart():
    words = "Bake the bread. Oil the chain. Read the tides."
    result = Segmenter(segments=3).segment(transcript([(0, 40, words)]))
    assert starts(chapters(result)) == [0, 13, 26]
    result = Segmenter(segments=3).segment(transcript([(0, 1, words)]))
    assert re.findall(r"START=(\d+)", FORMATS["ffmetadata"].write([result])) == [
        "0",
        "1000",
        "2000",
    ]


def test_what_can_have_no_chapters_is_refused(english_text):
    cues = timed(sections_of(english_text))
    for document, cause in [
        (Document(english_text), "timed text"),
        (transcript(cues[:5]), "short"),
    ]:
        with pytest.raises(InputError, match=cause):
            chapters(Segmenter().segment(document))
