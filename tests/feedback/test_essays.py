"""Which of a text's lines are its paragraphs, and where a new one may start."""

from pathlib import Path

import pytest

import subtopic
from subtopic.feedback import check
from subtopic.feedback.checking import pipeline_for
from subtopic.feedback.essays import Essay

CASES = Path(__file__).with_name("cases")
BODY = [
    "School should start later, because teenagers need more sleep. An early bell leaves us tired.",
    "Buses are the main problem with a later start. The town would have to change every route.",
    "A later start is worth the trouble. Rested students learn more, and buses can be planned.",
]


def paragraphs(document):
    (essay,) = check([document]).essays
    return [essay.text[start:end].strip() for start, end in essay.paragraphs]


@pytest.mark.parametrize("name", ["five-line-heading.txt", "question-title-zh.txt"])
def test_paragraphs_are_numbered_as_the_student_would(name):
    (essay,) = subtopic.check(subtopic.read(CASES / name))
    assert len(essay["outline"]) == 3
    assert "off_topic" not in [note["kind"] for note in essay["notes"]]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["Ann Lee", "Mr. Po", "Period 3", "March 12, 2026", "Why Start Later?"], []),
        (["Name: Ann Lee", "Class: 9B"], ["(312 words)"]),
        (["Dear Principal,"], ["Yours sincerely,", "Ann Lee"]),
        ([], ["References", "Lee, A. (2020). Teenagers and sleep. Town Press.", "Words: 312"]),
        ([], ["Works Cited:", "“Sleep.” Town Times, 3 May 2020, www.example.org/sleep."]),
    ],
)
def test_what_stands_around_the_body_is_no_paragraph(before, after, gap):
    assert paragraphs(gap.join([*before, *BODY, *after])) == BODY


def test_subheadings_are_no_paragraphs():
    lines = ["Introduction", BODY[0], "The Problem of Buses", BODY[1], "Conclusion", BODY[2]]
    assert paragraphs("\n\n".join(lines)) == BODY


@pytest.mark.parametrize("marks", ['""', "“”"])
def test_a_new_paragraph_does_not_open_inside_a_quotation(marks):
    text = "She wrote, {}Venus is hot. Its clouds are acid.{} That is bad. We stay.".format(*marks)
    essay = Essay.of(subtopic.Document(text), pipeline_for())
    opening = [each for each, may in zip(essay.sentences, essay.may_open, strict=True) if may]
    assert opening == ["That is bad.", "We stay."]
