"""The network that is fitted and the one that ships are two programs, which must agree."""

import json
import lzma

import numpy as np
import pytest
import torch

from pretraining.boundaries import batches, network
from pretraining.boundaries.excerpts import whole
from pretraining.boundaries.sampler import Example
from pretraining.library import OPEN_CORPORA, read_library
from subtopic import Document
from subtopic.methods.hybrid.features.table import extract
from subtopic.methods.hybrid.network import Network, shipped
from subtopic.text import analyze


@pytest.fixture
def examples(english_text, chinese_text):
    analyses = [analyze(Document(text)) for text in (english_text * 4, chinese_text, "Hi. So.")]
    return [Example(a.words, a.lang, {"auto": np.arange(len(a)) % 4 == 0}) for a in analyses]


def test_a_batch_in_pytorch_has_the_logits_of_each_document_alone(examples):
    ours = shipped().network
    theirs = Network(
        *map(torch.from_numpy, ours._replace(tokens=np.pad(ours.tokens, [(0, 1), (0, 0)])))
    )
    together = network.logits(theirs, batches.batch_of([*map(batches.measure, examples)]))
    alone = np.vstack([ours.run(extract(words, lang)).logits for words, lang, _ in examples])
    assert together.numpy() == pytest.approx(alone, abs=0.02)  # its inputs are of half precision


def test_fitting_learns_the_labels(examples, monkeypatch):
    for module in (batches, network):
        monkeypatch.setattr(module, "UNITS", 50)
    fitted = network.fit([*map(batches.measure, examples)], units=4000, seed=0)
    words, lang, opens = examples[1]
    assert ((fitted.run(extract(words, lang)).logits[:, 0] > 0) == opens["auto"])[1:].all()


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
