import random
from itertools import pairwise

import pytest
import segeval

from subtopic import Document, evaluate
from subtopic.evaluation.metrics import count_moves


def scores(*cases, **options):
    """Each case is a document's size, its true boundaries and the predicted ones."""
    gold = [Document.from_sentences(["x"] * size, boundaries=truth) for size, truth, _ in cases]
    return evaluate(gold, [{"boundaries": cuts} for *_, cuts in cases], **options)


def random_cases(count, largest):
    rng = random.Random(largest)
    for _ in range(count):
        size = rng.randint(1, largest)
        rates = rng.choices([0, 2 / size, 0.2, 0.5, 1], k=2)
        yield size, *([gap for gap in range(1, size) if rng.random() < rate] for rate in rates)


def plain_window_errors(size, truth, cuts):
    window = min(size - 1, max(2, round(size / (len(truth) + 1) / 2)))
    counts = [
        [sum(start < gap <= start + window for gap in gaps) for gaps in (truth, cuts)]
        for start in range(size - window)
    ]
    return (
        sum(bool(a) != bool(b) for a, b in counts) / len(counts),
        sum(a != b for a, b in counts) / len(counts),
    )


def test_window_errors_follow_their_definition_at_every_size():
    for case in [*random_cases(300, 8), *random_cases(100, 60), (1500, [700], [3, 640, 1499])]:
        result = scores(case)
        assert (result.pk, result.window_diff) == pytest.approx(plain_window_errors(*case)), case


def test_metrics_agree_with_segeval():
    compared = 0
    for size, truth, cuts in random_cases(400, 60):
        if size < 3 or not (truth or cuts):  # segeval raises on these
            continue
        result = scores((size, truth, cuts))
        masses = [[b - a for a, b in pairwise([0, *gaps, size])] for gaps in (cuts, truth)]
        for metric in ("pk", "window_diff", "boundary_similarity"):
            expected = float(getattr(segeval, metric)(*masses))
            assert getattr(result, metric) == pytest.approx(expected), (metric, masses)
        compared += 1
    assert compared > 300


def test_moves_are_a_largest_matching():
    def most(missed, extra, tolerance):
        if not missed:
            return 0
        near = [cut for cut in extra if abs(cut - missed[0]) <= tolerance]
        paired = [1 + most(missed[1:], extra - {cut}, tolerance) for cut in near]
        return max([most(missed[1:], extra, tolerance), *paired])

    for _, truth, cuts in random_cases(300, 14):
        missed, extra = sorted(set(truth) - set(cuts)), set(cuts) - set(truth)
        for tolerance in range(4):
            assert count_moves(missed, sorted(extra), tolerance) == most(missed, extra, tolerance)


def test_the_four_kinds_of_shift():
    case = 40, [5, 10, 20, 30], [5, 6, 12, 23, 30]
    result = scores(case)
    assert [6 * result.hits, 6 * result.moves] == pytest.approx([2, 1])
    assert [6 * result.insertions, 6 * result.deletions] == pytest.approx([2, 1])
    assert (result.precision, result.recall, result.f1) == pytest.approx((2 / 5, 2 / 4, 4 / 9))
    assert result.cut_ratio == 5 / 4
    assert scores(case, tolerance=3).moves == pytest.approx(2 / 5)


def test_an_exact_match_is_not_given_up_for_two_moves():
    result = scores((20, [5, 7], [7, 9]))
    assert (result.hits, result.moves) == pytest.approx((1 / 3, 0))


def test_errors_are_averaged_over_documents_and_boundaries_are_pooled():
    result = scores((20, [5, 10, 15], [5, 10, 15]), (4, [2], []), (1, [], []))
    assert [document.pk for document in result.per_document] == [0, 1, 0]
    assert result.pk == pytest.approx(1 / 3)
    assert result.f1 == pytest.approx(6 / 7)


@pytest.mark.parametrize("size", [0, 1, 2, 9])
def test_no_boundaries_on_either_side_is_no_error(size):
    result = scores((size, [], []))
    assert (result.pk, result.window_diff, result.boundary_similarity) == (0, 0, 1)
    assert (result.f1, result.cut_ratio) == (0, 0)
