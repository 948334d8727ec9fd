import numpy as np
import pytest

from subtopic.search import best_cuts, span_scores


@pytest.mark.parametrize("seed", range(30))
def test_certain_boundaries_are_the_cuts(seed):
    rng = np.random.default_rng(seed)
    edges = np.cumsum(rng.integers(1, 12, size=rng.integers(2, 9)))
    probabilities = np.zeros(edges[-1] - 1)
    probabilities[edges[:-1] - 1] = 1
    assert best_cuts(span_scores(probabilities)) == list(edges[:-1])


def test_a_single_unit_is_one_segment():
    scores = span_scores(np.zeros(0))
    assert (scores.band.tolist(), best_cuts(scores)) == ([[0]], [])


def test_a_boundary_spread_over_neighbouring_gaps_gets_one_cut():
    probabilities = np.full(29, 0.001)
    probabilities[13:16] = 0.3, 0.38, 0.3
    assert best_cuts(span_scores(probabilities)) == [15]


def test_a_few_cuts_in_a_long_text_neither_crowd_nor_hide_at_its_ends():
    probabilities = np.random.default_rng(0).uniform(0, 0.04, 2999)
    probabilities[[0, 1500, 1501, 1503, -1]] = 0.5, 0.999, 0.999, 0.999, 0.5
    cuts = best_cuts(span_scores(probabilities).for_count(4), count=4)
    assert min(np.diff([0, *cuts, 3000])) > 100


def test_extra_cuts_spread_out_rather_than_crowd_the_likeliest_one():
    probabilities = np.full(39, 0.002)
    probabilities[[9, 19, 29]] = 0.02, 0.9, 0.02
    assert best_cuts(span_scores(probabilities).for_count(4), count=4) == [10, 20, 30]
