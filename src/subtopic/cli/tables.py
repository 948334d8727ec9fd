"""Printing tables to a terminal or a file."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import RenderableType

_UNWRAPPED = 10_000  # columns


def print_tables(stream: TextIO, parts: "Iterable[RenderableType]") -> None:
    """Fit a terminal's width; in a file, keep each row on one line."""
    from rich.console import Console

    console = Console(file=stream, width=None if stream.isatty() else _UNWRAPPED, highlight=False)
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    stream.writelines(line.rstrip() + "\n" for line in captured.get().splitlines())
