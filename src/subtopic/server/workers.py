"""Do each request's work in another process.

A thread would not do: compiled code holds the interpreter's lock for as long as a text takes, which
would stall /health, and neither warnings nor the PDF reader can be shared between threads.
"""

import os
import signal
import traceback
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from subtopic.model import Model, load
from subtopic.server.jobs import Models, Reply

Job = Callable[[bytes, Models], Reply]

MIN_WORKERS = 4  # so that on a small machine a long request or two leave room for short ones


class Workers:
    """Processes that start when needed, and are replaced if they die."""

    def __init__(self, model: Model | None, folder: Path) -> None:
        # Workers load a private copy, so replacing the user's file cannot make them disagree.
        self._model_path = None if model is None else folder / "model.subtopic"
        if model is not None:
            model.save(folder / "model.subtopic")
        self._limiter = CapacityLimiter(max(MIN_WORKERS, os.cpu_count() or 1))
        # Or a file such as random.py in the working folder would shadow a worker's own imports.
        os.environ["PYTHONSAFEPATH"] = "1"

    async def run(self, job: Job, body: bytes, llm: Mapping[str, Any]) -> Reply:
        """Do the job in a worker. Cancelling this ends the worker."""
        try:
            return await to_process.run_sync(
                _work, job, body, self._model_path, llm, cancellable=True, limiter=self._limiter
            )
        except KeyboardInterrupt as error:  # Ctrl-C reached a worker that was still starting
            raise BrokenWorkerProcess from error


def _work(job: Job, body: bytes, model_path: Path | None, llm: Mapping[str, Any]) -> Reply:
    # Ctrl-C goes to every process in the terminal, but it is for the server to end its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return job(body, Models(_model(model_path), llm))
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback does not cross between processes
        raise


@cache
def _model(path: Path | None) -> Model | None:
    return None if path is None else load(path)
