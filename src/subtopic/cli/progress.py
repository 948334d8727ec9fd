"""A progress bar that appears only on a terminal, and only once the work proves long."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeVar

from subtopic.cli.messages import error_console

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

PATIENCE = 0.7  # seconds


_outermost = ContextVar["Progress | None"]("bar", default=None)


@contextmanager
def progress(
    label: str, total: float | None = None, *, shown: bool = True
) -> Iterator[Callable[[float], None]]:
    """Give a function that advances the bar. With no total the bar only shows that work goes on."""
    if not (shown and sys.stderr.isatty()):
        yield lambda _: None
        return
    with _display() as display:
        # A little is held back, as the last items handed out are still being worked on.
        task = display.add_task(label, total=total * 1.01 if total else None)
        try:
            yield lambda amount: display.advance(task, amount)
        finally:
            display.remove_task(task)


@contextmanager
def _display() -> "Iterator[Progress]":
    """A bar that opens within another is drawn below it."""
    if display := _outermost.get():
        yield display
        return
    from rich.progress import Progress, TimeElapsedColumn

    display = Progress(
        *Progress.get_default_columns()[:-1],
        TimeElapsedColumn(),
        console=error_console(),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    )
    token, timer = _outermost.set(display), threading.Timer(PATIENCE, display.start)
    timer.start()
    try:
        yield display
    finally:
        _outermost.reset(token)
        timer.cancel()
        timer.join()
        if display.live.is_started:
            display.stop()


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yield the items under a bar."""
    with progress(label, len(items) if isinstance(items, Sized) else total) as advance:
        for item in items:
            yield item
            advance(1)
