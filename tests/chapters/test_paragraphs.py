import re

import pytest
from browsing import MARKUP, PHONE, overflows, visit
from markdown_it import MarkdownIt
from sample_files import sentences_of, srt, vtt
from talks import saves

from subtopic import Segmenter
from subtopic.chapters.paragraphs import LONGEST, Transcript
from subtopic.readers import read_bytes
from subtopic.writers.formats import FORMATS
from subtopic.writers.markdown import markdown


def transcript(content, name="talk.srt", segments=1):
    data = content.encode() if isinstance(content, str) else content
    document = next(read_bytes(data, name))
    return Segmenter(segments=segments, titles=True).segment(document)


def in_turn(lines):
    return [(5 * n, 5 * n + 5, line) for n, line in enumerate(lines)]


def body(result):
    return [part for part in markdown(result).strip().split("\n\n") if not part.startswith("#")]


def test_each_turn_is_a_paragraph_with_its_speaker_and_time(english_text):
    lines = sentences_of(english_text)[:6]
    talk = [(s, e, ["Ann", "Bo"][s // 10 % 2], line) for s, e, line in in_turn(lines)]
    for name, content in saves(talk).items():
        is_timed = name not in ("cues.txt", "turns.txt", "bold.md")
        labels = ["**Ann** (0:00)", "**Bo** (0:10)", "**Ann** (0:20)"]
        assert body(transcript(content, name)) == [
            f"{label if is_timed else label.split()[0]}: {lines[2 * n]} {lines[2 * n + 1]}"
            for n, label in enumerate(labels)
        ], name


@pytest.mark.parametrize("text", ["english_text", "chinese_text"])
@pytest.mark.parametrize("marks", ["", "[.,。，、]"])
def test_a_long_speech_is_divided_and_keeps_every_word(request, text, marks):
    lines = [re.sub(marks, "", line) for line in sentences_of(request.getfixturevalue(text))] * 8
    paragraphs = Transcript(transcript(srt(in_turn(lines)), segments=2)).paragraphs
    assert len(paragraphs) > 4 and max(len(each.text) for each in paragraphs) <= LONGEST
    assert "".join("".join(each.text.split()) for each in paragraphs) == "".join(
        "".join(lines).split()
    )


def test_a_chapter_names_its_speaker_again_and_gives_its_time_once(english_text):
    cues = in_turn(sentences_of(english_text))
    named = transcript(vtt([(s, e, f"<v Ann>{line}") for s, e, line in cues]), "a.vtt", 3)
    assert [each.speaker for each in Transcript(named).paragraphs] == ["Ann"] * 3
    assert markdown(transcript(srt(cues), segments=3)).count("(0:20)") == 1


@pytest.mark.parametrize("mark", [">> ", "- "])
def test_a_voice_with_no_name_opens_a_paragraph(mark):
    lines = ["Is the bread ready?", f"{mark}Not yet.", f"{mark}I can wait."]
    assert body(transcript(srt(in_turn(lines)))) == [
        "Is the bread ready?",
        "(0:05) Not yet.",
        "(0:10) I can wait.",
    ]


def test_sentences_with_no_stop_show_on_their_own_lines_and_open_no_list():
    lines = ["+ we start with flour", "then we add some water", "what comes after that"]
    cues = [(start, end - 2, line) for start, end, line in in_turn(lines)]
    page = MarkdownIt().render(markdown(transcript(srt(cues))))
    assert "<br />" in page and "<ul" not in page


@pytest.mark.slow
def test_the_page_shows_chapters_speakers_and_speech_as_text(browser, tmp_path, english_text):
    lines = [*sentences_of(english_text), MARKUP]
    talk = [(s, e, ["Ann", "<i>Bo</i>"][s // 10 % 2], line) for s, e, line in in_turn(lines)]
    result = transcript(saves(talk)["whisperx.json"], "talk.json", segments=3)
    (path := tmp_path / "talk.html").write_text(FORMATS["html"].write([result]), "utf-8")
    with visit(browser, path.as_uri(), **PHONE) as page:
        assert page.locator(".contents a").count() == 3 and not overflows(page)
        assert set(page.locator(".speech b").all_inner_texts()) == {"Ann", "<i>Bo</i>"}
        assert " ".join(page.locator(".speech .prose").all_inner_texts()) == " ".join(lines)
