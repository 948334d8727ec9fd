import json
import os
import re
from pathlib import Path

import pytest

import subtopic

JSONL = ("--format", "jsonl")


@pytest.fixture(autouse=True)
def files(tmp_path, english_text, chinese_text):
    (tmp_path / "en.txt").write_text(english_text, "utf-8")
    (tmp_path / "zh.txt").write_text(chinese_text, "utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"segments": 3, "unit": "clause", "lang": "en"},
        {"granularity": 3.0, "min_chars": 60},
        {"max_chars": 120, "overlap": 1, "depth": 2},
        {"method": "fuzzy", "heading_level": 1},
    ],
)
@pytest.mark.filterwarnings("ignore::subtopic.SubtopicWarning")
def test_flags_are_the_library_s_options(cli, english_text, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    run = cli("segment", "en.txt", *JSONL, *flags)
    expected = subtopic.segment(subtopic.Document(english_text, id="en.txt"), **options)
    assert (run.status, run.records) == (0, [expected.to_dict()])


@pytest.mark.slow
def test_json_is_an_array_of_the_jsonl_records(cli):
    array = json.loads(cli("segment", ".", "--format", "json").out)
    assert array == cli("segment", ".", *JSONL).records
    assert [record["lang"] for record in array] == ["en", "zh"]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_formats_for_people_hold_every_document(cli, format):
    status, out, err = cli("segment", "en.txt", "zh.txt", "--format", format)
    assert (status, err) == (0, "")
    assert "Knead the dough until it is smooth." in out and "面团要揉得光滑。" in out


def test_chapters_are_ready_to_paste_and_untimed_text_is_named(cli, english_text):
    cues = [
        f"{n + 1}\n00:{n:02}:00,000 --> 00:{n:02}:50,000\n{sentence}.\n"
        for n, sentence in enumerate(english_text.split(". "))
    ]
    Path("talk.srt").write_text("\n".join(cues))
    status, out, err = cli("segment", "talk.srt", "en.txt", "--format", "chapters")
    assert re.fullmatch(r"0:00 .+\n(\d+:00 .+\n){2,}", out)
    assert status == 1 and err.startswith("error: en.txt: chapters need timed text")


@pytest.mark.parametrize(("text", "count"), [("", 0), ("One sentence.", 1)])
def test_standard_input(cli, text, count):
    run = cli("segment", *JSONL, stdin=text)
    assert (run.status, len(run.records[0]["segments"])) == (0, count)


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_bad_inputs_get_a_line_each_and_the_rest_is_written(cli, jobs):
    Path("some.jsonl").write_text('{"text": "One."}\n{oops\n{"text": "Two."}\n')
    Path("empty").mkdir()
    run = cli("segment", "empty", "missing.txt", "some.jsonl", "en.txt", *JSONL, "--jobs", jobs)
    assert run.status == 1
    assert [record["id"] for record in run.records] == ["some.jsonl:1", "some.jsonl:3", "en.txt"]
    empty, missing, malformed = run.err.splitlines()
    assert "empty" in empty and "missing.txt" in missing
    assert "some.jsonl" in malformed and "line 2" in malformed


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_document_that_crashes_the_segmenter_does_not_lose_the_rest(cli, monkeypatch, jobs):
    def count(text):
        return 1 // ("潮" not in text)

    segmenter = subtopic.Segmenter(tokenizer=count)
    monkeypatch.setattr("subtopic.cli.options.SegmentFlags.segmenter", lambda *_, **__: segmenter)
    run = cli("segment", "zh.txt", "en.txt", *JSONL, "--jobs", jobs)
    assert (run.status, [record["id"] for record in run.records]) == (1, ["en.txt"])
    assert run.err.startswith("error: zh.txt: ") and run.err.count("\n") == 1


@pytest.mark.parametrize("source", ["a.md", "-"])
def test_a_reader_that_crashes_does_not_lose_the_rest(cli, monkeypatch, source):
    monkeypatch.setattr("subtopic.readers.markup.markdown.read", lambda _: 1 / 0)
    monkeypatch.setattr("subtopic.readers.web.html.read", lambda _: 1 / 0)
    Path("a.md").write_text("Text.")
    run = cli("segment", source, "en.txt", *JSONL, stdin="<html><p>Text.")
    assert (run.status, [record["id"] for record in run.records]) == (1, ["en.txt"])
    assert run.err.startswith(f"error: {source}: cannot be read")


@pytest.mark.parametrize("name", ["a", 1])
def test_a_document_that_fails_is_named_once_however_short_its_id(cli, monkeypatch, name):
    segmenter = subtopic.Segmenter(tokenizer=lambda text: 10 * len(text), max_tokens=1)
    monkeypatch.setattr("subtopic.cli.options.SegmentFlags.segmenter", lambda *_, **__: segmenter)
    run = cli("segment", stdin=json.dumps({"id": name, "text": "Hello."}))
    assert run.err.startswith(f"error: {name}: ") and run.err.count(f" {name}: ") == 1


@pytest.mark.slow
def test_jobs_change_nothing_and_a_warning_is_shown_once(cli, english_text):
    texts = [english_text[start:] for start in range(60)]
    Path("many.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    command = ["segment", "many.jsonl", "zh.txt", "--method", "fuzzy", *JSONL]
    alone = cli(*command)
    assert len(alone.records) == 61
    assert alone.err.startswith("warning: ") and alone.err.count("\n") == 1
    assert cli(*command, "--jobs", 2) == alone


@pytest.mark.slow
@pytest.mark.parametrize("boundaries", [[0], [9], "1, 2", [1.5], {"a": 1}])
@pytest.mark.parametrize(("name", "copies"), [("a.json", 1), ("a.jsonl", 40), ("-", 1)])
def test_boundaries_are_never_read(cli, boundaries, name, copies):
    record = {"sentences": ["Oil it.", "Ride it."], "metadata": {"padding": "x" * 2000}}
    runs = []
    for fields in (record, record | {"boundaries": boundaries}):
        Path(name).write_text(lines := (json.dumps(fields) + "\n") * copies)
        runs.append(cli("segment", name, *JSONL, stdin=lines))
    assert runs[0] == runs[1] and len(runs[0].records) == copies


def test_a_detected_encoding_is_noted(cli, chinese_text):
    Path("old.txt").write_text(chinese_text, "gb18030")
    run = cli("segment", "old.txt", *JSONL)
    assert run.status == 0 and "gb18030" in run.err.lower()
    assert cli("segment", "old.txt", "--encoding", "gb18030", *JSONL) == (0, run.out, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--segments 2 --granularity 2", "--granularity"),
        ("--segments gold", "evaluate"),
        ("--segments two", "--segments"),
        ("--segments 0", "--segments"),
        ("--max-chars x", "--max-chars"),
        ("--max-tokens 9", "--tokenizer"),
        ("--method magic", "fuzzy"),
        ("--method fuzzy --param crisp", "NAME=VALUE"),
        ("--param nested=true", "no parameter 'nested'"),
        ("--format pdf", "markdown"),
        ("--unit word", "clause"),
        ("--encoding klingon", "--encoding"),
        ("--input-format wav", "--input-format"),
        ("--jobs 0", "--jobs"),
        ("--colour", "--colour"),
        ("--output .", "folder"),
        ("--output nowhere/out.txt", "nowhere"),
    ],
)
def test_wrong_usage_is_one_line_and_status_2(cli, flags, named):
    status, out, err = cli("segment", "en.txt", *flags.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert named in err


def test_a_foreign_model_is_named(cli):
    status, out, err = cli("segment", "en.txt", "--model", "zh.txt")
    assert (status, out) == (1, "") and err.startswith("error: zh.txt")


@pytest.mark.slow
@pytest.mark.parametrize("format", ["text", "json", "jsonl", "markdown", "chapters", "html"])
def test_no_text_id_or_file_name_can_drive_the_terminal(cli, format):
    evil = "\x1b[2J\x9b0m\x07\x08\u202e"
    Path(f"{evil}.jsonl").write_text(json.dumps({"id": evil, "text": f"a{evil}\ud800 b."}) + "\n{")
    _, out, err = cli("segment", ".", f"gone{evil}", "--format", format)
    assert "gone" in err and "line 2" in err
    assert not re.search("[\x1b\x9b\x07\x08\u202e]", out + err + cli("segment", f"--{evil}").err)


@pytest.mark.parametrize("command", ["segment", "check", "evaluate"])
def test_a_file_name_that_suggests_another_format_is_warned_of(cli, command):
    Path("a.txt").write_text("Knead it. Bake it.\n\nOil it. Ride it.")
    assert "--format" in cli(command, "a.txt", "-o", "out.HTML").err
    assert cli(command, "a.txt", "-o", "out.html", "-f", "html") == (0, "", "")


def test_output_holds_what_standard_output_would(cli):
    assert cli("segment", "zh.txt", "--output", "out") == (0, "", "")
    assert Path("out").read_text("utf-8") == cli("segment", "zh.txt").out


@pytest.mark.slow
@pytest.mark.parametrize("inputs", ["en.txt", ".", "zh.txt --tokenizer en.txt"])
@pytest.mark.parametrize("output", ["en.txt", "./en.txt", "soft", "hard"])
def test_output_never_replaces_an_input(cli, english_text, inputs, output):
    os.symlink("en.txt", "soft")
    os.link("en.txt", "hard")
    status, _, err = cli("segment", *inputs.split(), "--output", output)
    assert status == 2 and "also an input" in err
    assert Path("en.txt").read_text() == english_text


def test_a_run_in_which_everything_fails_keeps_the_earlier_output(cli):
    Path("out").write_text("earlier")
    assert cli("segment", "missing.txt", "--output", "out").status == 1
    assert Path("out").read_text() == "earlier"


def test_alike_warnings_are_counted_in_one_line_and_every_error_is_shown(cli, tmp_path):
    for number in range(30):
        (tmp_path / f"{number:02}.txt").write_text("Bread rises.")
    names = sorted(path.name for path in tmp_path.iterdir())
    run = cli("segment", *names, "x.txt", "y.txt", "--min-chars", "99", "--format", "jsonl")
    *errors, first, counted = run.err.splitlines()
    assert first == "warning: 00.txt: the whole text is shorter than --min-chars 99."
    assert [line.split(":")[:2] for line in errors] == [["error", " x.txt"], ["error", " y.txt"]]
    assert counted.startswith("warning: 29 more like this (01.txt, 02.txt, ")
    assert counted.endswith("08.txt, ...): the whole text is shorter than --min-chars 99.")
    two = cli("segment", *names[:2], "--min-chars", "99").err.splitlines()
    assert two == [first, first.replace("00", "01")]
