"""`check` with the method `llm`."""

import json
from pathlib import Path

import pytest
from chat import chat_server, cutting_at

import subtopic


def on_breaks(essay):
    notes = [n for n in essay["notes"] if n["kind"] in ("two_subjects", "needless_break")]
    return [(note["kind"], note["paragraph"], note["sentence"][:9]) for note in notes]


def test_the_breaks_and_the_outline_are_the_model_s(english_text):
    text = english_text.replace(" Knead", "\n\nKnead").replace(" A bicycle", "\n\nA bicycle")
    (essay,) = subtopic.check([text], method="llm", llm=cutting_at(4, 8))
    assert on_breaks(essay) == [
        ("needless_break", 2, "Knead the"),
        ("two_subjects", 3, "The moon "),
    ]
    assert essay["outline"][2]["title"] == "Topic 4 / Topic 8"
    (essay,) = subtopic.check([text], method="llm", llm=cutting_at(2, 4))
    assert on_breaks(essay) == []
    assert [line["title"] for line in essay["outline"]] == ["Topic 0", "Topic 2", "Topic 4"]


def test_a_cut_beside_the_author_s_break_is_the_same_break(english_text):
    text = english_text.replace(" A bicycle", "\n\nA bicycle")
    assert on_breaks(*subtopic.check([text], method="llm", llm=cutting_at(5))) == []


def test_an_essay_that_the_model_fails_on_is_checked_without_it(english_text):
    with pytest.warns(subtopic.SubtopicWarning, match="default method"):
        checked = subtopic.check([english_text], method="llm", llm=lambda _: "No.")
    assert checked == subtopic.check([english_text])


def test_the_server_gets_neither_the_heading_nor_the_author_s_breaks(cli, english_text):
    Path("a.txt").write_text("Ann Lee\n\n" + english_text)
    Path("b.txt").write_text("Bo Po\n\n" + english_text.replace(" Knead", "\n\nKnead"))
    Path("c.txt").write_text("No idea.")
    with chat_server(cutting_at(4, 8)) as server:
        result = cli("check", ".", "--method=llm", *server.flags, "--format=json")
    assert len({body["messages"][0]["content"] for *_, body in server.requests}) == 1
    (note,) = json.loads(result.out)[0]["notes"]
    assert [each["sentence"][:9] for each in note["breaks"]] == ["A bicycle", "The moon "]


@pytest.mark.parametrize("method", ["llm", "fuzzy"])
def test_a_method_that_cannot_run_is_refused(english_text, method):
    with pytest.raises(subtopic.SubtopicError, match="llm"):
        subtopic.check([english_text], method=method)
