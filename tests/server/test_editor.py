"""Correcting cuts and titles in Chromium."""

import json

import pytest
from browsing import MARKUP, PHONE, overflows, visit
from pages import choose, downloaded, saved, settle, status
from playwright.sync_api import expect
from sample_files import pdf, sections_of, sentences_of, vtt

import subtopic
from subtopic.writers.formats import FORMATS

pytestmark = pytest.mark.slow


def gap(page, number):
    return page.locator(f".gap[value='{number}']").first


def cuts(page):
    return page.locator(".gap[aria-pressed=true]").evaluate_all("gaps => gaps.map(g => +g.value)")


def title(page, number):
    return page.get_by_label(f"Title {number}", exact=True)


def record(page):
    return json.loads(saved(page, "jsonl")[1])


def corrections(page):
    """Return the saved boundaries, and the title of the second chapter."""
    result = record(page)
    return result["boundaries"], result["segments"][1]["title"]


def outline(page):
    settle(page)
    return [" ".join(line.split()) for line in page.locator(".jump button").all_inner_texts()]


def captions(text, times=1, seconds=20):
    lines = sentences_of(text) * times
    return vtt([(n * seconds + 2, (n + 1) * seconds, line) for n, line in enumerate(lines)])


def open_editor(page):
    page.get_by_role("button", name="Correct the cuts").click()


def cut_only_at(page, *numbers):
    """Whatever was suggested, make these the cuts."""
    expect(gap(page, 1)).to_be_visible()
    for number in [*cuts(page), *numbers]:
        gap(page, number).click()


@pytest.fixture
def editor(page, english_text):
    """The editor on a text that a person has cut at 4 alone. The emoji tests the offsets."""
    page.get_by_label("Paste a text").fill("🍞" * 60 + english_text)
    open_editor(page)
    cut_only_at(page, 4)
    title(page, 2).fill("Bicycles")
    settle(page)
    return page


def test_the_mouse_adds_moves_and_removes_cuts_and_a_title_goes_with_its_cut(editor):
    gap(editor, 9).click()
    gap(editor, 9).drag_to(gap(editor, 7))
    gap(editor, 4).drag_to(editor.locator("[data-unit='2']"))
    editor.get_by_role("button", name="Move the cut down").first.click()
    assert corrections(editor) == ([3, 7], "Bicycles")
    for removed_and_added in [(3, 5), (6, 5)]:  # in either order
        for number in removed_and_added:
            gap(editor, number).click()
    editor.get_by_role("button", name="Remove the cut").last.dblclick()
    assert corrections(editor) == ([6], "Bicycles")


def test_the_keyboard_adds_moves_removes_and_undoes(editor):
    for key in ["Enter", "ArrowRight", "ArrowRight", "Enter", *["Shift+ArrowRight"] * 2]:
        editor.keyboard.press(key)
    settle(editor)
    editor.keyboard.press("Delete")  # The reply has come, and the focus has stayed.
    assert cuts(editor) == [4]
    for key in ["Control+z", "Control+z", "Control+Shift+z"]:
        editor.keyboard.press(key)
    assert corrections(editor) == ([4, 8], "Bicycles")
    assert title(editor, 3).input_value() == record(editor)["segments"][2]["title"] != ""


def test_a_title_is_typed_in_peace_undone_at_once_and_suggested_if_cleared(editor):
    title(editor, 2).blur()
    title(editor, 2).press("End")
    editor.keyboard.type(" and ")
    settle(editor)
    editor.keyboard.type(MARKUP)
    assert corrections(editor) == ([4], f"Bicycles and {MARKUP}")
    assert editor.locator("#editor :is(script, img)").count() == 0
    editor.get_by_role("button", name="Undo").click()
    expect(title(editor, 2)).to_have_value("Bicycles")
    title(editor, 2).clear()
    _, suggested = corrections(editor)
    assert suggested not in ("", "Bicycles") and title(editor, 2).input_value() == suggested


def test_the_slider_says_why_it_moves_no_cut_and_how_to_go_back(editor):
    editor.get_by_label("Granularity").press("End")
    expect(status(editor)).to_have_text("Your own cuts stay as they are.")
    expect(editor.get_by_text("do not move cuts that you have corrected")).to_be_visible()
    assert cuts(editor) == [4]
    editor.get_by_role("button", name="Use the suggested cuts").click()
    text = editor.get_by_label("Paste a text").input_value()
    assert record(editor)["boundaries"] == list(subtopic.segment(text, granularity=4).boundaries)
    editor.get_by_role("button", name="Undo").click()
    assert corrections(editor) == ([4], "Bicycles")


