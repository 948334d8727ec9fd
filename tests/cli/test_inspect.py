import re

import pytest
from toy_corpora import SUBTOPICS, WORKED_EXAMPLE, document_of, themed_corpus

import subtopic
from subtopic.cli.app import run


@pytest.fixture
def inspect(tmp_path, capsys):
    def inspect(corpus, *arguments, **options):
        subtopic.train(corpus, **options).save(tmp_path / "m.subtopic")
        assert run(["inspect", str(tmp_path / "m.subtopic"), *arguments]) == 0
        return re.sub(" +", " ", capsys.readouterr().out)

    return inspect


def test_says_what_a_model_holds(inspect):
    shown = inspect([document_of(WORKED_EXAMPLE, boundaries=[1])], "--top", "2")
    for line in (
        "Documents 1", "Languages en (1)", "Units 4 (sentence)", "Keywords 4 distinct, 7 in all",
        "Commonest a (3), b (2)", "Breaks given, every 2.0 ± 1.0 units",
    ):  # fmt: skip
        assert line in shown.splitlines()


@pytest.mark.parametrize(
    ("copies", "reliability", "triangle"),
    [(10, "0.15 (weak)", "0.15 0.78 1.00"), (100, "1.00 (certain)", "0.78 0.78 0.78")],
)
def test_triangles_narrow_as_a_word_is_seen_more(inspect, copies, reliability, triangle):
    shown = inspect([document_of(WORKED_EXAMPLE)] * copies, "a")
    assert f"a: seen {3 * copies} times in {copies} documents; reliability {reliability}" in shown
    assert shown.splitlines()[2].startswith(f" b {triangle} ")


def test_subtopics_are_listed_by_their_keywords_in_their_usual_order(inspect):
    shown = inspect(themed_corpus(0, 60), "--top", "3", breaks="none")
    assert "guide the cuts with a weight of 1.00" in shown
    listed = []
    for keywords in re.findall(r"(?m)^ ?\d+ \d+% \d+% (.+?) ?$", shown):
        listed += [
            n for n, words in enumerate(SUBTOPICS) if {*keywords.split(", ")} < {*words.split()}
        ]
    assert listed == sorted(listed) and set(listed) == {0, 1, 2, 3}


def test_a_small_corpus_says_why_it_has_no_subtopics(inspect):
    assert "too small" in inspect(themed_corpus(0, 7), breaks="none")


def test_words_are_found_as_users_type_them(inspect, english_text, chinese_text):
    shown = inspect([english_text, chinese_text], "BICYCLES", "麵包", "zebra")
    assert "bicycle: seen 3 times" in shown and " tyres " in shown
    assert "面包: seen 2 times" in shown
    assert "zebra: not in the model" in shown


def test_words_cannot_drive_the_terminal(inspect):
    shown = inspect([document_of([["a", "\x1b[2j[bold]"]])], "a", "\x1b[31m")
    assert "\x1b" not in shown and "[bold]" in shown


def test_a_foreign_file_is_one_line(tmp_path, capsys):
    (tmp_path / "essay.txt").write_text("An essay.")
    assert run(["inspect", str(tmp_path / "essay.txt")]) == 1
    assert re.fullmatch(r"error: .*essay\.txt: not a subtopic model.*\n", capsys.readouterr().err)
