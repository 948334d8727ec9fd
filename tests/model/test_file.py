import io
import json
import pickle
import random
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from toy_corpora import WORKED_EXAMPLE, counts_of, themed_corpus

import subtopic
from subtopic import Model
from subtopic.errors import InputError, UsageError
from subtopic.model import archive

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def path(tmp_path):
    counts = counts_of([WORKED_EXAMPLE, [["潮水", "\ud800"]]], keep_passages=True)
    learned = {"vectors": np.eye(3, dtype=np.float32), "bias": np.array(0.5)}
    model = Model(counts, "clause", "given", "mini", (2.0, 1.0), {"en": 2}, learned=learned)
    model.save(tmp_path / "m.subtopic")
    return tmp_path / "m.subtopic"


def rewrite(path, changes=(), compression=zipfile.ZIP_STORED, **header):
    """Replace members (None removes one) and fields of the header."""
    with zipfile.ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    members["model.json"] = json.dumps(json.loads(members["model.json"]) | header)
    with zipfile.ZipFile(path, "w", compression) as new:
        for name, value in (members | dict(changes)).items():
            if isinstance(value, np.ndarray):
                np.save(buffer := io.BytesIO(), value)
                value = buffer.getvalue()
            if value is not None:
                new.writestr(name, value)


def test_everything_comes_back(path, tmp_path):
    model = subtopic.load(path)
    assert (model.unit, model.window, model.breaks, model.encoder) == ("clause", 3, "given", "mini")
    assert (model.segment_length, model.languages) == ((2, 1), {"en": 2})
    assert model.counts.terms == ["a", "b", "c", "d", "潮水", "\ud800"]
    assert model.learned["vectors"].dtype == np.float32 and model.learned["bias"].shape == ()
    pickle.loads(pickle.dumps(model)).save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == path.read_bytes()


def test_holds_only_json_and_plain_arrays(path):
    with zipfile.ZipFile(path) as file:
        for entry in file.infolist():
            assert entry.date_time == (1980, 1, 1, 0, 0, 0)
            if entry.filename.endswith(".json"):
                json.loads(file.read(entry))
            else:
                assert np.load(io.BytesIO(file.read(entry))).dtype.kind in "iuf"


def members_of(path):
    with zipfile.ZipFile(path) as file:
        members = {name: file.read(name) for name in file.namelist()}
    header = {"versions": {}} | json.loads(members["model.json"]) | {"version": None}
    return members | {"model.json": header}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_file_of_each_format_opens_whole(version, tmp_path, english_text, chinese_text):
    path = FIXTURES / f"format-{version}.subtopic"
    model = subtopic.load(path)
    assert (model.unit, model.window, model.breaks) == ("sentence", 3, "given")
    assert (model.counts.documents, model.counts.units) == (2, 24)
    assert (model.languages, model.segment_length) == ({"en": 1, "zh": 1}, (4, 0))
    dough, yeast, bicycle = model.counts.rows(["dough", "yeast", "bicycl"])
    assert model.counts.cooccurrence()[dough, yeast] == pytest.approx(1 + 1 / 2 + 1 / 2 + 1 / 3)
    assert model.spelling(bicycle) == "bicycle"
    for method in ("hybrid", "fuzzy", "cohesion", "lca"):
        for text in (english_text, chinese_text):
            assert len(subtopic.segment(text, model, method=method, segments=3).segments) == 3
    model.save(tmp_path / "again")  # Nothing in the file went unread.
    assert members_of(tmp_path / "again") == members_of(path)


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        (1, (0.0031, 0.0018, 0.0461, 0.9471, 0.0024, 0.0043)),
        (2, (0.0005, 0.0008, 0.0022, 0.9785, 0.0006, 0.0012)),
        (3, (0.0001, 0.0004, 0.0011, 0.9987, 0.0001, 0.0)),
    ],
)
def test_saved_weights_keep_their_meaning(version, expected, english_text, tmp_path):
    """If the default method's evidence or network changes, saved weights need a migration."""
    subtopic.load(path := FIXTURES / f"format-{version}.subtopic").save(tmp_path / "again")
    text = english_text[: english_text.index("Worn")]
    for model in map(subtopic.load, (path, tmp_path / "again")):
        assert subtopic.segment(text, model).probabilities == pytest.approx(expected, abs=2e-4)


