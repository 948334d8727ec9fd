import json
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection

import httpx
import psutil
import pytest
from chat import chat_server
from serving import COMMAND, output_of, served

import subtopic
from subtopic.server.running import serve

pytestmark = pytest.mark.slow


def post(address, **record):
    return httpx.post(f"{address}/segment", json=record, timeout=60, trust_env=False)


def wait_for(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("it never happened")


@contextmanager
def stuck_request(address, server, text):
    """Give a request's connection and its worker, paused so that the work never ends."""
    assert post(address, text=text).status_code == 200
    (worker,) = psutil.Process(server.pid).children()
    worker.suspend()
    connection = HTTPConnection(address.removeprefix("http://"), timeout=60)
    try:
        connection.request("POST", "/segment", json.dumps({"text": text}))
        for _ in range(3):  # by now the server has handed the request over
            assert httpx.get(f"{address}/health", trust_env=False).json() == {"status": "ok"}
        yield connection, worker
    finally:
        connection.close()
        if worker.is_running():
            worker.kill()


def test_a_long_request_holds_up_no_other_and_ends_when_its_client_leaves(english_text):
    with served() as (address, server), stuck_request(address, server, english_text) as stuck:
        connection, worker = stuck
        assert post(address, text=english_text).status_code == 200
        assert worker.is_running()
        connection.close()
        wait_for(lambda: not worker.is_running())


def test_a_worker_that_dies_costs_one_request(english_text):
    with served() as (address, server), stuck_request(address, server, english_text) as stuck:
        connection, worker = stuck
        worker.kill()
        reply = connection.getresponse()
        assert reply.status == 503
        assert "worker died" in json.load(reply)["detail"]
        assert post(address, text=english_text).status_code == 200


def test_stopping_mid_request_is_quiet_and_leaves_nothing(english_text, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with served() as (address, server), stuck_request(address, server, english_text) as stuck:
        connection, worker = stuck
        server.terminate()
        assert connection.getresponse().status == 503
        assert server.wait(60) == 143
        assert not worker.is_running()
    assert list(tmp_path.iterdir()) == []


def test_ctrl_c_lets_a_request_under_way_finish(english_text):
    with served() as (address, server), stuck_request(address, server, english_text) as stuck:
        connection, worker = stuck
        for process in (worker, server):  # as a terminal does
            process.send_signal(signal.SIGINT)
        worker.resume()
        assert connection.getresponse().status == 200
        assert server.wait(60) == 130


def test_every_worker_uses_the_model_as_it_was_at_the_start(english_text, tmp_path):
    path = tmp_path / "bread.subtopic"
    subtopic.train([english_text, "Yeast and tides. The oven and the moon."]).save(path)
    record = {"id": "a", "text": english_text}
    flags = ["--input-format", "jsonl", "--format", "jsonl", "--method", "fuzzy"]
    expected = output_of("segment", "--model", path, *flags, input=json.dumps(record).encode())
    (tmp_path / "random.py").write_text("raise SystemExit")  # a user's file, not ours to import
    with served("--model", path, cwd=tmp_path) as (address, _), ThreadPoolExecutor(2) as pool:
        path.unlink()
        replies = list(pool.map(lambda _: post(address, **record, method="fuzzy"), range(2)))
    assert [reply.content for reply in replies] == [expected.strip()] * 2


def test_a_port_in_use_is_one_clear_line(client):
    port = client.base_url.port
    ended = subprocess.run(
        [*COMMAND, "serve", "--port", str(port)], capture_output=True, text=True, timeout=60
    )
    assert ended.returncode == 1
    (line,) = ended.stderr.splitlines()
    assert f"port {port} is already in use" in line
    assert "--port" in line


def test_an_empty_host_does_not_mean_every_address(monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it listened"))
    with pytest.raises(subtopic.SubtopicError, match="is empty"):
        serve(None, {}, host="", port=0, announce=print)


def test_a_language_model_that_refuses_stops_the_server_from_starting(cli, monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("it listened"))
    with chat_server((401, {}, "{}")) as mock:
        assert "cannot be used" in cli("serve", *mock.flags).err
    assert "--llm-model needs --llm" in cli("serve", "--llm-model", "small").err
