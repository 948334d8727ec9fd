"""A command that is run again after a failure pays for no reply twice."""

import json
import os
import stat
from pathlib import Path

import pytest
from chat import cutting_at

from subtopic.llm import journal

HOME = Path(".cache/subtopic/replies")
NO_CREDIT = 429, {}, "insufficient_quota"


@pytest.fixture
def batch(cli, server, english_text):
    """A function that cuts five documents, and returns the run and how many prompts it sent."""
    records = (json.dumps({"id": n, "text": f"{english_text} Part {n}."}) for n in range(5))
    Path("in.jsonl").write_text("\n".join(records))

    def run(*replies, flags=()):
        server.replies = replies
        server.requests.clear()
        arguments = ("in.jsonl", "--method=llm", *server.flags, "-fjsonl", "-oout.jsonl", *flags)
        return cli("segment", *arguments), len(server.requests)

    return run


def kept():
    return [path.read_text() for path in HOME.glob("*/*")]


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), pytest.param(["-j2"], marks=pytest.mark.slow)])
def test_a_failed_batch_goes_on_where_it_stopped(batch, flags):
    good = cutting_at(4, 8)
    run, _ = batch(lambda prompt: NO_CREDIT if "Part 4" in prompt else good(prompt), flags=flags)
    assert run.status == 2 and "4 replies are kept in" in run.err
    run, sent = batch(good, flags=flags)
    assert (run.status, run.err, sent) == (0, "", 1)
    records = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert [record["boundaries"] for record in records] == [[4, 8]] * 5


def test_ctrl_c_keeps_the_replies(batch, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("subtopic.cli.batch.writing", interrupt)
        run, paid = batch(cutting_at(4))
    assert (run.status, paid) == (130, 1)
    assert batch(cutting_at(4))[1] == 4


def test_prompts_that_a_busy_server_missed_are_all_that_is_sent_again(batch):
    good = cutting_at(4)
    run, _ = batch(lambda prompt: (503, {}, "") if "Part 2" in prompt else good(prompt))
    assert run.status == 0 and "4 replies are kept" in run.err
    assert batch(good)[1] == 1


def test_nothing_stays_after_a_batch_that_ends_well(batch):
    batch(cutting_at(4), NO_CREDIT)
    batch(cutting_at(4))
    assert not kept()
    assert batch(cutting_at(8))[1] == 5


def test_what_is_kept_is_private_and_holds_no_text(batch):
    batch(cutting_at(4), NO_CREDIT)
    assert stat.S_IMODE(HOME.stat().st_mode) == 0o700
    assert "Topic 4" in "".join(kept()) and "yeast" not in "".join(kept())


def test_another_model_does_not_get_the_replies(batch):
    batch(cutting_at(4), NO_CREDIT)
    assert batch(cutting_at(4), flags=["--llm-model=large"])[1] == 5


def test_old_replies_are_deleted(batch):
    batch(cutting_at(4), NO_CREDIT)
    (folder,) = HOME.iterdir()
    long_ago = folder.stat().st_mtime - journal.LIFETIME - 1
    os.utime(folder, (long_ago, long_ago))
    assert batch(cutting_at(4))[1] == 5


def test_the_work_is_done_where_replies_cannot_be_kept(batch):
    Path(".cache").write_text("")
    run, _ = batch(cutting_at(4))
    assert run.status == 0 and "Replies cannot be kept" in run.err