def test_a_click_while_the_text_is_being_cut_again_makes_one_new_cut(editor):
    box, held = editor.get_by_label("Paste a text"), []
    editor.route("**/page/segment", lambda route: held.append(route))
    with editor.expect_request("**/page/segment"):
        box.fill("Here is one more sentence, and it is rather a long one. " + box.input_value())
    expect(status(editor)).to_have_text("Working…")
    gap(editor, 9).click()
    editor.unroute("**/page/segment")  # which lets the held request go
    assert corrections(editor) == ([5, 10], "Bicycles") and cuts(editor) == [5, 10]
    editor.get_by_role("button", name="Undo").click()
    assert corrections(editor) == ([5], "Bicycles") and cuts(editor) == [5]


def test_corrections_outlive_edits_another_text_and_a_reload(editor, chinese_text):
    box = editor.get_by_label("Paste a text")
    edited = box.input_value().replace("Good", "Hello. Fine").replace("ebb", "morning")
    box.fill(edited)
    assert corrections(editor) == ([5], "Bicycles")
    box.press("Control+a")
    box.press("Delete")
    expect(status(editor)).to_contain_text("Paste a text")
    box.press("Control+z")
    assert corrections(editor) == ([5], "Bicycles")
    box.fill(chinese_text)
    expect(editor.get_by_role("alert")).to_contain_text("They come back if that text does")
    box.fill(edited)
    editor.get_by_role("button", name="Clear the text").click()
    editor.get_by_role("button", name="Undo").click()
    editor.reload()
    assert corrections(editor) == ([5], "Bicycles")


def test_leaving_asks_first_only_while_corrections_are_unsaved(editor):
    asked = []
    editor.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    editor.reload()
    saved(editor, "jsonl")
    editor.reload()
    assert asked == ["beforeunload"]


def test_an_hours_chapters_are_finished_in_a_new_tab_and_in_every_format(
    browser, address, cli, tmp_path, english_text
):
    with visit(browser, address) as page:
        choose(page, {"talk.vtt": captions(english_text, times=15)})
        open_editor(page)
        page.locator(".jump button").last.click()
        page.keyboard.press("Control+a")
        page.keyboard.type("Goodbye")
        page.get_by_role("button", name="Move the cut up").last.click()
        assert page.evaluate("scrollY") > 2000
        for within_reach in ["[data-undo]", "[data-save=chapters]", ".jump button"]:
            expect(page.locator(within_reach).first).to_be_in_viewport()
        listed, (name, data) = outline(page), saved(page, "jsonl")

    with visit(browser, address) as page:
        choose(page, {name: data})
        open_editor(page)
        assert outline(page) == listed and listed[-1].endswith(" Goodbye")
        title(page, 1).fill("Welcome")
        # A click that comes before the title is in the result waits for it.
        with page.expect_download() as download:
            page.locator("[data-save=chapters]:visible").dispatch_event("click")
        lines = download.value.path().read_text("utf-8").splitlines()
        assert lines == ["0:00 Welcome", *listed[1:]]
        page.wait_for_timeout(1100)  # Chromium drops the eleventh download within a second.
        files = {format: saved(page, format) for format in FORMATS}

    assert files["jsonl"][0] == name == "talk.cuts.jsonl"
    (tmp_path / name).write_bytes(files["jsonl"][1])
    for format, (_, data) in files.items():
        assert data.decode() == cli("segment", name, "--keep-breaks=given", "-f", format).out
        assert b"Goodbye" in data


def test_four_minutes_of_captions_give_the_list_on_screen(page, english_text):
    choose(page, {"talk.vtt": captions(english_text, times=5, seconds=4)})
    page.get_by_label("Granularity").press("End")
    lines = saved(page, "chapters")[1].decode().splitlines()
    assert len(lines) >= 3 and page.locator(".contents a").all_inner_texts() == lines
    open_editor(page)
    gap(page, 1).click()
    expect(page.get_by_role("alert")).to_contain_text("only if each lasts 10 seconds")
    edited = saved(page, "chapters")[1].decode().splitlines()
    assert edited == outline(page) and len(edited) == len(lines) + 1


def test_a_pdfs_saved_cuts_replace_it_and_keep_its_pages_and_headings(page, english_text):
    choose(page, {"notes.pdf": pdf(sections_of(english_text))})
    open_editor(page)
    cut_only_at(page, 5, 13)
    title(page, 2).fill("Cycling")
    before, (name, data) = record(page), saved(page, "jsonl")
    assert before["segments"][-1]["pages"] == [2] and before["segments"][-1]["headings"]
    choose(page, {name: data})
    expect(page.locator(".chosen .replaced")).to_contain_text(f"Replaced by {name}")
    expect(page.locator("#editor .sheet")).to_have_count(1)
    assert record(page) == before and outline(page)[-1].startswith("p. ")
    page.get_by_role("button", name="Go back to the suggested cuts").click()
    assert b"Cycling" not in saved(page, "jsonl")[1]


