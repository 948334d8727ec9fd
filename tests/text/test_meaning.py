import numpy as np
import pytest

from subtopic import Document
from subtopic.text import analyze
from subtopic.text.meaning import form_rows, meanings, rarity, unit_vectors


def word_vectors(forms):
    vectors = meanings().directions[form_rows(forms)].astype(float)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1)


@pytest.mark.parametrize(
    "word, near, far",
    [
        ("doctor", "hospital", "volcano"),
        ("医生", "医院", "火山"),
        ("doctor", "医生", "火山"),
        ("hund", "dog", "election"),
        ("музыка", "música", "impuestos"),
    ],
)
def test_related_words_lie_close_in_any_language(word, near, far):
    word, near, far = word_vectors([word, near, far])
    assert word @ near > word @ far + 0.2


def test_an_unknown_form_takes_its_longest_known_beginning_or_has_no_vector():
    assert (
        form_rows(["hospitalzz", "医生们们"]).tolist() == form_rows(["hospital", "医生"]).tolist()
    )
    lengths = np.linalg.norm(word_vectors(["qqqzzz", "1984", "bread"]), axis=1)
    assert lengths == pytest.approx([0, 0, 1])


def test_function_words_are_common_and_count_little():
    the, bread, unknown = rarity(["the", "bread", "qqqzzz"])
    assert the < 0.5 < bread < unknown
    units = unit_vectors(analyze(Document.from_sentences(["It is the bread", "bread", ""])).words)
    assert units[0] @ units[1] > 0.9 * np.linalg.norm(units[0]) * np.linalg.norm(units[1])
    assert not units[2].any()
