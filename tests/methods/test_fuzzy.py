import random
from itertools import combinations

import equations
import numpy as np
import pytest
from equations import TABLES, band_of, total
from pytest import approx
from toy_corpora import WORKED_EXAMPLE, analysis_of, counts_of, random_corpus, random_units

from subtopic import Fuzzy, Model
from subtopic.methods import spans, spans_kernel
from subtopic.methods.fuzzy import kernel, similarity
from subtopic.methods.fuzzy.similarity import compare, similarities
from subtopic.model.triangles import word_triangles
from subtopic.search import best_cuts


def table(name):
    return np.array([[cell or [0, 0, 0] for cell in row] for row in TABLES[name]], float)


def bands_of(matrix, width=None):
    return np.stack([band_of(matrix[..., part], width) for part in range(3)])


def test_membership_in_the_worked_example():
    counts = counts_of([WORKED_EXAMPLE])
    a, b = counts.rows(["a", "b"])
    assert word_triangles(counts.pairs.row(a), counts.frequency[a], 200)[b, 1] == approx(7 / 9)


@pytest.mark.parametrize(
    ("frequency", "m", "c", "triangle"),
    [(31, 0.08, 200, (0, 0.08, 0.845)), (10, 0.5, 100, (0.05, 0.5, 0.95)),
     (80, 0.5, 100, (0.4, 0.5, 0.6)), (50, 0, 200, (0, 0, 0.75))],
)  # fmt: skip
def test_the_papers_word_triangles(frequency, m, c, triangle):
    assert word_triangles(m * frequency, frequency, c) == approx(triangle)


def test_the_papers_sentence_triangle():
    # Beside "time", "common" has m = 1 at frequency 1560, and "rare" m = 2.5 / 31, about 0.08.
    corpus = [[["common", "time"]] * 1560, [["rare"] * 29, [], [], ["rare", "time"]]]
    counts = counts_of([*corpus, [["rare", "time"], ["time"]]])
    assert counts.frequency[counts.rows(["common", "rare"])].tolist() == [1560, 31]
    rows = counts.rows(["common", "rare"])
    values, widths = similarity.sentences(rows, np.array([0, 2]), counts, 200, 20)
    ((left, middle),) = values[0]
    assert (left, middle, left + widths[0]) == approx((0.87, 0.88, 0.98), abs=0.005)


def test_the_papers_similarity_of_sentences_1_and_4():
    first, fourth = TABLES["fuzzy_sentence_1"], TABLES["fuzzy_sentence_4"]
    shared = sorted(first.keys() & fourth.keys())
    assert len(shared) == 10
    expected = (0.696, 0.764, 0.808)
    assert equations.fuzzy_similarity(first, fourth, shared) == approx(expected, abs=5e-4)
    # The fast code has one width for a sentence, which the paper's rounding blurs by 0.01.
    triangles = np.array([[sentence[word] for word in shared] for sentence in (first, fourth)])
    widths = (triangles[..., 2] - triangles[..., 0]).mean(axis=1)
    bands = np.zeros((3, 2, 1))
    compare(triangles[..., :2].copy(), widths, 20, bands)
    assert bands[:, 0, 0] == approx(expected, abs=2e-3)


def test_the_papers_segment_score():
    bands = bands_of(table("fuzzy_similarities_11"))
    parts = [spans.Spans(spans.nearest(band), spans.across(band, 2)) for band in bands]
    assert [part.internal(3, 6) for part in parts] == approx((0.670, 0.747, 0.843), abs=5e-4)
    assert [part.external(3, 6) for part in parts] == approx((0.850, 0.905, 0.985))
    assert Fuzzy().score_similarities(bands).band[3, 2] == approx(-0.160, abs=1e-3)


def test_the_papers_seven_sentences():
    scores = Fuzzy().score_similarities(bands_of(table("fuzzy_similarities_7")))
    assert best_cuts(scores) == [3, 5]
    assert total(scores, [0, 3, 5, 7]) == approx(1.4167, abs=5e-5)


def test_the_papers_eleven_sentences_and_their_crisp_ablation():
    bands = bands_of(table("fuzzy_similarities_11"))
    fuzzy, crisp = (Fuzzy(crisp=crisp).score_similarities(bands) for crisp in (False, True))
    assert best_cuts(fuzzy) == [4]
    totals = [total(scores, [0, cut, 11]) for scores in (fuzzy, crisp) for cut in (4, 5)]
    assert totals == approx([0.8488, 0.8222, 0.8764, 0.8900], abs=6e-5)


