"""The class's report and the handouts, in a real browser."""

import re

import pypdfium2
import pytest

from subtopic import Document
from subtopic.feedback import check
from subtopic.writers.html import feedback_page, handouts_page

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def report(english_text, chinese_text):
    texts = {
        "Ann": english_text,
        "Bo": "",
        "Cy": "\n\n".join([english_text] * 12),
        "Di": english_text.upper().replace(". ", " ") * 9,  # wide letters, and no stops
        "Ed": "\n".join([chinese_text] * 20),
        "Fay": "\n\n".join(english_text.replace(". ", ".|").split("|") * 4),
        "Gus": "W" * 3000,
    }
    return check(
        [Document(text, id=name) for name, text in texts.items()], prompt="Bread and tides"
    )


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


def letters(text):
    return re.sub(r"[\W\d]", "", text)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_printed_on_both_sides_no_two_students_share_a_leaf(tab, report, paper):
    tab.set_content(handouts_page(report))
    pdf = pypdfium2.PdfDocument(tab.pdf(format=paper))
    pages = [page.get_textpage().get_text_range() for page in pdf]
    names = [letters(page.partition("Page")[0]) for page in pages]
    assert names[::2] == names[1::2]
    assert [*dict.fromkeys(names)] == [essay.student for essay in report.essays]
    assert names.count("Cy") > 2
    for name in set(names):
        first = pages[names.index(name)]
        assert "Bread and tides" in first and "not a grade" in first


def test_a_sheet_has_all_of_the_essay_and_only_questions(tab, report):
    tab.set_content(handouts_page(report))
    for essay, sheet in zip(report.essays, tab.locator(".handout").all(), strict=True):
        shown = sheet.locator(".text, .aside").all_inner_texts()
        assert letters("".join(shown)) == letters(essay.text)
        questions = sheet.locator(".question").all_inner_texts()
        assert len(questions) == max(1, len(essay.findings))
        assert all("?" in question for question in questions)
        others = "|".join(other.student for other in report.essays if other is not essay)
        assert not re.search(rf"\b(?:{others}|sure)\b|%|\d\.\d", sheet.inner_text())


def test_the_table_sorts_by_the_chosen_heading(tab, report):
    def order():
        links = tab.locator(".class tbody a").all()
        return [each.inner_text() for each in sorted(links, key=lambda a: a.bounding_box()["y"])]

    tab.set_content(feedback_page(report))
    assert order() == [report.essays[index].name for index in report.reading_order]
    tab.get_by_label("Essay", exact=True).check()
    assert order() == ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus"]
    tab.get_by_label("Paragraphs").check()
    assert order()[-3:] == ["Cy", "Ed", "Fay"]
