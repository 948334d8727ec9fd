"""What a pool and a cluster have in common: their interface, and what comes back from a batch."""

import logging
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from subtopic.errors import Message, UsageError, log

Work = Callable[[list[Any]], Iterator[Any]]  # from a batch to its values
Task = Any  # the future of a batch's Outcome
Held = Any  # a value, or in a cluster its future


class Workers(Protocol):
    def count(self) -> int: ...

    def submit(self, batch: list[Any]) -> Task: ...

    def values(self, task: Task) -> Iterator[Any]:
        """Wait for a task, and replay its outcome here."""

    def hold(self, task: Task) -> Held:
        """Do the same for a task with one value, but leave that where it will be merged."""

    def merge(self, merge: Callable[[Any, Any], Any], first: Held, second: Held) -> Held: ...

    def fetch(self, held: Held) -> Any: ...


@dataclass
class Outcome:
    """A batch's values, and all that was said on the way, for the caller's process to repeat."""

    values: list[Any] = field(default_factory=list)
    warnings: list[Warning | str] = field(default_factory=list)
    messages: list[tuple[int, Message | str]] = field(default_factory=list)  # with their levels
    error: Exception | None = None  # what ended the batch early

    @classmethod
    def of(cls, work: Work, batch: list[Any]) -> "Outcome":
        """Do the work. It borrows the process's warnings and log, so run one at a time."""
        outcome = cls()

        def keep(record: logging.LogRecord) -> bool:
            said = record.msg if isinstance(record.msg, Message) else record.getMessage()
            outcome.messages.append((record.levelno, said))
            return False

        level = log.level
        log.setLevel(logging.INFO)
        log.addFilter(keep)
        with warnings.catch_warnings(record=True, action="default") as caught:
            try:
                outcome.values.extend(work(batch))
            except Exception as error:
                outcome.error = error
            finally:
                log.removeFilter(keep)
                log.setLevel(level)
        outcome.warnings = [warning.message for warning in caught]
        return outcome

    def replay(self) -> Iterator[Any]:
        for level, message in self.messages:
            log.log(level, message)
        for warning in self.warnings:
            warnings.warn(warning, stacklevel=1)
        yield from self.values
        if self.error:
            raise self.error


def pack(work: Work) -> bytes:
    """Pickle the work once for all workers. Lambdas and local functions go by value."""
    import cloudpickle

    try:
        packed: bytes = cloudpickle.dumps(work)
    except Exception as error:
        raise UsageError(
            "unsendable",
            "The tokenizer or encoder cannot be sent to other processes ({cause}). "
            "Give it by name, or leave out {--jobs} and {--scheduler}.",
            cause=str(error),
        ) from error
    return packed
