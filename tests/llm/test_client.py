"""Requests to a server that these tests run on 127.0.0.1, and what is made of its failures."""

import json
import pickle
import socket
import threading

import httpx
import pytest
from chat import KEY, completion, cutting_at
from serving import served

import subtopic
from subtopic import Segmenter, SubtopicWarning
from subtopic.llm import client, connect, model

TEXT = "The yeast feeds on the flour, and the dough rises. Knead the dough until it is smooth."


def title(text=TEXT, **options):
    return subtopic.segment(text, segments=1, titles=True, **options).segments[0].title


def refusal(status, message, **headers):
    return status, headers, json.dumps({"error": {"message": message}})


def test_a_request_has_the_model_the_key_the_text_and_a_schema(server):
    server.replies = ['{"title": "Making bread"}']
    assert title(**server.options) == "Making bread"
    ((path, key, body),) = server.requests
    assert (path, key, body["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "small")
    assert TEXT in body["messages"][0]["content"]
    assert body["response_format"]["json_schema"]["schema"]["required"] == ["title"]
    assert KEY.encode() not in pickle.dumps(Segmenter(**server.options))


@pytest.mark.parametrize(
    "reply", [refusal(400, "Unknown field"), refusal(500, "response_format is not supported")]
)
def test_a_server_without_structured_output_is_asked_for_it_only_once(server, reply):
    server.replies = [reply, "Bread"]
    segmenter = Segmenter(segments=1, **server.options)
    assert [segmenter.segment(TEXT).segments[0].title for _ in range(2)] == ["Bread", "Bread"]
    assert ["response_format" in body for *_, body in server.requests] == [True, False, False]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "requests", "cause"),
    [
        ((429, {"Retry-After": "3600"}, ""), 3, "status 429"),
        ((503, {"Retry-After": "soon"}, ""), 3, "status 503"),
        (refusal(500, "context canceled"), 3, "status 500"),
        (refusal(500, "context deadline exceeded"), 3, "status 500"),
        (refusal(429, "insufficient_quota"), 1, "quota or credit"),
        (refusal(400, "Your credit balance is too low"), 1, "quota or credit"),
        (refusal(402, "Insufficient Balance"), 1, "quota or credit"),
        (refusal(401, f"Wrong key {KEY}"), 1, "OPENAI_API_KEY"),
        (refusal(400, "API key not valid. Please pass a valid API key."), 1, "OPENAI_API_KEY"),
        (refusal(400, "small is not a valid model ID"), 1, "--llm-model"),
        (refusal(400, "content_filter"), 1, "content filter"),
        (refusal(400, "maximum context length"), 1, "--llm-context"),
        (refusal(400, "No."), 2, "status 400"),
        ((404, {}, ""), 1, "--llm-model"),
        ((307, {"Location": "/elsewhere"}, ""), 1, "redirects"),
        ((200, {}, "<html>"), 3, "not a chat completion"),
        ((200, {}, '{"choices": []}'), 3, "not a chat completion"),
        (completion("Making", "length"), 1, "cut off"),
        (completion("Making", "content_filter"), 1, "content filter"),
        (completion(None), 2, "empty"),
        (completion(f"Key {KEY}"), 1, "held the key"),
        (completion("x" * client.LARGEST_REPLY), 1, "over 1 MB"),
        (None, 3, "no reply in 0.1 s"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_failure_is_retried_within_bounds_and_gives_our_title(
    server, cli, monkeypatch, reply, requests, cause
):
    if reply is None:
        monkeypatch.setenv("SUBTOPIC_LLM_TIMEOUT", "0.1")
    server.replies = [reply]
    run = cli("segment", *server.flags, "--segments=1", "-fjsonl", stdin=TEXT)
    assert (run.status, run.records[0]["segments"][0]["title"]) == (0, title())
    assert run.err.count("warning: ") == 1 and cause in run.err
    assert KEY not in run.out + run.err
    assert len(server.requests) == requests
    assert all(pause <= client.LONGEST_PAUSE for pause in server.pauses)


@pytest.mark.parametrize(("header", "pause"), [("7", 7), ("Wed, 21 Oct 2015 07:28:00 GMT", 30)])
def test_a_rate_limit_is_waited_out(server, header, pause):
    server.replies = [(429, {"Retry-After": header}, ""), "Bread"]
    assert (title(**server.options), server.pauses) == ("Bread", [pause])


def test_only_the_text_parts_of_a_reply_are_read(server):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm"}]}
    server.replies = [completion([thought, {"type": "text", "text": "Bread"}])]
    assert title(**server.options) == "Bread"


def test_a_filtered_prompt_costs_only_its_own_title(server, english_text, monkeypatch):
    monkeypatch.setenv("SUBTOPIC_LLM_PARALLEL", "1")
    server.replies = [*[refusal(400, "content_filter")] * 5, "Tides"]
    with pytest.warns(SubtopicWarning, match="5 titles are subtopic's own"):
        found = subtopic.segment(english_text, segments=6, **server.options)
    assert found.segments[-1].title == "Tides"


def test_a_server_that_keeps_failing_is_left_alone(server, english_text, monkeypatch):
    monkeypatch.setenv("SUBTOPIC_LLM_PARALLEL", "1")
    server.replies = [(500, {}, "")]
    with pytest.warns(SubtopicWarning, match="8 titles are subtopic's own"):
        subtopic.segment(english_text, segments=8, **server.options)
    assert len(server.requests) == 3 * model.PATIENCE


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "requests", "cause"),
    [
        ((401, {}, ""), 1, "OPENAI_API_KEY"),
        ((404, {}, ""), 1, "--llm-model"),
        (refusal(429, "insufficient_quota"), 1, "quota"),
        (refusal(400, "No."), 2, "status 400"),
        ((200, {}, "<html>"), 3, "not a chat completion"),
        ((500, {}, ""), 3, "status 500"),
    ],
)
@pytest.mark.parametrize("command", [("segment", "--method=llm"), ("summarize", "--method=llm")])
def test_a_bad_server_ends_a_batch_at_its_first_document(
    server, cli, english_text, command, reply, requests, cause
):
    server.replies = [reply]
    records = "".join(json.dumps({"text": f"{english_text} {n}."}) + "\n" for n in range(5))
    run = cli(*command, *server.flags, "--input-format=jsonl", stdin=records)
    assert (run.status, run.out, len(server.requests)) == (2, "", requests)
    assert run.err.startswith("error: The language model cannot be used") and cause in run.err


def test_one_prompt_that_fails_does_not_end_a_batch(server, english_text):
    server.replies = [cutting_at(4), *[(500, {}, "")] * 3, cutting_at(8)]
    with pytest.warns(SubtopicWarning, match="cut 100%.*status 500"):
        found = list(Segmenter(method="llm", **server.options).segment_many([english_text] * 3))
    assert [result.method for result in found] == ["llm", "hybrid", "llm"]


def test_a_server_that_is_not_running_is_named_as_the_cause(server, english_text):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        options = {"llm": f"http://127.0.0.1:{deaf.getsockname()[1]}", "llm_model": "small"}
        with pytest.warns(SubtopicWarning, match="that the server runs"):
            assert title(**options) == title()
        with pytest.raises(subtopic.SubtopicError, match="Connection refused"):
            subtopic.segment(english_text, method="llm", **options)
        with pytest.raises(subtopic.SubtopicError, match="that the server runs"):
            connect(**options).check()


@pytest.mark.parametrize("path", ["", "/", "/v1/", "/v1/chat/completions"])
def test_an_address_may_be_given_in_any_usual_form(server, path):
    server.replies = ["Bread"]
    title(llm=server.url.removesuffix("/v1") + path, llm_model="small")
    assert server.requests[0][0] == "/v1/chat/completions"


def test_the_address_that_is_shown_holds_no_key(server):
    assert connect(f"{server.url}/{KEY}?key={KEY}", "small").address == server.url[:-3]


@pytest.mark.parametrize(
    ("address", "model", "variables", "remedy"),
    [
        ("{host}/v1", "small", {}, "takes a server's address"),
        ("http://me:{key}@{host}/v1", "small", {}, "Put the key in OPENAI_API_KEY"),
        ("http://{host}/v1", " ", {}, "needs --llm-model"),
        ("http://{host}/v1", "small", {"OPENAI_API_KEY": f"“{KEY}”"}, "Set it again"),
        ("http://{host}/v1", "small", {"SUBTOPIC_LLM_TIMEOUT": "1m"}, "number of seconds"),
        ("http://{host}/v1", "small", {"SUBTOPIC_LLM_PARALLEL": "0"}, "from 1 to 64"),
    ],
)
def test_a_wrong_setting_is_refused_before_anything_is_sent(
    server, cli, monkeypatch, address, model, variables, remedy
):
    for variable in variables.items():
        monkeypatch.setenv(*variable)
    address = address.format(host=f"127.0.0.1:{server.server_port}", key=KEY)
    run = cli("summarize", "--llm", address, "--llm-model", model, stdin=TEXT)
    assert (run.status, server.requests) == (2, [])
    assert remedy in run.err and KEY not in run.err


@pytest.fixture
def proxy(server, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", address := server.url.removesuffix("/v1"))
    return address


def test_a_proxy_is_not_used_for_this_machine(server, proxy):
    server.replies = ["Bread"]
    title(**server.options)
    assert server.requests[0][0] == "/v1/chat/completions"  # a proxy would get the whole address


def test_every_name_of_this_machine_goes_without_the_proxy(proxy):
    """This tests the decision alone, and sends nothing."""
    hosts = "0.0.0.0 0 127.1 127.0.0.2 [::] [::1] [::ffff:127.0.0.1] LOCALHOST. llm.localhost"
    assert {client.proxy_for(f"http://{host}:8080/v1") for host in hosts.split()} == {None}
    assert client.proxy_for("http://localhost.example/v1") == proxy


@pytest.mark.parametrize("text", ["english_text", "chinese_text"])
def test_a_long_segment_shrinks_until_it_fits_the_context(server, text, request):
    too_long = refusal(400, "the request exceeds the available context size")
    server.replies = [lambda prompt: too_long if len(prompt.encode()) > 3000 else "Ok"]
    assert title(request.getfixturevalue(text) * 40, **server.options) == "Ok"
    assert 1 < len(server.requests) < 5


@pytest.mark.parametrize("is_silent", [False, True])
def test_windows_shrink_for_a_server_with_a_smaller_context(server, english_text, is_silent):
    """A silent server drops the start of a long prompt, which shows only in its count of tokens."""
    cuts = tuple(range(7, 480, 23))

    def reply(prompt):
        if len(prompt) < 8000:
            return cutting_at(*cuts)(prompt)
        if is_silent:
            return completion(cutting_at(*cuts)(prompt[-8000:]), usage={"prompt_tokens": 2048})
        return refusal(400, "This model's maximum context length is 2048 tokens")

    server.replies = [reply]
    text = " ".join([english_text] * 40)
    assert (
        subtopic.segment(text, method="llm", llm_context=6000, **server.options).boundaries == cuts
    )


def test_a_server_whose_prompts_share_one_context_gets_them_in_turn(server, english_text):
    together = threading.Barrier(4, timeout=10)

    def crowded(_):
        together.wait()
        return refusal(500, "Context size has been exceeded.")

    server.replies = [*[crowded] * 4, cutting_at(50, 200)]
    text = " ".join([english_text] * 20)
    found = subtopic.segment(text, method="llm", llm_context=1500, **server.options)
    prompts = [body["messages"][0]["content"] for *_, body in server.requests]
    assert found.boundaries == (50, 200)
    assert sorted(prompts[:4]) == sorted(prompts[-4:])


def test_a_reply_stays_text_in_a_page(server, cli):
    server.replies = ["<img src=x> [a](b)"]
    flags = (*server.flags, "--segments=1")
    assert "<img" not in cli("segment", *flags, "-fhtml", stdin=TEXT).out
    assert cli("summarize", *flags, "-fmarkdown", stdin=TEXT).out.count(r"\<img src=x> \[a]") == 3


@pytest.mark.slow
def test_no_request_to_our_server_can_name_a_language_model(server):
    with (
        served() as (address, _),
        httpx.Client(base_url=address, trust_env=False, timeout=60) as http,
    ):
        assert http.post("/segment", json={"text": TEXT, **server.options}).status_code == 422
        answer = http.post("/segment", json={"text": TEXT, "titles": True}, params=server.options)
    assert answer.json()["segments"][0]["title"] and not server.requests
