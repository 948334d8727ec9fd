import json
import re
import socket
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings, strategies
from schemathesis.specs.openapi.checks import positive_data_acceptance
from serving import output_of

from subtopic import Segmenter
from subtopic.methods import METHODS
from subtopic.server.schema import MAX_BODY_BYTES, SegmentRequest
from subtopic.text import UNITS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"method": "fuzzy", "segments": 3.0}, "--method fuzzy --segments 3"),
        (
            {"granularity": 2, "unit": "clause", "ignore_layout": True, "segments": None},
            "--granularity 2 --unit clause --ignore-layout",
        ),
        (
            {"min_chars": 20, "max_chars": 120, "overlap": 1, "depth": 2},
            "--min-chars 20 --max-chars 120 --overlap 1 --depth 2",
        ),
    ],
)
def test_replies_equal_the_commands_lines(client, english_text, chinese_text, options, flags):
    records = [
        {"id": "en", "text": english_text, "metadata": {"year": [9, None], "\ud800": "\udfff"}},
        {"id": 7, "text": chinese_text, "lang": "zh"},
        {"id": "split", "sentences": ["Oil it.", "Ride it."], "words": [["oil"], ["ride"]]},
        {"id": "odd \ud83d", "text": "Half \ud83d a face.\0 A whole one 😀. The end."},
        {"id": "empty", "text": ""},
    ]
    lines = "\n".join(map(json.dumps, records)).encode()
    written = output_of(
        "segment", "--input-format", "jsonl", "--format", "jsonl", *flags.split(), input=lines
    )
    replies = [client.post("/segment", content=json.dumps(record | options)) for record in records]
    assert [reply.content for reply in replies] == written.splitlines()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not valid JSON"),
        (b"text=hello", "not valid JSON"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'["text"]', "not an object"),
        (b"{}", '"text" or "sentences"'),
        (b'{"text": 5}', '"text"'),
        (b'{"sentences": ["a", 5]}', '"sentences"[1]'),
        (b'{"text": "a", "segments": 0}', '"segments"'),
        (b'{"text": "a", "segments": true}', '"segments"'),
        (b'{"text": "a", "segments": 1e400}', '"segments"'),
        (b'{"text": "a", "granularity": NaN}', '"granularity"'),
        (b'{"text": "a", "segments": 2, "granularity": 2}', "granularity"),
        (b'{"text": "a", "method": "\\ud800"}', '"method"'),
        (b'{"text": "a", "\\ud800": 1}', "unknown field"),
        (b'{"text": "a", "overlap": 1000000}', '"overlap"'),
        (b'{"sentences": ["a", "b"], "words": [["a"]]}', "words"),
        (b'{"text": "%s", "max_chars": 1}' % (b"a" * 600_000), '"max_chars"'),
        (b'{"text": "a", "id": %s}' % (b"9" * 5000), "digits"),
        (b"[" * 200_000, "nested"),
        (b'{"text": "a", "metadata": {"a": %s}}' % (b"[" * 500 + b"]" * 500), "nested"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_a_bad_body_is_told_its_cause(client, body, cause):
    reply = client.post("/segment", content=body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"] and reply.json()["code"].isidentifier()


def test_every_refusal_has_a_code_and_names_options_as_fields(client):
    reply = client.post("/segment", json={"text": "a", "segments": 2, "granularity": 2}).json()
    assert reply["code"] == "two_counts" and '"segments" and "granularity"' in reply["detail"]
    assert client.get("/segments").json() == {"detail": "Not Found", "code": "not_found"}
    assert client.get("/segment").headers["allow"] == "POST"


def test_a_text_goes_to_the_language_model_only_if_its_own_sender_asks(
    client, prompts, english_text
):
    request = {"text": english_text, "titles": True}
    assert client.post("/segment", json=request).json()["method"] == "hybrid"
    request["method"] = "llm"
    for from_elsewhere in [
        {"Sec-Fetch-Site": "cross-site"},
        {"Origin": "http://other.test"},
        {"Origin": "http://other.test", "Host": "other.test"},
    ]:
        reply = client.post("/segment", json=request, headers=from_elsewhere)
        assert reply.json()["code"] == "no_llm" and prompts == []
    assert client.post("/segment", json=request).json()["boundaries"] == [2, 7]


@pytest.mark.parametrize("task", ["segment", "check"])
def test_a_page_from_before_a_restart_sends_nothing_to_another_model(
    client, prompts, english_text, task
):
    request = {"text": english_text, "method": "llm", "destination": "http://127.0.0.1:9 (old)"}
    if task == "check":
        request["files"] = [{"name": "a.txt", "data": b64encode(english_text.encode()).decode()}]
    reply = client.post(f"/page/{task}", json=request).json()
    assert reply["has_failed"] and "Reload the page" in reply["notices"][0]["text"]
    assert prompts == []


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(client):
    (script,) = re.findall(r'<script type="module" src="(.*?)"', client.get("/").text)
    assert client.get(script).headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize("route", ["/segment", "/page/segment", "/page/check"])
@pytest.mark.parametrize("name", ["model", "encoder", "tokenizer", "output", "scheduler", "llm"])
def test_no_request_names_a_file_or_a_download(client, tmp_path, route, name):
    reply = client.post(route, json={"text": "Hello.", name: str(tmp_path / "anything")})
    assert reply.status_code == 422
    assert f"unknown field '{name}'" in reply.json()["detail"]


@pytest.mark.parametrize("boundaries", [[0], [9], "1, 2"])
def test_boundaries_are_never_read(client, boundaries):
    record = {"sentences": ["Oil it.", "Ride it."]}
    marked = record | {"boundaries": boundaries}
    replies = [client.post("/segment", json=body) for body in (record, marked)]
    assert replies[0].json() == replies[1].json() and replies[1].status_code == 200


def test_boundaries_are_kept_on_request(client):
    record = {"sentences": ["Oil it.", "Ride it.", "Sell it."], "keep_breaks": "given"}
    assert client.post("/segment", json=record | {"boundaries": [2]}).json()["boundaries"] == [2]
    assert client.post("/segment", json=record | {"boundaries": [9]}).status_code == 422


def test_every_option_is_a_field_unless_it_needs_a_model_or_an_address():
    withheld = {"model", "encoder", "chapters", "tokenizer", "min_tokens", "max_tokens"}
    withheld |= {"llm", "llm_model", "llm_context"}
    assert {option.name for option in fields(Segmenter)} - {
        *SegmentRequest.model_fields
    } == withheld


def test_warnings_come_in_a_header_and_only_to_their_own_request(client, chinese_text):
    warned = client.post("/segment", json={"id": "甲", "text": chinese_text, "method": "fuzzy"})
    assert "model" in json.loads(warned.headers["subtopic-warnings"])[0]
    assert json.loads(warned.headers["subtopic-warning-codes"]) == ["no_model"]
    assert "subtopic-warnings" not in client.post("/segment", json={"text": chinese_text}).headers


@pytest.mark.parametrize("route", ["/segment", "/page/check"])
@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused_before_it_ends(client, route, chunked):
    size = MAX_BODY_BYTES + 1
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {size}"
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=60) as connection:
        connection.sendall(f"POST {route} HTTP/1.1\r\nHost: x\r\n{framing}\r\n\r\n".encode())
        if chunked:
            connection.sendall(b"%x\r\n%s\r\n" % (size, b" " * size))
        assert b" 413 " in connection.recv(4096)


def test_a_client_that_sends_all_of_an_oversized_body_is_told_the_limit(client):
    reply = client.post("/segment", content=b" " * (MAX_BODY_BYTES + 1))
    assert reply.status_code == 413
    assert "32 MB" in reply.json()["detail"] and reply.json()["code"] == "body_too_large"


def test_concurrent_replies_are_not_mixed_up(client, english_text):
    records = [{"id": n, "text": f"Essay {n} begins. {english_text}"} for n in range(24)]
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda record: client.post("/segment", json=record).json(), records)
    received = [{"id": r["id"], "text": "".join(s["text"] for s in r["segments"])} for r in replies]
    assert received == records


@pytest.mark.parametrize(("option", "choices"), [("method", METHODS), ("unit", UNITS)])
def test_the_api_offers_every_choice_that_the_library_has(option, choices):
    described, _ = SegmentRequest.model_json_schema()["properties"][option]["anyOf"]
    assert set(described["enum"]) == set(choices)


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_health(client, method):
    assert client.request(method, "/health").status_code == 200


def test_only_the_public_routes_are_described(client):
    assert set(client.get("/openapi.json").json()["paths"]) == {"/segment", "/health"}


@pytest.fixture(scope="module")
def described(address):
    return schemathesis.openapi.from_url(f"{address}/openapi.json")


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@given(data=strategies.data())
@settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
def test_the_api_keeps_to_its_description(described, mode, data):
    case = data.draw(described["/segment"]["POST"].as_strategy(generation_mode=mode))
    # A schema cannot say that `words` has an item for each sentence, so a valid body may get a 422.
    case.call_and_validate(timeout=60, excluded_checks=[positive_data_acceptance])
