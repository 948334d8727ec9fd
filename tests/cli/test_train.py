import json
import re
from pathlib import Path

import pytest

import subtopic
from subtopic import samples

CORPUS = Path(samples.__file__).with_name("en")


def test_the_command_saves_the_library_s_model_and_says_what_it_learned_from(cli):
    status, out, err = cli("train", CORPUS, "--output", "cli.subtopic")
    assert (status, out) == (0, "")
    assert "--breaks paragraphs" in err and "12 documents" in err
    subtopic.train(subtopic.read(CORPUS)).save("library.subtopic")
    assert Path("cli.subtopic").read_bytes() == Path("library.subtopic").read_bytes()


def test_flags_reach_the_model(cli):
    cli(
        "train",
        CORPUS,
        "-o",
        "m",
        "--breaks=none",
        "--window=2",
        "--unit=clause",
        "--keep-passages",
    )
    model = subtopic.load("m")
    assert (model.breaks, model.window, model.unit) == ("none", 2, "clause")
    run = cli("segment", "--model", "m", "--method", "lca", "-f", "jsonl", stdin="Bus, bus. Soup.")
    assert (run.status, len(run.records[0]["units"])) == (0, 3)


@pytest.mark.slow
def test_jobs_give_the_same_file(cli):
    texts = [f"Number {n}. {d.text}" for n in range(30) for d in samples.corpus("en")]
    Path("many.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    cli("train", "many.jsonl", "-o", "one")
    cli("train", "many.jsonl", "-o", "two", "--jobs", 2)
    assert Path("one").read_bytes() == Path("two").read_bytes()


@pytest.mark.parametrize("breaks", ["none", "paragraphs"])
def test_boundaries_are_read_only_to_be_learned_from(cli, breaks):
    Path("a.jsonl").write_text(json.dumps({"text": "Oil it.\n\nBake it.", "boundaries": [0]}))
    assert cli("train", "a.jsonl", "-o", "m", "--breaks", breaks).status == 0
    assert "boundary 0 is out of range" in cli("train", "a.jsonl", "-o", "m").err


@pytest.mark.parametrize("field", [{"text": "Oil it. Ride it."}, {"sentences": ["Oil.", "Ride."]}])
def test_boundaries_past_the_end_are_reported_and_the_model_is_saved(cli, field):
    records = [field | {"boundaries": [boundary]} for boundary in (1, 99)]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert re.search(r"a\.jsonl:( line )?2: .*boundary 99", cli("train", "a.jsonl", "-o", "m").err)
    assert subtopic.load("m").breaks == "given"


def test_a_missing_file_does_not_lose_the_model(cli):
    status, _, err = cli("train", "missing.txt", CORPUS, "-o", "m")
    assert status == 1 and "missing.txt" in err
    assert subtopic.load("m").counts.documents == 12


@pytest.mark.parametrize("corpus", ["blank.txt", "blank.jsonl", "folder", "missing.txt"])
def test_an_empty_corpus_gets_one_line_and_no_file(cli, corpus):
    Path("blank.txt").write_text(" \n")
    Path("blank.jsonl").touch()
    Path("folder").mkdir()
    status, _, err = cli("train", corpus, "-o", "m")
    assert (status, err.count("\n")) == (1, 1) and corpus in err
    assert not Path("m").exists()


def test_the_model_never_replaces_the_corpus(cli):
    Path("a.txt").write_text("Bread and soup.")
    assert cli("train", "a.txt", "-o", "a.txt").status == 2
    assert Path("a.txt").read_text() == "Bread and soup."


def test_demo_shows_several_segments_with_keywords_in_both_languages(cli):
    status, out, err = cli("demo")
    assert (status, err) == (0, "")
    _, *shown = out.split("Trained on")
    for lang, part in zip(samples.LANGUAGES, shown, strict=True):
        keywords = re.findall(r"^\d+\. +(\w+)", part, re.MULTILINE)
        assert len(keywords) > 1 and all(word in samples.text(lang).text for word in keywords)
