"""What a worker does for the page, called with no server."""

import base64
import json

import pytest
from sample_files import sections_of, sentences_of, srt, timed

from subtopic.server.jobs import Models
from subtopic.server.page.copies import Essay, newer_copies
from subtopic.server.page.corrections import correct_texts, followed
from subtopic.server.page.request import Upload
from subtopic.server.page.segments import segment_texts


def ask(job, **request):
    return json.loads(job(json.dumps(request).encode(), Models(None, {})).body)


def uploads(files):
    return [
        {"name": name, "data": base64.b64encode(data).decode(), "drop": drop}
        for drop, (name, data) in enumerate(files.items())
    ]


def notices(**request):
    reply = ask(segment_texts, **request)
    return reply.get("source_notices", []) + reply["notices"]


@pytest.mark.parametrize(
    ("edit", "opening"),
    [
        (lambda text: text.upper().replace(". ", "!\r\n").replace(",", ""), "THE MOON PULLS"),
        (lambda text: f"The moon. {text} The moon pulls.", "The moon pulls the sea"),
        (lambda text: text.replace("The moon pulls", "Our Moon draws"), "Our Moon draws"),
        (lambda text: text.replace("unsafe.", "unsafe. Mend them."), "The moon pulls"),
        (lambda text: text[text.index("Worn") :], "The moon pulls"),
        (lambda text: text.replace("The moon pulls the sea into tides. ", ""), "High tide"),
    ],
)
def test_a_cut_follows_its_words_through_an_edit(english_text, edit, opening):
    (offset,) = followed([english_text.index("The moon")], english_text, edit(english_text))
    assert edit(english_text)[offset:].startswith(opening)


def test_a_cut_follows_chinese_but_not_into_another_text(chinese_text, english_text):
    edited = "大家好。" + chinese_text.replace("，", " ").replace("自行车", "单车")
    offsets = [chinese_text.index("月亮的")]
    assert followed(offsets, chinese_text, edited) == [edited.index("月亮的")]
    assert followed(offsets, chinese_text, english_text) is None
    assert followed(offsets, chinese_text, "") is None


@pytest.mark.parametrize("deleted", range(3))
def test_a_deleted_chapter_takes_its_title_with_it(english_text, deleted):
    sentences, titles = sentences_of(english_text), ["Bread", "Bicycles", "Tides"]
    chapters = [
        {"start": english_text.index(sentences[4 * n]), "title": title}
        for n, title in enumerate(titles)
    ]
    del sentences[4 * deleted : 4 * deleted + 4], titles[deleted]
    results = {"#0": ask(segment_texts, text=" ".join(sentences))["formats"]["jsonl"]}
    corrections = {"#0": {"chapters": chapters, "text": english_text}}
    reply = ask(correct_texts, results=results, corrections=corrections)
    record = json.loads(reply["formats"]["jsonl"])
    assert (record["boundaries"], [each["title"] for each in record["segments"]]) == ([4], titles)


def test_the_last_saved_result_stands_for_its_source_and_for_earlier_ones(english_text):
    source = {"talk.srt": srt(timed(sections_of(english_text)))}
    line = ask(segment_texts, files=uploads(source))["formats"]["jsonl"]
    edited = json.dumps(json.loads(line) | {"boundaries": [5]})
    files = {"z.jsonl": line.encode(), "a.jsonl": edited.encode(), **source, "b.txt": b"Hi. Bye."}
    reply = ask(segment_texts, files=uploads(files))
    assert reply["replaced"] == {"z.jsonl": "a.jsonl", "talk.srt": "a.jsonl"}
    talk, _ = map(json.loads, reply["formats"]["jsonl"].splitlines())
    assert talk["boundaries"] == [5] and talk["segments"][1]["start_time"] > 0