def test_a_list_of_chapters_cuts_the_captions_beside_it(page, english_text):
    choose(page, {"talk.vtt": captions(english_text)})
    open_editor(page)
    title(page, 1).fill("Typed before the list came")
    choose(page, {"talk.chapters.txt": "0:00 Bread\n1:22 Bicycles\n2:42 Tides\n"})
    assert outline(page) == ["0:00 Bread", "1:22 Bicycles", "2:42 Tides"]
    expect(page.locator("#segment [role=alert]")).to_be_empty()
    page.get_by_role("button", name="Move the cut down").last.click()
    corrected = b"0:00 Bread\n1:22 Bicycles\n3:02 Tides\n"
    assert saved(page, "chapters") == ("talk.chapters.txt", corrected)


def test_corrections_pass_to_a_newer_copy_of_their_file(page, english_text):
    choose(page, {"a.txt": english_text})
    open_editor(page)
    cut_only_at(page, 4)
    title(page, 2).fill("Cycling")
    choose(page, {"a v2.txt": f"Hello there. {english_text}"})
    page.get_by_role("button", name="Replace the older").click()
    expect(page.locator("#editor h2")).to_have_text(["a v2.txt"])
    assert corrections(page) == ([5], "Cycling")


def test_saved_cuts_are_trained_on(page, cli, tmp_path, chinese_text):
    choose(page, {"甲.txt": chinese_text, "乙.txt": f"{MARKUP}。{chinese_text}"})
    open_editor(page)
    gap(page, 1).click()
    shown, (name, data) = cuts(page), saved(page, "jsonl")
    assert page.locator("#editor :is(script, img)").count() == 0
    (tmp_path / name).write_bytes(data)
    assert cli("train", name, "--breaks=given", "--output=model").status == 0
    scores = json.loads(cli("evaluate", name, "--format=json").out)
    assert [cut for each in scores["per_document"] for cut in each["gold"]] == shown


def test_on_a_phone_a_finger_on_a_cut_scrolls_and_buttons_move_it(browser, address, chinese_text):
    with visit(browser, address, locale="zh-CN", has_touch=True, is_mobile=True, **PHONE) as page:
        choose(page, {"播客.vtt": captions(chinese_text, times=5)})
        page.get_by_role("button", name="修改切分").tap()
        page.locator(".jump summary").tap()
        page.locator(".jump button").nth(1).tap()
        before, scrolled = cuts(page), page.evaluate("scrollY")
        line, devtools = gap(page, before[0]).bounding_box(), page.context.new_cdp_session(page)
        for step, type in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
            point = {"x": 180, "y": line["y"] + line["height"] / 2 + 15 * step}
            points = [] if type == "touchEnd" else [point]
            devtools.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})
        assert page.evaluate("scrollY") < scrolled and cuts(page) == before
        page.get_by_role("button", name="把切分下移一句").first.tap()
        assert record(page)["boundaries"] == [before[0] + 1, *before[1:]]
        assert not overflows(page)


def test_the_bars_buttons_share_a_line_at_any_width(page, english_text):
    choose(page, {"talk.vtt": captions(english_text)})
    open_editor(page)
    for width in (360, 720, 1000, 1060):
        page.set_viewport_size({"width": width, "height": 740})
        first, last = (page.locator(f"#segment {each}") for each in ("[data-correct]", ".menu"))
        assert first.bounding_box()["y"] == pytest.approx(last.bounding_box()["y"], abs=5)


def test_a_stopped_server_loses_no_correction(editor):
    editor.route("**/page/*", lambda route: route.abort())
    gap(editor, 9).click()
    expect(editor.get_by_role("alert")).to_contain_text("The server did not answer")
    assert cuts(editor) == [4, 9]
    expect(editor.get_by_role("link", name="Save the cuts")).to_be_disabled()  # it lacks that cut
    editor.unroute("**/page/*")
    editor.get_by_role("button", name="Try again").click()
    _, data = downloaded(editor, editor.get_by_role("link", name="Save the cuts"))
    assert json.loads(data)["boundaries"] == [4, 9]


def test_a_language_model_is_named_and_asked_once_when_told(
    page, prompts, language_model, english_text
):
    box = page.get_by_label("Paste a text")
    page.locator("#segment").get_by_label("Method").select_option("llm")
    box.fill(english_text)
    expect(status(page)).to_have_text("Not sent yet.")
    address = language_model.url.removesuffix("/v1")
    expect(page.locator("#segment .destination")).to_contain_text(f"{address} (small)")
    assert prompts == []
    page.get_by_role("button", name="Send to the model").click()
    assert corrections(page) == ([2, 7], "Topic 2")
    open_editor(page)
    gap(page, 10).click()
    page.get_by_label("Granularity").press("ArrowRight")
    page.reload()
    assert corrections(page) == ([2, 7, 10], "Topic 2")

    def with_another_model(route):  # as after a restart of the server
        route.fulfill(
            content_type="text/html", body=route.fetch().text().replace("(small)", "(big)")
        )

    page.route(page.url, with_another_model, times=1)
    page.reload()
    expect(status(page)).to_have_text("Not sent yet.")
    page.reload()
    settle(page)
    box.fill(f"A secret. {english_text}")
    expect(status(page)).to_contain_text("Not sent yet.")
    assert len(prompts) == 1
