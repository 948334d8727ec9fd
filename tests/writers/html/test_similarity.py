import math
from collections import Counter

import numpy as np
import pytest

from subtopic import Document
from subtopic.text import analyze
from subtopic.writers.html.similarity import MAX_CELLS, cosines, similarity_map


def words_of(keywords):
    sentences = ["Something."] * len(keywords)
    return analyze(Document.from_sentences(sentences, words=keywords, lang="en")).words


@pytest.mark.parametrize("units", [2, 17, MAX_CELLS, 3 * MAX_CELLS + 7])
def test_cosines_equal_a_plain_statement(units):
    random = np.random.default_rng(units)
    keywords = [
        [f"w{n}x" for n in random.integers(60, size=random.integers(5))] for _ in range(units)
    ]
    cells = min(units, MAX_CELLS)
    bags = [Counter() for _ in range(cells)]
    for unit, words in enumerate(keywords):
        bags[unit * cells // units].update(words)
    spread = Counter(word for bag in bags for word in bag)
    vectors = [{w: n * math.log1p(cells / spread[w]) for w, n in bag.items()} for bag in bags]

    def cosine(a, b):
        product = sum(a[word] * b.get(word, 0) for word in a)
        return product and product / math.hypot(*a.values()) / math.hypot(*b.values())

    expected = [[1 if a is b else cosine(a, b) for b in vectors] for a in vectors]
    np.testing.assert_allclose(cosines(words_of(keywords)), expected, atol=1e-12)


def test_only_units_that_share_a_keyword_are_shaded():
    shaded = similarity_map(words_of([["tide"], ["bread"], ["tide"]]))
    cells = ["0 0", "2 0", "1 1", "2 2"]
    assert shaded.paths == ("", "", "", "", "".join(f"M{cell}h1v1h-1z" for cell in cells))


def test_a_text_with_no_keywords_has_only_the_diagonal():
    assert "".join(similarity_map(words_of([[], []])).paths) == "M0 0h1v1h-1zM1 1h1v1h-1z"
