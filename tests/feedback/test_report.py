"""The order of reading."""

from pathlib import Path

import subtopic
from subtopic.feedback.report import ClassReport, EssayReport, Finding, Unread

CASES = Path(__file__).with_name("cases")


def essay(name, *findings, paragraphs=3):
    return EssayReport(name, name, paragraphs=((0, 0),) * paragraphs, findings=findings)


def test_essays_are_read_by_need_and_then_by_their_strongest_notes():
    by_need = (
        essay("no attempt", Finding("too_short")),
        essay("another subject", Finding("off_topic", None, 0.1)),
        essay("no paragraphs", Finding("two_subjects", 1), paragraphs=1),
        EssayReport("unreadable", "", unread=Unread("unreadable", "damaged")),
        essay("strong", Finding("needless_break", 2, 3)),
        essay("two weak", Finding("two_subjects", 1, 0.5), Finding("two_subjects", 2, 0.1)),
        essay("one weak", Finding("two_subjects", 1, 0.5)),
        essay("sound"),
    )
    report = ClassReport("en", by_need[::-1])
    assert report.attention == [8, 7, 6, 5, 4, 3, 2, 1]
    assert report.read_first() == [[7], [6], [5], [4], [3]]


def test_only_a_few_of_many_strong_notes_are_to_read_first():
    essays = tuple(essay("a", Finding("two_subjects", 1, 1 + n)) for n in range(20))
    assert ClassReport("en", essays).read_first() == [[19], [18], [17], [16], [15]]


def test_an_attempt_with_too_little_in_it_comes_first(english_text):
    _, short = subtopic.check([english_text, *subtopic.read(CASES / "no-attempt.txt")])
    assert (short["attention"], [note["kind"] for note in short["notes"]]) == (1, ["too_short"])
