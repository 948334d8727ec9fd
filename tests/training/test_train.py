import random
from dataclasses import replace
from functools import partial, reduce

import numpy as np
import pytest
from toy_corpora import document_of, random_corpus

import subtopic
from subtopic import Document, SubtopicWarning
from subtopic.document import Heading, Layout
from subtopic.errors import InputError, UsageError
from subtopic.methods.base import Learned
from subtopic.methods.hybrid.method import Hybrid
from subtopic.training import sample, tally, training

BODY = "Yeast feeds on flour. Dough swells.\n\nOvens bake bread.\n\nTides rise. Boats leave."
PARAGRAPHS = Document(BODY)
FLAT = Document(BODY.replace("\n\n", " "))
GIVEN = Document.from_sentences(
    ["Dough swells, and rests.", "Ovens bake.", "Tides rise."], boundaries=[2]
)


def with_headings():
    text = "Bread\n\n" + BODY.replace("Tides", "Sea\n\nTides")
    spans = [
        (text.index(title), text.index(title) + len(title), title) for title in ("Bread", "Sea")
    ]
    headings = [Heading(start, end, 1, title) for start, end, title in spans]
    return Document(text, layout=Layout(headings=headings))


@pytest.fixture
def examples(monkeypatch):
    """What the last training gave the default method to learn from."""
    seen = []

    def learn(counts, examples):
        seen[:] = examples
        return Learned({}, {})

    monkeypatch.setattr(Hybrid, "learn", learn)
    monkeypatch.setattr(training, "learn_unmarked", lambda *_: None)
    return seen


def saved(model, tmp_path):
    model.save(tmp_path / "model")
    return (tmp_path / "model").read_bytes()


def varied_corpus(seed):
    corpus = random_corpus(seed, documents=20, units=40, vocabulary=200)
    documents = [document_of(units, boundaries=range(3, len(units), 4)) for units in corpus]
    return [*documents, *documents[:2], PARAGRAPHS, with_headings(), "Tides, TIDES, tide.", ""]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_file_is_the_same_whatever_the_parts_and_their_order(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "SAMPLE_UNITS", 150)
    monkeypatch.setattr(sample, "PIECE_UNITS", 25)
    corpus, rng, breaks = varied_corpus(seed), random.Random(seed), ("auto", "none")[seed % 2]
    whole = subtopic.train(iter(corpus), keep_passages=True, breaks=breaks)
    rng.shuffle(corpus)
    count = partial(tally.count, unit="sentence", lang=None, window=3, keep_passages=True)
    parts = [count(corpus[first::6], breaks=breaks) for first in range(6)]
    halves = [reduce(tally.Tally.merge, half) for half in (parts[:2], parts[2:])]
    parted = training.finish(
        halves[1].merge(halves[0]), unit="sentence", breaks=breaks, encoder=None
    )
    assert saved(parted, tmp_path) == saved(whole, tmp_path)


@pytest.mark.slow
def test_the_file_is_the_same_from_several_processes(tmp_path):
    corpus = varied_corpus(0) * 24  # enough for two batches
    one, two = (subtopic.train(corpus, keep_passages=True, jobs=jobs) for jobs in (1, 2))
    assert saved(one, tmp_path) == saved(two, tmp_path)


@pytest.mark.parametrize(
    ("corpus", "kind", "units", "boundaries"),
    [
        ([with_headings(), GIVEN], "given", 3, [2]),
        ([PARAGRAPHS, with_headings()], "headings", 5, [3]),
        ([FLAT, PARAGRAPHS], "paragraphs", 5, [2, 3]),
        ([replace(PARAGRAPHS, boundaries=[])], "paragraphs", 5, [2, 3]),
    ],
)
def test_auto_takes_the_first_kind_that_the_corpus_has(corpus, kind, units, boundaries, examples):
    assert subtopic.train(corpus).breaks == kind
    assert [(len(each.words), each.boundaries.tolist()) for each in examples] == [
        (units, boundaries)
    ]


def test_auto_falls_back_to_none(examples):
    model = subtopic.train([FLAT])
    assert (model.breaks, model.segment_length, examples[0].boundaries) == ("none", None, None)


def test_a_heading_and_its_paragraph_are_one_for_paragraph_breaks(examples):
    subtopic.train([with_headings()], breaks="paragraphs")
    assert examples[0].boundaries.tolist() == [3, 4]


