"""Against a real `dask scheduler` and two `dask worker` processes, all on 127.0.0.1."""

import json
import operator
import os
import random
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

import subtopic
from subtopic.parallel import map_reduce, ordered_map

LOCAL_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, {}

    def start(self):
        self.scheduler = self.launch("scheduler", "--port", "0")
        self.client = Client(scheduler_file=self.folder / "dask.json", set_as_default=False)
        self.address = self.client.scheduler.address

    def launch(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file", "dask.json"]
        process = subprocess.Popen(command + LOCAL_ONLY, cwd=self.folder, stderr=subprocess.DEVNULL)
        self.processes[process.pid] = process
        return process.pid

    def fill(self):
        for _ in range(3 - len(self.processes)):
            self.launch("worker", "--nthreads", "1", "--no-nanny")
        self.client.wait_for_workers(2, timeout=120)

    def kill(self, pid):
        process = self.processes.pop(pid)
        process.kill()
        process.wait()

    def kill_a_worker(self):
        self.kill(next(pid for pid in self.processes if pid != self.scheduler))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("dask"))
    try:
        cluster.start()
        yield cluster
        cluster.client.close()
    finally:
        for pid in list(cluster.processes):
            cluster.kill(pid)


@pytest.fixture
def cluster(running):
    running.fill()
    return running


@pytest.fixture(scope="module")
def texts(english_text):
    chance, sentences = random.Random(0), english_text.split(". ")
    return [". ".join(chance.choices(sentences, k=30)) for _ in range(600)]


def killing_midway(cluster, items):
    for number, item in enumerate(items):
        if number == len(items) * 3 // 4:
            cluster.kill_a_worker()
        yield item


@pytest.mark.slow
def test_commands_give_the_local_results(cluster, cli, texts, chinese_text):
    lines = [json.dumps({"text": text}) for text in texts]
    lines[400] = "{broken"
    Path("big.jsonl").write_text("\n".join(lines))
    Path("zh.txt").write_text(chinese_text, "gb18030")
    inputs, remote = ["big.jsonl", "zh.txt"], ["--scheduler", cluster.address]

    assert cli("train", *inputs, "-o", "here").status == 1
    assert "line 401" in cli("train", *inputs, "-o", "there", *remote).err
    assert Path("there").read_bytes() == Path("here").read_bytes()

    segment = ["segment", *inputs, "--model", "here", "--format", "jsonl"]
    local = cli(*segment)
    assert len(local.records) == 600
    assert cli(*segment, *remote) == local


def test_both_workers_work_on_one_copy_each_which_is_then_removed(cluster):
    calls = []

    def report(_):
        time.sleep(0.002)
        calls.append(None)
        return os.getpid(), len(calls)

    reports = set(ordered_map(report, range(300), scheduler=cluster.address))
    assert len(reports) == 300
    assert {pid for pid, _ in reports} == set(cluster.processes) - {cluster.scheduler}
    assert "subtopic" not in str(cluster.client.run(lambda dask_worker: list(dask_worker.plugins)))


@pytest.mark.slow
def test_killing_a_worker_loses_and_repeats_no_document(cluster, texts):
    documents = [subtopic.Document(text, id=number) for number, text in enumerate(texts)]
    segmenter = subtopic.Segmenter()
    results = segmenter.segment_many(killing_midway(cluster, documents), scheduler=cluster.address)
    assert list(results) == list(segmenter.segment_many(documents))
    assert len(cluster.client.nthreads()) == 1


@pytest.mark.slow
def test_killing_a_worker_that_holds_merged_results_loses_nothing(cluster):
    numbers = range(100_000)  # enough batches that many are merged before the kill
    items = killing_midway(cluster, numbers)
    assert map_reduce(list, operator.add, items, scheduler=cluster.address) == list(numbers)
    assert len(cluster.client.nthreads()) == 1


@pytest.mark.slow
def test_an_unreachable_scheduler_gets_one_line(cli, monkeypatch):
    monkeypatch.setattr("subtopic.parallel.cluster.CONNECT_SECONDS", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        status, out, err = cli("segment", "--scheduler", address, stdin="Text.")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert f"No Dask scheduler answered at {address}" in err


def test_an_address_needs_a_port(cli):
    status, _, err = cli("segment", "--scheduler", "127.0.0.1", stdin="Text.")
    assert status == 2 and "tcp://host:8786" in err
