import subprocess
import sys
import tomllib
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources import files

import pypdfium2
import pytest
from browsing import MARKUP, PHONE, overflows, visit

import subtopic
from subtopic import Document
from subtopic.feedback import check
from subtopic.writers.formats import FORMATS
from subtopic.writers.html import evaluation_page, feedback_page

pytestmark = pytest.mark.filterwarnings("ignore::subtopic.SubtopicWarning")


@pytest.fixture
def show(browser, tmp_path):
    @contextmanager
    def show(html, **settings):
        path = tmp_path / "report.html"
        path.write_text(html, "utf-8")
        with visit(browser, path.as_uri(), **settings) as page:
            yield page

    return show


def segments_of(text, name="a", **options):
    return FORMATS["html"].write([subtopic.segment(Document(text, id=name), **options)])


def evaluation_of(text, name="a"):
    result = subtopic.segment(Document(text, id=name))
    gold = [Document(text, id=name, units=result.units, boundaries=[1])]
    return evaluation_page(subtopic.evaluate(gold, [result]), gold)


def feedback_of(text, name="a"):
    return feedback_page(check([Document(text, id=name)]))


every_page = pytest.mark.parametrize("make", [segments_of, evaluation_of, feedback_of])


def prose(page):
    return squeezed("".join(page.locator(".prose").all_text_contents()))


def squeezed(text):
    return "".join(text.split())


@every_page
@pytest.mark.slow
def test_users_text_stays_text(show, make):
    text = f"A sentence. {MARKUP} Another. Half \ud83d a face\0."
    with show(make(text, name=MARKUP)) as page:
        assert prose(page) == squeezed(text).replace("\ud83d", "�").replace("\0", "�")
        assert page.get_by_text(MARKUP, exact=True).count() >= 1
        assert page.locator("script, img").count() == 0


@every_page
@pytest.mark.slow
def test_a_page_fits_a_phone_with_scripts_off(show, make, english_text):
    text = f"{english_text} {'x' * 300}"
    with show(make(text, name="y" * 200), java_script_enabled=False, **PHONE) as page:
        assert prose(page) == squeezed(text)
        assert not overflows(page)


@every_page
@pytest.mark.slow
def test_a_page_prints_its_text(show, make, english_text):
    with show(make(english_text)) as page:
        sheets = pypdfium2.PdfDocument(page.pdf())
    printed = squeezed("".join(sheet.get_textpage().get_text_range() for sheet in sheets))
    assert "Kneadthedoughuntilitissmooth." in printed
    assert "Boatsleavetheharbourontheebbtide." in printed


@every_page
def test_a_page_speaks_its_texts_language(make, english_text, chinese_text):
    assert '<html lang="en">' in make(english_text)
    assert '<html lang="zh-Hans">' in make(chinese_text)
    assert '<html lang="zh-Hant">' in make("做麵包需要麵粉。酵母讓麵糰發酵。漁船趁著潮水離開。")


def test_every_language_has_every_label():
    labels = tomllib.loads(
        files("subtopic.writers.html").joinpath("labels.toml").read_text("utf-8")
    )
    assert labels["en"].keys() == labels["zh-Hans"].keys() == labels["zh-Hant"].keys()


@pytest.mark.slow
def test_segments_show_their_keywords_key_sentences_and_cuts(show, english_text):
    wrapped = english_text.replace(" the ", " the\n")
    result = subtopic.segment(
        Document(wrapped, units=subtopic.segment(english_text).units), segments=3
    )
    with show(FORMATS["html"].write([result])) as page:
        assert page.locator(".outline bdi").all_text_contents() == [
            " · ".join(segment.keywords) for segment in result.segments
        ]
        assert list(map(squeezed, page.locator("mark").all_text_contents())) == [
            squeezed(segment.key_sentence) for segment in result.segments
        ]
        points = page.locator(".curve polyline").get_attribute("points").split()
        heights = [1 - float(point.split(",")[1]) / 100 for point in points]
        assert heights == pytest.approx(result.probabilities, abs=0.001)
        assert page.locator(".curve .dot").count() == 2
        assert page.locator(".map .frames path").count() == 3


