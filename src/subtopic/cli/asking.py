"""What a command adds while it asks a language model: a progress bar, and a journal of replies."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any

from subtopic.cli.messages import failures
from subtopic.cli.progress import progress
from subtopic.errors import note, warn

IS_ASKING = ContextVar("is_asking", default=False)


def resumable(command: Callable[..., None]) -> Callable[..., None]:
    """With --llm, let the command be run again after a failure, without paying twice."""

    @wraps(command)
    def run(**values: Any) -> None:
        if not values.get("llm"):
            return command(**values)
        with _asking():
            return command(**values)

    return run


@contextmanager
def _asking() -> Iterator[None]:
    from subtopic.llm.batch import BATCH, Batch
    from subtopic.llm.journal import Journal

    try:
        journal = Journal.start()
    except OSError as error:
        journal = None
        template = "Replies cannot be kept in {folder} ({cause}), so an interruption loses them."
        warn("no_journal", template, folder=error.filename, cause=error.strerror)
    process, finished = os.getpid(), False  # a forked worker must not draw a bar of its own
    token = BATCH.set(
        Batch(
            journal, lambda total: progress("Asking the model", total, shown=os.getpid() == process)
        )
    )
    was_asking = IS_ASKING.set(True)
    try:
        yield
        finished = not failures()
    finally:
        BATCH.reset(token)
        IS_ASKING.reset(was_asking)
        if journal and (count := journal.close(finished=finished)):
            note(
                "replies_kept",
                "{count:reply is|replies are} kept in {folder}. "
                "Run the command again within a week, and only the rest are asked for.",
                count=count,
                folder=journal.folder.parent,
            )