@pytest.mark.parametrize("version", [2, 3])
def test_an_unmarked_model_of_each_format_opens_whole(version, tmp_path):
    model = subtopic.load(path := FIXTURES / f"format-{version}-unmarked.subtopic")
    assert (model.breaks, model.counts.documents) == ("none", 30)
    (text,) = themed_corpus(1, 1)
    assert subtopic.segment(text, model).probabilities != subtopic.segment(text).probabilities
    model.save(tmp_path / "again")
    assert members_of(tmp_path / "again") == members_of(path)


def test_saved_subtopics_keep_their_meaning():
    """They add to whatever network is shipped, so their probabilities are not fixed."""
    segmenter = subtopic.Segmenter(subtopic.load(FIXTURES / "format-3-unmarked.subtopic"))
    texts = themed_corpus(1, 30)
    assert subtopic.evaluate(texts, segmenter.segment_many(texts)).f1 > 0.6


def test_a_model_records_what_its_weights_depend_on(english_text):
    versions = subtopic.train([english_text]).versions
    assert {"features", "network", "vocabulary", "rjieba", "pystemmer"} <= set(versions)


@pytest.mark.parametrize("name", ["features", "network", "vocabulary"])
def test_weights_fitted_to_other_inputs_are_refused(name, english_text):
    model = subtopic.load(FIXTURES / "format-2.subtopic")
    with pytest.raises(InputError, match=f"another version of subtopic's {name}"):
        subtopic.segment(english_text, replace(model, versions={**model.versions, name: "0"}))
    newer_tokenizer = replace(model, versions={**model.versions, "rjieba": "99"})
    assert subtopic.segment(english_text, newer_tokenizer).boundaries == (4, 8)


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("name", ["hidden", "output", "scale", "vectors", "cue_weights"])
def test_a_weight_that_would_overflow_is_damage(version, name, english_text):
    model = subtopic.load(FIXTURES / f"format-{version}.subtopic")
    model.learned[name].flat[-1] = 3e38
    with pytest.raises(InputError, match="model is damaged"):
        subtopic.segment(english_text, model)


@pytest.mark.slow
def test_loading_imports_no_scipy(path):
    code = "import sys, subtopic; subtopic.load(sys.argv[1]); sys.exit('scipy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, path], check=True)


def test_a_newer_file_says_to_upgrade_whatever_it_holds(path):
    rewrite(path, {"frequency.npy": b"a new layout"}, zipfile.ZIP_DEFLATED, version=99)
    with pytest.raises(InputError, match=r"version 99, newer .* Upgrade"):
        subtopic.load(path)


@pytest.mark.parametrize("data", [b"", b"An essay.", pickle.dumps({"a": 1}), b"PK\5\6" + bytes(18)])
def test_foreign_files_are_named(path, data):
    path.write_bytes(data)
    with pytest.raises(InputError, match=r"m\.subtopic: not a subtopic model"):
        subtopic.load(path)


def test_a_missing_file_a_folder_and_a_number(tmp_path):
    for path in (tmp_path / "absent", tmp_path):
        with pytest.raises(InputError, match="cannot be read"):
            subtopic.load(path)
    with pytest.raises(UsageError, match="not int"):
        subtopic.load(0)


@pytest.mark.slow
def test_a_cut_or_altered_file_is_refused_or_unharmed(path, tmp_path):
    sound, rng = path.read_bytes(), random.Random(0)
    for size in range(2, len(sound), 97):
        path.write_bytes(sound[:size])
        with pytest.raises(InputError, match="damaged"):
            subtopic.load(path)
    for _ in range(200):
        altered = bytearray(sound)
        altered[rng.randrange(len(sound))] ^= 1 << rng.randrange(8)
        path.write_bytes(altered)
        try:
            model = subtopic.load(path)
        except InputError as error:
            assert "m.subtopic: " in str(error)
        else:  # Some of a zip's fields mean nothing.
            model.save(tmp_path / "again")
            assert (tmp_path / "again").read_bytes() == sound


def npy(header):
    text = header.encode()
    return b"\x93NUMPY\1\0" + len(text).to_bytes(2, "little") + text


