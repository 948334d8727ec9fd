"""Notes, warnings and errors: a line each, on standard error.

All go through the `subtopic` logger, from workers too. After `log.error` the command goes on, and
ends with status 1.
"""

import logging
import sys
from contextlib import AbstractContextManager, suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from subtopic.errors import Message, Option, SubtopicError, log
from subtopic.notes import sent_to
from subtopic.writers.safe import one_line

if TYPE_CHECKING:
    from rich.console import Console

_LABELS = {logging.WARNING: ("warning: ", "bold yellow"), logging.ERROR: ("error: ", "bold red")}


class _Messages(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.errors = 0
        self._show_once = lru_cache(maxsize=4096)(_show)

    def emit(self, record: logging.LogRecord) -> None:
        self.errors += record.levelno >= logging.ERROR
        said = record.msg
        text = said.worded(Option.flag) if isinstance(said, Message) else record.getMessage()
        self._show_once(record.levelno, text)


def messages_shown() -> AbstractContextManager[None]:
    return sent_to(_Messages())


def failures() -> int:
    """Return how many errors this run has logged."""
    return sum(handler.errors for handler in log.handlers if isinstance(handler, _Messages))


def explain(error: Exception) -> Message:
    """Put any failure into words."""
    match error:
        case SubtopicError():
            return error
        case MemoryError():
            return Message("memory", "Out of memory. Split the input, or use fewer {--jobs}.")
        case OSError(strerror=str(cause), filename=name):
            return Message("system", "{cause}.", cause=cause).at(**{"source": name} if name else {})
        case _:
            template = "{kind}: {cause}. This is a fault in subtopic; please report it."
            return Message("fault", template, kind=type(error).__name__, cause=str(error))


@cache
def error_console() -> "Console":
    """The console that messages and progress bars share, so that they keep out of each other."""
    from rich.console import Console

    return Console(stderr=True, highlight=False)


def _show(level: int, message: str) -> None:
    label, style = _LABELS.get(level, ("", ""))
    with suppress(OSError):  # Results are still wanted where nobody listens to messages.
        if sys.stderr.isatty():
            from rich.text import Text

            error_console().print(Text.assemble((label, style), one_line(message)), soft_wrap=True)
        else:
            print(label + one_line(message), file=sys.stderr)
