"""Waiting for several replies at once."""

import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


def in_threads(
    function: Callable[[Any], T],
    items: Sequence[Any],
    threads: int,
    advance: Callable[[float], None],
) -> list[T]:
    """Map in order. An executor's threads would make Ctrl-C wait for the server."""
    waiting, results = list(enumerate(items)), dict[int, T]()
    pending, endings = iter(waiting), SimpleQueue[BaseException | None]()

    def work() -> None:
        try:
            for place, item in pending:
                results[place] = function(item)
                advance(1)
        except BaseException as error:
            endings.put(error)
        else:
            endings.put(None)

    try:
        for _ in range(threads):
            if threads > 1:
                threading.Thread(target=work, daemon=True).start()
            else:
                work()
        for _ in range(threads):
            if error := endings.get():
                raise error
    finally:
        waiting.clear()  # so that the other threads start nothing more
    return [results[place] for place in range(len(items))]