@pytest.mark.parametrize(
    "changes",
    [
        {"frequency.npy": None},
        {"frequency.npy": np.zeros(6, np.int64)},
        {"frequency.npy": np.ones(5, np.int64)},
        {"frequency.npy": np.ones(6)},
        {"frequency.npy": np.array([print], object)},
        {"frequency.npy": npy(f"{{'descr':'<i8','fortran_order':False,'shape':({10**12},)}}")},
        {"frequency.npy": npy("{'descr':(")},
        {"pairs/starts.npy": np.array([0, 1, 2, 3, 4, 5, 10**9])},
        {"passages/keywords.npy": np.full(8, 6)},
        {"passages/unit_starts.npy": np.array([0, 9, 2, 3, 4, 8])},
        {"passages/document_starts.npy": np.array([0, -1, 5])},
        {"terms.json": '["b", "a", "c", "d", "e", "f"]'},
        {"terms.json": "[" * 100_000},
        {"terms.json": "null"},
        {"spellings.json": '["a"]'},
        {"learned/bias.npy": np.array(np.nan)},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_members_that_training_cannot_write_are_refused(path, changes):
    rewrite(path, changes)
    with pytest.raises(InputError, match="damaged"):
        subtopic.load(path)


@pytest.mark.parametrize(
    "field",
    [
        *("version", "versions", "unit", "units", "window"),
        *("breaks", "encoder", "segment_length", "languages"),
    ],
)
@pytest.mark.parametrize("value", [-1, [[]], 1.5])
def test_a_header_that_training_cannot_write_is_refused(path, field, value):
    rewrite(path, **{field: value})
    with pytest.raises(InputError, match="damaged"):
        subtopic.load(path)


@pytest.fixture(scope="module")
def unmarked():
    return subtopic.train(themed_corpus(0, 20), breaks="none")


@pytest.mark.slow
def test_subtopics_come_back(unmarked, path):
    unmarked.save(path)
    (text,) = themed_corpus(1, 1)
    before, after = (
        subtopic.segment(text, m).probabilities for m in (unmarked, subtopic.load(path))
    )
    assert unmarked.subtopics.trust and before == after


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("cues", lambda array: array + (1 << 18)),
        ("cue_weights", lambda array: array[1:]),
        ("context_weights", lambda array: array * np.nan),
        ("0/emissions", lambda array: array[:, 1:]),
        ("1/transitions", lambda array: array * 0),
        ("1/usage", lambda array: -array),
    ],
)
def test_damaged_subtopics_are_refused(unmarked, path, name, change):
    unmarked.save(path)
    with np.load(path) as arrays:
        changed = change(arrays[f"subtopics/{name}"])
    rewrite(path, {f"subtopics/{name}.npy": changed})
    with pytest.raises(InputError, match=f"damaged .'subtopics/{name}'"):
        subtopic.load(path)


@pytest.mark.parametrize(
    "change",
    [{"trust": 2.0}, {"bias": "0"}, {"coverage": -1.0}, {"chains": 0}, {"chains": 9}],
    ids=str,
)
def test_a_damaged_header_of_subtopics_is_refused(unmarked, path, change):
    unmarked.save(path)
    rewrite(path, subtopics=members_of(path)["model.json"]["subtopics"] | change)
    with pytest.raises(InputError, match="damaged"):
        subtopic.load(path)


def test_a_file_zipped_again_still_opens(path):
    rewrite(path, compression=zipfile.ZIP_DEFLATED)
    assert subtopic.load(path).counts.units == 5


def test_a_file_that_unpacks_too_far_is_refused_unread(path, monkeypatch):
    rewrite(path, {"frequency.npy": bytes(20 << 20)}, zipfile.ZIP_DEFLATED)
    monkeypatch.delattr(archive, "_array")
    with pytest.raises(InputError, match=r"unpacks to 20,9.* limit"):
        subtopic.load(path)


def test_a_model_over_the_limit_is_neither_read_nor_written(path, monkeypatch):
    model, before = subtopic.load(path), path.read_bytes()
    monkeypatch.setattr(archive, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="limit"):
        subtopic.load(path)
    with pytest.raises(InputError, match="limit"):
        model.save(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]
