"""Checking a class in Chromium."""

import io

import docx
import pytest
from browsing import PHONE, overflows, visit
from pages import choose, downloaded, saved, settle, status
from playwright.sync_api import expect
from sample_files import separated

pytestmark = pytest.mark.slow


@pytest.fixture
def page(page):
    page.get_by_role("button", name="Check a class").click()
    return page


def students(page):
    settle(page)
    return sorted(page.locator(".essay h2").all_text_contents())


def essay(subject, sentences=6):
    return " ".join(f"My thought number {n} is about {subject}." for n in range(sentences))


def table(**subjects):
    return separated([("Name", "Essay"), *((who, essay(about)) for who, about in subjects.items())])


def test_a_dropped_folder_gets_the_commands_reports(page, cli, tmp_path, chinese_text):
    folder = tmp_path / "class"
    folder.mkdir()
    for name, cut in [("李明", "酵母让"), ("王芳", "月亮的")]:
        (folder / f"{name}.txt").write_text(chinese_text.replace(cut, f"\n\n{cut}"), "utf-8")
    (folder / "desktop.ini").write_text("[Shell]")
    (folder / "~$lock.docx").write_bytes(b"\0")
    (folder / "broken.docx").write_bytes(b"not a Word file")

    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 250, "data": data})

    assert len(students(page)) == 3
    expect(page.get_by_role("alert")).to_contain_text("broken.docx")
    expect(page.get_by_role("alert")).not_to_contain_text("lock")
    for format in ("html", "csv", "json", "handouts"):
        name, data = saved(page, format)
        assert name.startswith("class.")
        assert data.decode() == cli("check", "class", "--format", format).out

    _, handout = downloaded(page, page.locator(".essay", has_text="王芳").locator("[download]"))
    assert "王芳" in handout.decode() and "李明" not in handout.decode()


def test_a_tables_columns_can_be_named(page, english_text):
    form = page.locator("#check")
    choose(page, {"class.csv": f'who,a,b\nAnn,"{english_text}","Second try. {english_text}"\n'})
    form.get_by_label("Text column").fill("b")  # the doubt about columns unfolds the fields
    form.get_by_label("Name column").fill("pupil")
    expect(page.get_by_role("alert")).to_contain_text("Name one of those with “Name column”")
    expect(form.locator(".reading summary")).to_contain_text("Name column: pupil")
    form.get_by_label("Name column").fill("who")
    assert students(page) == ["Ann"]
    expect(page.locator(".prose")).to_contain_text("Second try.")


def test_a_newer_copy_replaces_the_older_or_stands_beside_it(page):
    def answer(files, button):
        choose(page, files)
        page.get_by_role("dialog").get_by_role("button", name=button).click()
        return students(page)

    choose(page, {"Responses.csv": table(Ann="bread", Bo="tides")})
    newer = table(Ann="bread", Bo="tides", Cy="chains")
    assert answer({"Responses (1).csv": newer}, "Replace") == ["Ann", "Bo", "Cy"]
    assert answer({"late.csv": table(Bo="boats")}, "Replace") == ["Ann", "Bo", "Cy"]
    expect(page.locator(".essay", has_text="Bo").last).to_contain_text("boats")
    choose(page, {"essay.txt": essay("apples")})
    assert len(answer({"essay.txt": essay("pears")}, "Keep both")) == 5
    assert len(answer({"essay.txt": essay("apples", 8)}, "Replace")) == 5
    assert len(answer({"essay.txt": essay("plums")}, "Do not add")) == 5


def test_a_double_click_removes_one_student_and_removing_can_be_undone(page):
    choose(page, {f"{name}.txt": essay(name) for name in ("ann", "bo", "cy")})
    everyone = students(page)
    page.get_by_role("button", name="Remove ann.txt").dblclick(delay=50)
    assert students(page) == everyone[1:]
    expect(status(page)).to_have_text("Removed ann.txt.")
    page.get_by_role("button", name="Remove all").click()
    expect(page.locator(".essay")).to_have_count(0)
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    assert students(page) == everyone


def test_a_filter_and_the_place_outlive_a_new_file_and_a_reload(page):
    choose(page, {f"{name}.txt": essay(name, 40) for name in "defghijk"})
    page.locator("#only-noted").check()
    choose(page, {"c.txt": essay("cats", 40)})
    assert len(students(page)) == 9
    expect(page.locator("#only-noted")).to_be_checked()
    page.reload()
    expect(page.locator("#only-noted")).to_be_checked()
    page.locator("#only-noted").uncheck()

    reading = page.locator(".essay", has_text="about h.")
    reading.evaluate("essay => essay.scrollIntoView()")
    page.mouse.wheel(0, 150)
    page.wait_for_function(
        "essay => essay.getBoundingClientRect().y < 0", arg=reading.element_handle()
    )
    top = reading.bounding_box()["y"]
    for change in (lambda: choose(page, {"a.txt": "I dont know."}), page.reload):
        change()
        assert len(students(page)) == 10
        assert reading.bounding_box()["y"] == pytest.approx(top, abs=3)


def test_a_chinese_phone_gets_one_folded_note_and_all_of_the_task(browser, address, chinese_text):
    def with_header(number):
        document, stream = docx.Document(), io.BytesIO()
        document.sections[0].header.paragraphs[0].text = f"初二（3）班 {number}号"
        document.add_paragraph(chinese_text)
        document.save(stream)
        return stream.getvalue()

    files = {f"{number}.docx": with_header(number) for number in range(25)}
    with visit(browser, address, locale="zh-CN", **PHONE) as page:
        page.get_by_role("button", name="检查全班作文").click()
        choose(page, files | {"坏.docx": b"not a Word file"})
        assert len(students(page)) == 26
        error, note = page.locator("#check :is(.notices, .routine) li").all()
        assert error.inner_text().startswith("坏.docx: 文件已损坏")
        assert "页眉" in note.text_content() and "25 个文件" in note.text_content()
        assert not any(map(str.isascii, filter(str.isalpha, note.inner_text())))

        task = page.get_by_label("作文题目")
        task.fill("Write about a time when you changed your mind, and say why. " * 2 + "Be brief.")
        assert task.evaluate("box => box.scrollHeight <= box.clientHeight && box.clientHeight > 80")
        assert not overflows(page)
