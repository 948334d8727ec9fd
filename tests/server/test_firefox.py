"""One walk through each task in Firefox, by Marionette: Playwright drives only its own build."""

import json

import pytest
from marionette_driver import By, Wait, keys
from marionette_driver.marionette import Marionette
from programs import program

import subtopic

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
    driver = Marionette(
        bin=program("firefox-esr", "firefox"),
        port=0,
        headless=True,
        prefs=prefs,
        gecko_log=str(folder / "log"),
        workspace=str(folder),
    )
    driver.start_session()
    driver.set_window_rect(width=1200, height=1200)
    driver.timeout.implicit = 30
    driver.downloads = folder
    yield driver
    driver.quit()
    driver.cleanup()


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def shown(firefox, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
    return [text.strip() for text in firefox.execute_script(script, [selector])]


def until(firefox, condition):
    Wait(firefox, timeout=30).until(lambda _: condition())


def saved(firefox, link, name):
    find(firefox, f"{link}[href]").click()
    path = firefox.downloads / name
    until(firefox, lambda: path.exists() and path.stat().st_size)
    return path.read_text("utf-8-sig")


def test_cuts_are_corrected_kept_and_saved(firefox, address, english_text):
    firefox.navigate(address)
    find(firefox, "[name=text]").send_keys(english_text)
    suggested = subtopic.segment(english_text)
    texts = [segment.text.strip() for segment in suggested.segments]
    until(firefox, lambda: shown(firefox, ".prose") == texts)
    find(firefox, "[data-correct]").click()
    for cut in [*suggested.boundaries, 9, 2]:
        find(firefox, f".gap[value='{cut}']").click()
    find(firefox, ".gap[value='2']").send_keys(keys.Keys.SHIFT, keys.Keys.ARROW_RIGHT)
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    start, end = (find(firefox, f".gap[value='{gap}']") for gap in (9, 7))
    mouse.pointer_move(0, 0, origin=start).pointer_down()
    mouse.pointer_move(0, 0, origin=end).pointer_up().perform()
    box = find(firefox, "[aria-label='Title 3']")
    box.send_keys(keys.Keys.CONTROL, "a")
    box.send_keys("Tides")
    firefox.refresh()
    record = json.loads(saved(firefox, "[data-save=jsonl]", "text.cuts.jsonl"))
    assert record["boundaries"] == [3, 7] and record["segments"][2]["title"] == "Tides"


def test_a_class_is_checked_and_its_table_saved(firefox, address, tmp_path, chinese_text):
    firefox.navigate(f"{address}/?lang=zh-Hans")
    find(firefox, "[data-task=check]").click()
    files = {"李明.txt": chinese_text.encode("gb18030"), "王芳.docx": b"not a Word file"}
    for count, (name, data) in enumerate(files.items(), 1):
        (tmp_path / name).write_bytes(data)
        find(firefox, "#check [type=file]").send_keys(str(tmp_path / name))
        until(firefox, lambda count=count: len(shown(firefox, ".essay h2")) == count)
    assert find(firefox, "#check [role=alert]").text.startswith("王芳.docx: 文件已损坏")
    table = saved(firefox, "#check [data-save=csv]", "全班.report.csv")
    assert all(name in table for name in files)
