import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from toy_corpora import document_of, random_units, themed_corpus

import subtopic
from subtopic.methods.hybrid.recurring import hmm
from subtopic.text.meaning import known_forms


@pytest.fixture(scope="module")
def model():
    return subtopic.train(themed_corpus(0, 60), breaks="none")


def f1(documents, model):
    return subtopic.evaluate(documents, subtopic.Segmenter(model).segment_many(documents)).f1


def unrelated_corpus(seed, documents):
    """Each segment has words of its own, and nothing recurs."""
    rng, corpus = random.Random(seed), []
    vocabulary = [form for form in known_forms()[5000:] if form.isascii() and form.isalpha()]
    for number in range(documents):
        sentences, boundaries = [], []
        for _ in range(4):
            boundaries.append(len(sentences))
            words = rng.sample(vocabulary, 9)
            for _ in range(rng.randint(3, 6)):
                sentences.append(" ".join(rng.sample(words, 7)).capitalize() + ".")
        fields = {"id": str(number), "boundaries": boundaries[1:], "lang": "en"}
        corpus.append(subtopic.Document.from_sentences(sentences, **fields))
    return corpus


def test_posteriors_are_the_sums_over_all_paths():
    rng = np.random.default_rng(0)
    likelihoods, transitions = rng.random((5, 2)), rng.dirichlet([1, 1], 3)
    priors = np.array([1, 0.3, 0.6, 1, 0.2])  # two documents
    states, boundaries, moves = np.zeros((5, 2)), np.zeros(5), np.zeros((3, 2))
    for path, cuts in product(product(range(2), repeat=5), repeat=2):
        before = np.where(priors == 1, 2, np.roll(path, 1))
        steps = np.where(cuts, priors * transitions[before, path], (1 - priors) * (before == path))
        weight = np.prod(steps * likelihoods[range(5), path])
        states[range(5), path] += weight
        boundaries += weight * np.array(cuts)
        np.add.at(moves, (before, path), weight * np.array(cuts))
    found = hmm.posterior(likelihoods, priors, transitions)
    assert found.likelihoods.prod() == pytest.approx(total := states[0].sum())
    for ours, expected in zip(found, (states, boundaries, moves), strict=False):
        assert ours == pytest.approx(expected / total)


def test_a_corpus_with_one_theme_pays(model):
    others = themed_corpus(1, 30)
    without_chains = replace(model, subtopics=replace(model.subtopics, trust=0.0))
    assert f1(others, model) > f1(others, None) + 0.5
    assert f1(others, model) > f1(others, without_chains) + 0.4


def test_a_mixed_corpus_costs_nothing():
    model, others = subtopic.train(unrelated_corpus(0, 60), breaks="none"), unrelated_corpus(1, 30)
    assert model.subtopics.trust == 0
    assert f1(others, model) >= f1(others, None) - 0.01 > 0.5


def test_a_corpus_has_no_say_in_a_text_unlike_it(model, english_text):
    plain = replace(model, subtopics=None)
    found, expected = (subtopic.segment(english_text, m).probabilities for m in (model, plain))
    assert found == expected


@pytest.mark.parametrize("vote", [-9.0, 9.0])
def test_a_text_takes_the_scale_of_its_corpus(model, vote):
    (text,) = themed_corpus(1, 1)
    model = replace(model, subtopics=replace(model.subtopics, usual_vote=vote))
    auto, chosen = (
        subtopic.segment(text, model, scale=scale).probabilities
        for scale in ("auto", "section" if vote > 0 else "paragraph")
    )
    assert auto == pytest.approx(chosen, abs=1e-3)


def test_a_long_text_is_read_in_parts(model):
    texts = themed_corpus(1, 150)
    sentences = [text.text[start:end].strip() for text in texts for start, end in text.units]
    result = subtopic.segment(subtopic.Document.from_sentences(sentences, lang="en"), model)
    assert len(result.probabilities) == len(sentences) - 1 > 2000
    assert all(0 <= probability <= 1 for probability in result.probabilities)


@pytest.mark.parametrize(
    "units_of",
    [
        pytest.param(lambda n: [[f"a{n}"], [f"b{n}"]], id="no word recurs"),
        pytest.param(lambda n: [["a"], []] * (n + 1), id="one word"),
        pytest.param(lambda n: [["a", f"b{n}"], ["a"]], id="two units"),
        pytest.param(lambda n: random_units(random.Random(n), 2 + n**2), id="any length"),
    ],
)
def test_an_odd_corpus_gives_a_model_that_saves_and_cuts(units_of, tmp_path):
    corpus = [document_of(units_of(n)) for n in range(12)]
    subtopic.train(corpus, breaks="none").save(tmp_path / "model")
    model = subtopic.load(tmp_path / "model")
    assert model.subtopics
    assert np.isfinite(subtopic.segment(corpus[-1], model).probabilities).all()
