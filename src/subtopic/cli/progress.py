"""A progress bar that appears only on a terminal, and only once the work proves long."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

from subtopic.cli.messages import error_console

T = TypeVar("T")

PATIENCE = 0.7  # seconds


@contextmanager
def progress(
    label: str, total: float | None = None, *, shown: bool = True
) -> Iterator[Callable[[float], None]]:
    """Give a function that advances the bar. With no total the bar only shows that work goes on."""
    if not (shown and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.progress import Progress, TimeElapsedColumn

    bar = Progress(
        *Progress.get_default_columns()[:-1],
        TimeElapsedColumn(),
        console=error_console(),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
    )
    # A little is held back, as the last items handed out are still being worked on.
    task = bar.add_task(label, total=total * 1.01 if total else None)
    timer = threading.Timer(PATIENCE, bar.start)
    timer.start()
    try:
        yield lambda amount: bar.advance(task, amount)
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yield the items under a bar."""
    with progress(label, len(items) if isinstance(items, Sized) else total) as advance:
        for item in items:
            yield item
            advance(1)