def test_the_papers_totals_within_the_whole_essay():
    matrix = np.pad(table("fuzzy_similarities_11"), [(0, 2), (0, 2), (0, 0)])
    matrix[10, 11] = (0.52, 0.82, 1.00)
    bands = bands_of(matrix)
    fuzzy, crisp = (Fuzzy(crisp=crisp).score_similarities(bands) for crisp in (False, True))
    totals = [total(scores, [0, cut, 11]) for scores in (fuzzy, crisp) for cut in (4, 5)]
    assert totals == approx([0.454, 0.427, 0.466, 0.480], abs=6e-4)


def test_units_with_no_known_keyword_are_wholly_uncertain():
    bands = similarities(analysis_of([["x"], []]).words, counts_of([WORKED_EXAMPLE]), 200, 20, 1)
    assert bands[:, 0, 0].tolist() == [0, 0.5, 1]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_similarities_follow_the_equations(seed, monkeypatch):
    rng = random.Random(seed)
    # Neither the block nor the threshold of the first pass may show in the result.
    monkeypatch.setattr(similarity, "_BLOCK", rng.choice([1, 4, 256]))
    monkeypatch.setattr(similarity, "_STRONG_M", rng.choice([0.02, 0.1, 0.3]))
    monkeypatch.setattr(similarity, "_STRONG_R", rng.choice([0.4, 1.25]))
    corpus = random_corpus(seed, documents=rng.choice([1, 5, 30]), vocabulary=40)
    units = random_units(rng, 10, vocabulary=50)
    c, k, width = rng.choice([1, 10, 200]), rng.choice([1, 3, 8, 20]), rng.choice([3, 10])
    bands = similarities(analysis_of(units).words, counts_of(corpus), c, k, width)
    assert bands == approx(bands_of(equations.fuzzy_matrix(units, corpus, c, k), width), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_span_scores_follow_the_equations(seed):
    rng = random.Random(seed)
    corpus, units = random_corpus(seed), random_units(rng, rng.randint(2, 12))
    method = Fuzzy(c=10, k=5, w=rng.randint(1, 4), crisp=seed % 3 == 0)
    scores = method.score(analysis_of(units), Model(counts_of(corpus)))
    matrix = equations.fuzzy_matrix(units, corpus, 10, 5)
    matrix = matrix[..., [1, 1, 1]] if method.crisp else matrix
    assert scores.shortest == 2
    for start, end in combinations(range(len(units) + 1), 2):
        triangle = equations.fuzzy_score(matrix, start, end, method.w)
        assert scores.fuzzy_score(start, end) == approx(triangle, abs=1e-9)
        assert scores.band[start, end - start - 1] == approx(equations.defuzzified(triangle))


@pytest.mark.slow
def test_a_span_beyond_the_band_scores_what_its_ends_do():
    units = random_units(random.Random(0), 90)
    scores = Fuzzy(c=10, k=3).score(analysis_of(units), None)
    matrix = equations.fuzzy_matrix(units, [units], 10, 3)
    assert scores.band.shape == (90, 64)
    for start, end in [(0, 90), (0, 65), (7, 81), (25, 90)]:
        expected = equations.defuzzified(
            [
                (
                    equations.internal(part, start, start + 64)
                    + equations.internal(part, end - 64, end)
                )
                / 2
                - equations.external(part, start, end)
                for part in np.moveaxis(matrix, 2, 0)
            ]
        )
        assert scores.head[start] + scores.tail[end - 1] == approx(expected)
        assert equations.defuzzified(scores.fuzzy_score(start, end)) == approx(expected)


def test_uncompiled_kernels_give_the_same(uncompiled, monkeypatch):
    model = Model(counts_of(random_corpus(1, documents=20)))
    analysis = analysis_of(random_units(random.Random(2), 25))
    fast = Fuzzy(c=20, k=5).score(analysis, model)
    monkeypatch.setattr(similarity, "kernel", uncompiled(kernel))
    monkeypatch.setattr(spans, "spans_kernel", uncompiled(spans_kernel))
    assert np.array_equal(Fuzzy(c=20, k=5).score(analysis, model).band, fast.band)
