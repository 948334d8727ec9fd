import random
from itertools import combinations

import equations
import numpy as np
import pytest
from pytest import approx
from toy_corpora import WORKED_EXAMPLE, analysis_of, counts_of, random_corpus, random_units

from subtopic import LCA, Model
from subtopic.errors import UsageError
from subtopic.methods.lca.concepts import MOST_POSTINGS, Index
from subtopic.search import best_cuts


@pytest.mark.parametrize("seed", range(24))
def test_span_scores_follow_the_equations(seed):
    rng = random.Random(seed)
    corpus, units = random_corpus(seed), random_units(rng, rng.randint(2, 14), vocabulary=40)
    method = LCA(concepts=rng.choice([3, 8, 100]), passages=rng.choice([1, 4, 30]), longest=5)
    model = Model(counts_of(corpus, keep_passages=True), segment_length=(3.0, 0.6))
    scores = method.score(analysis_of(units), model)
    concepts = [
        equations.lca_concepts(unit, corpus, method.passages, method.concepts) for unit in units
    ]
    matrix = [[len(a & b) for a in concepts] for b in concepts]
    for start, end in combinations(range(len(units) + 1), 2):
        if end - start <= 5:
            expected = equations.lca_score(matrix, start, end, 3, 0.6)
            assert scores.band[start, end - start - 1] == approx(expected, abs=1e-9)


def test_no_segment_is_longer_than_the_maximum():
    scores = LCA(longest=5, mean=50).score(analysis_of([["a", "b"]] * 40), None)
    assert np.diff([0, *best_cuts(scores), 40]).max() <= 5


def test_the_gaussian_comes_from_the_parameters_then_the_corpus_then_the_default():
    analysis = analysis_of(random_units(random.Random(0), 12))
    counts = counts_of(random_corpus(0), keep_passages=True)
    plain, marked = Model(counts), Model(counts, segment_length=(7.0, 3.0))

    def same(first, second):
        return np.array_equal(*(method.score(analysis, m).band for method, m in (first, second)))

    assert same((LCA(), marked), (LCA(mean=7, deviation=3), plain))
    assert same((LCA(), plain), (LCA(mean=4, deviation=2), marked))
    assert not same((LCA(), plain), (LCA(), marked))


def test_a_common_word_finds_a_bounded_number_of_passages():
    counts = counts_of([[["a"]] * 3300], keep_passages=True)
    index = Index.of(counts.passages, 1, 3)
    assert len(index.search(np.array([0]), 2000)) == MOST_POSTINGS


def test_a_model_without_passages_is_refused():
    with pytest.raises(UsageError, match="keep_passages"):
        LCA().score(analysis_of(WORKED_EXAMPLE), Model(counts_of([WORKED_EXAMPLE])))