def test_the_last_list_of_chapters_cuts_a_lone_recording_or_says_what_is_wrong(english_text):
    files = {"talk.srt": srt(timed(sections_of(english_text))), "chapters.txt": b"0:00 Old"}
    reply = ask(segment_texts, files=uploads(files | {"chapters (1).txt": b"0:00 New"}))
    assert reply["formats"]["chapters"] == "0:00 New\n"
    assert reply["replaced"] == {"chapters.txt": "chapters (1).txt"}
    saved = {"talk.jsonl": reply["formats"]["jsonl"].encode()}
    assert ask(segment_texts, files=uploads(files | saved))["formats"]["chapters"] == "0:00 New\n"
    (error,) = notices(files=uploads(files | {"chapters.txt": b"0:00 A\nB"}), language="zh")
    assert error["text"].startswith("chapters.txt: 第 2 行: “B”没有时间")
    prose = ask(segment_texts, files=uploads({"two chapters.txt": english_text.encode()}))
    assert len(prose["documents"][0]["units"]) == 12


@pytest.mark.parametrize("boundaries", [[0], [9], "1, 2"])
def test_faulty_known_breaks_are_no_reason_to_refuse_a_text(boundaries):
    record = json.dumps({"sentences": ["Oil it.", "Ride it."], "boundaries": boundaries})
    assert notices(files=uploads({"a.json": record.encode()})) == []


def test_an_uploads_name_is_never_opened(tmp_path):
    (private := tmp_path / "private.txt").write_text("Marmalade.")
    reply = ask(segment_texts, files=uploads({str(private): b"Toast."}))
    assert reply["documents"][0]["units"] == ["Toast."]


def test_notices_name_the_pages_fields_in_its_language(chinese_text):
    files = uploads({f"{name}.txt": chinese_text.encode("gb18030") for name in "甲乙丙"})
    (english,) = notices(files=files, encoding="klingon")
    assert "“Encoding” 'klingon'" in english["text"] and english["asks_for_fields"]
    (chinese,) = notices(files=files, encoding="klingon", language="zh-TW")
    assert "請清空「編碼」" in chinese["text"]
    (folded,) = notices(files=files, language="zh")
    assert (folded["fold"], folded["lines"]) == ("涉及 3 个文件", ["甲.txt", "乙.txt", "丙.txt"])


def test_pasted_captions_are_read_as_their_file_is(english_text):
    data = srt(timed(sections_of(english_text)))
    pasted = ask(segment_texts, text=data.decode())
    dropped = ask(segment_texts, files=uploads({"talk.srt": data}))
    assert pasted["documents"][0]["units"] == dropped["documents"][0]["units"]
    assert pasted["formats"]["vtt"] == dropped["formats"]["vtt"]


def test_one_sentence_gets_advice():
    assert "Give a longer text" in notices(text="Hello.")[0]["text"]


def doubts(*files):
    """Each file is a name, and a letter for the subject of each of its essays."""
    listed = [
        (
            Upload(name=name, data=b"", drop=drop),
            [Essay(n, "", f"Describe a happy day. {written(s)}") for n, s in enumerate(subjects)],
        )
        for drop, (name, subjects) in enumerate(files)
    ]
    return [(copy["old"], copy["new"], copy["essays"]) for copy in newer_copies(listed)]


def written(subject):
    return " ".join(f"This is sentence {n} about {subject}." for n in range(4))


@pytest.mark.parametrize(
    "name", ["Ann (1).docx", "class/ann.pdf", "Ann_v2.docx", "Ann - Copy.docx", "Ann修改稿.docx"]
)
def test_a_versions_name_raises_a_doubt(name):
    assert doubts(("Ann.docx", "a"), ("Bo.docx", "b"), (name, "c")) == [("Ann.docx", name, [])]


def test_shared_text_raises_a_doubt_about_just_the_essays_that_share_it():
    assert doubts(("7B.csv", "ab"), ("export.csv", "abc")) == [("7B.csv", "export.csv", [])]
    assert doubts(("7B.csv", "abc"), ("Bo.docx", "b")) == [("7B.csv", "Bo.docx", [1])]
    assert doubts(("1.docx", "a"), ("2.docx", "b"), ("7A.csv", "cd"), ("7B.csv", "ef")) == []
