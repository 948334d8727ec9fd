import warnings

import pytest

from subtopic import Document, SubtopicError, SubtopicWarning, train
from subtopic.evaluation.gold import gold_set
from subtopic.evaluation.leakage import warn_if_learned
from subtopic.evaluation.systems import even_cuts
from subtopic.readers import read_bytes

MARKDOWN = b"# Food\n\nBread rises. Yeast helps.\n\nOvens bake.\n\n## Bikes\n\nChains rust.\n"


@pytest.mark.parametrize("separator", ["\n", "\n\n", "\r\n\r\n", "\n\n\n    "])
def test_paragraphs_are_the_breaks_and_leave_no_trace(separator):
    first = Document(f"Bread rises. Yeast helps.{separator}Chains rust. Oil helps.")
    second = Document(f"Bread rises.{separator}Yeast helps. Chains rust. Oil helps.")
    a, b = gold_set([first, second])
    assert (a.boundaries, b.boundaries) == ((2,), (1,))
    assert a.blind == b.blind
    assert "".join(first.text[start:end] for start, end in a.units) == first.text


def test_headings_are_hidden_with_the_breaks_that_they_mark():
    documents = list(read_bytes(MARKDOWN, "a.md"))
    (by_headings,), (by_paragraphs,) = gold_set(documents), gold_set(documents, breaks="paragraphs")
    assert (by_headings.boundaries, by_paragraphs.boundaries) == ((3,), (2, 3))
    assert by_headings.blind.text == "Bread rises.\nYeast helps.\nOvens bake.\nChains rust."
    assert documents[0].text[by_headings.units[3][0] :].startswith("## Bikes")


def test_given_boundaries_come_before_paragraphs_which_are_still_hidden():
    (gold,) = gold_set([Document("Bread rises. Yeast helps.\n\nChains rust.", boundaries=[1])])
    assert gold.boundaries == (1,)
    assert gold.blind == Document.from_sentences(["Bread rises.", "Yeast helps.", "Chains rust."])


def test_the_user_s_own_units_and_keywords_are_kept():
    words = [["x"], ["y"]]
    document = Document(
        "One. Two.\n\nThree.", units=[(0, 9), (11, 17)], boundaries=[1], words=words
    )
    assert gold_set([document])[0].blind == Document.from_sentences(
        ["One. Two.", "Three."], words=words
    )


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ([Document.from_sentences(["One.", "Two."])], "nothing to score against"),
        (
            [Document("One. Two.", boundaries=[1]), Document("Three.", id="b")],
            "b: this gold document has no",
        ),
        ([Document("Bread rises. Chains rust.", boundaries=[2])], "boundary 2, in 2 units"),
    ],
)
def test_gold_without_usable_breaks_is_refused(documents, message):
    with pytest.raises(SubtopicError, match=message):
        gold_set(documents)


def test_a_set_that_mostly_lacks_breaks_is_warned_of():
    with pytest.warns(SubtopicWarning, match="Only 1 of 3"):
        gold = gold_set(
            [Document("Bread rises.\n\nChains rust."), Document("Tides."), Document("")]
        )
    assert [reference.boundaries for reference in gold] == [(1,), (), ()]


def test_a_sentence_on_each_line_is_not_quietly_taken_for_paragraphs():
    with pytest.warns(SubtopicWarning, match="nearly every sentence"):
        gold_set([Document("Bread rises.\nYeast helps.\nChains rust.")])


def test_even_cuts_use_the_mean_length_or_the_true_count():
    cases = [(12, [1, 2, 3]), (8, [])]
    gold = gold_set([Document.from_sentences(["x"] * n, boundaries=b) for n, b in cases])
    assert even_cuts(gold) == [{4, 8}, {4}]
    assert even_cuts(gold, gold_count=True) == [{3, 6, 9}, set()]


def test_a_model_that_learned_the_judged_breaks_is_noticed(english_text):
    seen = Document(f"{english_text}\n\n{english_text}", id="seen")
    same_words = Document(" ".join(sorted(seen.text.replace(".", "").split())))
    marked = train([seen], breaks="paragraphs")
    with pytest.warns(SubtopicWarning, match="trained on seen"):
        warn_if_learned(marked, [seen])
    with warnings.catch_warnings(action="error"):
        warn_if_learned(marked, [same_words])
        warn_if_learned(train([seen], breaks="none"), [seen])
