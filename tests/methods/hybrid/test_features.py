import math
from collections import Counter

import numpy as np
import pytest

from subtopic import Document
from subtopic.methods.hybrid.features import cues
from subtopic.methods.hybrid.features.table import _WORD_PRIOR, COLUMNS, extract
from subtopic.methods.hybrid.features.units_kernel import BLOCKS, compare_blocks
from subtopic.text import analyze


def words_of(*sentences, lang=None):
    return analyze(Document.from_sentences(sentences, lang=lang)).words


@pytest.mark.parametrize("size", [3, 7, 60])
def test_blocks_are_compared_by_the_cosine_of_their_centred_sums(size):
    vectors = np.random.default_rng(size).normal(size=(size, 5)) + 1
    found = np.zeros((size, len(BLOCKS)))
    compare_blocks(vectors @ vectors.T, found)

    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)

    def cosine(gap, before, after):
        left, right = vectors[max(0, gap - before) : gap].sum(0), vectors[gap : gap + after].sum(0)
        return left @ right / np.linalg.norm(left) / np.linalg.norm(right)

    plain = np.array([[cosine(gap, *pair) for pair in BLOCKS] for gap in range(1, size)])
    plain = (plain - plain.mean(axis=0)) / np.sqrt(plain.var(axis=0) + 0.001)
    assert found[1:] == pytest.approx(plain, abs=1e-6)


def test_repetition_is_a_dirichlet_multinomial_likelihood(english_text):
    words = analyze(Document(english_text)).words
    units = [set(unit) for unit in np.split(words.keywords, words.keyword_starts[1:-1])]
    prior = _WORD_PRIOR
    mass = prior * len(words.terms) + 1
    table = extract(words, "en").repetition
    for end in range(1, len(units) + 1):
        for start in range(end):
            counts = Counter(word for unit in units[start:end] for word in unit)
            likelihood = sum(math.lgamma(n + prior) - math.lgamma(prior) for n in counts.values())
            likelihood += math.lgamma(mass) - math.lgamma(mass + counts.total())
            unchanging = counts.total() * math.log(prior / mass)
            assert table[end, start] == pytest.approx(likelihood - unchanging, abs=1e-9)


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("de", ["Der Fahrradweg endet.", "Das Fahrrad steht.", "Die Suppe kocht.", "Kohl wächst."]),
        ("zh", ["火车开了。", "汽车停了。", "苹果熟了。", "月亮圆了。"]),
    ],
)
def test_ngrams_tie_words_that_are_not_equal(lang, sentences):
    neighbours = extract(words_of(*sentences, lang=lang), lang).units[1:, COLUMNS["ngrams"].start]
    assert neighbours.argmax() == 0
    assert neighbours[0] > 1


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        (
            "en",
            ["Violins sound sweet.", "Pianos play melodies.", "Taxes rose.", "Inflation hurts."],
        ),
        ("zh", ["小提琴很动听。", "钢琴奏出旋律。", "税收增加了。", "通货膨胀严重。"]),
        ("de", ["Gitarren klingen.", "Klaviere spielen Musik.", "Steuern steigen.", "Geld fehlt."]),
    ],
)
def test_word_embeddings_tie_sentences_that_share_no_word(lang, sentences):
    neighbours = extract(words_of(*sentences, lang=lang), lang).units[
        1:, COLUMNS["neighbour"].start
    ]
    assert neighbours.argmin() == 1


@pytest.mark.parametrize(
    ("lang", "sentence", "kinds"),
    [
        ("en", "In conclusion, bees matter.", "opens conclusion, holds comma"),
        ("en", "okay so bees dance", "opens proposal"),
        ("en", "In 1850 bees came", "opens time, holds number"),
        ("en", "Soap cleans", ""),
        ("zh", "總而言之蜜蜂可愛", "opens conclusion"),
        ("de", "Ferner tanzen Bienen", "opens addition"),
        ("fr", "Also les abeilles?", "holds question, ends question"),
    ],
)
def test_listed_cues_mark_their_kinds(lang, sentence, kinds):
    marks = np.zeros((1, len(cues.KINDS)))
    cues.mark_listed(words_of(sentence, lang=lang), lang, marks)
    found = {" ".join(cues.KINDS[column]) for column in np.flatnonzero(marks)}
    assert found == set(filter(None, kinds.split(", ")))


@pytest.mark.parametrize("path", sorted(cues._LISTS.glob("??.toml")), ids=lambda path: path.stem)
def test_every_language_uses_the_english_kinds(path):
    assert set(cues._read(path.stem)) <= set(cues._ENGLISH)


def test_repetition_between_some_edges_is_part_of_the_whole_table(english_text):
    features = extract(analyze(Document(english_text)).words, "en")
    edges = np.array([0, 1, 4, 9, len(features)])
    whole = features.repetition[np.ix_(edges, edges[:-1])]
    assert features.keywords.repetition(_WORD_PRIOR, edges) == pytest.approx(whole)


def test_turns_describe_who_speaks_and_who_asks():
    words = words_of("Hello there.", "Why bread?", "It keeps.", "It feeds.", "It sells.", "I see.")
    turns = extract(words, "en", np.array([7, 7, 3, 3, 3, 7])).units[:, COLUMNS["turns"]]
    assert (turns[:, 1] > 0).tolist() == [1, 0, 1, 0, 0, 1]  # opens a turn
    assert turns[:, 2].tolist() == [0, 1, 0, 0, 1, 1]  # closes one
    assert turns[:, 5].tolist() == [1, 1, 0, 0, 0, 0]  # a question is to come
    assert turns[0, 8] == turns[2, 6] == turns[5, 7]  # the guest's turn: next, own and last
    assert turns[5, 9] == turns[0, 10] == pytest.approx(math.log(4) / 2 - 1)  # the host's silence
    assert turns[0, 12] > 0 > turns[2, 12]  # the rate of questions
    assert turns[:, 13].tolist() == [1, 1, 0, 0, 0, 1]  # spoke first


def test_a_handover_is_the_distance_between_the_two_sides_speakers():
    speakers = np.random.default_rng(0).integers(4, size=70)
    turns = extract(words_of(*["So it goes."] * 70), "en", speakers).units[:, COLUMNS["turns"]]
    for column, reach in ((14, 12), (15, 48)):
        for gap in range(1, 70):
            sides = speakers[max(0, gap - reach) : gap], speakers[gap : gap + reach]
            before, after = (np.bincount(side, minlength=4) / len(side) for side in sides)
            assert turns[gap, column] == pytest.approx(
                1.5 * abs(before - after).sum() - 1, abs=1e-6
            )
