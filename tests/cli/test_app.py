"""The command as a real process: start-up, pipes, signals, locales and terminals."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from subprocess import PIPE

import pytest

from subtopic.version import VERSION

COMMAND = [sys.executable, "-m", "subtopic"]
EXTRAS = {"dask", "distributed", "docx", "fastapi", "pypdfium2", "tiktoken", "tokenizers", "torch"}
NOT_FOR_ONE_ESSAY = EXTRAS | {"jinja2", "loky", "opencc", "pydantic", "rjieba", "scipy"}


def modules_loaded(*arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True, check=True
    )
    loaded = {line.rpartition("|")[2].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "subtopic" in loaded
    return loaded


@pytest.mark.parametrize("arguments", [["-c", "import subtopic"], ["-m", "subtopic", "--help"]])
def test_importing_and_help_load_nothing_heavy(arguments):
    assert not modules_loaded(*arguments) & (NOT_FOR_ONE_ESSAY | {"numpy", "Stemmer", "chardet"})


@pytest.mark.slow
def test_one_english_essay_loads_only_what_it_needs(cli, tmp_path, english_text):
    (tmp_path / "a.txt").write_text(english_text)
    cli("train", "a.txt", "-o", "model")
    for flags in ([], ["--model", "model"]):
        loaded = modules_loaded("-m", "subtopic", "segment", "a.txt", *flags)
        assert not loaded & (NOT_FOR_ONE_ESSAY | {"markdown_it", "rich"})


def test_version_and_help(cli):
    assert cli("--version") == (0, f"subtopic {VERSION}\n", "")
    for name in ("demo", "segment", "train", "evaluate", "compare", "check", "inspect", "serve"):
        status, out, _ = cli(name, "--help")
        assert status == 0 and f"subtopic {name}" in out


def test_patterns_are_expanded_where_the_shell_leaves_them(cli, monkeypatch, tmp_path):
    for name in ("b [1].txt", "a.txt", "b 1.txt", "c.md"):
        (tmp_path / name).write_text("One. Two.")
    assert cli("segment", "*.txt").status == 1
    monkeypatch.setattr("subtopic.cli.inputs.SHELL_EXPANDS", False)
    run = cli("segment", "b [1].*", "?.txt", "--format", "jsonl")
    assert [record["id"] for record in run.records] == ["b [1].txt", "a.txt"]
    assert "*.pdf" in cli("segment", "*.pdf").err


@pytest.mark.parametrize(
    "arguments",
    ["segment --depth two", "segment --unit word", "serve --port 70000", "evaluate", "segment --x"],
)
def test_a_wrong_or_missing_value_is_one_line(cli, arguments):
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1) and "--help" in err


def test_an_uncompiled_install_says_so_once(cli, monkeypatch):
    monkeypatch.setattr("subtopic.compiled.EXTENSION_SUFFIXES", [])
    status, _, err = cli("segment", stdin="One. Two.")
    assert (status, err.count("without a C compiler")) == (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "locale",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_output_is_utf8_in_any_locale(tmp_path, chinese_text, locale):
    (tmp_path / "a.txt").write_text(chinese_text, "utf-8")
    command = [*COMMAND, "segment", "a.txt", "--format", "json"]
    done = subprocess.run(command, capture_output=True, cwd=tmp_path, env=os.environ | locale)
    (record,) = json.loads(done.stdout.decode("utf-8"))
    assert "".join(segment["text"] for segment in record["segments"]) == chinese_text


@pytest.fixture(scope="module")
def long_input(tmp_path_factory, english_text):
    path = tmp_path_factory.mktemp("long") / "many.jsonl"
    path.write_text((json.dumps({"text": english_text}) + "\n") * 100_000)
    return path


@pytest.mark.slow
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_quietly(long_input, jobs):
    command = [*COMMAND, "segment", long_input, "--jobs", jobs]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("jobs", "sent"), [("1", signal.SIGINT), ("2", signal.SIGINT), ("2", signal.SIGTERM)]
)
def test_an_interrupt_leaves_no_trace_no_draft_and_no_worker(long_input, tmp_path, jobs, sent):
    (output := tmp_path / "out").write_text("earlier")
    command = [*COMMAND, "segment", long_input, "--jobs", jobs, "--output", output]
    with subprocess.Popen(command, stderr=PIPE, start_new_session=True) as process:
        while len(os.listdir(tmp_path)) == 1 and process.poll() is None:
            time.sleep(0.01)
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if sent == signal.SIGINT else os.kill)(process.pid, sent)
        # The pipe ends only once every worker has let go of it.
        assert (process.stderr.read(), process.wait()) == (b"", 128 + sent)
    assert (os.listdir(tmp_path), output.read_text()) == (["out"], "earlier")


@pytest.mark.slow
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_workers_do_not_outlive_a_killed_parent(long_input, start):
    script = (
        f"import multiprocessing as m, subtopic.cli as c; m.set_start_method({start!r}); c.main()"
    )
    command = [sys.executable, "-c", script, "segment", long_input, "--jobs", "2"]
    with subprocess.Popen(command, stdout=PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        process.kill()
        process.communicate(timeout=60)  # The pipe ends once every worker has let go of it.
    assert process.returncode == -signal.SIGKILL


@pytest.mark.slow
def test_output_does_not_replace_redirected_standard_input(tmp_path):
    (path := tmp_path / "a.txt").write_text("Mine.")
    with path.open() as stdin:
        done = subprocess.run([*COMMAND, "segment", "-o", path], stdin=stdin, capture_output=True)
    assert (done.returncode, path.read_text()) == (2, "Mine.")


def on_a_terminal(*arguments, until=None, **environment):
    """Return what the command shows, interrupting it once `until` appears."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "50", "NO_COLOR": ""} | environment
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    shown = b""
    with subprocess.Popen([*COMMAND, *arguments], env=environment, **streams) as process:
        os.close(theirs)
        with suppress(OSError):  # how Linux reports the end
            while chunk := os.read(ours, 4096):
                shown += chunk
                if until and until in shown:
                    process.send_signal(signal.SIGINT)
                    until = None
    os.close(ours)
    return shown.decode()


@pytest.mark.slow
def test_a_terminal_gets_colour_and_wrapping(tmp_path, english_text):
    (path := tmp_path / "a.txt").write_text(english_text)
    assert "\x1b[1;36m1." in on_a_terminal("segment", path)
    plain = on_a_terminal("segment", path, NO_COLOR="1")
    assert "\x1b" not in plain and max(map(len, plain.splitlines())) <= 50


@pytest.mark.slow
def test_long_work_shows_a_bar_and_gives_the_cursor_back(long_input, tmp_path):
    shown = on_a_terminal("segment", long_input, "-o", tmp_path / "out", until=b"%")
    assert "Segmenting" in shown and shown.rfind("\x1b[?25h") > shown.rfind("\x1b[?25l")


@pytest.mark.slow
def test_no_input_at_a_terminal_is_wrong_usage_and_not_a_wait():
    assert "Name a file" in on_a_terminal("segment")
