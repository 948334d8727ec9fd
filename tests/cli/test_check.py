import csv
import io
import json
import re
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("form", "start"), [("text", "作文分段检查"), ("csv", '\ufeff"作文"'), ("html", "<!doctype")]
)
def test_a_class_s_table_becomes_a_report(cli, chinese_text, form, start):
    essay = chinese_text.replace("月亮的", "\n月亮的")
    Path("class.csv").write_bytes(f'姓名,作文\n小明,"{essay}"\n'.encode("gb18030"))
    flags = "--column=作文", "--id-column=姓名", f"--format={form}", "--output=report"
    assert cli("check", "class.csv", *flags).status == 0
    report = Path("report").read_text("utf-8")
    assert report.lower().startswith(start) and "小明" in report


def test_an_unreadable_essay_is_named_and_the_rest_are_checked(cli, english_text):
    Path("a.txt").write_text(english_text)
    status, out, err = cli("check", "a.txt", "absent.txt")
    assert status == 1
    assert "a.txt" in out and "absent.txt" in err


def names(cli, *arguments):
    return [essay["id"] for essay in json.loads(cli("check", *arguments, "--format=json").out)]


@pytest.mark.parametrize(
    ("header", "cells", "name"),
    [
        ("Name,Essay", "Ann Lee", "Ann Lee"),
        ("Student,Essay", "Ann", "Ann"),
        ("学号,姓名,作文", "17,李明", "李明"),
        ("序号,1、你的姓名：,2、请写作文", "1,李明", "李明"),
        ("Last name,First name,Essay", "Lee,Ann", "Ann Lee"),
        ("姓,名,作文", "李,明", "李明"),
        ("Teacher name,File name,student_name,Essay", "Mr Po,a.txt,Ann", "Ann"),
        ("ID,Email,Name,What is your name?,Essay", "1,anonymous,,Ann", "Ann"),
        ("Timestamp,Email Address,Essay", "9:00,ann@example.org", "ann@example.org"),
        ("Timestamp,Full name,Should school start later? Write 300 words.", "9:00,Ann", "Ann"),
        ("id,Essay", "s7", "s7"),
        ("Name,Essay", "", "class.csv, row 2"),
    ],
)
def test_a_row_goes_under_its_students_name(cli, english_text, header, cells, name):
    Path("class.csv").write_text(f'{header}\n{cells},"{english_text}"\n', "utf-8")
    assert names(cli, "class.csv") == [name]


def test_namesakes_are_told_apart_and_a_named_column_wins(cli, english_text):
    rows = [f'Li Ming,{seat},"{english_text} {seat}"' for seat in "ab"]
    Path("c.csv").write_text("\n".join(["Name,Seat,Essay", *rows]))
    assert names(cli, "c.csv") == ["Li Ming (c.csv, row 2)", "Li Ming (c.csv, row 3)"]
    assert names(cli, "c.csv", "--id-column=Seat") == ["a", "b"]


@pytest.fixture
def folder(cli, english_text):
    files = {
        "ann.txt": english_text,
        "bo.docx": "not a Word file",
        "cy.docx": "",
        "di.txt": " \n",
        "late.csv": f'Name,Essay\nEd,"{english_text}"\nFay,\n',
        "desktop.ini": "[.ShellClassInfo]",
        "gus.gdoc": '{"doc_id": "1"}',
        **dict.fromkeys(["ann.pages", "v.doc", "w.pages", "x.jpg", "z"], "?"),
    }
    Path("class").mkdir()
    for name, content in files.items():
        Path("class", name).write_text(content)


def test_no_student_is_lost(cli, folder):
    status, out, _ = cli("check", "class", "--format=json")
    essays = {essay["id"].removeprefix("class/"): essay for essay in json.loads(out)}
    assert status == 1
    unopened = ["gus.gdoc", "v.doc", "w.pages", "x.jpg", "z"]
    assert set(essays) == {"ann.txt", "bo.docx", "cy.docx", "di.txt", "Ed", "Fay", *unopened}
    assert all(essays[name]["error"] for name in unopened)
    assert "damaged" in essays["bo.docx"]["error"]
    for name in ("cy.docx", "di.txt", "Fay"):
        assert [note["kind"] for note in essays[name]["notes"]] == ["empty"]
    assert len({tuple(essay["measures"]) for essay in essays.values()}) == 1


