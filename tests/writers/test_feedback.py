import csv
import io

import pytest

from subtopic.feedback.report import ClassReport, EssayReport, Finding, Place
from subtopic.feedback.wording import WORDING
from subtopic.writers.feedback import report_csv
from subtopic.writers.feedback import report_text as text


def report(name="a", sentence="Chains rust.", lang="en"):
    findings = (
        Finding("two_subjects", 1, 2.0, (Place(5, sentence, 0.8),)),
        Finding("needless_break", 2, 0.5, (Place(9, sentence, 0.03),)),
    )
    essay = EssayReport(name, name, "en", "x" * 12, ((0, 9), (9, 12)), 3, findings, ("A", sentence))
    return ClassReport(lang, (essay,))


def rows(report):
    return list(csv.reader(io.StringIO(report_csv(report).encode().decode("utf-8-sig"))))


@pytest.mark.parametrize("lang", WORDING)
def test_both_forms_give_each_finding_and_how_sure_it_is(lang):
    checked, wording = report(lang=lang), WORDING[lang]
    header, row = rows(checked)
    assert report_csv(checked).startswith("\ufeff")
    assert (header[0], row[:5]) == (wording.labels["essay"], ["a", "2", "3", "1", "1"])
    for shown in (row[5], text(checked)):
        (essay,) = checked.essays
        assert all(wording.claim(essay, finding) in shown for finding in essay.findings)
        assert all(shown.count(wording.labels[word]) == 1 for word in ("sure", "unsure"))
        assert "%" not in shown


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " \t=1", "\r=1", "＝1"])
def test_no_cell_is_a_formula(name):
    row = rows(report(name, sentence="x\n=1+1"))[1]
    assert row[0] == "'" + name.strip()
    assert "\n=" not in row[5]


def test_a_cell_fits_in_excel():
    assert max(map(len, rows(report(sentence="=" * 40_000))[1])) < 32_767


def test_an_essay_cannot_drive_or_style_the_terminal():
    shown = text(report("[red]a\x1b[2J", sentence="[/b] \x1b]0;x\x07 \ud800 :smile:"))
    assert "[red]a" in shown and "[/b]" in shown and ":smile:" in shown
    assert not set(shown) & {"\x1b", "\x07", "\ud800"}
