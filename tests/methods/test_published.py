"""What holds for all three published methods."""

import pickle
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest
from toy_corpora import analysis_of

import subtopic
from subtopic import LCA, Cohesion, Document, Fuzzy
from subtopic.errors import UsageError
from subtopic.methods import make_method, spans
from subtopic.text import analyze

each_method = pytest.mark.parametrize("method", [Fuzzy(), Cohesion(), LCA()], ids=lambda m: m.name)


@each_method
@pytest.mark.parametrize("language", ["english_text", "chinese_text"])
def test_finds_three_subjects_given_a_corpus_of_them(method, language, request):
    text = request.getfixturevalue(language)
    units = analyze(Document(text)).unit_texts()
    corpus = [Document.from_sentences(units[first : first + 4]) for first in (0, 4, 8)] * 100
    model = subtopic.train(corpus, window=4, breaks="none", keep_passages=True)
    assert subtopic.segment(text, model, method=method, segments=3).boundaries == (4, 8)


@each_method
def test_without_a_model_the_document_is_the_corpus(method, english_text):
    model = subtopic.train([english_text], breaks="none", keep_passages=True)
    analysis = analyze(Document(english_text))
    assert np.array_equal(method.score(analysis, None).band, method.score(analysis, model).band)


@each_method
def test_layout_is_no_evidence(method, english_text):
    plain = analyze(Document(english_text))
    odd = np.arange(len(plain)) % 2
    laid_out = replace(plain, opens_paragraph=odd == 1, heading_levels=odd)
    assert np.array_equal(method.score(plain, None).band, method.score(laid_out, None).band)


@each_method
@pytest.mark.parametrize("units", [[[], []], [["a"], []], [["a"]] * 300, [[]] * 300])
def test_scores_are_finite_with_little_to_go_on(method, units):
    scores = method.score(analysis_of(units), None)
    assert all(np.isfinite(part).all() for part in (scores.band, scores.head, scores.tail))


@each_method
def test_is_frozen_and_pickles(method):
    assert pickle.loads(pickle.dumps(method)) == method
    with pytest.raises(FrozenInstanceError):
        method.w = 1


def test_the_band_narrows_only_for_huge_documents():
    widths = [spans.band_width(units, 64) for units in (5, 62_500, 125_000, 10**7)]
    assert widths == [5, 64, 32, 16]


def test_parameters_are_read_as_typed():
    assert make_method("fuzzy", {"C": "1e2", "crisp": " True"}) == Fuzzy(c=100, crisp=True)
    assert make_method("cohesion", {"tolerate": "no"}) == Cohesion(tolerate=False)
    assert make_method("lca", {"longest": "5", "mean": "2.5"}) == LCA(longest=5, mean=2.5)


@pytest.mark.parametrize(
    ("name", "params", "message"),
    [
        ("tiling", {}, "hybrid, llm, fuzzy, cohesion, lca"),
        ("fuzzy", {"q": "1"}, "no parameter 'q'. It has: c, k, w, crisp"),
        ("hybrid", {"k": "1"}, "hybrid has no parameter 'k'"),
        ("fuzzy", {"k": "2.5"}, "k must be a whole number from 1 to 200, not '2.5'"),
        ("fuzzy", {"k": "0"}, "k must be"),
        ("fuzzy", {"c": "nan"}, "c must be a number"),
        ("fuzzy", {"crisp": "maybe"}, "true or false"),
        ("cohesion", {"w": "99"}, "from 1 to 8"),
        ("lca", {"deviation": "0"}, "deviation must be"),
    ],
)
def test_wrong_parameters_are_named(name, params, message):
    with pytest.raises(UsageError, match=message):
        make_method(name, params)


@pytest.mark.parametrize("values", [{"k": True}, {"k": 2.0}, {"c": None}, {"crisp": "false"}])
def test_wrong_types_are_refused_in_python_too(values):
    with pytest.raises(UsageError):
        Fuzzy(**values)
