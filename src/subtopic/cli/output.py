"""Where results go: standard output, or a file that is either whole or untouched."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from subtopic.errors import UsageError, warn
from subtopic.writers.terminal import Screen

WIDEST = 100  # columns; longer lines are hard to read
_NOT_PLAIN = (".csv", ".html", ".json", ".jsonl", ".md")


def set_up_streams() -> None:
    """Write UTF-8 whatever the locale, but to a terminal in the encoding that it shows."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if stream.isatty():
                stream.reconfigure(errors="backslashreplace")
            else:
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")


def is_standard_output(output: str | None) -> bool:
    return output in (None, "-")


def screen_for(output: str | None) -> Screen:
    if not (is_standard_output(output) and sys.stdout.isatty()):
        return Screen()
    from rich.console import Console

    console = Console()
    colour = console.color_system is not None and not (console.no_color or console.legacy_windows)
    return Screen(min(console.width, WIDEST), colour)


@contextmanager
def writing(
    output: str | None, inputs: Iterable[str | None] = (), format: str = "text"
) -> Iterator[TextIO]:
    """Give the stream for results. A file appears only if the block ends without an exception."""
    if is_standard_output(output):
        yield sys.stdout
        return
    from subtopic.files import atomic_write

    check_output(output, inputs)
    if format == "text" and str(output).lower().endswith(_NOT_PLAIN):
        template = "{output} gets plain text: only {--format} chooses another format."
        warn("plain_output", template, output=output)
    with atomic_write(str(output)) as file:
        stream = io.TextIOWrapper(file, "utf-8", errors="backslashreplace", newline="")
        try:
            yield stream
        finally:
            stream.detach()


def check_output(output: str | None, inputs: Iterable[str | None]) -> None:
    """Refuse, before any work is done, an output that is an input or cannot be a file."""
    if output is None or is_standard_output(output):
        return
    if os.path.isdir(output) or not os.path.basename(output):
        template = "{--output} {output} is a folder. Name a file."
        raise UsageError("output_is_folder", template, output=output)
    if not os.path.isdir(folder := os.path.dirname(output) or "."):
        template = "{--output} {output}: there is no folder {folder}. Create it first."
        raise UsageError("no_folder", template, output=output, folder=folder)
    if not os.path.isfile(output):
        return
    target = os.stat(output)
    for path in filter(None, inputs):
        with suppress(OSError):
            if os.path.samestat(target, os.stat(sys.stdin.fileno() if path == "-" else path)):
                raise UsageError(
                    "output_is_input",
                    "{--output} {output} is also an input, and would be lost. Write elsewhere.",
                    output=output,
                )
