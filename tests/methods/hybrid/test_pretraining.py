"""The network that is fitted and the one that ships are two programs, which must agree."""

import json
import lzma

import numpy as np
import pytest
import torch

import subtopic
from pretraining import tuning
from pretraining.boundaries import batches, network
from pretraining.boundaries.excerpts import whole
from pretraining.boundaries.sampler import Example
from pretraining.library import OPEN_CORPORA, read_library
from subtopic import Document
from subtopic.methods.hybrid.features.table import extract
from subtopic.methods.hybrid.network import Network, shipped
from subtopic.methods.hybrid.scale import TUNED
from subtopic.search.decision import USUAL
from subtopic.text import analyze

pytestmark = pytest.mark.slow


@pytest.fixture
def examples(english_text, chinese_text):
    analyses = [analyze(Document(text)) for text in (english_text * 4, chinese_text, "Hi. So.")]
    return [
        Example(a.words, a.lang, {"section": places % 4 == 0}, auto, places // 3 % 2)
        for a, auto in zip(analyses, ("section", "paragraph", None), strict=True)
        for places in [np.arange(len(a))]
    ]


def run(fitted, example):
    return fitted.run(extract(example.words, example.lang, example.speakers)).logits


def test_a_batch_in_pytorch_has_the_logits_of_each_document_alone(examples):
    ours = shipped().network
    batch = batches.batch_of([*map(batches.measure, examples)])
    together = network.logits(Network(*map(torch.from_numpy, ours)), batch)
    alone = [run(ours, example) for example in examples]
    for logits in alone:
        logits[:, 0] = logits[:, 0].mean()
    assert together.numpy() == pytest.approx(np.vstack(alone), abs=0.02)  # in half precision


def test_fitting_learns_the_labels_and_the_choice_of_scale(examples, monkeypatch):
    for module in (batches, network):
        monkeypatch.setattr(module, "UNITS", 50)
    fitted = network.fit([*map(batches.measure, examples)], units=5000, seed=0)
    english, chinese = (run(fitted, example) for example in examples[:2])
    assert ((chinese[:, 2] > 0) == examples[1].opens["section"])[1:].all()
    assert english[:, 0].mean() > 0 > chinese[:, 0].mean()


def test_tuning_finds_the_lowest_point_of_the_losses():
    points = np.random.default_rng(0).uniform(-1, 1, (tuning.SETTINGS, len(tuning.RANGES)))
    lowest = np.linspace(-0.8, 0.8, len(tuning.RANGES))
    found = tuning.best_point(points, ((points - lowest) ** 2).sum(axis=1))
    assert found == pytest.approx(lowest, abs=0.01)


def test_tuning_scores_the_cuts_that_the_default_makes(english_text):
    sentences = analyze(Document(english_text * 5)).unit_texts()
    record = {"id": 0, "sentences": sentences, "boundaries": [4, 9, 24, 30, 36]}
    gold = Document.from_sentences(sentences, id=0, boundaries=record["boundaries"])
    scores = subtopic.evaluate([gold], [subtopic.segment(gold)])
    found = tuning.score([tuning.scored(record)], TUNED, USUAL)
    assert found == pytest.approx((scores.pk, scores.f1), abs=1e-3)


def test_an_authors_breaks_become_labels_and_leave_no_trace(tmp_path):
    body = "One is here. Two follows.\n\nA third ends with no stop, and is long enough to be kept"
    record = {
        "id": "a",
        "lang": "en",
        "text": f"# Title\n\n{body}\n\n## Next\n\n{body * 2}.\n\n{body}",
    }
    (tmp_path / "prose").mkdir()
    (tmp_path / "prose/en-blog.jsonl.xz").write_bytes(lzma.compress(json.dumps(record).encode()))
    for name in OPEN_CORPORA:
        (tmp_path / "corpora" / name).mkdir(parents=True)
        (tmp_path / "corpora" / name / "train.jsonl").touch()
    library = read_library(tmp_path)
    excerpt = whole(library, library.texts[0])
    assert np.flatnonzero(excerpt.opens["section"]).tolist() == [0, 3]
    assert np.flatnonzero(excerpt.opens["paragraph"]).tolist()[:4] == [0, 2, 3, 5]
    assert {
        library.forms[library.tokens[end - 1]] for end in library.token_starts[excerpt.units + 1]
    } == {"."}
