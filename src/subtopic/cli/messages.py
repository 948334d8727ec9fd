"""Notes, warnings and errors: a line each, on standard error.

All go through the `subtopic` logger, from workers too. After `log.error` the command goes on, and
ends with status 1. Of alike warnings the first is shown, and the rest are counted at the end.
"""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import count
from typing import TYPE_CHECKING

from subtopic.errors import Message, Option, SubtopicError, log
from subtopic.notes import sent_to
from subtopic.writers.safe import one_line

if TYPE_CHECKING:
    from rich.console import Console

_LABELS = {logging.WARNING: ("warning: ", "bold yellow"), logging.ERROR: ("error: ", "bold red")}
_MOST_NAMED = 8  # of the documents with alike warnings


@dataclass
class _Alike:
    first: Message
    more: int = 0
    examples: list[Message] = field(default_factory=list)

    def summary(self) -> Message:
        if self.more == 1:
            return self.examples[0]
        sources = dict.fromkeys(str(each.fields.get("source", "")) for each in self.examples)
        names = ", ".join(filter(None, sources)) + ", ..." * (self.more > len(self.examples))
        return Message(
            "alike",
            "{count:,} more like this{names}: {first}",
            count=self.more,
            names=f" ({names})" if any(sources) else "",
            first=self.first.without_place(),
        )


class _Messages(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.errors = 0
        self._alike: dict[tuple[int, str, str], _Alike] = {}
        self._times_said = lru_cache(maxsize=4096)(lambda text: count())

    def emit(self, record: logging.LogRecord) -> None:
        level, said = record.levelno, record.msg
        self.errors += level >= logging.ERROR
        text = said.worded(Option.flag) if isinstance(said, Message) else record.getMessage()
        if next(self._times_said(text)):
            return
        if level < logging.ERROR and isinstance(said, Message):
            options = str([value for value in said.fields.values() if isinstance(value, Option)])
            alike = self._alike.setdefault((level, said.code, options), _Alike(said))
            if alike.first is not said:
                alike.more += 1
                alike.examples += [said] * (alike.more <= _MOST_NAMED)
                return
        _show(level, text)

    def show_counts(self) -> None:
        for (level, *_), alike in self._alike.items():
            if alike.more:
                _show(level, alike.summary().worded(Option.flag))


@contextmanager
def messages_shown() -> Iterator[None]:
    with sent_to(messages := _Messages()):
        yield
    messages.show_counts()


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
