"""A saved result is complete: it can be corrected, and written again in any format."""

import json
from pathlib import Path

import pytest
import sample_files
from sample_files import sections_of, timed

from subtopic.writers.formats import FORMATS

EXAMPLES = Path(__file__).parents[2] / "examples"
TIMED = ("chapters", "vtt", "podcast", "ffmetadata")
KEEP = ("--keep-breaks", "given")


def save(cli, source, *flags, edit=None):
    (record,) = cli("segment", source, "--format", "jsonl", *flags).records
    if edit:
        edit(record)
    Path("saved.jsonl").write_text(json.dumps(record) + "\n", "utf-8")
    return record


@pytest.fixture
def source(request, tmp_path, english_text, chinese_text):
    name, sections = request.param, sections_of(english_text)
    makers = {
        "a.pdf": lambda: sample_files.pdf(sections * 8),
        "a.docx": lambda: sample_files.docx(sections_of(chinese_text)),
        "a.txt": lambda: sample_files.txt(sections),
        "a.json": lambda: sample_files.whisper(timed(sections)),
    }
    if name not in makers:
        return EXAMPLES / name
    (tmp_path / name).write_bytes(makers[name]())
    return name


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "flags"),
    [
        ("podcast.vtt", []),
        ("podcast.vtt", ["--depth", 2, "--titles"]),
        ("talk.vtt", ["--titles"]),
        ("manuals/kettle.md", []),
        ("a.json", []),
        ("a.pdf", []),
        ("a.docx", ["--titles"]),
        ("a.txt", []),
    ],
    indirect=["source"],
)
def test_every_format_comes_back_as_the_source_gave_it(cli, source, flags):
    is_timed = "start_time" in save(cli, source, *flags)["segments"][0]
    for name in FORMATS.keys() - (() if is_timed else TIMED):
        direct = cli("segment", source, "--format", name, *flags)
        assert direct.status == 0
        assert cli("segment", "saved.jsonl", *KEEP, "--format", name).out == direct.out, name


def test_plain_text_is_saved_with_no_layout(cli, english_text):
    assert "layout" not in cli("segment", "-f", "jsonl", stdin=english_text).records[0]


def test_edited_titles_and_boundaries_stand_in_every_format(cli):
    def edit(record):
        record["segments"][0]["title"] = "Hello & welcome"
        record["segments"][1]["title"] = "Moved, and still mine"
        record["boundaries"][0] += 1
        del record["boundaries"][-1]

    record = save(cli, EXAMPLES / "podcast.vtt", "--titles", "--segments", 5, edit=edit)
    (again,) = cli("segment", "saved.jsonl", *KEEP, "-f", "jsonl").records
    assert again["boundaries"] == record["boundaries"]
    assert [s["title"] for s in again["segments"]] == [s["title"] for s in record["segments"][:4]]
    assert again["segments"][1]["start_time"] > record["segments"][1]["start_time"]
    for name in FORMATS:
        assert "Moved, and still mine" in cli("segment", "saved.jsonl", *KEEP, "-f", name).out


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda record: record["segments"][0].update(text="Other words."), "was edited"),
        (lambda record: record["layout"]["cues"].reverse(), "damaged"),
        (lambda record: record["layout"]["cues"][0].append(1), "damaged"),
        (lambda record: record["layout"].update(pages=[10**9]), "damaged"),
        (lambda record: record["boundaries"].append(10**6), "out of range"),
    ],
)
def test_an_edit_that_cannot_stand_is_named(cli, edit, cause):
    save(cli, EXAMPLES / "talk.vtt", edit=edit)
    run = cli("segment", "saved.jsonl", *KEEP)
    assert run.status == 1 and "saved.jsonl" in run.err and cause in run.err


def test_results_of_format_1_open_whole(cli):
    path = Path(__file__).with_name("saved") / "format-1.jsonl"
    stored = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    found = cli("segment", path, *KEEP, "-f", "jsonl").records

    def lasting(record):  # keywords are found again
        segments = [s | {"keywords": [], "key_sentence": ""} for s in record["segments"]]
        return record | {"segments": segments}

    assert list(map(lasting, found)) == list(map(lasting, stored))
    Path("talk.jsonl").write_text(json.dumps(stored[0]), "utf-8")
    chapters = json.loads(cli("segment", "talk.jsonl", *KEEP, "-f", "podcast").out)["chapters"]
    assert [(c["endTime"], c["title"]) for c in chapters[:1]] == [
        (stored[0]["segments"][1]["start_time"], stored[0]["segments"][0]["title"])
    ]
