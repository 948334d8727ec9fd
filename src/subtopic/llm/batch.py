"""What the questions of one command share: the replies so far, and a progress bar."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import NamedTuple, Protocol


class Replies(Protocol):
    """Where a server's replies are kept, so that no prompt is paid for twice. A dict will do."""

    def get(self, key: str, /) -> str | None: ...

    def __setitem__(self, key: str, reply: str, /) -> None: ...


class Batch(NamedTuple):
    """What a front end gives to every model that is asked on its behalf."""

    replies: Replies | None = None
    # From a number of prompts to a context, which gives a function that counts those answered.
    progress: Callable[[int], AbstractContextManager[Callable[[float], None]]] = lambda _: (
        nullcontext(lambda _: None)
    )


BATCH = ContextVar("batch", default=Batch())  # noqa: B039  # it is immutable
