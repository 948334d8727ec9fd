import pytest

from subtopic import Document
from subtopic.evaluation.comparison import compare
from subtopic.evaluation.gold import gold_set

# Missing this document's one boundary has a Pk of 1.
GOLD = gold_set([Document.from_sentences(["x"] * 4, boundaries=[2])] * 400)


def missing(count):
    return [set()] * count + [{2}] * (len(GOLD) - count)


def test_the_interval_is_that_of_a_proportion():
    pk = compare(GOLD, {"half": missing(200)}).systems["half"]["pk"]
    margin = 1.96 * (0.25 / 400) ** 0.5
    assert pk.value == 0.5
    assert (pk.low, pk.high) == pytest.approx((0.5 - margin, 0.5 + margin), abs=0.005)


def test_pairing_finds_a_small_steady_gain_where_intervals_overlap():
    systems = {"a": missing(200), "steady": missing(188), "unrelated": missing(188)[::-1]}
    result = compare(GOLD, systems)
    assert result.systems["steady"]["pk"].high > result.systems["a"]["pk"].value
    steady, unrelated = (result.differences["a", name]["pk"] for name in ("steady", "unrelated"))
    assert steady.value == unrelated.value == pytest.approx(0.03)
    assert steady.low > 0 and steady.p < 0.001
    assert unrelated.low < 0 and unrelated.p > 0.3


def test_equal_systems_do_not_differ_and_every_run_agrees():
    systems = {"a": missing(90), "b": missing(90)}
    result = compare(GOLD, systems)
    assert {(d.low, d.high, d.p) for d in result.differences["a", "b"].values()} == {(0, 0, 1)}
    assert result == compare(GOLD, systems)
