import random

import pytest

from subtopic.writers.terminal import Screen, cells


def rows(line, width):
    return [line[start:end] for start, end in Screen(width).wrap(line, 0)]


def test_english_breaks_between_words():
    assert rows("the moon pulls the sea", 10) == ["the moon ", "pulls the ", "sea"]


def test_chinese_fills_rows_and_keeps_marks_with_their_words():
    assert rows("月亮的引力，形成“潮汐”。", 10) == ["月亮的引", "力，形成", "“潮汐”。"]


def test_a_word_longer_than_a_row_is_folded():
    assert rows("a" * 25, 10) == ["a" * 10, "a" * 10, "a" * 5]


def test_a_file_is_not_wrapped():
    assert rows("word " * 100, None) == ["word " * 100]


@pytest.mark.parametrize("seed", range(20))
def test_rows_fit_and_lose_nothing(seed):
    chance = random.Random(seed)
    pieces = ["潮", "。", "（", "”", " ", "tide", "x" * 30, "e\u0301", "😀", "한글"]
    line, width = "".join(chance.choices(pieces, k=200)), chance.randint(10, 60)
    wrapped = rows(line, width)
    assert "".join(wrapped) == line
    assert max(cells(row.rstrip()) for row in wrapped) <= width
