"""Segmenting on the page, in Chromium."""

import io
import json
import os
import zipfile

import pytest
from browsing import MARKUP, visit
from pages import choose, saved, settle, status
from playwright.sync_api import expect
from sample_files import docx, sections_of, srt, timed

import subtopic
from subtopic.writers.formats import FORMATS

pytestmark = pytest.mark.slow


def texts(text, **options):
    return [segment.text.strip() for segment in subtopic.segment(text, **options).segments]


def test_pasted_text_is_cut_and_outlives_a_reload_and_a_change_of_language(page, english_text):
    page.get_by_label("Paste a text").fill(english_text)
    expect(page.locator(".prose")).to_have_text(texts(english_text))
    page.get_by_label("Granularity").press("End")
    finer = texts(english_text, granularity=4)
    assert len(finer) > len(texts(english_text))
    expect(page.locator(".prose")).to_have_text(finer)
    page.reload()
    page.get_by_role("link", name="简体中文").click()
    expect(page.get_by_label("粘贴文章")).to_have_value(english_text)
    expect(page.locator(".prose")).to_have_text(finer)


def test_a_dropped_file_hides_the_pasted_text_until_it_is_removed(page, english_text, chinese_text):
    box = page.get_by_label("Paste a text")
    box.fill(english_text)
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
    expect(page.locator("#segment details.routine")).to_contain_text("gb18030", ignore_case=True)
    expect(box).to_be_hidden()
    page.get_by_role("button", name="Remove 作文.txt").click()
    expect(page.locator(".prose")).to_have_text(texts(english_text))


def test_markup_stays_text(page):
    choose(page, {f"{MARKUP}.txt".replace("/", ""): MARKUP, "<img src=x>.docx": "damaged"})
    expect(page.locator(".prose").first).to_contain_text("<script>")
    assert page.locator(":is(#report, form) :is(script, img)").count() == 0


def test_every_format_is_the_commands(browser, address, cli, tmp_path, english_text):
    (tmp_path / "talk.srt").write_bytes(data := srt(timed(sections_of(english_text))))
    flags = "segment", "talk.srt", "--titles", "--granularity=1.25", "--depth=2", "--format"
    with visit(browser, address, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.get_by_label("Granularity").press("ArrowRight")
        page.get_by_label("Nest subtopics").check()
        choose(page, {"talk.srt": data})
        files = dict(saved(page, format) for format in FORMATS)
        assert [*map(bytes.decode, files.values())] == [cli(*flags, each).out for each in FORMATS]
        page.get_by_role("button", name="Copy the chapters").click()
        expect(status(page)).to_have_text("Copied.")
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.encode() == files["talk.chapters.txt"]


def test_an_older_result_is_not_saved_for_a_newer_but_stays_if_the_server_stops(page, english_text):
    page.get_by_label("Paste a text").fill(english_text)
    link, held = page.get_by_role("link", name="Save the cuts"), []
    expect(link).to_be_enabled()
    page.route("**/page/segment", lambda route: held.append(route))
    with page.expect_request("**/page/segment"):
        page.get_by_label("Paste a text").fill("Marmalade is bitter. Toast is dry.")
    assert link.is_disabled() and link.get_attribute("href") is None
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    expect(status(page)).to_contain_text("This is the last result")
    expect(page.locator(".prose")).to_have_text(texts(english_text))
    assert b"Knead" in saved(page, "jsonl")[1]
    page.unroute("**/page/segment")
    page.get_by_role("button", name="Try again").click()
    assert b"Marmalade" in saved(page, "jsonl")[1]
    expect(page.locator("#segment [role=alert]")).to_be_empty()


def test_files_past_session_storage_outlive_a_reload_and_no_other_tab_can_read_them(
    page, address, english_text
):
    stream = io.BytesIO(docx(sections_of(english_text)))
    with zipfile.ZipFile(stream, "a") as archive:
        archive.writestr("word/media/photo.jpeg", os.urandom(6_000_000))
    choose(page, {"holiday.docx": stream.getvalue()})
    before = saved(page, "jsonl")
    page.wait_for_function("'key' in JSON.parse(sessionStorage['segment files'] ?? '{}')")
    page.reload()
    assert saved(page, "jsonl") == before

    other = page.context.new_page()
    other.goto(address)
    expect(status(other)).to_contain_text("Paste a text")
    stored = other.evaluate(
        """async () => {
            const done = (asked) => new Promise((r) => (asked.onsuccess = () => r(asked.result)));
            const base = await done(indexedDB.open("subtopic"));
            const all = await done(base.transaction("values").objectStore("values").getAll());
            return all.map((value) => new TextDecoder().decode(value.slice(0, 99)));
        }"""
    )
    assert stored and "holiday" not in json.dumps(stored)


def test_a_key_in_a_long_paste_reads_stores_and_sends_nothing(page):
    """Each of these costs as much as the text is long, so they wait for a pause."""
    box = page.get_by_label("Paste a text")
    box.fill("Knead the dough until it is smooth and then some more, " * 5000)
    settle(page)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.evaluate(
        """() => {
            window.costs = [];
            const box = document.querySelector("textarea");
            const { get } = Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value");
            Object.defineProperty(box, "value", { get: () => (costs.push("read"), get.call(box)) });
            Storage.prototype.setItem = () => costs.push("store");
            window.fetch = () => new Promise(() => costs.push("send"));
        }"""
    )
    for key in "slow":
        box.press(key)
        page.clock.run_for(700)
    assert page.evaluate("costs") == []
    page.clock.run_for(10_000)
    assert set(page.evaluate("costs")) == {"read", "store", "send"}


def test_the_apis_pages_load_nothing_from_outside(browser, address):
    with visit(browser, f"{address}/docs", home=address) as page:
        page.get_by_text("/segment", exact=True).click()
        expect(page.get_by_text("Knead the dough").first).to_be_visible()
