import pickle
import random
from dataclasses import replace
from functools import reduce

import equations
import numpy as np
import pytest
from pytest import approx
from toy_corpora import WORKED_EXAMPLE, counts_of, random_corpus

from subtopic.errors import InputError
from subtopic.model import Counts, pairs, pairs_kernel
from subtopic.rows import MOST_KEYWORDS
from subtopic.text import vocabulary_kernel


def contents(counts):
    arrays = counts.frequency, counts.unit_frequency, counts.document_frequency
    arrays += counts.pairs.starts, counts.pairs.packed
    return list(counts.terms), counts.documents, counts.units, [each.tolist() for each in arrays]


def test_the_worked_example():
    counts = counts_of([WORKED_EXAMPLE])
    assert list(counts.terms) == ["a", "b", "c", "d"]
    assert (counts.frequency[0], counts.unit_frequency[0], counts.document_frequency[0]) == (
        3,
        2,
        1,
    )
    assert counts.cooccurrence().toarray()[0, [1, 0, 3]] == approx([7 / 3, 3, 1 / 3])


@pytest.mark.parametrize("seed", range(20))
def test_counts_follow_the_equations(seed):
    corpus, window = random_corpus(seed), (1, 2, 3, 5, 64)[seed % 5]
    counts = counts_of(corpus, window=window)
    frequency, r = equations.count(corpus, window)
    expected = np.array([[float(r[i][j]) for j in counts.terms] for i in counts.terms])
    assert dict(zip(counts.terms, counts.frequency, strict=True)) == frequency
    assert counts.cooccurrence().toarray() == approx(expected)
    assert counts.self_associations == approx(expected.diagonal())
    assert np.array([counts.pairs.row(row) for row in range(len(expected))]) == approx(expected)
    some = np.random.default_rng(seed).permutation(len(expected))[:7]
    assert counts.cooccurrence(some).toarray() == approx(expected[np.ix_(some, some)])
    for term, units, documents in zip(
        counts.terms, counts.unit_frequency, counts.document_frequency, strict=True
    ):
        held = [sum(term in unit for unit in document) for document in corpus]
        assert (units, documents) == (sum(held), np.count_nonzero(held))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_parts_add_up_to_the_whole_in_any_order(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(pairs, "_MERGED_AT_ONCE", rng.choice([1, 50, 1 << 20]))
    corpus = random_corpus(seed, documents=12, units=60, vocabulary=rng.choice([3, 40, 2000]))
    whole = counts_of(corpus)
    rng.shuffle(corpus)
    cuts = sorted(rng.choices(range(13), k=4))
    parts = [counts_of(corpus[a:b]) for a, b in zip([0, *cuts], [*cuts, 12], strict=True)]
    assert contents(reduce(Counts.merge, parts)) == contents(whole)


def test_only_the_first_keywords_of_a_huge_unit_make_pairs():
    unit = [f"w{n}" for n in range(20_000, 0, -1)]
    counts = counts_of([[unit]])
    assert counts.frequency.sum() == len(unit)
    paired = {counts.terms[row] for row in np.flatnonzero(counts.self_associations)}
    assert paired == set(unit[:MOST_KEYWORDS])


def test_pickles_without_its_caches():
    counts = counts_of(random_corpus(0))
    before = pickle.dumps(counts)
    assert len(counts.rows(["w1"])) and len(counts.associations.partners)
    assert pickle.dumps(counts) == before
    assert contents(pickle.loads(before)) == contents(counts)


def test_the_uncompiled_kernel_gives_the_same(uncompiled, monkeypatch):
    def run():
        first = counts_of([[["w1", "w2"]] * 300, *random_corpus(0, vocabulary=300)])
        counts = first.merge(counts_of(random_corpus(1)))
        arrays = *counts.associations, counts.pairs.row(counts.terms.index("w1"))
        return contents(counts), [array.tolist() for array in arrays]

    fast = run()
    monkeypatch.setattr(pairs, "pairs_kernel", uncompiled(pairs_kernel))
    assert run() == fast


@pytest.mark.parametrize("compiled", [True, False])
def test_any_bytes_unpack_within_bounds_or_are_refused(compiled, uncompiled, monkeypatch):
    sound = counts_of(random_corpus(0, documents=2)).pairs
    if not compiled:  # where a stray index raises
        monkeypatch.setattr(pairs, "pairs_kernel", uncompiled(pairs_kernel))
    rng, terms, refused = np.random.default_rng(0), len(sound.starts) - 1, 0
    for trial in range(200):
        packed = sound.packed.copy()
        at = rng.integers(len(packed))
        packed[at : at + (12 if trial % 4 == 0 else 1)] = rng.integers(256)
        broken = replace(sound, packed=packed)
        try:
            broken.row(trial % terms)
            _, partners, strengths = broken.unpack(np.arange(terms))
        except InputError:
            refused += 1
        else:
            assert 0 <= partners.min() <= partners.max() < terms and strengths.min() > 0
    assert 0 < refused < 200


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize("size", [0, 1, 255, 256])
def test_rows_are_places_among_the_terms(size, compiled, uncompiled, monkeypatch):
    if not compiled:
        monkeypatch.setattr(
            "subtopic.model.counts.vocabulary_kernel", uncompiled(vocabulary_kernel)
        )
    words = [f"w{number}" for number in range(600)]
    counts = counts_of([[[word] for word in words[:size]]])
    expected = [counts.terms.index(word) for word in words[:size]] + [-1] * (600 - size)
    assert counts.rows(words).tolist() == expected


def test_a_term_is_not_taken_for_another_with_the_same_bytes():
    assert "灭".encode("utf-16-le") == b"mp"
    assert counts_of([[["灭"]]]).rows(["mp", "灭"]).tolist() == [-1, 0]
