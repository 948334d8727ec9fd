import logging
import textwrap

import pytest
import sample_files
from layouts import outline, paragraphs, parts
from PIL import Image
from printing import Text, column, printed
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from sample_files import saved

from subtopic.errors import SubtopicWarning


@pytest.mark.slow
@pytest.mark.parametrize("style", [{"spaceAfter": 8}, {"firstLineIndent": 22}])
@pytest.mark.parametrize("columns", [1, 2])
def test_pdf_paragraphs_run_across_lines_columns_and_pages(only, sections, style, columns):
    long = [(title, [body[0]] * 9) for title, body in sections]
    document = only(sample_files.pdf(long, style=style, columns=columns), "a.pdf")
    assert len(document.layout.pages) > 2
    assert paragraphs(document) == outline(long)


def drawn(*pages):
    """A PDF from each page's lines. None is a scanned page."""

    def draw(stream):
        canvas = Canvas(stream)
        for lines in pages:
            if lines is None:
                canvas.drawImage(ImageReader(Image.new("L", (20, 20))), 0, 0, 500, 700)
            for number, line in enumerate(lines or ()):
                canvas.drawString(50, 700 - 14 * number, line)
            canvas.showPage()
        canvas.save()

    return saved(draw)


def test_pdf_words_broken_at_a_line_end_are_joined(only):
    lines = ["A well-made loaf needs fer-", "mentation, and so a well-", "made loaf takes a day."]
    expected = "A well-made loaf needs fermentation, and so a well-made loaf takes a day."
    assert only(drawn(lines), "a.pdf").text == expected


def test_pdf_pages_start_at_their_text(only):
    with pytest.warns(SubtopicWarning, match=r"pictures but no text \(2\)"):
        document = only(drawn(["First page."], None, ["Third page."]), "a.pdf")
    third = document.text.index("Third")
    assert list(document.layout.pages) == [0, third, third]


def test_scanned_and_encrypted_files_are_named_as_such(refusal, sections):
    assert "scanned" in refusal(drawn(None), "a.pdf")
    assert "encrypted" in refusal(sample_files.pdf(sections, encrypt="secret"), "a.pdf")
    locked = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le")
    assert "encrypted" in refusal(locked, "a.docx")
    assert "encrypted" in refusal(locked, "a.xlsx")


BREAD = (
    "Good bread starts with flour, water and yeast. The yeast feeds on the flour and makes the "
    "dough swell. A baker kneads the dough until it is smooth, and then bakes it in a hot oven."
)
BICYCLE = (
    "A bicycle needs a clean chain and firm tyres. Oil the chain after every wet ride through "
    "town. Worn brakes make a bicycle unsafe on hills, so check the pads each month of the year."
)


def test_headings_at_the_top_of_pages_are_kept_and_true_headers_named(case, caplog):
    assert paragraphs(case("page-top-headings.pdf"))[::2] == [f"Question {n}" for n in (1, 2, 3)]
    with caplog.at_level(logging.INFO, "subtopic"):
        assert paragraphs(case("running-header.pdf")) == [BREAD, BICYCLE, BREAD]
    assert "'Village notes'" in caplog.text


def with_edge(line, y):
    body = column(textwrap.wrap(BREAD, 60))
    return printed(*([*body, Text(50, y, line.format(n=n, m=7 * n))] for n in (1, 2, 3)))


@pytest.mark.slow
@pytest.mark.parametrize("y", [670, 30])
@pytest.mark.parametrize(
    "line", ["Day {n}", "Total: {m}", "{m}", "{n} May 2024", "202{n}", "第{n}题", "Step {n} of 3"]
)
def test_text_at_an_edge_that_differs_in_its_numbers_is_kept(only, line, y):
    text = only(with_edge(line, y), "a.pdf").text
    assert all(line.format(n=n, m=7 * n) in text for n in (1, 2, 3))


@pytest.mark.parametrize(
    "line",
    [
        "{n}",
        "- {n} -",
        "Page {n} of 3",
        "{n}/3",
        "第 {n} 页 共 3 页",
        "Notes | {n}",
        "Notes, page {n}",
    ],
)
def test_page_numbers_are_left_out(only, line):
    assert paragraphs(only(with_edge(line, 30), "a.pdf")) == [BREAD] * 3


