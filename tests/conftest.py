import importlib.util
import io
import json
import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from programs import program


def pytest_configure():
    # A shell starts a background job with Ctrl-C ignored, which the commands tested would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The commands, workers and examples that the tests start fail on numerical warnings too.
    os.environ["PYTHONWARNINGS"] = "error::RuntimeWarning"


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """A function that runs the command in this process, in a scratch folder."""
    from subtopic.cli import app

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))  # for a language model's replies

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return Run(app.run([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    """Real Chromium. Its headless shell opens a page in a fifth of the time."""
    path = program("chromium-headless-shell", "chromium", "chromium-browser")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def uncompiled():
    """A function from a kernel module to the same module, run as plain Python."""

    def load(kernel):
        source = Path(kernel.__file__).with_name(kernel.__name__.rpartition(".")[2] + ".py")
        spec = importlib.util.spec_from_file_location(kernel.__name__, source)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    return load


@pytest.fixture(scope="session")
def english_text():
    """Twelve sentences on one line: bread, then from the fifth bicycles, from the ninth tides."""
    return (
        "Good bread starts with flour, water and yeast. The yeast feeds on the flour and the dough "
        "swells. Knead the dough until it is smooth. Then bake the bread in a hot oven. "
        "A bicycle needs a clean chain and firm tyres. Oil the chain after every wet ride. "
        "Pump the tyres before you ride the bicycle far. Worn brakes make any bicycle unsafe. "
        "The moon pulls the sea into tides. High tide reaches the harbour twice a day. "
        "When the moon is full, the tide climbs highest. Boats leave the harbour on the ebb tide."
    )


@pytest.fixture(scope="session")
def chinese_text():
    """The same three subjects, four sentences each."""
    return (
        "做面包需要面粉、清水和酵母。酵母让面团慢慢发酵。面团要揉得光滑。然后把面包放进烤箱。"
        "自行车需要干净的链条和结实的轮胎。雨天骑车以后要给链条上油。"
        "骑自行车出远门要检查轮胎。刹车坏了，自行车就不安全。"
        "月亮的引力形成潮汐。潮水每天两次涌进港口。月亮最圆的时候，潮水最高。渔船趁着潮水离开港口。"
    )
