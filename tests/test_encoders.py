import pickle
from copy import deepcopy

import numpy as np
import pytest

import subtopic
from subtopic import Document, Segmenter, SubtopicWarning
from subtopic.encoders import embed, encoder_name
from subtopic.errors import UsageError
from subtopic.text import analyze

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def vowels(texts):
    return [[text.count(vowel) for vowel in "aeiou"] for text in texts]


class Vowels:
    encode = staticmethod(vowels)


@pytest.mark.parametrize("encoder", [vowels, Vowels()])
def test_vectors_have_length_one_unless_they_are_zero(encoder):
    analysis = embed(encoder, analyze(Document.from_sentences(["aaa eeee", "\ud800"])))
    np.testing.assert_allclose(analysis.embeddings, [[0.6, 0.8, 0, 0, 0], [0] * 5], atol=1e-6)


@pytest.mark.slow
def test_a_real_model_sees_subjects_that_share_no_word():
    sentences = [
        *("The chef simmered a soup.", "Garlic and onions were frying.", "Dinner tasted salty."),
        *("Bake the pie for an hour.", "The striker scored a goal.", "Fans filled the stadium."),
        *("Our team won the league.", "A referee stopped the match."),
    ]
    document = Document.from_sentences(sentences)
    vectors = embed(MINILM, analyze(document)).embeddings
    similar = vectors @ vectors.T - np.eye(8)
    assert min(similar[:4, :4].mean(), similar[4:, 4:].mean()) > similar[:4, 4:].mean()
    segmenter = pickle.loads(pickle.dumps(Segmenter(encoder=MINILM)))
    given = subtopic.segment(document, encoder=lambda texts: vectors)
    assert segmenter.segment(document).probabilities == pytest.approx(given.probabilities, abs=1e-3)


@pytest.mark.parametrize("output", [[[1.0]], [1.0, 2.0], [[1], [1, 2]], [[np.nan], [1]], None, "x"])
def test_what_is_not_a_vector_for_each_unit_is_refused(output):
    with pytest.raises(UsageError, match="did not return vectors"):
        subtopic.segment("One fish. Two fish.", encoder=lambda texts: output)


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(UsageError, match="Cannot load the encoder"):
        subtopic.segment("One fish. Two fish.", encoder=tmp_path)


def test_a_hub_name_and_its_folder_are_one_encoder():
    assert encoder_name(MINILM) == encoder_name("models/all-MiniLM-L6-v2/") == "all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def minilm():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MINILM)


@pytest.mark.slow
def test_a_loaded_model_is_known_by_its_own_name(minilm, english_text, tmp_path):
    model = subtopic.train([english_text], breaks="none", encoder=minilm)
    assert model.encoder == "all-MiniLM-L6-v2"
    minilm.save(str(tmp_path / "tuned"), create_model_card=False)
    with pytest.raises(UsageError, match="all-MiniLM-L6-v2, not tuned"):
        Segmenter(model, encoder=type(minilm)(str(tmp_path / "tuned")))


def test_a_model_made_in_memory_is_known_by_its_weights(minilm):
    import torch

    first, second = (type(minilm)(modules=[torch.nn.Linear(4, 4)]) for _ in range(2))
    assert encoder_name(first) == encoder_name(deepcopy(first)) != encoder_name(second)


@pytest.mark.parametrize(
    ("prompts", "default", "prefix"),
    [
        ({"query": "query: ", "document": "", "passage": "passage: "}, None, "passage: "),
        ({"query": "query: ", "document": ""}, None, ""),
        ({"clustering": "topic: "}, "clustering", "topic: "),
    ],
)
def test_a_model_gets_its_prompt(minilm, monkeypatch, prompts, default, prefix):
    expected = minilm.encode([prefix + "Bread rises."], normalize_embeddings=True)
    monkeypatch.setattr(minilm, "prompts", prompts)
    monkeypatch.setattr(minilm, "default_prompt_name", default)
    found = embed(minilm, analyze(Document("Bread rises."))).embeddings
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_a_models_encoder_is_used_only_when_given_again(english_text):
    model = subtopic.train([english_text], breaks="none", encoder=vowels)
    assert Segmenter(model, encoder=vowels).segment(english_text).segments
    with pytest.warns(SubtopicWarning, match="encoder vowels"):
        assert Segmenter(model).segment(english_text).segments
    with pytest.raises(UsageError, match="vowels, not all-MiniLM-L6-v2"):
        Segmenter(model, encoder=MINILM)


def test_published_methods_say_that_they_use_no_encoder(english_text):
    model = subtopic.train([english_text], breaks="none")
    with pytest.warns(SubtopicWarning, match="Only the hybrid"):
        Segmenter(model, method="fuzzy", encoder=vowels)
