import json
import random
from dataclasses import asdict

import pytest

from subtopic.cli.options import ReadFlags
from subtopic.parallel import shares
from subtopic.parallel.batches import items_in
from subtopic.readers import read

OPTIONS = asdict(ReadFlags())


@pytest.fixture(autouse=True)
def small_shares(monkeypatch):
    monkeypatch.setattr(shares, "SHARE_SIZE", 100)


@pytest.mark.parametrize("seed", range(25))
def test_shares_give_the_documents_and_errors_of_the_whole_file(seed, tmp_path, caplog):
    chance = random.Random(seed)
    lines = ['{"text": "潮汐\u2028。"}', ' {"id": 7, "text": "a"}', '\ufeff{"text": "b"}', "{"]
    lines += ["", " \t", "\u3000", "\ufeff", "[1]", '{"id": 1}', json.dumps({"text": "x" * 300})]
    ends = chance.choices(["\n", "\n", "\r\n", "\r"], k=80)
    path = tmp_path / "many.jsonl"
    path.write_bytes("".join(chance.choice(lines) + end for end in ends).encode()[:-1])
    errors = []
    whole = list(read(path, on_error=errors.append))

    parts = list(shares.shares_of(str(path), OPTIONS))
    assert len(parts) > 3
    assert list(items_in(parts)) == whole
    assert caplog.messages == list(map(str, errors))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "gb18030"])
def test_other_encodings_are_left_to_the_reader(encoding, tmp_path):
    path = tmp_path / "many.jsonl"
    path.write_text('{"text": "潮汐"}\n' * 50, encoding)
    assert shares.shares_of(str(path), OPTIONS) is None


def test_a_share_keeps_its_name_in_another_working_folder(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("One sentence.")
    monkeypatch.chdir(tmp_path)
    (share,) = shares.shares_of("a.txt", OPTIONS)
    monkeypatch.chdir(tmp_path.parent)
    assert [(d.id, d.text) for d in share.documents()] == [("a.txt", "One sentence.")]


def test_a_worker_that_cannot_see_the_file_says_so(tmp_path, caplog):
    (path := tmp_path / "a.txt").write_text("One sentence.")
    (share,) = shares.shares_of(str(path), OPTIONS)
    path.unlink()
    assert list(share.documents()) == []
    assert "Every worker must see the same file" in caplog.text
