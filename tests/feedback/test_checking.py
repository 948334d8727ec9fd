import pytest

from subtopic import Document, SubtopicError, SubtopicWarning, train
from subtopic.feedback import check, findings
from subtopic.feedback.essays import is_customary


def essay(text, *breaks):
    """Start a paragraph at each of the given words."""
    for opening in breaks:
        text = text.replace(opening, "\n\n" + opening)
    return text


@pytest.fixture
def every_sign(monkeypatch):
    """Report every place that is judged, whatever thresholds were last fitted."""
    monkeypatch.setattr(findings, "thresholds", lambda *_, **__: [-99, 99])


def test_two_subjects_in_a_paragraph_are_pointed_to(english_text):
    text = essay(english_text, "The moon pulls")
    finding = check([text]).essays[0].findings[0]
    assert (finding.kind, finding.paragraph) == ("two_subjects", 1)
    (place,) = finding.places
    assert text[place.start :].startswith("A bicycle needs")
    assert place.sentence == "A bicycle needs a clean chain and firm tyres."


def test_a_break_inside_a_subject_is_doubted_most(every_sign, chinese_text):
    text = essay(chinese_text, "自行车需要", "骑自行车出")
    breaks = [f for f in check([text]).essays[0].findings if f.kind == "needless_break"]
    assert [finding.paragraph for finding in breaks] == [2, 3]
    assert min(breaks, key=lambda finding: finding.places[0].probability).paragraph == 3


def test_the_shipped_thresholds_pass_breaks_between_subjects(english_text, chinese_text):
    essays = [
        essay(english_text, "A bicycle", "The moon pulls"),
        essay(chinese_text, "自行车需要", "月亮的引力"),
    ]
    for report in check(essays).essays:
        assert (report.count("two_subjects"), report.count("needless_break")) == (0, 0)


def test_thresholds_decide_what_is_reported_and_what_is_strong(monkeypatch, english_text):
    def found(*limits):
        monkeypatch.setattr(findings, "thresholds", lambda *_, **__: limits)
        notes = check([english_text]).essays[0].findings
        return tuple(note for note in notes if note.kind == "two_subjects")

    assert {finding.strong for finding in found(-99, 99)} == {False}
    assert {finding.strong for finding in found(-99, -98)} == {True}
    assert found(98, 99) == ()


def test_no_essay_s_breaks_sway_the_judgement(every_sign, english_text):
    def chance(breaks, classmates_breaks):
        text = essay(english_text, *breaks)
        notes = check([text, *[essay(english_text, *classmates_breaks)] * 12]).essays[0].findings
        return next(p.probability for f in notes for p in f.places if "A bicycle" in p.sentence)

    as_a_break = chance(["A bicycle"], ["A bicycle"])
    assert as_a_break == chance(["Then bake", "Oil the"], ["Knead", "High tide"])


def test_a_title_and_a_greeting_are_not_paragraphs(english_text):
    text = "Three things\n\nDear Senator,\n\n" + essay(english_text, "A bicycle", "The moon pulls")
    (report,) = check([text]).essays
    assert (len(report.paragraphs), report.sentences) == (3, 12)
    assert "".join(text[passage.start : passage.end] for passage in report.passages()) == text


@pytest.mark.parametrize(
    ("before", "after", "customary"),
    [
        ("She turned.", "“Who is there?”", True),
        ("妈妈说：“快回家。”", "我没有回答。", True),
        ("That is my view.", "Yours sincerely,", True),
        ("That is my view.", "Others disagree.", False),
        ("天亮了。", "鸟叫了。", False),
    ],
)
def test_speech_and_signatures_have_breaks_by_custom(before, after, customary):
    assert is_customary(before, after) == customary


def test_a_break_that_a_signpost_announces_is_not_questioned(every_sign, english_text):
    text = essay(english_text, "A bicycle") + "\n\nFor these reasons life is good."
    notes = check([text]).essays[0].findings
    assert [note.paragraph for note in notes if note.kind == "needless_break"] == [2]


def test_the_report_follows_most_essays_language(english_text, chinese_text):
    traditional = "自行車需要乾淨的鏈條和結實的輪胎。漁船趁著潮水離開港口。"
    assert check([chinese_text, chinese_text, english_text, "", ""]).lang == "zh-Hans"
    assert check([traditional]).lang == "zh-Hant"
    assert check([chinese_text, english_text, english_text]).lang == "en"


@pytest.mark.parametrize(("text", "count"), [("", 0), (" \n", 0), ("...", 1), ("Bread rises.", 1)])
def test_an_essay_with_nothing_to_judge_is_still_listed(text, count):
    (report,) = check([Document(text, id="a")]).essays
    assert (report.id, len(report.paragraphs)) == ("a", count)
    assert [finding.kind for finding in report.findings] == ["too_short" if count else "empty"]


def test_no_essays_is_an_error():
    with pytest.raises(SubtopicError, match="no essays"):
        check([])


def test_a_model_of_the_same_essays_is_warned_of(english_text):
    essays = [f"{english_text}\n\n{english_text}"]
    with pytest.warns(SubtopicWarning, match="breaks included"):
        check(essays, train(essays))


def test_blank_sentences_are_never_pointed_to(every_sign):
    blank = Document.from_sentences(["", " ", ""], boundaries=[1])
    assert [finding.kind for finding in check([blank]).essays[0].findings] == ["empty"]
