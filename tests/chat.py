"""Stand-ins for a language model: functions from a prompt to a reply, and a server on 127.0.0.1."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-not-a-real-key-1234"


def numbers_in(prompt):
    """Return the units that a prompt for cuts shows."""
    return [int(number) for number in re.findall(r"(?m)^\[(\d+)\]", prompt)]


def segments(starts, title="Topic {}".format):
    return json.dumps({"segments": [{"start": start, "title": title(start)} for start in starts]})


def cutting_at(*cuts):
    """Return a model that knows the right cuts, and titles each segment "Topic START"."""

    def model(prompt):
        first, *others = numbers_in(prompt)
        opening = max(cut for cut in (0, *cuts) if cut <= first)
        starts = [first, *(unit for unit in others if unit in cuts)]
        return segments(starts, lambda start: f"Topic {opening if start == first else start}")

    return model


def completion(content, finish_reason="stop", **more):
    """Return the status, headers and body of a reply."""
    choice = {"message": {"content": content}, "finish_reason": finish_reason}
    return 200, {}, json.dumps({"choices": [choice], **more})


@contextmanager
def chat_server(*replies):
    """Serve `replies` in turn, the last for ever.

    One is a `completion` or its like, a string to put in one, None for no answer, or a function
    from the prompt to any of those. The server has `url`, `options`, `flags` and `requests`.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            mock.requests.append((self.path, self.headers["Authorization"], body))
            reply = mock.replies[min(len(mock.requests), len(mock.replies)) - 1]
            reply = reply(body["messages"][0]["content"]) if callable(reply) else reply
            if reply is None:
                return closing.wait()
            status, headers, content = completion(reply) if isinstance(reply, str) else reply
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(content.encode())

        def log_message(self, *_):
            pass

    mock, closing = ThreadingHTTPServer(("127.0.0.1", 0), Handler), threading.Event()
    mock.replies, mock.requests = replies, []
    mock.url = f"http://127.0.0.1:{mock.server_port}/v1"
    mock.options = {"llm": mock.url, "llm_model": "small"}
    mock.flags = ("--llm", mock.url, "--llm-model", "small")
    threading.Thread(target=mock.serve_forever, args=(0.01,)).start()
    try:
        yield mock
    finally:
        closing.set()
        mock.shutdown()
        mock.server_close()
