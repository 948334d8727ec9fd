import random
from itertools import combinations

import equations
import numpy as np
import pytest
from equations import TABLES, band_of, total
from pytest import approx
from toy_corpora import WORKED_EXAMPLE, analysis_of, counts_of, random_corpus, random_units

from subtopic import Cohesion, Model
from subtopic.methods import cohesion, spans, spans_kernel
from subtopic.methods.cohesion import kernel
from subtopic.search import best_cuts


def test_expansion_and_similarity_in_the_worked_example():
    counts = counts_of([WORKED_EXAMPLE])
    (words,), (strengths,) = Cohesion().expand(counts.rows(["a"]), counts)
    assert strengths[words == counts.terms.index("b")] == approx([0.7])
    assert (counts.terms[words[0]], strengths[0]) == ("a", 1)
    similar = Cohesion().similarities(analysis_of(WORKED_EXAMPLE).words, counts, 4)
    assert similar[0, 1] == approx(0.8237, abs=5e-5)


@pytest.mark.parametrize(
    ("tolerate", "cuts", "expected"), [(True, [2, 6], 0.6875), (False, [2, 4, 5, 6], 1.85)]
)
def test_the_papers_eight_sentences(tolerate, cuts, expected):
    scores = Cohesion(tolerate=tolerate).score_similarities(band_of(TABLES["crisp_similarities_8"]))
    assert best_cuts(scores) == cuts
    assert total(scores, [0, *cuts, 8]) == approx(expected)


@pytest.mark.parametrize("seed", range(24))
def test_span_scores_follow_the_equations(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(spans, "_BLOCK", rng.choice([1, 4, 256]))
    corpus, units = random_corpus(seed), random_units(rng, rng.randint(2, 12), vocabulary=40)
    method = Cohesion(expansion=rng.choice([1, 2, 5]), w=rng.randint(1, 4), tolerate=seed % 2 == 0)
    scores = method.score(analysis_of(units), Model(counts_of(corpus)))
    matrix = equations.cohesion_matrix(units, corpus, method.expansion)
    for start, end in combinations(range(len(units) + 1), 2):
        expected = equations.cohesion_score(matrix, start, end, method.w, method.tolerate)
        assert scores.band[start, end - start - 1] == approx(expected, abs=1e-9)


def test_uncompiled_kernels_give_the_same(uncompiled, monkeypatch):
    model = Model(counts_of(random_corpus(1, documents=20)))
    analysis = analysis_of(random_units(random.Random(2), 20, vocabulary=40))
    fast = Cohesion().score(analysis, model)
    monkeypatch.setattr(cohesion.method, "kernel", uncompiled(kernel))
    for module in (cohesion.method, spans):
        monkeypatch.setattr(module, "spans_kernel", uncompiled(spans_kernel))
    assert np.array_equal(Cohesion().score(analysis, model).band, fast.band)
