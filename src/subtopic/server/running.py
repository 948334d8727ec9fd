"""Listen on a port until told to stop."""

import errno
import socket
from collections.abc import Callable, Mapping
from typing import Any

import uvicorn

from subtopic.errors import SubtopicError, UsageError
from subtopic.llm import connect
from subtopic.model import Model
from subtopic.server.app import make_app

GRACE_SECONDS = 5  # for requests under way to finish, once the server is told to stop


def serve(
    model: Model | None,
    llm: Mapping[str, Any],
    *,
    host: str,
    port: int,
    announce: Callable[[str], None],
) -> None:
    """Run the server.

    `llm` holds the options of `Segmenter` that name a language model, or nothing. `announce` is
    given the server's address, which is not known beforehand when `port` is 0.
    """
    if llm:
        connect(**llm).check()
    config = uvicorn.Config(
        make_app(model, llm), log_level="warning", timeout_graceful_shutdown=GRACE_SECONDS
    )
    with _listen(host, port) as listener:
        name = f"[{host}]" if listener.family == socket.AF_INET6 else host
        announce(f"http://{name}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    if not host:  # as from an unset shell variable; to a socket it would mean every address
        raise UsageError("empty_host", "{--host} is empty. Give an address, such as 127.0.0.1.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SubtopicError(
                "port_in_use",
                "port {port} is already in use on {host}. "
                "Stop the program that has it, or choose another with {--port}.",
                host=host,
                port=port,
            ) from error
        raise SubtopicError(
            "cannot_listen",
            "cannot listen on {host}, port {port}: {cause}. Check {--host} and {--port}.",
            host=host,
            port=port,
            cause=error.strerror,
        ) from error
    # Or a reply's body would wait for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