@pytest.mark.parametrize("form", ["text", "html", "csv"])
def test_every_report_names_the_unreadable_the_empty_and_the_passed_over(cli, folder, form):
    _, out, err = cli("check", "class", f"--format={form}")
    assert re.search(r"bo\.docx.{0,80}Unreadable", out, re.DOTALL)
    assert re.search(r"Fay.{0,80}Empty", out, re.DOTALL)
    assert all(re.search(rf"{name}.{{0,80}}Unreadable", out, re.S) for name in ("x.jpg", "v.doc"))
    assert form == "csv" or "Essays: 11 (2 checked, 3 empty or too short, 6 unreadable)" in out
    for name in ("desktop.ini", "ann.pages"):
        assert f"{name}: passed over" in err
        assert (name in out) == (form != "csv")


@pytest.mark.slow
@pytest.mark.parametrize(
    "form, name",
    [("text", "r.txt"), ("handouts", "r.html"), *((f, f"r.{f}") for f in ("html", "csv", "json"))],
)
def test_an_earlier_report_is_passed_over_and_can_be_replaced(cli, chinese_text, form, name):
    Path("class").mkdir()
    Path("class/a.txt").write_text(chinese_text, "utf-8")
    for _ in range(2):
        status, _, err = cli("check", "class", f"--format={form}", f"--output=class/{name}")
    assert status == 0 and f"{name}: passed over" in err
    assert names(cli, "class") == ["class/a.txt"]
    assert cli("check", "class", "--output=class/a.txt").status == 2


def test_system_files_are_passed_over_when_named_too(cli, folder):
    assert names(cli, "class/ann.txt", "class/desktop.ini") == ["class/ann.txt"]


def test_a_boundary_past_the_end_costs_only_its_essay(cli, english_text):
    records = ({"id": n, "text": english_text, "boundaries": [n]} for n in (99, 4))
    Path("g.jsonl").write_text("\n".join(map(json.dumps, records)))
    status, out, _ = cli("check", "g.jsonl", "--format=json")
    faulty, sound = json.loads(out)
    assert status == 1 and "boundary 99" in faulty["error"] and len(sound["outline"]) == 2


CASES = Path(__file__).parents[1] / "feedback/cases"


@pytest.mark.parametrize("name", ["name-and-class.xlsx", "author-before-name.xlsx"])
def test_the_students_column_is_found_among_others(cli, name):
    found = names(cli, str(CASES / name))
    assert [each[:9] for each in found] == ["Student A", "Student B", "Student C"]


def test_links_are_not_checked_as_essays(cli):
    status, out, err = cli("check", str(CASES / "links-only.xlsx"))
    assert (status, out) == (1, "") and "this is a link" in err


def test_a_text_with_a_lost_byte_is_unreadable_and_its_handout_has_its_name(cli):
    files = [str(CASES / name) for name in ("gb18030-one-byte-lost.txt", "no-attempt.txt")]
    assert names(cli, *files) == files
    assert re.search(r"\n  gb18030-one-byte-lost.txt +Unreadable", cli("check", *files).out)
    assert "<bdi>gb18030-one-byte-lost</bdi>" in cli("check", *files, "--format=handouts").out


def test_namesakes_are_told_apart_by_their_addresses(cli, english_text):
    rows = [f'Li Ming,{box}@example.org,"{english_text} {box}"' for box in "ab"]
    Path("c.csv").write_text("\n".join(["Name,Email,Essay", *rows]))
    assert names(cli, "c.csv") == ["Li Ming (a@example.org)", "Li Ming (b@example.org)"]


def test_the_csv_gives_the_order_of_reading(cli, folder):
    rows = csv.DictReader(io.StringIO(cli("check", "class", "--format=csv").out))
    essays = json.loads(cli("check", "class", "--format=json").out)
    places = [essay["attention"] for essay in essays]
    assert [int(row["attention"]) for row in rows] == places
    assert sorted(places) == list(range(1, 12))