def test_a_method_with_no_probabilities_has_no_curve(chinese_text):
    page = segments_of(chinese_text, method="fuzzy")
    assert "<polyline" not in page
    assert 'class="map"' in page


@pytest.mark.slow
def test_nested_segments_show_the_text_once_and_are_reached_by_keyboard(show, english_text):
    with show(segments_of(english_text, segments=2, depth=2, max_chars=150)) as page:
        assert prose(page) == squeezed(english_text)
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.locator(":focus").inner_text().startswith("1.2 "):
                break
        page.keyboard.press("Enter")
        assert page.locator(".segment .segment:target .number").inner_text() == "1.2"


def test_times_pages_and_headings_are_shown(english_text):
    result = subtopic.segment(english_text, segments=1)
    source = {"start_time": 61.5, "end_time": 3723, "pages": (2, 3, 4), "headings": ("A", "B")}
    page = FORMATS["html"].write(
        [replace(result, segments=(replace(result.segments[0], **source),))]
    )
    assert all(fact in page for fact in ("1:01–1:02:03", "p. 2–4", "A › B"))


def test_the_page_does_not_warn_again_of_what_was_read(recwarn):
    result = subtopic.segment("09:00 Ann: Hello.\n09:40 Bo: Oil it.\n10:20 Ann: Goodbye.\n")
    assert recwarn.pop(subtopic.SubtopicWarning).message.code == "unclear_times"
    FORMATS["html"].write([result])
    assert recwarn.list == []


def test_blank_and_tiny_inputs_get_a_page():
    assert "no documents" in FORMATS["html"].write([])
    assert "no text" in segments_of("")
    assert 'class="map"' not in segments_of(" \n")
    assert "<mark>Hello.</mark>" in segments_of("Hello.")


@pytest.mark.slow
def test_five_thousand_sentences_stay_small_and_usable(show, english_text):
    text = " ".join([english_text] * 420)
    html = segments_of(text)
    assert len(html) < 12 * len(text)
    with show(html, **PHONE) as page:
        page.locator(".outline a").last.click()
        assert page.locator(":target .prose").inner_text().endswith("on the ebb tide.")
        assert not overflows(page)


@pytest.mark.slow
def test_three_hundred_essays_are_each_one_click_away(show, chinese_text):
    result = subtopic.segment(chinese_text)
    with show(FORMATS["html"].write(replace(result, id=f"essay {n}") for n in range(300))) as page:
        page.locator("#list a").last.click()
        heading = page.locator(":target h2")
        assert heading.inner_text() == "essay 299"
        assert 0 <= heading.bounding_box()["y"] < page.viewport_size["height"]


@pytest.mark.slow
def test_the_worst_documents_come_first_with_each_cut_named(show, english_text):
    result = subtopic.segment(english_text)
    cuts = {"right": (4, 8), "wrong": (1, 2, 6, 11), "near": (4, 9)}
    gold = [Document(english_text, id=id, units=result.units, boundaries=[4, 8]) for id in cuts]
    predicted = [replace(result, id=id, boundaries=cuts[id]) for id in cuts]
    with show(evaluation_page(subtopic.evaluate(gold, predicted), gold)) as page:
        assert page.locator(".name").all_text_contents() == ["wrong", "near", "right"]
        near = page.locator("details").nth(1)
        near.locator("summary").press("Enter")
        assert near.locator(".cut:visible").all_text_contents() == [
            "Gold and predicted · boundary 4",
            "Gold only · boundary 8",
            "Predicted only · boundary 9",
        ]
        assert near.locator(".missed + .prose").inner_text() == "The moon pulls the sea into tides."


@pytest.mark.slow
def test_other_formats_do_not_load_the_template_library(english_text):
    line = [sys.executable, "-X", "importtime", "-m", "subtopic", "segment"]
    ended = subprocess.run(line, input=english_text, capture_output=True, text=True, check=True)
    assert "numpy" in ended.stderr
    assert "jinja2" not in ended.stderr
