import json
import random

import pytest

from subtopic.parallel import shares
from subtopic.parallel.batches import items_in
from subtopic.readers import ReadOptions, limits, read

OPTIONS = ReadOptions()


@pytest.fixture(autouse=True)
def small_shares(monkeypatch):
    monkeypatch.setattr(shares, "SHARE_SIZE", 100)


def assert_same_as_whole(path, caplog, **options):
    errors = []
    whole = list(read(path, on_error=errors.append, **options))
    parts = list(shares.shares_of(str(path), ReadOptions(**options)))
    assert len(parts) > 3
    assert list(items_in(parts)) == whole
    assert caplog.messages == list(map(str, errors))
    return whole, caplog.messages


@pytest.mark.parametrize("seed", range(25))
def test_shares_give_the_documents_and_errors_of_the_whole_file(seed, tmp_path, caplog):
    chance = random.Random(seed)
    lines = ['{"text": "潮汐\u2028。"}', ' {"id": 7, "text": "a"}', '\ufeff{"text": "b"}', "{"]
    lines += ["", " \t", "\u3000", "\ufeff", "[1]", '{"id": 1}', json.dumps({"text": "x" * 300})]
    ends = chance.choices(["\n", "\n", "\r\n", "\r"], k=80)
    path = tmp_path / "many.jsonl"
    path.write_bytes("".join(chance.choice(lines) + end for end in ends).encode()[:-1])
    assert_same_as_whole(path, caplog)


@pytest.mark.parametrize("given", [False, True])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "gb18030", "utf-8-sig"])
def test_any_encoding_is_shared(encoding, given, tmp_path, chinese_text, caplog):
    path = tmp_path / "many.jsonl"
    path.write_text(f'{{"text": "{chinese_text}"}}\r\n' * 90, encoding, newline="")
    documents, _ = assert_same_as_whole(path, caplog, encoding=encoding if given else None)
    assert [document.text for document in documents] == [chinese_text] * 90


@pytest.mark.parametrize("end", ["\n", "\r"])
def test_a_line_over_the_limit_costs_only_itself(end, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_SIZE", 200)
    short = [json.dumps({"text": "a" * 40})] * 10
    (path := tmp_path / "many.jsonl").write_text(end.join([*short, "x" * 5000, *short]))
    documents, (error,) = assert_same_as_whole(path, caplog)
    assert len(documents) == 20 and "line 11: the line is over the limit" in error


def test_a_file_cut_within_a_character_is_reported(tmp_path, caplog):
    (path := tmp_path / "many.jsonl").write_bytes(('{"text": "a"}\n' * 50).encode("utf-16")[:-1])
    documents, (error,) = assert_same_as_whole(path, caplog, encoding="utf-16")
    assert len(documents) == 49 and "not valid utf-16" in error


def test_an_array_saved_as_jsonl_is_left_to_the_reader(tmp_path):
    (path := tmp_path / "many.jsonl").write_text(json.dumps([{"text": "a"}] * 50, indent=1))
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
