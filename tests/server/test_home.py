import re

import pytest
from browsing import MARKUP, PHONE, overflows, visit
from playwright.sync_api import expect
from serving import output_of

import subtopic
from subtopic.server.home import home_page

expect.set_options(timeout=60_000)


@pytest.fixture
def page(browser, address):
    with visit(browser, address) as page:
        yield page


def texts(text, **options):
    return [segment.text.strip() for segment in subtopic.segment(text, **options).segments]


def saved(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.path().read_bytes()


def test_pasted_text_is_cut_and_the_slider_cuts_it_finer(page, english_text):
    page.get_by_label("Paste a text").fill(english_text)
    expect(page.locator(".prose")).to_have_text(texts(english_text))
    page.get_by_label("Granularity").press("End")
    finer = texts(english_text, granularity=4)
    assert len(finer) > len(texts(english_text))
    expect(page.locator(".prose")).to_have_text(finer)


def test_a_dropped_file_is_read_in_its_own_encoding(page, chinese_text):
    transfer = page.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "作文.txt"));
            return transfer;
        }""",
        list(chinese_text.encode("gb18030")),
    )
    page.dispatch_event("#segment .drop", "drop", {"dataTransfer": transfer})
    expect(page.locator(".prose")).to_have_text(texts(chinese_text))
    expect(page.get_by_role("alert")).to_contain_text(re.compile("gb18030", re.IGNORECASE))


def test_a_dropped_folder_gets_the_commands_reports(page, tmp_path, chinese_text):
    folder = tmp_path / "class"
    folder.mkdir()
    for name, cut in [("李明", "酵母让"), ("王芳", "月亮的")]:
        (folder / f"{name}.txt").write_text(chinese_text.replace(cut, f"\n\n{cut}"), "utf-8")
    (folder / "marks.py").write_text("print(1)")
    commands = {
        form: output_of("check", "class", "--format", form, cwd=tmp_path)
        for form in ("html", "csv")
    }
    (folder / "~$lock.docx").write_bytes(b"\0")
    (folder / "broken.docx").write_bytes(b"not a Word file")

    page.get_by_role("button", name="Check a class").click()
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 250, "data": data})

    expect(page.locator(".essay h2")).to_have_text(["class/李明.txt", "class/王芳.txt"])
    expect(page.get_by_role("alert")).to_contain_text("broken.docx")
    expect(page.get_by_role("alert")).not_to_contain_text("lock")
    expect(page.locator("#check .chosen")).to_contain_text("passed over: class/marks.py")
    assert saved(page, "Save the report") == commands["html"]
    assert saved(page, "Save the table") == commands["csv"]


def test_a_tables_columns_can_be_named(page, english_text):
    table = f'pupil,first,second\nAnn,"{english_text}","Second try. {english_text}"\n'
    page.get_by_role("button", name="Check a class").click()
    form = page.locator("#check")
    upload = {"name": "class.csv", "mimeType": "text/csv", "buffer": table.encode()}
    form.get_by_label("Choose files").set_input_files([upload, upload | {"name": "~$class.csv"}])
    form.get_by_text("If a file is misread").click()
    form.get_by_label("Text column").fill("second")
    form.get_by_label("Name column").fill("pupil")
    expect(page.locator(".essay h2")).to_have_text("Ann")
    expect(page.locator(".prose")).to_contain_text("Second try.")


def test_markup_stays_text(page):
    page.get_by_label("Paste a text").fill(MARKUP)
    expect(page.locator(".prose").first).to_contain_text("<script>")
    assert page.locator("#report :is(script, img)").count() == 0


def test_a_server_that_has_gone_is_named(page):
    page.route("**/page/segment", lambda route: route.abort())
    page.get_by_label("Paste a text").fill("Hello.")
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")


def test_a_chinese_phone_gets_a_chinese_page_that_fits(browser, address, chinese_text):
    with visit(browser, address, locale="zh-CN", **PHONE) as page:
        page.get_by_label("粘贴文章").fill(chinese_text)
        expect(page.get_by_role("heading", name="提纲")).to_be_visible()
        assert not overflows(page)


def test_the_apis_pages_load_nothing_from_outside(browser, address):
    with visit(browser, f"{address}/docs", home=address) as page:
        page.get_by_text("/segment", exact=True).click()
        expect(page.get_by_text("Knead the dough").first).to_be_visible()


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("zh-TW,zh", "zh-Hant"),
        ("zh-Hant", "zh-Hant"),
        ("zh", "zh-Hans"),
        ("de,zh", "en"),
        ("", "en"),
    ],
)
def test_the_page_speaks_the_visitors_language(asked, given):
    assert f'<html lang="{given}">' in home_page(asked)
