"""Listen on a port until told to stop."""

import errno
import socket
from collections.abc import Callable

import uvicorn

from subtopic.errors import SubtopicError, UsageError
from subtopic.model import Model
from subtopic.server.app import make_app

GRACE_SECONDS = 5  # for requests under way to finish, once the server is told to stop


def serve(model: Model | None, *, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Run the server. `announce` is given its address, which is news when `port` is 0."""
    config = uvicorn.Config(
        make_app(model), log_level="warning", timeout_graceful_shutdown=GRACE_SECONDS
    )
    with _listen(host, port) as listener:
        name = f"[{host}]" if listener.family == socket.AF_INET6 else host
        announce(f"http://{name}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    if not host:  # as from an unset shell variable; to a socket it would mean every address
        raise UsageError("--host is empty. Give an address, such as 127.0.0.1.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SubtopicError(
                f"port {port} is already in use on {host}. "
                "Stop the program that has it, or choose another with --port."
            ) from error
        raise SubtopicError(
            f"cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from error
    # Or a reply's body would wait for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
