import re
from dataclasses import replace

from subtopic.results import Segment, Segmentation
from subtopic.writers.terminal import Screen, cells
from subtopic.writers.text import to_text

BREAD = Segment(0, 22, "Knead it. Bake bread. ", None, ("bread", "knead"), "Bake bread.")
TIDE = Segment(22, 33, "Tides rise.", 0.82, ("tides",), "Tides rise.")


def result(*segments, id="a.txt"):
    return Segmentation(id, "en", "hybrid", {}, (), (), None, segments)


def test_plain_layout():
    assert to_text(result(BREAD, TIDE), Screen()) == (
        "a.txt  (en, 2 segments)\n\n"
        "1.  bread, knead\n    Knead it. Bake bread.\n\n"
        "2.  tides  (confidence 82%)\n    Tides rise.\n\n"
    )


def test_nested_text_appears_once_under_its_leaf():
    parent = replace(BREAD, text=BREAD.text + TIDE.text, children=(BREAD, TIDE))
    text = to_text(result(parent), Screen())
    assert re.findall(r"^ *[\d.]+", text, re.MULTILINE) == ["1.", "    1.1.", "    1.2."]
    assert text.count("Tides rise.") == 1


def test_where_a_segment_comes_from():
    placed = replace(TIDE, headings=("Sea", "Moon"), pages=(2, 3), start_time=65.2, end_time=3700)
    text = to_text(result(replace(placed, tokens=7, context="Bake bread.")), Screen())
    assert "(Sea > Moon; pages 2-3; 1:05-1:01:40; 7 tokens; confidence 82%)" in text
    assert "[context: Bake bread.]" in text


def test_the_key_sentence_is_bold_across_rows():
    text = to_text(result(BREAD), Screen(width=20, colour=True))
    assert "    Knead it. \x1b[1mBake\x1b[0m\n    \x1b[1mbread.\x1b[0m\n" in text


def test_everything_fits_a_narrow_screen(chinese_text):
    wide = replace(TIDE, text=chinese_text, keywords=("潮汐",) * 9, headings=("月亮" * 20,))
    text = to_text(result(replace(wide, children=(wide, wide)), id="x" * 70), Screen(width=32))
    assert max(map(cells, text.splitlines())) <= 32


def test_no_field_can_drive_the_terminal():
    evil = "\x1b]0;title\x07\x9b2J\r\ud800"
    segment = Segment(0, 1, evil, None, (evil,), evil, headings=(evil,), context=evil)
    assert to_text(result(segment, id=evil), Screen()).replace("\n", "").isprintable()
