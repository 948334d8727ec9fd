"""Run a native parser in a child process, where a file that costs too much cannot stop the batch.

PDFium and calamine abort the whole process when memory runs out, and a file of a few kilobytes can
ask them for gigabytes. One child serves every file, and is replaced if it dies.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from subtopic.errors import InputError
from subtopic.readers import limits

Result = TypeVar("Result")


class _Child:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """Start afresh, as a forked process must: the pipes are its parent's."""
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, request: tuple[Any, ...]) -> Any:
        """Return what the function returned or raised, or None if the child died."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self.stop()
                self._process = _start()
            requests, replies = cast(Any, (self._process.stdin, self._process.stdout))
            reply = None
            try:
                with suppress(BrokenPipeError, EOFError, pickle.UnpicklingError):
                    pickle.dump(request, requests)
                    requests.flush()
                    reply = pickle.load(replies)
            finally:
                if reply is None:  # after Ctrl-C too, or the next file would get this one's reply
                    self.stop()
            return reply

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(BrokenPipeError), process:
                process.kill()


_CHILD = _Child()
atexit.register(_CHILD.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_CHILD.forget)


def isolated(parse: Callable[[bytes], Result], data: bytes) -> Result:
    """Return `parse(data)`, computed within the limits on a parser's memory and time."""
    seconds = limits.PARSER_SECONDS + limits.PARSER_SECONDS_PER_MB * len(data) / limits.MB
    reply = _CHILD.call((parse, data, seconds))
    if reply is None:
        raise InputError(
            "too_large",
            "reading it goes over the limit of {megabytes:,} MB of memory or {seconds:.0f} seconds "
            "of processor time. Split it into smaller parts, or save it again.",
            megabytes=limits.PARSER_MEMORY // limits.MB,
            seconds=seconds,
        )
    if isinstance(reply, Exception):
        raise reply
    return cast(Result, reply)


def _start() -> subprocess.Popen[bytes]:
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    # OpenBLAS would reserve memory for each core.
    environment = os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment,
    )


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a parser prints gets into a reply
    with suppress(ImportError, ValueError):  # The system has no such limit, or a lower one is set.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (limits.PARSER_MEMORY, limits.PARSER_MEMORY))
    while True:  # until the parent closes the pipe
        pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), replies)
        replies.flush()


def _answer(parse: Callable[[bytes], object], data: bytes, seconds: float) -> object:
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)  # whose signal ends the process
    try:
        return parse(data)
    except MemoryError:
        return None
    except Exception as error:
        return error
