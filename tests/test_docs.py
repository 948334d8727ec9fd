"""Run each page's fenced `python` and `sh` blocks in order, beside a copy of examples/."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r"^( *)(`{3,})(\w*)[^\n]*\n(.*?)^\1\2$", re.MULTILINE | re.DOTALL)


def steps(page):
    """Yield a line of Python for each block. Python blocks share their variables."""
    text = page.read_text("utf-8")
    for fence in FENCE.finditer(text):
        # With blank lines before it, a failure names the page's own line.
        code = "\n" * text.count("\n", 0, fence.start(4)) + textwrap.dedent(fence[4])
        if fence[3] == "python":
            yield f"exec(compile({code!r}, {str(page)!r}, 'exec'))"
        elif fence[3] == "sh":
            yield f"__import__('subprocess').run(['bash', '-exc', {code!r}], check=True)"


def run_page(page, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    (folder / "page.py").write_text("\n".join(steps(page)), "utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.run(
        [sys.executable, "page.py"],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if any(steps(p))], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    done = run_page(page, tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("block", ["```sh\nfalse\ntrue\n```", "- a\n  ```python\n  1 / 0\n  ```"])
def test_a_broken_example_would_be_caught(block, tmp_path):
    (page := tmp_path / "broken.md").write_text(f"```console\nexit 0\n```\n\n{block}\n")
    assert run_page(page, tmp_path).returncode == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text("utf-8")))
    links = re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)", prose)
    assert [link for link in links if not leads_somewhere(page, *link)] == []


def leads_somewhere(page, path, anchor):
    target = page.parent / path if path else page
    if not (anchor and target.is_file()):
        return target.exists()
    headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
