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
