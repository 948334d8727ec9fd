"""Load a server, started here on 127.0.0.1, and check every reply.

    python benchmarks/load.py [--requests N] [--clients N]

Each request has its own id, text and options, and its reply must equal the library's result. Among
them are long texts and bad bodies. Meanwhile one more client keeps asking for /health.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import httpx

import subtopic

EXAMPLES = Path(__file__).parent.parent / "examples"
OPTIONS: list[dict[str, Any]] = [
    {},
    {"segments": 3},
    {"granularity": 2.0},
    {"max_chars": 400, "overlap": 1},
    {"depth": 2},
    {"method": "fuzzy"},
]
LONG_EVERY, BAD_EVERY = 200, 25
LONG_ESSAYS = 300
OUTCOMES = ("right", "failed", "mixed up")


class Trial(NamedTuple):
    kind: str
    body: dict[str, Any]
    expected: dict[str, Any] | None  # None where a refusal is right


def trials(count: int) -> Iterator[Trial]:
    chance = random.Random(0)
    classes = [
        [essay.text for essay in subtopic.read(EXAMPLES / f"essays-{lang}")]
        for lang in ("en", "zh")
    ]
    for number in range(1, count + 1):
        if number % BAD_EVERY == 1:
            yield Trial("bad body", {"text": "Hello.", f"field{number}": 1}, None)
            continue
        long = number % LONG_EVERY == 0
        essays = chance.choices(chance.choice(classes), k=LONG_ESSAYS if long else 1)
        text = "\n\n".join([f"No. {number}", *essays])
        options = chance.choice(OPTIONS)
        with warnings.catch_warnings(action="ignore", category=subtopic.SubtopicWarning):
            result = subtopic.segment(subtopic.Document(text, id=number), **options)
        body = {"id": number, "text": text, **options}
        yield Trial("long text" if long else "essay", body, result.to_dict())


def attempt(client: httpx.Client, trial: Trial) -> tuple[str, str]:
    try:
        reply = client.post("/segment", content=json.dumps(trial.body))
    except httpx.HTTPError:
        return trial.kind, "failed"
    if reply.status_code != (200 if trial.expected else 422):
        return trial.kind, "failed"
    if trial.expected:
        own = reply.json() == trial.expected
    else:
        own = repr(list(trial.body)[-1]) in reply.json()["detail"]
    return trial.kind, "right" if own else "mixed up"


def ask_health(client: httpx.Client) -> tuple[str, str]:
    try:
        client.get("/health", timeout=5).raise_for_status()
    except httpx.HTTPError:
        return "/health", "failed"
    return "/health", "right"


@contextmanager
def server() -> Iterator[str]:
    line = [sys.executable, "-m", "subtopic", "serve", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            greeting = process.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", greeting) or sys.exit(greeting)
            yield address[0]
        finally:
            process.terminate()
            sys.stderr.write(process.communicate()[1])


def main() -> None:
    parser = argparse.ArgumentParser(description="Load a local server and check every reply.")
    parser.add_argument("--requests", type=int, default=2000)
    parser.add_argument("--clients", type=int, default=32)
    arguments = parser.parse_args()

    planned = list(trials(arguments.requests))
    counts: Counter[tuple[str, str]] = Counter()
    with (
        server() as address,
        httpx.Client(base_url=address, timeout=300, trust_env=False) as client,
        httpx.Client(base_url=address, trust_env=False) as monitor,
        ThreadPoolExecutor(arguments.clients) as pool,
    ):
        attempts = [pool.submit(attempt, client, trial) for trial in planned]
        while not all(future.done() for future in attempts):
            counts[ask_health(monitor)] += 1
            time.sleep(0.1)
        counts.update(future.result() for future in attempts)

    print("| Request | Right | Failed | Mixed up |\n|---|---:|---:|---:|")
    for kind in ("essay", "long text", "bad body", "/health"):
        print(f"| {kind} | {' | '.join(str(counts[kind, outcome]) for outcome in OUTCOMES)} |")
    sys.exit(any(outcome != "right" for _, outcome in counts))


if __name__ == "__main__":
    main()