def test_turned_vertical_and_row_by_row_pages_are_read_in_order(case):
    title, bread, bicycle = paragraphs(case("landscape-by-rotate.pdf"))
    assert (title, bread[-8:], bicycle[:9]) == ("Kitchen notes", "an hour.", "A bicycle")
    assert case("vertical-japanese.pdf").text.startswith(
        "パンは小麦粉と水と酵母から作られる。生地をよく"
    )
    assert paragraphs(case("two-columns-drawn-by-row.pdf")) == [BREAD, BICYCLE]


def test_vertical_text_that_is_set_character_by_character(only, chinese_text):
    page = [Text(600 - 18 * (i // 25), 620 - 10 * (i % 25), c) for i, c in enumerate(chinese_text)]
    assert "".join(only(printed(page), "a.pdf").text.split()) == chinese_text


def test_a_vertical_page_keeps_upright_digits_in_their_line_and_loses_its_number(only):
    line = ["今", "年", "的", "第", "12", "个", "面", "包", "烤", "好", "了", "。"]
    body = [Text(600, 620 - 11 * i, each) for i, each in enumerate(line)]
    pages = [[*body, Text(350, 30, str(number))] for number in (1, 2)]
    assert "".join(only(printed(*pages), "a.pdf").text.split()) == "".join(line) * 2


def test_the_spaces_that_ocr_puts_between_chinese_words_are_closed(only):
    page = column(["第一节 面包的做法", "", "做 面包 需要 面粉 、 清 水 和 酵母 。"])
    assert paragraphs(only(printed(page), "a.pdf")) == [
        "第一节 面包的做法",
        "做面包需要面粉、清水和酵母。",
    ]


def test_a_table_drawn_by_row_keeps_its_rows(only):
    rows = [("Loaf", "Flour", "Hours"), ("Rye bread", "500 g", "12"), ("White rolls", "250 g", "3")]
    cells = [
        Text(50 + 150 * x, 600 - 14 * y, c) for y, r in enumerate(rows) for x, c in enumerate(r)
    ]
    assert parts(only(printed(cells), "a.pdf")) == [
        ("table", "\n".join(map("\t".join, rows))),
        ("table_header", "Loaf\tFlour\tHours"),
    ]


def test_hyphens_that_belong_to_the_word_are_kept(case):
    text = case("line-end-hyphens.pdf").text
    assert "well-known" in text and "family-owned" in text


@pytest.mark.parametrize(
    "word",
    [
        "long-|term",
        "plastid-|specific",
        "self-|aware",
        "state-of-|the-art",
        "COVID-|19",
        "1990-|1995",
        "Anglo-|Saxon",
        "X-|ray",
        "in|formation",
        "every|thing",
        "knead|ing",
        "appren|tice",
        "mis|shapen",
        "INTER|NATIONAL",
    ],
)
def test_a_word_over_two_lines(only, word):
    first, rest = word.split("|")
    lines = [
        f"All of it comes down to the {first.removesuffix('-')}-",
        f"{rest} of which we spoke.",
    ]
    assert f" {first}{rest} " in only(drawn(lines), "a.pdf").text


def test_an_exponent_stays_apart_from_its_base(only):
    page = [Text(50, 600, "It holds 10"), Text(97, 604, "6", 7), Text(104, 600, "cells.")]
    assert only(printed(page), "a.pdf").text == "It holds 10^6 cells."


def test_what_is_typed_into_a_form_is_read(only):
    def draw(stream):
        canvas = Canvas(stream)
        canvas.drawString(50, 700, "Your answer:")
        canvas.acroForm.textfield(value="Yeast makes it rise.", x=50, y=650, width=300)
        canvas.showPage()
        canvas.save()

    assert paragraphs(only(saved(draw), "a.pdf")) == ["Your answer:", "Yeast makes it rise."]


def test_a_scan_with_a_stamp_is_named(only):
    def draw(stream):
        canvas = Canvas(stream)
        canvas.drawImage(ImageReader(Image.new("L", (20, 20))), 0, 0, 590, 800)
        canvas.drawString(50, 20, "Scanned with a phone")
        canvas.save()

    with pytest.warns(SubtopicWarning, match="run OCR"):
        only(saved(draw), "a.pdf")


def test_lines_that_recur_below_a_heading_of_their_own_are_kept(only):
    body = ["Answer every part", "", *textwrap.wrap(BREAD, 60)]
    pages = [column([title, *body]) for title in ("Bread", "Rolls", "Buns")]
    assert only(printed(*pages), "a.pdf").text.count("Answer every part") == 3


def test_a_running_header_is_left_out_where_the_cover_sets_it_lower(case):
    assert paragraphs(case("running-title.pdf"))[0] == "Ferry Annual Report"


def test_a_title_with_the_words_of_the_running_header_is_kept(only):
    body = column(textwrap.wrap(BREAD, 60))
    cover, page = (
        [Text(50, 650, "Village notes", 16), *body],
        [Text(50, 680, "Village notes", 8), *body],
    )
    assert paragraphs(only(printed(cover, page, page), "a.pdf")) == ["Village notes", *[BREAD] * 3]


def test_a_tiled_watermark_is_left_out_and_named(case, caplog):
    with caplog.at_level(logging.INFO, "subtopic"):
        document = case("watermark-tiled.pdf")
    assert [text.split()[0] for text in paragraphs(document)] == ["The", "Bees", "Picking"]
    assert "watermark ('Internal copy')" in caplog.text


def stamped(angle, size, grey, places, pages):
    """Pages of prose, with a stamp that is drawn amid their lines."""

    def draw(stream):
        canvas = Canvas(stream)
        for _ in range(pages):
            for number, line in enumerate(textwrap.wrap(BREAD, 60)):
                canvas.drawString(50, 700 - 14 * number, line)
                for x, y in places if number == 1 else ():
                    canvas.saveState()
                    canvas.translate(x, y)
                    canvas.rotate(angle)
                    canvas.setFillGray(grey)
                    canvas.setFontSize(size)
                    canvas.drawString(0, 0, "DRAFT COPY")
                    canvas.restoreState()
            canvas.showPage()
        canvas.save()

    return saved(draw)


@pytest.mark.parametrize(
    "stamp",
    [
        (45, 60, 0, [(100, 300)], 1),
        (-30, 12, 0.5, [(x, y) for x in (60, 380) for y in (686, 300)], 1),
        (60, 14, 0, [(100, 660)], 2),
        (0, 50, 0.85, [(100, 400)], 2),
        (0, 20, 0.85, [(x, y) for x in (60, 380) for y in (500, 300)], 1),
    ],
)
def test_watermarks_of_other_kinds(only, stamp):
    assert only(stamped(*stamp), "a.pdf").text.split() == BREAD.split() * stamp[-1]


@pytest.mark.parametrize("stamp", [(45, 8, 0, [(100, 300)], 1), (0, 30, 0.8, [(50, 750)], 1)])
def test_a_slanted_label_and_a_pale_title_are_no_watermarks(only, stamp):
    assert "DRAFT COPY" in only(stamped(*stamp), "a.pdf").text


def test_letters_read_as_they_are_typed(case):
    assert case("tex-accents-fr.pdf").text.startswith("La récolte a été bonne cette année")
    assert "élèves ont visité la forêt" in case("tex-accents-fr.pdf").text
    assert "村民用马车把大米运到西边的长街" in case("radicals-village.pdf").text
    assert paragraphs(case("drop-cap-harbour.pdf"))[1].startswith("Harbour pilots board")


def test_an_accent_joins_only_the_letter_that_it_is_drawn_over(only):
    raised = [Text(50, 600, "The"), Text(73.7, 602.5, "´"), Text(72, 600, "Ecole uses `ls` here.")]
    assert only(printed(raised), "a.pdf").text == "The École uses `ls` here."


@pytest.mark.parametrize(
    ("initial", "line", "opening"),
    [
        ("A", "baker kneads the dough until it is", "A baker"),
        ("A", "fter an hour the dough has risen, and", "After an"),
        ("T", "HE BAKER kneads the dough until it is", "THE BAKER"),
        ("面", "包需要面粉、清水和酵母，还需要", "面包需要"),
        ("B", "Bread, and how to bake it", "B\n\nBread"),
    ],
)
def test_drop_caps(only, initial, line, opening):
    page = [Text(50, 594, initial, 36), *column([line, "smooth, and then", "bakes it."], x=88)]
    assert only(printed(page), "a.pdf").text.startswith(opening)
