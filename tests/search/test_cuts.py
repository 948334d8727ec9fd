from itertools import combinations, pairwise

import numpy as np
import pytest

from subtopic.search import Limits, SpanScores, best_cuts, count_range, counted, kernel, lattice


def random_scores(rng, units, **own_limits):
    width = max(rng.integers(1, 5), *own_limits.values(), 1)
    band = rng.normal(size=(units, width))
    band[np.add.outer(np.arange(units), np.arange(width)) >= units] = np.nan  # never to be read
    return SpanScores(band, rng.normal(size=units), rng.normal(size=units), **own_limits)


def size_limits(offsets, minimum, maximum):
    earliest = np.searchsorted(offsets, offsets - maximum)
    latest = np.searchsorted(offsets, offsets - minimum, side="right") - 1
    return Limits(earliest, latest, np.zeros(len(offsets), bool))


def random_limits(rng, units):
    offsets = np.cumsum([0, *rng.integers(1, 6, units)])
    return size_limits(offsets, rng.integers(1, 12), rng.integers(5, 40))


def spans(cuts, units):
    return list(pairwise([0, *cuts, units]))


def total(scores, cuts):
    return sum(
        scores.band[start, end - start - 1]
        if end - start <= scores.band.shape[1]
        else scores.head[start] + scores.tail[end - 1]
        for start, end in spans(cuts, len(scores.band))
    )


def too_short(limits, cuts):
    return sum(start > limits.latest[end] for start, end in spans(cuts, len(limits.latest) - 1))


def allowed(limits, cuts):
    return all(start >= limits.earliest[end] for start, end in spans(cuts, len(limits.latest) - 1))


def every_way(limits):
    gaps = range(1, len(limits.latest) - 1)
    ways = (list(cuts) for count in range(len(gaps) + 1) for cuts in combinations(gaps, count))
    return [cuts for cuts in ways if allowed(limits, cuts)]


def brute_force(scores, limits, count):
    """The order of precedence, stated plainly."""

    def rank(cuts):
        lengths = [end - start for start, end in spans(cuts, len(scores.band))]
        return (
            abs(len(cuts) + 1 - count) if count else 0,
            too_short(limits, cuts) + 4 * limits.no_cut[cuts].sum(),
            sum(
                (length < scores.shortest) + max(length - (scores.longest or length), 0)
                for length in lengths
            ),
            -total(scores, cuts),
        )

    return min(every_way(limits), key=rank)


def random_problem(seed):
    rng = np.random.default_rng(seed)
    units = int(rng.integers(1, 10))
    own_limits = [{}, {"shortest": 2}, {"longest": 3}, {"shortest": 2, "longest": 2}][seed % 4]
    limits = random_limits(rng, units) if rng.random() < 0.7 else Limits.none(units)
    limits.no_cut[1:-1] = rng.random(units - 1) < 0.15
    count = int(rng.integers(1, units + 3)) if rng.random() < 0.5 else None
    return random_scores(rng, units, **own_limits), limits, count


@pytest.mark.slow
def test_equals_brute_force():
    for seed in range(1200):
        scores, limits, count = random_problem(seed)
        assert best_cuts(scores, limits, count=count) == brute_force(scores, limits, count), seed


def test_uncompiled_kernel_gives_the_same_cuts(uncompiled, monkeypatch):
    problems = [random_problem(seed) for seed in range(200)]
    expected = [best_cuts(scores, limits, count=count) for scores, limits, count in problems]
    monkeypatch.setattr(lattice, "kernel", uncompiled(kernel))
    assert [best_cuts(s, limits, count=count) for s, limits, count in problems] == expected


def test_count_range_spans_the_counts_with_fewest_short_segments():
    for seed in range(200):
        rng = np.random.default_rng(seed)
        limits = random_limits(rng, int(rng.integers(1, 9)))
        ways = every_way(limits)
        least = min(too_short(limits, cuts) for cuts in ways)
        counts = [len(cuts) + 1 for cuts in ways if too_short(limits, cuts) == least]
        assert count_range(limits) == (min(counts), max(counts)), seed


def test_scores_that_all_tie_give_one_segment():
    zeros = np.zeros(9)
    assert best_cuts(SpanScores(np.zeros((9, 3)), zeros, zeros)) == []


@pytest.mark.parametrize("seed", range(40))
def test_corridor_search_matches_the_exact_one(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    scores = random_scores(rng, 600)
    limits = random_limits(rng, 600) if seed % 2 else Limits.none(600)
    count = int(rng.integers(33, 601))
    exact = best_cuts(scores, limits, count=count)
    monkeypatch.setattr(counted, "EXACT_CELLS", 0)
    cuts = best_cuts(scores, limits, count=count)
    assert len(cuts) == len(exact)
    assert allowed(limits, cuts)
    assert too_short(limits, cuts) == too_short(limits, exact)
    assert total(scores, cuts) == pytest.approx(total(scores, exact), abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize("count", [5_000, 7_001, 10_000, 16_666])
def test_large_count_keeps_tight_limits_when_every_score_ties(count):
    units = 50_000
    zeros = np.zeros(units)
    limits = size_limits(np.arange(units + 1), 3, 10)
    cuts = best_cuts(SpanScores(zeros[:, None], zeros, zeros), limits, count=count)
    lengths = np.diff([0, *cuts, units])
    assert len(lengths) == count
    assert 3 <= lengths.min() <= lengths.max() <= 10


def test_work_for_a_large_count_grows_with_the_text_not_its_square(monkeypatch):
    ends_visited = []
    extend = kernel.extend

    class Counting:
        largest_score = kernel.largest_score

        def extend(*arguments):
            ends_visited.append(len(arguments[-1]))
            extend(*arguments)

    monkeypatch.setattr(lattice, "kernel", Counting)
    units = 40_000
    assert len(best_cuts(random_scores(np.random.default_rng(0), units), count=4_000)) == 3_999
    assert sum(ends_visited) < 60 * units