def test_a_document_given_no_boundary_is_an_example_of_one_subject(examples):
    model = subtopic.train([GIVEN, replace(GIVEN, boundaries=[])])
    assert sorted(each.boundaries.tolist() for each in examples) == [[], [2]]
    assert model.segment_length == pytest.approx((2, np.std([2, 1, 3])))


def test_given_boundaries_follow_their_sentences_into_clauses(examples):
    assert subtopic.train([GIVEN], unit="clause").unit == "clause"
    assert examples[0].boundaries.tolist() == [3]


def test_none_reads_no_break(tmp_path):
    def trained(*corpus):
        return saved(subtopic.train(corpus, breaks="none"), tmp_path)

    assert trained(GIVEN, PARAGRAPHS) == trained(replace(GIVEN, boundaries=[1]), FLAT)


@pytest.mark.parametrize("kind", ["given", "headings", "paragraphs"])
def test_a_kind_that_the_corpus_lacks_is_an_error(kind):
    with pytest.raises(InputError, match=f"no breaks for `breaks='{kind}'`: no .*breaks='none'"):
        subtopic.train([FLAT], breaks=kind)


def test_breaks_in_few_documents_are_warned_of():
    with pytest.warns(SubtopicWarning, match="Only 1 of 3 documents .* 'headings'"):
        subtopic.train([with_headings(), PARAGRAPHS, PARAGRAPHS])


def test_the_sample_is_bounded_and_long_documents_come_in_pieces(examples, monkeypatch):
    monkeypatch.setattr(sample, "SAMPLE_UNITS", 100)
    monkeypatch.setattr(sample, "PIECE_UNITS", 20)
    units = [[f"w{n}"] for n in range(1000)]
    model = subtopic.train([document_of(units, boundaries=range(7, 1000, 7))])
    assert model.counts.units == 1000 and [len(each.words) for each in examples] == [20] * 5
    for each in examples:
        numbers = [int(each.words.terms[keyword][1:]) for keyword in each.words.keywords]
        assert each.boundaries.tolist() == [at for at in range(1, 20) if numbers[at] % 7 == 0]


def test_an_encoder_embeds_the_examples_own_units(examples):
    def letters(texts):
        return [[text.startswith("Tides"), 1] for text in texts]

    assert subtopic.train([with_headings()], encoder=letters).encoder == "letters"
    assert examples[0].embeddings[:, 0].nonzero()[0].tolist() == [3]


def test_terms_are_shown_in_their_usual_spelling():
    model = subtopic.train(["Bicycles rust. A bicycle rolls. Bicycles bend.", "這輛腳踏車很漂亮。"])
    assert {"Bicycles", "腳踏車"} <= set(model.spellings)
    assert model.languages == {"en": 1, "zh": 1}


@pytest.mark.parametrize(
    ("corpus", "message"), [([], "is empty"), (["", " \n"], "is empty"), (["..."], "no keywords")]
)
def test_an_empty_corpus_is_an_error(corpus, message):
    with pytest.raises(InputError, match=message):
        subtopic.train(corpus)


@pytest.mark.parametrize(
    "options",
    [
        *({"window": 0}, {"window": 65}, {"window": "3"}, {"window": True}),
        *({"breaks": "all"}, {"unit": "word"}, {"encoder": 3}, {"keep_passages": "no"}),
    ],
    ids=str,
)
def test_wrong_options_are_refused_before_anything_is_read(options):
    corpus = iter([BODY])
    with pytest.raises(UsageError, match=next(iter(options))):
        subtopic.train(corpus, **options)
    assert list(corpus) == [BODY]


@pytest.mark.parametrize("corpus", [BODY, PARAGRAPHS, None])
def test_one_text_is_not_a_corpus(corpus):
    with pytest.raises(UsageError, match="Pass a list"):
        subtopic.train(corpus)


@pytest.mark.parametrize("boundary", [5, 10**30])
def test_boundaries_beyond_a_document_cost_only_its_breaks(boundary, examples):
    wrong = Document(BODY, id="b.txt", boundaries=[2, boundary])
    with pytest.warns(SubtopicWarning, match=f"b.txt: boundary {boundary} lies beyond its 5 units"):
        model = subtopic.train([wrong, GIVEN])
    assert (model.breaks, model.counts.documents) == ("given", 2)
    assert [each.boundaries.tolist() for each in examples] == [[2]]


def test_a_numpy_window_is_saved_as_a_number(tmp_path):
    subtopic.train([BODY], window=np.int64(2)).save(tmp_path / "model")
    assert subtopic.load(tmp_path / "model").window == 2
