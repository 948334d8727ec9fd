"""A folder of every format, in both languages, goes through each command at once."""

import json
import subprocess
import sys

import pytest
from sample_files import MAKERS, sections_of

pytestmark = pytest.mark.slow


def run(*arguments):
    command = [sys.executable, "-c", "from subtopic.cli import main; main()", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_train_and_segment(tmp_path, english_text, chinese_text):
    folder, model = tmp_path / "mixed", tmp_path / "mixed.subtopic"
    languages = {}
    for lang, text in (("en", english_text), ("zh", chinese_text)):
        (folder / lang).mkdir(parents=True)
        for name, make in MAKERS.items():
            (folder / lang / name).write_bytes(make(sections_of(text)))
            languages[str(folder / lang / name)] = lang
    (folder / "zh/a.txt").write_bytes(chinese_text.encode("gb18030"))
    trained = run("train", folder, "--output", model)
    assert trained.returncode == 0, trained.stderr

    (folder / "broken.docx").write_text("no")
    (folder / "photo.png").write_text("no")
    segmented = run("segment", folder, "--model", model, "--format", "jsonl")
    records = {record["id"]: record for record in map(json.loads, segmented.stdout.splitlines())}
    for path, lang in languages.items():
        assert (records.get(path) or records[f"{path}:1"])["lang"] == lang
    assert records[str(folder / "en/a.pdf")]["segments"][0]["pages"][0] == 1
    assert records[str(folder / "zh/a.docx")]["segments"][0]["headings"] == ["面包"]
    assert records[str(folder / "zh/a.vtt")]["segments"][-1]["end_time"] == 59.5
    assert segmented.returncode == 1
    messages = " ".join(segmented.stderr.split())
    assert all(part in messages for part in ("is damaged", "read as gb18030", "passed over 1 file"))
